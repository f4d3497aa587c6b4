"""What the documents of each folder are like, and how near a new one must be to join them.

A *pile* is the documents that lie directly in one folder, or in none. It may hold several subjects, above
all if a person has merged folders, so it has a *prototype* for every few of its documents.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from clustering.arrays import Flags, Floats, Ints, Sparse, indicator, offsets, split_by, unit_rows
from clustering.filing.placing import Places

GROUP_SIZE, ENOUGH_PROTOTYPES = 8, 1_000
ROUNDS = 2
SOFTNESS = 0.03
TRIALS, ENOUGH_TRIED = 5, 1_000
# The share of the folders' own documents that would be turned away, if they came as new ones. A short list
# has shown fewer of the subjects that are to come, so it is stricter.
SIZES, TURNED_AWAY = (200, 2_000), (0.06, 0.015)
TURNED_AWAY_BY_KIND = 0.003
# A few documents say little of the next one, so a low bar counts as if so many had shown it.
LOW_BAR, LOW_BAR_WEIGHT = 0.15, 3


class Match(NamedTuple):
    """Each has an entry for every document."""

    pile: Ints
    prototype: Ints
    """The nearest of that pile's."""
    nearness: Floats
    likeness: Floats
    """How much it is of a kind that the fitted list had."""


@dataclass(frozen=True, eq=False)
class Prototypes:
    words: Sparse
    centred: Floats
    """The two together have a unit row for each prototype, pile by pile."""
    pile: Ints
    kinds: Floats
    """Unit rows: the mean plain vector of each pile, and of each language."""
    softness: float = SOFTNESS
    """A prototype that is less near by so much has 1/e of a vote."""
    least_nearness: float = 0.0
    least_likeness: float = 0.0

    def match(self, places: Places) -> Match:
        near = places.centred @ self.centred.T.astype(np.float32)
        near += (places.words @ self.words.T).toarray()
        votes = np.exp((near - near.max(axis=1, keepdims=True)) / np.float32(self.softness))
        starts = np.flatnonzero(np.diff(self.pile, prepend=-1))
        pile = self.pile[starts[np.add.reduceat(votes, starts, axis=1).argmax(axis=1)]]
        prototype = (votes * (self.pile == pile[:, None])).argmax(axis=1)
        likeness = (places.plain @ self.kinds.T.astype(np.float32)).max(axis=1)
        return Match(pile, prototype, near[np.arange(len(near)), prototype], likeness)

    def admits(self, match: Match) -> Flags:
        return (match.nearness > self.least_nearness) & (match.likeness > self.least_likeness)


def learn_prototypes(places: Places, piles: list[Ints], language: Ints) -> Prototypes:
    """The last pile has the documents in no folder. Filing left-out documents on trial sets the bars."""
    found = summarise(places, piles, language)
    turn = np.full(len(language), -1)
    for number, pile in enumerate(piles[:-1]):
        if len(pile) > 1:
            turn[pile] = (number + np.arange(len(pile))) % TRIALS
    nearness: list[float] = []
    likeness: list[float] = []
    for trial in range(TRIALS):
        rest = [pile[turn[pile] != trial] for pile in piles]
        if len(nearness) < ENOUGH_TRIED and (turn == trial).any() and any(map(len, rest)):
            match = summarise(places, rest, language).match(places.take(np.flatnonzero(turn == trial)))
            nearness += match.nearness.tolist()
            likeness += match.likeness.tolist()
    share = float(np.interp(np.count_nonzero(turn >= 0), SIZES, TURNED_AWAY))
    return replace(
        found, least_nearness=bar(nearness, share), least_likeness=bar(likeness, TURNED_AWAY_BY_KIND)
    )


def bar(values: list[float], share: float) -> float:
    """Return the value that this share of the next ones would not reach."""
    seen = max(float(np.quantile(values, share, method="weibull")), 0) if values else 0
    return (len(values) * seen + LOW_BAR_WEIGHT * min(LOW_BAR, seen or LOW_BAR)) / (
        len(values) + LOW_BAR_WEIGHT
    )


def summarise(places: Places, piles: list[Ints], language: Ints) -> Prototypes:
    """At least one pile must have a document."""
    size = max(GROUP_SIZE, sum(map(len, piles)) // ENOUGH_PROTOTYPES)
    groups = [divide(places, pile, len(pile) // size) for pile in piles]
    sums = indicator([group for own in groups for group in own], len(language))
    words, centred = csr_array(sums @ places.words), sums @ places.centred
    lengths = np.maximum(np.sqrt(words.power(2).sum(axis=1) + np.square(centred).sum(axis=1)), 1e-6)
    words.data /= lengths.repeat(np.diff(words.indptr))
    words.sort_indices()
    every = np.concatenate(piles)
    kinds = [pile for pile in piles if len(pile)] + [every[each] for each in split_by(language[every])]
    return Prototypes(
        words,
        (centred / lengths[:, None]).astype(np.float16),
        np.arange(len(piles)).repeat([len(own) for own in groups]),
        unit_rows(indicator(kinds, len(language)) @ places.plain).astype(np.float16),
    )


def divide(places: Places, pile: Ints, count: int) -> list[Ints]:
    """Part a pile into about `count` groups of like documents, by a few rounds of k-means."""
    if count < 2:
        return [pile] if len(pile) else []
    points = places.centred[pile]
    groups = split_by((points @ points[np.arange(count) * len(pile) // count].T).argmax(axis=1))
    for _ in range(ROUNDS):
        sums = np.add.reduceat(points[np.concatenate(groups)], offsets(np.array([*map(len, groups)]))[:-1])
        groups = split_by((points @ unit_rows(sums).T).argmax(axis=1))
    return [pile[group] for group in groups]
