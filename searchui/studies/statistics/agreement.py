"""Krippendorff's alpha for ordinal ratings, which for two values is the nominal one.

nltk computes it. A thousand resamples would take nltk seconds, so the bootstrap sums coincidence
matrices instead.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 1000
ENOUGH_GROUPS = 5
Unit = Sequence[int]  # how many raters gave each value of the scale, in its order


@dataclass(frozen=True)
class Agreement:
    units: int  # those with two or more ratings
    alpha: float | None = None  # None where there are none, or their ratings never vary
    interval: tuple[float, float] | None = None
    groups: int = 0  # those with such a unit


def agreement(groups: Iterable[Iterable[Unit]]) -> Agreement:
    """The bootstrap draws whole groups, such as the results of one folder, since they go together."""
    paired = [units for group in groups if (units := [unit for unit in group if sum(unit) >= 2])]
    count = sum(map(len, paired))
    if not count:
        return Agreement(0)
    value = alpha([unit for units in paired for unit in units])
    if value is None or len(paired) < ENOUGH_GROUPS:
        return Agreement(count, value, groups=len(paired))
    matrices = np.array([coincidences(np.array(units, dtype=float)) for units in paired])
    random = np.random.default_rng(0)
    drawn = [matrices[random.integers(len(paired), size=len(paired))].sum(axis=0) for _ in range(RESAMPLES)]
    low, high = np.percentile(resampled_alphas(np.array(drawn)), [2.5, 97.5])
    interval = (float(low), float(high)) if high - low > 1e-9 else None
    return Agreement(count, value, interval, len(paired))


def alpha(units: Sequence[Unit]) -> float | None:
    from nltk.metrics.agreement import AnnotationTask  # slow to import, and only this page needs it

    totals = np.sum(units, axis=0, dtype=float)
    if np.count_nonzero(totals) < 2:
        return None
    distances = ordinal_distances(totals)
    ratings = [
        (rater, item, value)
        for item, unit in enumerate(units)
        for rater, value in enumerate(value for value, count in enumerate(unit) for _ in range(count))
    ]
    return float(AnnotationTask(ratings, lambda one, other: distances[one, other]).alpha())


def ordinal_distances(totals: NDArray[np.float64]) -> NDArray[np.float64]:
    """From how often each value was given, shape (…, values), to shape (…, values, values)."""
    ranks = totals.cumsum(axis=-1) - totals / 2
    return np.asarray((ranks[..., :, None] - ranks[..., None, :]) ** 2)


def coincidences(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    """From shape (units, values) to (values, values): pairs of ratings of one unit by two raters."""
    weighted = counts / (counts.sum(axis=1, keepdims=True) - 1)
    return np.asarray(weighted.T @ counts - np.diag(weighted.sum(axis=0)))


def resampled_alphas(pairs: NDArray[np.float64]) -> NDArray[np.float64]:
    """From shape (resamples, values, values). A resample whose ratings never vary has none."""
    pairs = pairs[np.count_nonzero(pairs.sum(axis=1) > 0.5, axis=1) >= 2]
    totals = pairs.sum(axis=1)
    distances = ordinal_distances(totals)
    expected = np.einsum("ri,rij,rj->r", totals, distances, totals)
    return np.asarray(1 - (totals.sum(axis=1) - 1) * (pairs * distances).sum(axis=(1, 2)) / expected)
