"""What lies near a result or a selection: similar results, related terms, and the graph that joins them.

docs/small-world.md has the measurements behind the choice of each measure.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from clustering.arrays import Floats, flag, unit_rows
from clustering.inputs import Documents, as_documents
from clustering.model import ClusteringError, Document
from clustering.options import Options
from clustering.semantic import has_words, prepare, read
from clustering.semantic.graph import Graph, build_graph
from clustering.semantic.labels import Topic
from clustering.semantic.space import build_space
from clustering.smallworld import build_topology, kernel
from clustering.smallworld.folders import topical_units
from clustering.text.corpus import Corpus
from clustering.threads import one_blas_thread

SIMILAR, NEIGHBOURHOOD = 10, 150
MIN_SIMILARITY = 0.1
# A term that nearly the whole selection holds would not narrow it.
MAX_TERM_SHARE = 0.8
TERMS_TRIED = 40
BYTES_A_TOKEN, BYTES_A_TERM = 40, 300


@dataclass(frozen=True)
class Node:
    position: int | None
    """In the input; None for the stop-word node."""
    words: list[str]
    """What the node adds, the words that most documents hold first."""
    links: list[tuple[int, float]]
    """The nodes that it extends, as indexes into the outline, each with the link's score."""


def result_similarity(corpus: Corpus, graph: Graph) -> Floats:
    """The small-world kernel beats plain cosine, and added to the default's similarity it beats both."""
    units, blended = topical_units(corpus, graph.documents), graph.blended
    return blended @ blended.T + kernel(units, build_topology(units, "basic-graph"), "weighted", "feature")


class Neighbourhoods:
    """A list, read once, in which to find what is similar to any document. Threads may share it."""

    @one_blas_thread()
    def __init__(self, documents: Sequence[Document], query: str = "") -> None:
        corpus, self.positions, meaning = read(documents, query, Options())
        self.space = build_space(corpus, Options(), meaning) if has_words(corpus) else None

    @property
    def bytes(self) -> int:
        """About how much memory it takes."""
        if not (space := self.space):
            return self.positions.nbytes
        corpus = space.corpus
        words = BYTES_A_TOKEN * len(corpus.terms) + BYTES_A_TERM * corpus.term_count
        return space.points.vectors.nbytes + space.vectors.nbytes + words

    @one_blas_thread()
    def similar_to(self, position: int, count: int = SIMILAR) -> list[int]:
        if not (space := self.space):
            return []
        own = int(np.flatnonzero(self.positions == position)[0])
        cosines = space.points.vectors @ space.points.vectors[own]
        near = np.argsort(-cosines, kind="stable")[:NEIGHBOURHOOD]
        near = near[(near != own) & (cosines[near] > MIN_SIMILARITY)]
        if not len(near):
            return []
        graph = build_graph(space, np.append(own, near))
        similarity = result_similarity(space.corpus, graph)[0]
        nearest = near[np.argsort(-similarity[graph.node[near]], kind="stable")[:count]]
        found: list[int] = self.positions[nearest].tolist()
        return found


def similar_documents(
    documents: Documents,
    position: int,
    *,
    title: Hashable = None,
    text: Hashable = None,
    query: str = "",
    count: int = SIMILAR,
) -> list[int]:
    """Return the positions of the documents most like the one at `position`, the nearest first."""
    documents = as_documents(documents, title=title, text=text)
    if position not in range(len(documents)):
        raise ClusteringError(f"There is no position {position!r} among {len(documents):,} documents.")
    return Neighbourhoods(documents, query).similar_to(position, count)


@one_blas_thread()
def related_terms(
    documents: Documents,
    selection: Sequence[int] | None = None,
    *,
    title: Hashable = None,
    text: Hashable = None,
    query: str = "",
    count: int = 8,
    **options: object,
) -> list[str]:
    """Return phrases to add to the query that would narrow the selected positions, by default all."""
    documents = as_documents(documents, title=title, text=text)
    checked = Options.checked(options, "semantic-lingo")
    if len(documents) < 2:
        return []
    corpus, positions, meaning = read(documents, query, checked)
    if not (labeller := prepare(corpus, checked, meaning, to_group=False)):
        return []
    graph, candidates = labeller.graph, labeller.candidates
    chosen = flag(range(len(documents)) if selection is None else selection, len(documents))
    selected = chosen[positions[graph.documents]] * graph.copies

    # A term stands where its results do. This is its cosine to the selection, up to a constant.
    holders = candidates.holders.floor()
    points = graph.points(slice(None))
    toward = unit_rows(holders @ points) @ (selected @ points)
    inside, everywhere = holders @ selected, holders @ graph.copies
    narrows = (inside >= 2) & (inside <= MAX_TERM_SHARE * selected.sum()) & (2 * inside >= everywhere)
    scores = toward * candidates.fit * narrows

    found: list[Topic] = []
    for candidate in np.argsort(-scores, kind="stable")[:TERMS_TRIED].tolist():
        if scores[candidate] > 0 and len(found) < count and not labeller.twin(candidate, found):
            found.append(Topic(np.flatnonzero(selected), [candidate], float(scores[candidate])))
    return [label for label, _ in labeller.write(found)]


@one_blas_thread()
def outline(
    documents: Documents, *, title: Hashable = None, text: Hashable = None, query: str = "", **options: object
) -> list[Node]:
    """Return the documents' tree or graph, by the option `topology`, for drawing."""
    documents = as_documents(documents, title=title, text=text)
    checked = Options.checked(options, "small-world")
    if not documents:
        return []
    corpus, positions, _ = read(documents, query, checked)
    units = topical_units(corpus, np.arange(corpus.size))
    topology = build_topology(units, checked.topology)
    frequency = np.bincount(units.matrix.indices, minlength=len(units.words))
    nodes = []
    for node in range(topology.size):
        added = topology.words.indices[topology.words.indptr[node] : topology.words.indptr[node + 1]]
        words = [units.words[word] for word in added[np.argsort(-frequency[added], kind="stable")]]
        nodes.append(Node(int(positions[node]) if node < corpus.size else None, words, []))
    for (node, earlier), score in zip(topology.links.tolist(), topology.scores.tolist(), strict=True):
        nodes[node].links.append((earlier, round(score, 3)))
    return nodes
