"""The measures of one trial or one form. None stands for a measure that has no value there."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from searchui.tuning.intervals import average, share

Scores = dict[str, float | None]
SUS_ITEMS = [f"sus{number}" for number in range(1, 11)]


@dataclass(frozen=True)
class Verdict:
    """One rater on one folder."""

    size: int
    meaningful: bool
    useful: bool
    belongs: Sequence[str]  # yes, partly or no, for each result that was rated


@dataclass(frozen=True)
class Action:
    kind: str
    second: float  # on the browser's clock
    result: int | None = None
    late: bool = False  # it arrived after the server had closed the task


def rating_scores(verdicts: Sequence[Verdict]) -> Scores:
    useful = [each for each in verdicts if each.useful and each.belongs]

    def matching(*answers: str) -> float | None:
        # Of a large folder only a sample is rated, which stands for all its results.
        found = sum(each.size * sum(map(each.belongs.count, answers)) / len(each.belongs) for each in useful)
        return share(found, sum(each.size for each in useful))

    return {
        "useful": average(each.useful for each in verdicts),
        "meaningful": average(each.meaningful for each in verdicts),
        "matching": matching("yes"),
        "matching_partly": matching("yes", "partly"),
    }


def task_scores(
    marks: Collection[int],
    relevant: Collection[int],
    gave_up: bool,
    actions: Sequence[Action],
    server_seconds: float | None,
) -> Scores:
    """The browser's clock comes first, since a lost connection does not stretch its times."""
    found = set(marks) & set(relevant)
    start, end = first(each for each in actions if each.kind == "start"), ending(actions)
    # A second tab, left open, can still send events after the end.
    during = [each for each in actions if end is None or each.second <= end]
    hit = first(each for each in during if each.kind == "mark" and each.result in relevant)
    opened = {each.result for each in during if each.kind == "open"}
    seconds = between(start, end)
    return {
        "success": float(bool(found) and not gave_up) if relevant else None,
        "seconds": server_seconds if seconds is None else seconds,
        "seconds_to_relevant": between(start, hit),
        "precision": share(len(found), len(marks)) if relevant else None,
        "recall": share(len(found), len(relevant)),
        "opened": len(opened) if actions else None,  # a browser without scripts reports nothing
    }


def ending(actions: Sequence[Action]) -> float | None:
    """The end that closed the task. An earlier one was a Finish that failed, after which they went on."""
    ends = [each for each in actions if each.kind == "end"]
    return max((each.second for each in ends if not each.late), default=first(ends))


def first(actions: Iterable[Action]) -> float | None:
    return min((each.second for each in actions), default=None)


def between(start: float | None, end: float | None) -> float | None:
    return None if start is None or end is None or end < start else end - start


def sus(answers: Mapping[str, int]) -> float | None:
    """The System Usability Scale (Brooke, 1996), of a complete form."""
    if any(item not in answers for item in SUS_ITEMS):
        return None
    values = [answers[item] for item in SUS_ITEMS]
    return 2.5 * (sum(value - 1 for value in values[::2]) + sum(5 - value for value in values[1::2]))
