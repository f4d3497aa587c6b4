"""The paper's four ways to join units into a tree or graph (section 3)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from clustering.arrays import Flags, Floats, Ints, Sparse, sparse_rows
from clustering.smallworld.units import Units

# The paper leaves the graph's threshold open. We set it so that a node has about this many links.
MEAN_DEGREE = 10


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
    """A tree as it grows, with the words on each node's path to the root."""

    def __init__(self, units: Units, stop_words: Flags | None) -> None:
        self.units = units
        count = len(units.document)
        nodes = count + (stop_words is not None)
        self.on_path = np.zeros((len(units.words), nodes), bool)
        self.path_size = np.zeros(nodes, int)
        self.added: list[Ints] = [np.zeros(0, int)] * nodes
        self.links: list[tuple[int, int]] = []
        self.scores: list[float] = []
        self.root = 0 if stop_words is None else count
        self.fill(self.root, units.words_of(0) if stop_words is None else np.flatnonzero(stop_words))

    def fill(self, node: int, words: Ints) -> None:
        self.added[node] = words
        self.on_path[words, node] = True
        self.path_size[node] += len(words)

    def attach(self, unit: int, parent: int, link_score: float) -> None:
        words = self.units.words_of(unit)
        self.on_path[:, unit], self.path_size[unit] = self.on_path[:, parent], self.path_size[parent]
        self.fill(unit, words[~self.on_path[words, parent]])
        self.links.append((unit, parent))
        self.scores.append(link_score)

    def topology(self) -> Topology:
        words = node_matrix(self.added, len(self.units.words))
        return Topology(words, np.array(self.links, int).reshape(-1, 2), np.array(self.scores))


def basic_tree(units: Units, stop_words: Flags | None = None) -> Topology:
    """Hang each unit in turn under the node whose path is most like it. A tie goes to the oldest node."""
    tree = Tree(units, stop_words)
    count = len(units.document)
    placed = np.append(tree.root, np.setdiff1d(np.arange(count), tree.root))
    for age, unit in enumerate(placed[1:].tolist(), 1):
        words, nodes = units.words_of(unit), placed[:age]
        scores = score(tree.on_path[words].sum(axis=0)[nodes], len(words), tree.path_size[nodes])
        tree.attach(unit, int(nodes[scores.argmax()]), float(scores.max()))
    return tree.topology()


def stop_word_tree(units: Units) -> Topology:
    return basic_tree(units, units.stop_words())


def optimal_tree(units: Units) -> Topology:
    """Always place the unit that fits the tree best. A tie goes to the first in alphabetical order."""
    tree = Tree(units, units.stop_words())
    count, sizes = len(units.document), np.diff(units.matrix.indptr)
    by_content = np.array(sorted(range(count), key=lambda unit: units.words_of(unit).tolist()))
    best, parent, waiting = np.full(count, -1.0), np.zeros(count, int), np.ones(count, bool)
    node = tree.root
    for _ in range(count):
        scores = score(units.matrix @ tree.on_path[:, node].astype(np.float32), sizes, tree.path_size[node])
        better = waiting & (scores > best)
        best[better], parent[better] = scores[better], node
        node = int(by_content[best[by_content].argmax()])
        tree.attach(node, int(parent[node]), float(best[node]))
        best[node], waiting[node] = -1, False
    return tree.topology()


def basic_graph(units: Units, threshold: float | None = None) -> Topology:
    """Link each unit to every earlier one that scores above `threshold`.

    A graph has no path to a root. We take a node's vocabulary to be its unit's words and the stop words,
    as it is for a child of the stop-word node. That node is then removed, with its words.
    """
    stop, matrix = units.stop_words(), units.matrix
    count, sizes = len(units.document), np.diff(matrix.indptr)
    stops_held = matrix @ stop.astype(np.float32)
    others = matrix[:, np.flatnonzero(~stop)]
    shared = (others @ others.T).toarray() + stops_held[:, None]
    scores = np.tril(score(shared, sizes[:, None], sizes + stop.sum() - stops_held), -1)
    if threshold is None:
        wanted = min(count * MEAN_DEGREE // 2, scores.size // 4)
        threshold = float(np.partition(scores, -wanted - 1, axis=None)[-wanted - 1])
    links = np.argwhere(np.tril(scores > threshold, -1))

    known, added = stop.copy(), []
    for unit in range(count):
        words = units.words_of(unit)
        added.append(words[~known[words]])
        known[words] = True
    return Topology(node_matrix(added, len(units.words)), links, scores[links[:, 0], links[:, 1]])


TOPOLOGIES: dict[str, Callable[[Units], Topology]] = {
    "basic-tree": basic_tree,
    "stop-word-tree": stop_word_tree,
    "optimal-tree": optimal_tree,
    "basic-graph": basic_graph,
}


def build_topology(units: Units, name: str) -> Topology:
    return TOPOLOGIES[name](units)
