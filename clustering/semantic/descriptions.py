"""How well each phrase describes a group of results, and tells it from the rest."""

import numpy as np

from clustering.arrays import Floats, Ints, indicator, unit_rows
from clustering.semantic.candidates import Candidates
from clustering.semantic.graph import Graph
from clustering.semantic.neighbours import nearest

COMMON_MEANING_WEIGHT = 0.5
MATCH_POWER, PRECISION_POWER = 0.7, 0.0
FRAGMENT_PENALTY = 0.7
# Meaning counts for more here than between results: a heading should name the subject, not quote it.
MEANING_SHARE, UNKNOWN_LANGUAGE_SHARE = 0.9, 0.25
# A label that fewer of a group's results hold is untrue of it.
TRUE_SHARE = 0.33
SHORTLIST = 10
CHILD_COMMON, CHILD_ENCODE = 0.5, 1
ENCODER_SHARE = 0.8

Shortlist = list[tuple[int, float]]
"""A group's best candidates with their scores, the best first."""


def shortlists(
    graph: Graph,
    candidates: Candidates,
    groups: list[Ints],
    wholes: list[Ints],
    whole_of: Ints,
    closely: bool,
) -> list[Shortlist]:
    """Describe each group against the whole that it is part of. If `closely`, an encoder has a say."""
    members = indicator([*groups, *wholes], graph.size, graph.copies)
    sizes: Floats = members @ np.ones(graph.size, np.float32)
    whole_of, count = whole_of + len(groups), len(groups)

    def contrast(sums: Floats) -> Floats:
        means = sums / sizes[:, None]
        return unit_rows(means[:count] - np.where(whole_of[:, None] == count, COMMON_MEANING_WEIGHT, COMMON_MEANING_WEIGHT) * (COMMON_MEANING_WEIGHT > 0) * means[whole_of] * (1 if closely else CHILD_COMMON))

    space, points = graph.space, members @ graph.points
    of_words = candidates.words @ contrast((members @ graph.words).toarray()).T
    of_meanings = candidates.meanings @ contrast(points[:, space.points.of_meaning]).T
    share = MEANING_SHARE if space.meaning.knows_the_language else UNKNOWN_LANGUAGE_SHARE
    cosines = np.maximum(share * of_meanings + (1 - share) * of_words, 0).T
    held = (candidates.holders @ members.T).toarray()
    fits = fit_to_groups(candidates, held, sizes, whole_of)
    best, scores = nearest(cosines * fits, SHORTLIST)
    scores = np.maximum(scores, 0)

    if (closely or CHILD_ENCODE) and space.meaning.encoder:
        texts = [candidates.text(candidate) for candidate in best[scores > 0].tolist()]
        vectors = np.zeros((*best.shape, space.meaning.encoder.table.shape[1]), np.float32)
        vectors[scores > 0] = space.meaning.encoder.encode(texts)
        nearness = np.einsum("gcd,gd->gc", vectors, contrast(points[:, space.points.of_text]))
        scores += ENCODER_SHARE * (np.maximum(nearness, 0) * np.take_along_axis(fits, best, axis=1) - scores)
    rows = (zip(*row, strict=True) for row in zip(best.tolist(), scores.tolist(), strict=True))
    return [sorted((pair for pair in row if pair[1] > 0), key=lambda pair: -pair[1]) for row in rows]


def fit_to_groups(candidates: Candidates, held: Floats, sizes: Floats, whole_of: Ints) -> Floats:
    """Return shape (groups, candidates): how a phrase reads, and how well its holders match the group."""
    count = len(whole_of)
    phrase, group = np.nonzero(held[:, :count] > np.minimum(sizes[:count], 2) - 1)
    inside = held[phrase, group]
    match = 2 * inside / (sizes[group] + held[phrase, whole_of[group]])
    truth = np.minimum(inside / sizes[group] / TRUE_SHARE, 1)

    # The more of a group's uses a longer phrase takes in, the more the shorter is its fragment.
    taken_in = np.zeros((count, len(candidates.fit)), np.float32)
    for shorter in candidates.shorter[:, phrase]:
        taken = inside / np.maximum(held[shorter, group], 1)
        rival = (shorter >= 0) & (taken >= 0.5) & (candidates.fit[phrase] > 0.5 * candidates.fit[shorter])
        np.maximum.at(taken_in, (group[rival], shorter[rival]), np.minimum(taken[rival], 1))
    wholeness = 1 - FRAGMENT_PENALTY * taken_in[group, phrase] ** 2

    fits = np.zeros_like(taken_in)
    fits[group, phrase] = match**MATCH_POWER * (inside / held[phrase, whole_of[group]]) ** PRECISION_POWER * truth * candidates.fit[phrase] * wholeness
    return fits
