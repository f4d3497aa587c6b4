"""Fill the topics: a result joins those it is close to, not only those whose label it holds."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from clustering.arrays import Flags, Floats, Ints, argmax_of_runs, flag, flag_rows, offsets, runs, spans
from clustering.folders import Folder, is_distinctive
from clustering.semantic.concepts import SEARCH_CUT, choose_cut
from clustering.semantic.labels import Labeller, Topic
from clustering.semantic.space import Space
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
        founded = flag_rows([topic.nodes for topic in siblings], graph.size)[:, nodes].T
        holders = [self.labeller.holders(topic.phrases) for topic in siblings]
        holds_label = flag_rows(holders, graph.size)[:, nodes].T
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

        documents = graph.members(nodes)
        rows = nodes.searchsorted(graph.node[documents])
        folder, place = joins[rows].T.nonzero()
        members, sizes = documents[place], np.bincount(folder, minlength=len(siblings))
        return [
            Folder(
                *self.labeller.write(topic),
                score=topic.score * len(own),
                members=own,
                strengths=strengths,
                children=self.fill(topic.children, nodes[joined]) if topic.children else [],
                nearest_tokens=tokens,
            )
            for topic, joined, own, strengths, tokens in zip(
                siblings,
                joins.T,
                runs(members, sizes),
                runs(strength[rows[place], folder], sizes),
                runs(nearest_tokens(graph.space, members, folder, means[:-1]), sizes),
                strict=True,
            )
        ]

    def turn_away_guests(self, joins: Flags, founded: Flags, strength: Floats, copies: Floats) -> None:
        """Guests must not turn a topic into a folder of everything."""
        room = max(MAX_SHARE * copies.sum(), 2)
        for full in np.flatnonzero(copies @ joins > room):
            guests = np.flatnonzero(joins[:, full] & ~founded[:, full])
            guests = guests[np.argsort(-strength[guests, full], kind="stable")]
            taken = copies @ (joins[:, full] & founded[:, full]) + copies[guests].cumsum()
            joins[guests[taken > room], full] = False


def nearest_tokens(space: Space, members: Ints, folder: Ints, means: Floats) -> Ints:
    """Return where each member has the word that best ties it to its folder, or -1 if none does."""
    if not len(members):
        return members
    corpus, width = space.corpus, len(space.terms) + 1
    postings, bounds = corpus.postings, corpus.posting_bounds
    lengths = bounds[members + 1] - bounds[members]
    own = spans(bounds[members], lengths)
    # A row of cells for each folder. The first is for the terms that play no part.
    cells = (folder * width + 1).repeat(lengths) + space.column[postings.term[own]]
    inside = np.bincount(cells, minlength=len(means) * width)
    inside[::width] = 0
    held = (inside > 0).nonzero()[0]
    rows, columns = np.divmod(held - 1, width)
    apart = is_distinctive(corpus, space.terms[columns], inside[held], np.bincount(folder)[rows])
    held, rows, columns = held[apart], rows[apart], columns[apart]

    is_used = flag(columns, width - 1)
    products = space.vectors[is_used] @ means[:, space.points.of_meaning].T
    of_cells = np.full(len(inside), -2, np.float32)
    of_cells[held] = products[is_used.cumsum()[columns] - 1, rows] * space.telling[columns]
    nearness = of_cells[cells]
    best = argmax_of_runs(nearness, offsets(lengths))
    return np.where(nearness[best] > -2, postings.first_token[own[best]], -1)
