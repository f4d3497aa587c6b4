"""What an algorithm did on the way to its folders, for people who tune it."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from clustering import semantic
from clustering.algorithms import DEFAULT_ALGORITHM, choose
from clustering.arrays import Floats, Ints, unit_rows
from clustering.folders import select
from clustering.inputs import Documents, as_documents
from clustering.lingo.concepts import find_concepts
from clustering.lingo.labels import find_candidates, match_labels, prune_labels
from clustering.lingo.matrix import build_matrix
from clustering.meaning.choice import Encoding, Meaning
from clustering.options import OPTIONS, Options
from clustering.semantic.communities import merge_tree
from clustering.semantic.concepts import choose_cut
from clustering.semantic.labels import Topic
from clustering.semantic.tree import build_tree
from clustering.smallworld.folders import kernel_seeds
from clustering.text.corpus import Corpus, preprocess_sorted
from clustering.text.labels import write_label
from clustering.threads import one_blas_thread

TERMS_SHOWN = 6
CANDIDATES_SHOWN = 4


@dataclass(frozen=True)
class Candidate:
    label: str
    score: float
    verdict: str
    """The word "chosen", or why it is not the folder's label."""


@dataclass(frozen=True)
class Concept:
    terms: list[tuple[str, float]]
    candidates: list[Candidate]
    size: int | None = None
    """The results that it was found on, where a concept is a group."""


@dataclass(frozen=True)
class Curve:
    """values[i] belongs to i + 1 concepts. `chosen` concepts were kept, by comparing with `threshold`."""

    title: str
    values: list[float]
    chosen: int
    threshold: float


@dataclass(frozen=True)
class Explanation:
    curve: Curve | None
    concepts: list[Concept]
    strengths: dict[str, list[float]]
    """For each folder's label, descending: the strengths of those who would join it at a threshold of 0."""
    threshold: float | None
    """The assignment threshold, if the algorithm has one."""


@one_blas_thread()
def explain(
    documents: Documents,
    *,
    title: Hashable = None,
    text: Hashable = None,
    query: str = "",
    algorithm: str = DEFAULT_ALGORITHM,
    embeddings: Encoding | ArrayLike | None = None,
    fetch: bool = True,
    **options: object,
) -> Explanation:
    """Take the arguments of `cluster()`. STC has no concepts, so it gets only its members' strengths."""
    documents = as_documents(documents, title=title, text=text)
    chosen = choose(algorithm, len(documents))
    checked = Options.checked(options, algorithm)
    if not documents:
        return Explanation(None, [], {}, None)
    corpus, positions = preprocess_sorted(documents, query, checked)
    meaning = chosen.meaning(corpus, documents, positions, checked, embeddings, fetch)
    open_to_all = replace(checked, snippet_assignment_threshold=0)
    strengths = {
        folder.label: rounded(np.sort(np.minimum(folder.strengths, 1))[::-1])
        for folder in select(chosen.find_folders(corpus, open_to_all, meaning), corpus, open_to_all)
    }
    if algorithm not in OPTIONS["snippet_assignment_threshold"].algorithms:
        return Explanation(None, [], strengths, None)
    steps = (
        lingo_steps(corpus, checked)
        if algorithm == "lingo"
        else semantic_steps(corpus, checked, meaning, algorithm)
    )
    return Explanation(*steps, strengths, checked.snippet_assignment_threshold)


def rounded(values: Floats) -> list[float]:
    return [round(value, 4) for value in values.tolist()]


def top_terms(corpus: Corpus, terms: Ints, weights: Floats) -> list[tuple[str, float]]:
    best = np.argsort(-weights, kind="stable")[:TERMS_SHOWN]
    words = corpus.vocabulary.words(corpus.vocabulary.term_form[terms[best]])
    return [(word, weight) for word, weight in zip(words, rounded(weights[best]), strict=True) if weight > 0]


