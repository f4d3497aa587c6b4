"""Means and differences with 95% intervals. Each value is one participant's or one query's."""

import math
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import TypeVar

from scipy.special import stdtr, stdtrit

ENOUGH = 5  # values; with fewer there is no interval, and no effect size
Who = TypeVar("Who", bound=Hashable)


@dataclass(frozen=True)
class Estimate:
    n: int
    value: float | None = None
    interval: tuple[float, float] | None = None
    sd: float | None = None


@dataclass(frozen=True)
class Difference:
    estimate: Estimate
    effect: float | None = None  # Cohen's d_z
    p: float | None = None  # of the paired t test, two-sided


def share(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def average(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def mean(values: Iterable[float | None], lowest: float = -math.inf, highest: float = math.inf) -> Estimate:
    """Student's t, cut to the values that are possible."""
    known = [value for value in values if value is not None]
    n = len(known)
    if n < ENOUGH:
        return Estimate(n, average(known))
    value, sd = fmean(known), stdev(known)
    if sd < 1e-9:  # an interval of no width would claim certainty
        return Estimate(n, value, sd=0.0)
    margin = float(stdtrit(n - 1, 0.975)) * sd / math.sqrt(n)
    return Estimate(n, value, (max(lowest, value - margin), min(highest, value + margin)), sd)


def difference(
    values: Mapping[Who, float], baseline: Mapping[Who, float], span: float = math.inf
) -> Difference:
    """The paired t test, over those who have both values. No difference can be wider than `span`."""
    found = mean((values[who] - baseline[who] for who in values if who in baseline), -span, span)
    if found.value is None or not found.sd:
        return Difference(found)
    effect = found.value / found.sd
    return Difference(found, effect, 2 * float(stdtr(found.n - 1, -abs(effect) * math.sqrt(found.n))))
