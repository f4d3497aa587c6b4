"""Fill the topics: a result joins those it is close to, not only those whose label it holds."""

from dataclasses import dataclass
from itertools import pairwise, starmap

import numpy as np

from clustering.arrays import Flags, Floats, Ints, offsets, spans, unit_rows
from clustering.folders import Folder
from clustering.semantic.labels import Labeller, Topic, indicator
from clustering.semantic.tree import MAX_SHARE
from clustering.text.corpus import Corpus

# A result also joins a topic that stands out for it this much, compared with its best one.
RIVAL_SHARE = 0.7
RIVAL_SHARE_WITH_LABEL = 0.45
LABEL_BONUS = 0.1
SCORE_POWER = 0.25


def assign_documents(
    corpus: Corpus, labeller: Labeller, topics: list[Topic], threshold: float
) -> list[Folder]:
    graph = labeller.graph
    every = [*topics, *(child for topic in topics for child in topic.children)]
    groups = indicator(
        [*(topic.nodes for topic in every), np.arange(len(graph.documents))], len(graph.documents)
    )
    means = groups / groups.sum(axis=0)
    closeness, twin = graph.closeness(means)
    labels = np.zeros((len(graph.space.idf) + 1, len(every)), np.float32)
    label_terms = labeller.candidates.terms[[topic.candidate for topic in every]]
    labels[graph.space.column[label_terms], np.arange(len(every))[:, None]] = 1
    filler = Filler(
        corpus,
        labeller,
        {topic: column for column, topic in enumerate(every)},
        closeness,
        (groups > 0)[twin] & (twin >= 0)[:, None],
        graph.space.words.sign() @ labels[:-1] == labels[:-1].sum(axis=0),
        graph.space.vectors @ unit_rows(means.T @ graph.meanings).T * graph.space.telling[:, None],
        threshold,
    )
    return filler.fill(topics, np.arange(corpus.size), -1)


@dataclass(frozen=True)
class Filler:
    """Each matrix has a column for each topic of either level."""

    corpus: Corpus
    labeller: Labeller
    column: dict[Topic, int]
    closeness: Floats
    """A row for each document. The last column is its closeness to all results."""
    founded: Flags
    """Whether the topic was found on the document, or on a copy of it."""
    holds_label: Flags
    word_closeness: Floats
    """A row for each column of the space."""
    threshold: float

    def fill(self, siblings: list[Topic], documents: Ints, parent: int) -> list[Folder]:
        if not siblings or not len(documents):
            return []
        columns = np.array([self.column[topic] for topic in siblings])
        cells = documents[:, None], columns
        holds_label, founded = self.holds_label[cells], self.founded[cells]
        strength = self.closeness[cells] + LABEL_BONUS * holds_label
        # On a single subject a result is close to every topic, so what counts is the excess.
        excess = strength - self.closeness[documents, parent, None]
        needed = np.where(holds_label, RIVAL_SHARE_WITH_LABEL, RIVAL_SHARE) * excess.max(
            axis=1, keepdims=True
        )
        joins = (strength > self.threshold) & (founded | ((excess >= needed) & (excess > 0)))

        # Guests must not turn a topic into a folder of everything.
        room = max(int(MAX_SHARE * len(documents)), 3)
        for full in np.flatnonzero(joins.sum(axis=0) > room):
            guests = joins[:, full] & ~founded[:, full]
            places = max(room - int((joins[:, full] & ~guests).sum()), 0)
            if places < guests.sum():  # Equal guests go together, so that copies never part.
                best_left_out = np.sort(strength[guests, full])[-places - 1]
                joins[guests & (strength[:, full] <= best_left_out + 1e-6), full] = False

        sibling, rows = np.nonzero(joins.T)
        members, strengths = documents[rows], strength[rows, sibling]
        nearest_tokens = self.nearest_tokens(members, columns[sibling])
        parts = starmap(slice, pairwise(offsets(joins.sum(axis=0)).tolist()))
        return [
            Folder(
                *self.labeller.write(topic),
                score=min(topic.score, 1) ** SCORE_POWER * len(members[part]),
                members=members[part],
                strengths=strengths[part],
                children=self.fill(topic.children, members[part], self.column[topic]),
                nearest_tokens=nearest_tokens[part],
            )
            for topic, part in zip(siblings, parts, strict=True)
        ]

    def nearest_tokens(self, members: Ints, columns: Ints) -> Ints:
        """Return where each member has the word that is nearest in meaning to the topic."""
        postings, bounds = self.corpus.postings, self.corpus.posting_bounds
        sizes = bounds[members + 1] - bounds[members]
        own = spans(bounds[members], sizes)
        words = self.labeller.graph.space.column[postings.term[own]]
        nearness = np.where(words >= 0, self.word_closeness[words, columns.repeat(sizes)], -2)
        starts = offsets(sizes)[:-1]
        best = np.flatnonzero(nearness == np.maximum.reduceat(nearness, starts).repeat(sizes))
        return postings.first_token[own[best[np.searchsorted(best, starts)]]]
