"""Searches an algorithm's options with SciPy's differential evolution, and checks on held-out queries."""

import random
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any, TypedDict

import numpy as np

from clustering import OPTIONS, ClusteringError, Option
from clustering.evaluation import LabelledQuery
from searchui.documents.preset_files import OptionValues, Tuning
from searchui.tuning.evidence.quality import NOISE, Gain, Tick, changed, gain, qualities, ticker

POPULATION = 10
MIN_TRIALS, DEFAULT_TRIALS, MAX_TRIALS = 2 * POPULATION, 150, 2_000
MATTERS_OF_TASTE = ("max_clusters", "min_cluster_size")


class Change(TypedDict):
    before: Any
    after: Any


class Searched(Gain):
    queries: list[str]  # their ids


class HeldOut(Searched):
    defaults: float  # the quality of the algorithm's own


class Tuned(TypedDict):
    algorithm: str
    options: OptionValues
    changes: dict[str, Change]
    searched: Searched
    held_out: HeldOut


def tunable(algorithm: str) -> list[Option]:
    return [
        option
        for option in OPTIONS.values()
        if algorithm in option.algorithms
        and (option.range or option.choices)
        and option.name not in (*MATTERS_OF_TASTE, "depth")  # which is a matter of time
    ]


def value_at(option: Option, share: float) -> Any:
    """The value this far through the option's range. Counts and weights grow by ratios."""
    if not option.range:
        return option.choices[min(int(share * len(option.choices)), len(option.choices) - 1)]
    low, high = option.range
    value = float(low * (high / low) ** share if low >= 1 else low + share * (high - low))
    return round(value) if option.kind is int else round(value, 2)


def share_of(option: Option, value: Any) -> float:
    if not option.range:
        return (option.choices.index(value) + 0.5) / len(option.choices)
    low, high = option.range
    return float(np.log(value / low) / np.log(high / low) if low >= 1 else (value - low) / (high - low))


def split(queries: Sequence[LabelledQuery], seed: int) -> tuple[list[LabelledQuery], list[LabelledQuery]]:
    """The queries to search on, and the third that is held out. Repeats of a query stay together."""

    def key(each: LabelledQuery) -> str:
        return each.query.casefold() or each.id

    keys = sorted(set(map(key, queries)))
    if len(keys) < 2:
        raise ClusteringError("Tuning needs at least two different queries, as some are held out.")
    held = set(random.Random(seed).sample(keys, max(1, round(len(keys) / 3))))
    return [q for q in queries if key(q) not in held], [q for q in queries if key(q) in held]


def search(queries: Sequence[LabelledQuery], start: Tuning, trials: int, seed: int, tick: Tick) -> Tuning:
    """The best tuning on these queries; `start` itself unless another beats it."""
    from scipy.optimize import Bounds, differential_evolution  # slow to import, and no page needs it
    from scipy.stats.qmc import LatinHypercube

    options = tunable(start.algorithm)

    def tuning_at(point: Any) -> Tuning:
        return changed(start, **{o.name: value_at(o, share) for o, share in zip(options, point, strict=True)})

    to_beat = fmean(qualities(queries, start, tick))
    losses: dict[str, float] = {}

    def loss(point: Any) -> float:
        tuning = tuning_at(point)
        if (key := repr(tuning)) not in losses:
            losses[key] = -fmean(qualities(queries, tuning, tick))
        return losses[key]

    population = LatinHypercube(len(options), seed=seed).random(POPULATION)
    population[0] = [share_of(option, start.value(option.name)) for option in options]
    population[1] = [share_of(option, option.default_for(start.algorithm)) for option in options]
    found = differential_evolution(
        loss,
        Bounds(np.zeros(len(options)), np.ones(len(options))),
        init=population,
        maxiter=trials // POPULATION - 1,
        tol=0,
        polish=False,  # the measure has steps, so gradients say nothing
        seed=seed,
    )
    return tuning_at(found.x) if -found.fun > to_beat + NOISE else start


def tune(
    queries: Sequence[LabelledQuery], start: Tuning, trials: int, seed: int, report: Callable[[float], object]
) -> Tuned:
    """Search, then measure once on the held-out queries. `report` gets the progress, and may raise."""
    searched, held_out = split(queries, seed)
    tick = ticker((trials + 3) * len(searched) + 3 * len(held_out), report)
    best = search(searched, start, trials, seed, tick)
    options = tunable(start.algorithm)
    defaults = changed(start, **{option.name: option.default_for(start.algorithm) for option in options})

    def measured(part: list[LabelledQuery]) -> Searched:
        found = gain(qualities(part, start, tick), qualities(part, best, tick))
        return {**found, "queries": [each.id for each in part]}

    return {
        "algorithm": start.algorithm,
        "options": best.options,
        "changes": {
            option.name: {"before": start.value(option.name), "after": best.value(option.name)}
            for option in options
            if start.value(option.name) != best.value(option.name)
        },
        "searched": measured(searched),
        "held_out": {**measured(held_out), "defaults": fmean(qualities(held_out, defaults, tick))},
    }
