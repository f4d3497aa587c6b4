"""Quality measures of one query's top-level clusters. Labels play no part in them."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import comb
from statistics import fmean


@dataclass(frozen=True)
class Scores:
    ari: float
    """Adjusted Rand index over the judged results. Each counts in its first cluster; the rest are a group."""
    best_f1: float | None
    """The mean F1 of each subtopic's best cluster. None if no subtopic has two results."""
    coverage: float
    """The share of all results that are in a cluster."""
    overlap: float
    """Memberships per clustered result, less one."""
    clusters: float


def score(clusters: Sequence[Sequence[int]], subtopics: Mapping[int, str], size: int) -> Scores:
    """Score clusters of `size` results, in display order. `subtopics` has the judged positions."""
    first: dict[int, int] = {}
    for number, members in enumerate(clusters):
        for position in members:
            first.setdefault(position, number)
    return Scores(
        ari=adjusted_rand_index(list(subtopics.values()), [first.get(judged, -1) for judged in subtopics]),
        best_f1=best_f1(clusters, subtopics),
        coverage=len(first) / size if size else 0.0,
        overlap=sum(map(len, clusters)) / len(first) - 1 if first else 0.0,
        clusters=len(clusters),
    )


def average(scores: Sequence[Scores]) -> Scores:
    """Average over at least one query, each with the same weight."""
    fits = [each.best_f1 for each in scores if each.best_f1 is not None]
    return Scores(
        ari=fmean(each.ari for each in scores),
        best_f1=fmean(fits) if fits else None,
        coverage=fmean(each.coverage for each in scores),
        overlap=fmean(each.overlap for each in scores),
        clusters=fmean(each.clusters for each in scores),
    )


def adjusted_rand_index(one: Sequence[Hashable], other: Sequence[Hashable]) -> float:
    """Hubert and Arabie (1985): 1 for the same partition, about 0 for chance."""
    both, in_one, in_other = pairs(zip(one, other, strict=True)), pairs(one), pairs(other)
    if both == in_one == in_other:
        return 1.0
    expected = in_one * in_other / comb(len(one), 2)
    return (both - expected) / ((in_one + in_other) / 2 - expected)


def pairs(groups: Iterable[Hashable]) -> int:
    return sum(comb(size, 2) for size in Counter(groups).values())


def best_f1(clusters: Sequence[Sequence[int]], subtopics: Mapping[int, str]) -> float | None:
    members = defaultdict(set)
    for position, subtopic in subtopics.items():
        members[subtopic].add(position)
    judged = [subtopics.keys() & cluster for cluster in clusters]
    fits = [
        max((2 * len(wanted & found) / (len(wanted) + len(found)) for found in judged), default=0.0)
        for wanted in members.values()
        if len(wanted) >= 2
    ]
    return fmean(fits) if fits else None
