"""Fill the topics: a result joins those it is close to, not only those whose label it holds."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from clustering.arrays import Flags, Floats, Ints, is_among, offsets, runs, sizes_of
from clustering.folders import Folder
from clustering.memo import once
from clustering.semantic.concepts import SEARCH_CUT, choose_cut
from clustering.semantic.labels import Labeller, Topic
from clustering.semantic.nearest_words import nearest_tokens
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


class Share(NamedTuple):
    """The nodes that joined a topic."""

    nodes: Ints
    strengths: Floats
    mean: Floats
    """Of the nodes that it was found with."""


@dataclass(frozen=True)
class Families:
    """Sibling topics, and the nodes that each family shares out.

    A table has a row for each family's each node, and a column for each place among siblings.
    """

    siblings: list[list[Topic]]
    nodes: list[Ints]
    graph_size: int

    @once
    def topics(self) -> list[Topic]:
        return [topic for siblings in self.siblings for topic in siblings]

    @once
    def is_taken(self) -> Flags:
        """Shape (families, columns): whether a topic has that place."""
        counts = sizes_of(self.siblings)
        return np.arange(counts.max()) < counts[:, None]

    @once
    def bounds(self) -> Ints:
        return offsets(sizes_of(self.nodes))

    @once
    def row_family(self) -> Ints:
        return np.arange(len(self.nodes)).repeat(sizes_of(self.nodes))

    @once
    def row_node(self) -> Ints:
        return np.concatenate(self.nodes)

    def flags(self, groups: list[Ints]) -> Flags:
        """Return a table that flags a group of nodes for each topic."""
        family, column = (each.repeat(sizes_of(groups)) for each in self.is_taken.nonzero())
        keys, wanted = (
            self.row_family * self.graph_size + self.row_node,
            family * self.graph_size + np.concatenate(groups),
        )
        table, found = np.zeros((len(keys), self.is_taken.shape[1]), bool), is_among(wanted, keys)
        table[keys.searchsorted(wanted[found]), column[found]] = True
        return table

    def totals(self, table: Floats | Flags) -> Floats:
        """Add up each family's rows."""
        return np.add.reduceat(table, self.bounds[:-1], dtype=float)


def assign_documents(labeller: Labeller, topics: list[Topic], threshold: float, ties: Ties) -> list[Folder]:
    graph = labeller.graph
    if not topics:
        return []
    filler = Filler(labeller, threshold, ties)
    shares = filler.share_out(Families([topics], [np.arange(graph.size)], graph.size))
    if parents := [topic for topic in topics if topic.children and len(shares[topic].nodes)]:
        children, nodes = [each.children for each in parents], [shares[each].nodes for each in parents]
        shares |= filler.share_out(Families(children, nodes, graph.size))
    folders = as_folders(labeller, dict(reversed(shares.items())))
    return [folders[topic] for topic in topics]


@dataclass(frozen=True)
class Filler:
    labeller: Labeller
    threshold: float
    ties: Ties

    @once
    def scale(self) -> float:
        """The looser a list's groups, the weaker the ties that count."""
        return choose_cut(self.labeller.graph).similarity / SEARCH_CUT

    def share_out(self, families: Families) -> dict[Topic, Share]:
        topics, family = families.topics, families.row_family
        means = self.labeller.graph.means([*(topic.nodes for topic in topics), *families.nodes])
        closeness, to_all = self.closeness(families, means)
        founded = families.flags([topic.nodes for topic in topics])
        holds_label = families.flags([self.labeller.holders(topic.phrases) for topic in topics])
        strength = closeness + LABEL_BONUS * holds_label + self.ties.founder_bonus * founded
        # On a single subject a result is close to every topic, so what counts is the excess.
        excess = strength - to_all
        # A label that is all over the list says little about where its other holders belong.
        is_precise = families.totals(holds_label & founded) >= PRECISE * families.totals(holds_label)
        share = np.where(holds_label & is_precise[family], RIVAL_SHARE_WITH_LABEL, self.ties.rival_share)
        rivals = (excess >= share * excess.max(axis=1, keepdims=True)) & (excess > 0)
        joins = np.where(
            founded,
            strength > self.threshold,
            rivals & (strength > self.ties.guest_threshold * self.threshold),
        )
        self.turn_away_guests(families, joins, founded, strength)

        column, row = joins.T.nonzero()
        order = family[row].argsort(kind="stable")
        sizes = families.totals(joins)[families.is_taken].astype(int)
        nodes, strengths = (
            runs(families.row_node[row[order]], sizes),
            runs(strength[row, column][order], sizes),
        )
        return dict(zip(topics, map(Share, nodes, strengths, means), strict=True))

    def closeness(self, families: Families, means: Floats) -> tuple[Floats, Floats]:
        """Return a table of each node's closeness to the topics, and a column of that to all their nodes.

        `means` has a row for each topic, and then for each family.
        """
        graph, first, count = self.labeller.graph, 0, len(families.topics)
        table = np.full((len(families.row_node), families.is_taken.shape[1] + 1), -np.inf, np.float32)
        for family, rows in enumerate(runs(table, sizes_of(families.nodes))):
            nodes, size = families.nodes[family], len(families.siblings[family])
            points = graph.blended if len(nodes) == graph.size else graph.blended[nodes]
            rows[:, : size + 1] = points @ means[[count + family, *range(first, first + size)]].T
            first += size
        table /= self.scale
        return table[:, 1:], table[:, :1]

    def turn_away_guests(self, families: Families, joins: Flags, founded: Flags, strength: Floats) -> None:
        """Guests must not turn a topic into a folder of everything."""
        copies = self.labeller.graph.copies[families.row_node, None]
        room = np.maximum(MAX_SHARE * families.totals(copies), 2)
        for family, column in np.argwhere(families.totals(copies * joins) > room):
            rows = np.flatnonzero(joins[:, column] & (families.row_family == family))
            founders, guests = rows[founded[rows, column]], rows[~founded[rows, column]]
            guests = guests[np.argsort(-strength[guests, column], kind="stable")]
            joins[guests[copies[founders].sum() + copies[guests].cumsum() > room[family]], column] = False


def as_folders(labeller: Labeller, shares: dict[Topic, Share]) -> dict[Topic, Folder]:
    """Children must come before their parents."""
    graph, topics = labeller.graph, list(shares)
    nodes, strengths, means = zip(*shares.values(), strict=True)
    folder = np.arange(len(topics)).repeat(sizes_of(nodes))
    place, members = graph.with_copies(np.concatenate(nodes))
    order = (folder[place] * len(graph.node) + members).argsort()
    place, members = place[order], members[order]
    sizes = np.bincount(folder[place], minlength=len(topics))
    folders: dict[Topic, Folder] = {}
    for topic, (label, terms), own, strength, tokens in zip(
        topics,
        labeller.write(topics),
        runs(members, sizes),
        runs(np.concatenate(strengths)[place], sizes),
        runs(nearest_tokens(graph.space, members, sizes, np.array(means)), sizes),
        strict=True,
    ):
        children = [folders[child] for child in topic.children if child in folders]
        folders[topic] = Folder(label, terms, topic.score * len(own), own, strength, children, tokens)
    return folders