def lingo_steps(corpus: Corpus, options: Options) -> tuple[Curve | None, list[Concept]]:
    matrix = build_matrix(corpus, options)
    candidates = find_candidates(corpus, matrix, options)
    if not len(candidates.chosen):
        return None, []
    concepts = find_concepts(matrix.documents, options.candidate_label_threshold)
    kept = prune_labels(match_labels(candidates, concepts), candidates, options.label_similarity_threshold)
    likeness = candidates.vectors @ candidates.vectors[np.array([label.candidate for label in kept], int)].T
    unclaimed = set(kept)

    def written(candidate: int) -> str:
        phrase = candidates.chosen[candidate]
        return write_label(corpus, candidates.phrases.uses(phrase), candidates.phrases.length[phrase])

    def verdict(candidate: int, score: float) -> str:
        if (candidate, score) not in unclaimed:
            if any(label.candidate == candidate for label in kept):
                return "pruned: another concept has this label"
            cosines = likeness[[candidate]].toarray()[0]
            return (
                f"pruned: its cosine to “{written(kept[cosines.argmax()].candidate)}” is {cosines.max():.2f}"
            )
        unclaimed.discard(next(label for label in kept if label == (candidate, score)))
        strengths = (candidates.vectors[[candidate]] @ matrix.documents.T).data
        members = np.count_nonzero(strengths > options.snippet_assignment_threshold)
        return "chosen" if members >= options.min_cluster_size else "too few results pass the threshold"

    found = []
    for vector in (column for block in concepts.vectors() for column in block.T):
        cosines = np.abs(candidates.vectors @ vector).round(9)
        best = [c for c in np.argsort(-cosines, kind="stable")[:CANDIDATES_SHOWN].tolist() if cosines[c] > 0]
        verdicts = [verdict(c, cosines[c]) if c == best[0] else "another scored higher" for c in best]
        found.append(
            Concept(
                top_terms(corpus, np.arange(len(vector)), np.abs(vector)),
                list(map(Candidate, map(written, best), rounded(cosines[best]), verdicts)),
            )
        )
    curve = Curve(
        "Retained norm", rounded(concepts.retained_norm), len(found), options.candidate_label_threshold
    )
    return curve, found


def semantic_steps(
    corpus: Corpus, options: Options, meaning: Meaning, algorithm: str
) -> tuple[Curve | None, list[Concept]]:
    if not (labeller := semantic.prepare(corpus, options, meaning)):
        return None, []
    graph = labeller.graph
    seeds = (kernel_seeds if algorithm == "small-world" else semantic.graph_seeds)(graph, options)
    topics, decisions = build_tree(seeds, labeller, options)
    kept = {phrase for topic in topics for phrase in topic.phrases}

    def label_of(topic: Topic) -> str:
        return labeller.write([topic])[0][0]

    found = []
    for decision in decisions:
        centroid = unit_rows(graph.by_word[:, decision.nodes].sum(axis=1)[None].astype(float))[0]
        candidates = []
        for candidate, score in decision.shortlist[:CANDIDATES_SHOWN] + [
            pair for pair in decision.shortlist[CANDIDATES_SHOWN:] if pair[0] in decision.verdicts
        ]:
            verdict, rival = decision.verdicts.get(candidate, ("another scored higher", None))
            verdict += f" “{label_of(rival)}”" if rival else ""
            if verdict == "chosen" and candidate not in kept:
                verdict = "its folder gave way to more or fewer"
            label = label_of(Topic(decision.nodes, [candidate], score))
            candidates.append(Candidate(label, round(score, 4), verdict))
        found.append(
            Concept(top_terms(corpus, graph.space.terms, centroid), candidates, graph.count(decision.nodes))
        )
    if len(seeds.similarity) < 2:
        return None, found
    merges, cut = 1 - merge_tree(seeds.similarity)[::-1, 2], choose_cut(graph).similarity
    return Curve("Similarity of the last merge", rounded(merges), 1 + int(np.sum(merges <= cut)), cut), found
