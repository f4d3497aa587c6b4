"""The paper's four ways to join units into a tree or graph (section 3)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from clustering.arrays import Flags, Floats, Ints, Sparse, flag, runs, sparse_rows
from clustering.smallworld.units import Units

# The paper leaves the graph's threshold open. We set it so that a node has about this many links.
MEAN_DEGREE = 10
UNITS_AT_ONCE = 160


@dataclass(frozen=True)
class Topology:
    """Node i stands for unit i. A stop-word node comes after those."""

    words: Sparse
    """Shape (nodes, words), 1 for each word that the node adds."""
    links: Ints
    """Shape (links, 2): a node, and the earlier one that it extends."""
    scores: Floats
    """For each link, the score of equation 1."""

    @property
    def size(self) -> int:
        return self.words.shape[0]


def score(shared: Floats, size: Floats | Ints | int, other_size: Floats | Ints | int) -> Floats:
    """Equation 1, the Jaccard index, from the sizes of two sets and of their intersection."""
    return np.divide(shared, np.maximum(size + other_size - shared, 1), dtype=float)


def node_matrix(added: list[Ints], words: int) -> Sparse:
    rows = np.arange(len(added)).repeat([len(columns) for columns in added])
    return sparse_rows(np.ones(len(rows), np.float32), rows, np.concatenate(added), (len(added), words))


class Tree:
    """A tree as it grows. Each unit knows the node whose path is most like it; of two, the older."""

    def __init__(self, units: Units, stop_words: Flags | None) -> None:
        self.units, self.sizes = units, np.diff(units.matrix.indptr)
        by_word = units.matrix.T.tocsr()
        self.holders = runs(by_word.indices, np.diff(by_word.indptr))
        count = len(units.document)
        nodes = count + (stop_words is not None)
        # Shape (nodes, units): how many of the unit's words are on the node's path to the root.
        self.shared = np.zeros((nodes, count), np.min_scalar_type(self.sizes.max()))
        self.on_path: list[Ints] = [np.zeros(0, int)] * nodes
        self.added: list[Ints] = [np.zeros(0, int)] * nodes
        self.best, self.parent = np.full(count, -1.0), np.zeros(count, int)
        self.links: list[tuple[int, int]] = []
        self.scores: list[float] = []
        root = 0 if stop_words is None else count
        self.fill(root, units.words_of(0) if stop_words is None else np.flatnonzero(stop_words))

    def fill(self, node: int, words: Ints) -> None:
        new = words[~flag(self.on_path[node], len(self.units.words))[words]]
        self.added[node], self.on_path[node] = new, np.concatenate([self.on_path[node], new])
        if len(new):
            holders = np.concatenate([self.holders[word] for word in new.tolist()])
            self.shared[node] += np.bincount(holders, minlength=len(self.sizes)).astype(self.shared.dtype)
        scores = score(self.shared[node], self.sizes, len(self.on_path[node]))
        better = np.flatnonzero(scores > self.best)
        self.best[better], self.parent[better] = scores[better], node

    def attach(self, unit: int) -> None:
        parent = int(self.parent[unit])
        self.links.append((unit, parent))
        self.scores.append(float(self.best[unit]))
        self.shared[unit], self.on_path[unit] = self.shared[parent], self.on_path[parent]
        self.fill(unit, self.units.words_of(unit))

    def topology(self) -> Topology:
        words = node_matrix(self.added, len(self.units.words))
        return Topology(words, np.array(self.links, int).reshape(-1, 2), np.array(self.scores))


def basic_tree(units: Units, stop_words: Flags | None = None) -> Topology:
    """Hang each unit in turn under the node whose path is most like it."""
    tree = Tree(units, stop_words)
    for unit in range(1 if stop_words is None else 0, len(units.document)):
        tree.attach(unit)
    return tree.topology()


def stop_word_tree(units: Units) -> Topology:
    return basic_tree(units, units.stop_words())


def optimal_tree(units: Units) -> Topology:
    """Always place the unit that fits the tree best. A tie goes to the first in alphabetical order."""
    tree = Tree(units, units.stop_words())
    waiting = np.array(sorted(range(len(units.document)), key=lambda unit: units.words_of(unit).tolist()))
    while len(waiting):
        place = tree.best[waiting].argmax()
        tree.attach(int(waiting[place]))
        waiting = np.delete(waiting, place)
    return tree.topology()


def basic_graph(units: Units, threshold: float | None = None) -> Topology:
    """Link each unit to every earlier one that scores above `threshold`.

    A graph has no path to a root. We take a node's vocabulary to be its unit's words and the stop words,
    as it is for a child of the stop-word node. That node is then removed, with its words.
    """
    stop, count = units.stop_words(), len(units.document)
    most = min(count * MEAN_DEGREE // 2, count**2 // 4) if threshold is None else count**2
    links, scores = best_links(units, stop, threshold or 0, most)
    known, added = stop.copy(), []
    for unit in range(count):
        words = units.words_of(unit)
        added.append(words[~known[words]])
        known[words] = True
    return Topology(node_matrix(added, len(units.words)), links, scores)


def best_links(units: Units, stop: Flags, threshold: float, most: int) -> tuple[Ints, Floats]:
    """Return the links above `threshold` and their scores. It rises while there are more than `most`."""
    sizes, stops_held = np.diff(units.matrix.indptr), units.matrix @ stop.astype(np.float32)
    vocabulary_sizes = sizes + stop.sum() - stops_held
    others = units.matrix[:, np.flatnonzero(~stop)]
    links, scores = np.zeros((0, 2), int), np.zeros(0)
    for start in range(0, len(sizes), UNITS_AT_ONCE):
        some = slice(start, start + UNITS_AT_ONCE)
        shared = (others[some] @ others[: some.stop].T).toarray() + stops_held[some, None]
        # A score is at most the share of the unit's words that are shared, and that rules out most pairs.
        row, earlier = np.nonzero(np.tril(shared >= threshold * sizes[some, None], start - 1))
        links = np.vstack([links, np.column_stack([start + row, earlier])])
        scores = np.append(scores, score(shared[row, earlier], sizes[start + row], vocabulary_sizes[earlier]))
        if len(scores) > most:
            threshold = max(threshold, np.partition(scores, -most - 1)[-most - 1])
        links, scores = links[scores > threshold], scores[scores > threshold]
    return links, scores


TOPOLOGIES: dict[str, Callable[[Units], Topology]] = {
    "basic-tree": basic_tree,
    "stop-word-tree": stop_word_tree,
    "optimal-tree": optimal_tree,
    "basic-graph": basic_graph,
}


def build_topology(units: Units, name: str) -> Topology:
    return TOPOLOGIES[name](units)
