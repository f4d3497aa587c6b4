"""How good a tuning is on judged queries, and how sure a difference between two is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, TypedDict

from clustering import cluster
from clustering.evaluation import LabelledQuery, Scores, score
from searchui.documents.preset_files import Tuning
from searchui.tuning.evidence.encoded_queries import encoding_for
from searchui.tuning.intervals import ENOUGH, difference

NOISE = 0.0005  # a difference that three decimals do not show

Tick = Callable[[], None]
"""Called after each query. It may raise, to stop the work."""


def changed(tuning: Tuning, **options: Any) -> Tuning:
    return Tuning.checked(tuning.algorithm, tuning.options | options)


@dataclass(frozen=True)
class Measured:
    scores: Scores
    labels: list[str]

    @property
    def quality(self) -> float:
        """ARI alone is blind to overlap, and best F1 alone rewards a folder for everything."""
        fit = self.scores.best_f1
        return self.scores.ari if fit is None else (self.scores.ari + fit) / 2


def measure(queries: Sequence[LabelledQuery], tuning: Tuning, tick: Tick) -> list[Measured]:
    measured = []
    for each in queries:
        found = cluster(
            each.documents,
            query=each.query,
            algorithm=tuning.algorithm,
            embeddings=encoding_for(each, tuning),
            fetch=False,
            progress=False,
            **tuning.options,
        )
        scores = score([folder.documents for folder in found.clusters], each.subtopics, len(each.documents))
        measured.append(Measured(scores, [folder.label for folder in found.clusters]))
        tick()
    return measured


def qualities(queries: Sequence[LabelledQuery], tuning: Tuning, tick: Tick) -> list[float]:
    return [each.quality for each in measure(queries, tuning, tick)]


def ticker(total: int, report: Callable[[float], object]) -> Tick:
    done = 0

    def tick() -> None:
        nonlocal done
        done += 1
        report(min(done / total, 1))

    return tick


class Gain(TypedDict):
    before: float
    after: float
    gain: float
    interval: list[float] | None
    better: int  # queries
    worse: int
    verdict: str
    summary: str


def gain(before: Sequence[float], after: Sequence[float]) -> Gain:
    """The mean change over the same queries, with Student's 95% interval and a sentence on it."""
    changes = [new - old for old, new in zip(before, after, strict=True)]
    mean, count = fmean(changes), len(changes)
    estimate = difference(dict(enumerate(after)), dict(enumerate(before))).estimate
    # A change that is the same for every query has no spread.
    interval = [*(estimate.interval or (mean, mean))] if count >= ENOUGH else None
    worse, better = sum(change < -NOISE for change in changes), sum(change > NOISE for change in changes)
    if not worse and not better:
        verdict = "No difference"
    elif interval is None:
        verdict = "Too few queries to tell"
    else:
        verdict = "Better" if interval[0] > 0 else "Worse" if interval[1] < 0 else "No clear difference"
    spread = f" (95% interval {interval[0]:+.3f} to {interval[1]:+.3f})" if interval else ""
    queries = "1 query" if count == 1 else f"{count:,} queries"
    return {
        "before": fmean(before),
        "after": fmean(after),
        "gain": mean,
        "interval": interval,
        "better": better,
        "worse": worse,
        "verdict": verdict,
        "summary": f"{mean:+.3f}{spread} over {queries}: {better:,} better, {worse:,} worse.",
    }
