"""Fill the topics: a result joins those it is close to, not only those whose label it holds."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from clustering.arrays import Flags, Floats, Ints, flag, offsets, spans
from clustering.folders import Folder, is_distinctive
from clustering.semantic.concepts import SEARCH_CUT, choose_cut
from clustering.semantic.labels import Labeller, Topic
from clustering.semantic.tree import MAX_SHARE

LABEL_BONUS = 0.1
RIVAL_SHARE_WITH_LABEL = 0.4
# The share of a label's holders that must be a topic's own for the label to count.
PRECISE = 0.85


class Ties(NamedTuple):
    """How firmly results are tied to the topic that they were found with. Any other result is a guest."""

    founder_bonus: float = 0.15
    guest_threshold: float = 1.6
    """How many times the threshold a guest must pass."""
    rival_share: float = 1.0
    """How much the topic must stand out for a guest, compared with its best one."""


def assign_documents(labeller: Labeller, topics: list[Topic], threshold: float, ties: Ties) -> list[Folder]:
    graph = labeller.graph
    # The looser a list's groups, the weaker the ties that count.
    filler = Filler(labeller, threshold, ties, choose_cut(graph).similarity / SEARCH_CUT)
    return filler.fill(topics, np.arange(graph.size))


@dataclass(frozen=True)
class Filler:
    labeller: Labeller
    threshold: float
    ties: Ties
    scale: float

    def fill(self, siblings: list[Topic], nodes: Ints) -> list[Folder]:
        """Share the nodes out among the topics."""
        if not siblings or not len(nodes):
            return []
        graph = self.labeller.graph
        means = graph.means([*(topic.nodes for topic in siblings), nodes])
        closeness = (graph.blended if len(nodes) == graph.size else graph.blended[nodes]) @ means.T
        founded = np.column_stack([flag(topic.nodes, graph.size)[nodes] for topic in siblings])
        holds_label = np.column_stack([self.labeller.holds(topic.phrases, nodes) for topic in siblings])
        strength = (
            closeness[:, :-1] / self.scale + LABEL_BONUS * holds_label + self.ties.founder_bonus * founded
        )
        # On a single subject a result is close to every topic, so what counts is the excess.
        excess = strength - closeness[:, -1:] / self.scale
        # A label that is all over the list says little about where its other holders belong.
        is_precise = (holds_label & founded).sum(axis=0) >= PRECISE * holds_label.sum(axis=0)
        share = np.where(holds_label & is_precise, RIVAL_SHARE_WITH_LABEL, self.ties.rival_share)
        rivals = (excess >= share * excess.max(axis=1, keepdims=True)) & (excess > 0)
        joins = np.where(
            founded,
            strength > self.threshold,
            rivals & (strength > self.ties.guest_threshold * self.threshold),
        )
        self.turn_away_guests(joins, founded, strength, graph.copies[nodes])

        folders = []
        for column, topic in enumerate(siblings):
            joined = nodes[joins[:, column]]
            members = graph.members(joined)
            folders.append(
                Folder(
                    *self.labeller.write(topic),
                    score=topic.score * len(members),
                    members=members,
                    strengths=strength[nodes.searchsorted(graph.node[members]), column],
                    children=self.fill(topic.children, joined),
                    nearest_tokens=self.nearest_tokens(members, means[column]),
                )
            )
        return folders

    def turn_away_guests(self, joins: Flags, founded: Flags, strength: Floats, copies: Floats) -> None:
        """Guests must not turn a topic into a folder of everything."""
        room = max(MAX_SHARE * copies.sum(), 2)
        for full in np.flatnonzero(copies @ joins > room):
            guests = np.flatnonzero(joins[:, full] & ~founded[:, full])
            guests = guests[np.argsort(-strength[guests, full], kind="stable")]
            taken = copies @ (joins[:, full] & founded[:, full]) + copies[guests].cumsum()
            joins[guests[taken > room], full] = False

    def nearest_tokens(self, members: Ints, mean: Floats) -> Ints:
        """Return where each member has the word that best ties it to the folder, or -1 if none does."""
        space = self.labeller.graph.space
        corpus = space.corpus
        postings, bounds = corpus.postings, corpus.posting_bounds
        if not len(members):
            return members
        sizes = bounds[members + 1] - bounds[members]
        own = spans(bounds[members], sizes)
        own_terms = postings.term[own]
        inside = np.bincount(own_terms)
        terms = np.flatnonzero(inside)
        terms = terms[(space.column[terms] >= 0) & is_distinctive(corpus, terms, inside[terms], len(members))]
        of_terms, columns = np.full(len(inside), -2, np.float32), space.column[terms]
        of_terms[terms] = space.vectors[columns] @ mean[space.points.of_meaning] * space.telling[columns]
        nearness = of_terms[own_terms]
        starts = offsets(sizes)[:-1]
        best = np.flatnonzero(nearness == np.maximum.reduceat(nearness, starts).repeat(sizes))
        best = best[np.searchsorted(best, starts)]
        return np.where(nearness[best] > -2, postings.first_token[own[best]], -1)
