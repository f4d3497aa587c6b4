"""Each measure, declared once for the page and the codebook."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Measure:
    key: str
    title: str
    meaning: str
    unit: str = "%"
    lowest: float = 0
    highest: float = 1
    decimals: int = 0

    def shown(self, value: float) -> float:
        return 100 * value if self.unit == "%" else value

    def text(self, value: float, signed: bool = False) -> str:
        return number(self.shown(value), self.decimals, signed)


def number(value: float, decimals: int, signed: bool = False) -> str:
    rounded = round(value, decimals) + 0.0  # never −0
    return f"{rounded:{'+' if signed and rounded else ''}.{decimals}f}".replace("-", "−")


USEFUL = Measure("useful", "Useful folders", "The share of the rated folders that were called useful.")
RATING = [
    USEFUL,
    Measure("meaningful", "Meaningful labels", "The share of their labels that were called meaningful."),
    Measure(
        "matching",
        "Matching results",
        "In the useful folders, the share of results that belong. Each folder weighs as much as its size.",
    ),
    Measure(
        "matching_partly",
        "Matching at least partly",
        "In the useful folders, the share of results that belong wholly or partly.",
    ),
]
SUCCESS = Measure("success", "Success", "A relevant result stood marked at the end, without giving up.")
SECONDS = Measure(
    "seconds", "Time", "Seconds from a task's start to its end, whatever the outcome.", " s", highest=math.inf
)
TASKS = [
    SUCCESS,
    SECONDS,
    Measure(
        "seconds_to_relevant",
        "Time to a relevant result",
        "Seconds until a relevant result was first marked, in the tasks where one was.",
        " s",
        highest=math.inf,
    ),
    Measure(
        "precision", "Precision", "The share of the marked results that are relevant, where any is marked."
    ),
    Measure("recall", "Recall", "The share of the relevant results that stood marked at the end."),
    Measure("opened", "Results opened", "Different results opened in a task.", "", 0, math.inf, 1),
]
SUS = Measure("sus", "SUS", "The System Usability Scale, from 0 to 100, of a complete form.", "", highest=100)
