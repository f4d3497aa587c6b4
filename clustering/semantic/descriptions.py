"""The phrases that describe a group of results and tell it from the rest."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csc_array

from clustering.arrays import Floats, Ints, Sparse, indicator, sizes_of, unit_rows
from clustering.memo import once
from clustering.semantic.candidates import Candidates
from clustering.semantic.graph import Graph
from clustering.semantic.neighbours import nearest

# How much of what a group has in common with its whole is taken off its meaning.
COMMON_WEIGHT = 0.5
MATCH_POWER = 0.7
FRAGMENT_PENALTY = 0.7
# Meaning counts for more here than between results: a heading should name the subject, not quote it.
MEANING_SHARE, UNKNOWN_LANGUAGE_SHARE = 0.9, 0.25
# A label that fewer of a group's results hold is untrue of it.
TRUE_SHARE = 0.33
BROAD, NARROW_FIT = 0.75, 0.4
SHORTLIST = 10
MAX_DENSE_NODES = 2_000


@dataclass(frozen=True)
class Descriptions:
    """Compares groups with candidates. Unless it says otherwise, a matrix is (groups, candidates)."""

    graph: Graph
    candidates: Candidates
    groups: list[Ints]
    wholes: list[Ints]
    whole_of: Ints
    """For each group, which of `wholes` it is a part of."""

    @once
    def memberships(self) -> "Floats | Sparse":
        """Each node's number of documents, in a column for each group and then for each whole."""
        groups, copies = [*self.groups, *self.wholes], self.graph.copies
        if len(copies) > MAX_DENSE_NODES:
            return indicator(groups, len(copies), copies).T.tocsr()
        # Products take less time with a small matrix if it is dense.
        nodes, dense = np.concatenate(groups), np.zeros((len(copies), len(groups)), np.float32)
        dense[nodes, np.arange(len(groups)).repeat(sizes_of(groups))] = copies[nodes]
        return dense

    @once
    def members(self) -> "Floats | csc_array[Any]":
        """A row for each group and then for each whole."""
        return self.memberships.T

    @once
    def sizes(self) -> Floats:
        sizes: Floats = self.members @ np.ones((self.graph.size, 1), np.float32)
        return sizes

    def totals(self, of_nodes: Sparse) -> Floats:
        """Add up a matrix's columns, one for each node, into rows like those of `members`."""
        sums = of_nodes @ self.memberships
        return (sums if isinstance(sums, np.ndarray) else sums.toarray()).T

    def split(self, rows: Floats) -> tuple[Floats, Floats]:
        """Part rows like those of `members` into each group's own and its whole's."""
        return rows[: len(self.groups)], rows[len(self.groups) + self.whole_of]

    def contrast(self, sums: Floats) -> Floats:
        own, whole = self.split(sums / self.sizes)
        return unit_rows(own - COMMON_WEIGHT * whole)

    @once
    def meanings(self) -> Floats:
        """The sum of the members' meanings, for each row of `members`."""
        sums: Floats = self.members @ self.graph.meanings
        return sums

    @once
    def held(self) -> tuple[Floats, Floats]:
        """How many documents hold each candidate, in the group and in its whole."""
        return self.split(self.totals(self.candidates.holders))

    @once
    def cosines(self) -> Floats:
        space, candidates = self.graph.space, self.candidates
        of_words = (
            candidates.words @ self.contrast(np.ascontiguousarray(self.totals(self.graph.by_word))).T
        ).T
        of_meanings = self.contrast(self.meanings) @ candidates.meanings.T
        share = MEANING_SHARE if space.meaning.knows_the_language else UNKNOWN_LANGUAGE_SHARE
        cosines: Floats = np.maximum(share * of_meanings + (1 - share) * of_words, 0)
        return cosines

    def shortlists(self) -> tuple[Ints, Floats]:
        """Return each group's likeliest candidates and their scores, which are 0 where there are too few."""
        (held, in_whole), sizes = self.held, self.sizes[: len(self.groups), 0]
        group, phrase = np.nonzero(held > np.minimum(sizes, self.candidates.least_holders)[:, None] - 1)
        inside, fit = held[group, phrase], self.candidates.fit
        match = 2 * inside / (sizes[group] + in_whole[group, phrase])
        truth = np.minimum(inside / sizes[group] / TRUE_SHARE, 1)

        # The more of a group's uses a longer phrase takes in, the more the shorter is its fragment.
        taken_in = np.zeros(held.shape, np.float32)
        for shorter in self.candidates.shorter[:, phrase]:
            taken = np.minimum(inside / np.maximum(held[group, shorter], 1), 1)
            rival = (shorter >= 0) & (taken >= 0.5) & (fit[phrase] > 0.5 * fit[shorter])
            # A phrase that few hold is too narrow if a part of it fits the group, and it alone.
            part = held[group, shorter]
            fits_alone = (part >= BROAD * sizes[group]) & (part >= BROAD * in_whole[group, shorter])
            truth[(shorter >= 0) & fits_alone & (taken <= 0.5)] *= NARROW_FIT
            np.maximum.at(taken_in, (group[rival], shorter[rival]), taken[rival])
        wholeness = 1 - FRAGMENT_PENALTY * taken_in[group, phrase] ** 2

        scores = np.zeros_like(taken_in)
        scores[group, phrase] = (
            self.cosines[group, phrase] * match**MATCH_POWER * truth * fit[phrase] * wholeness
        )
        best, scores = nearest(scores, SHORTLIST)
        return best, np.maximum(scores, 0)
