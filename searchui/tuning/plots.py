"""Small plots, drawn by the server. The template tuning/_plot.html shows the one named `plot`.

Places are percentages, so a plot fills any width while its text keeps its size.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

Point = tuple[float, float]


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    step: float

    @classmethod
    def around(cls, values: Iterable[float]) -> Self:
        """The narrowest axis with round ticks that holds the values."""
        given = list(values) or [0, 1]
        low, high = min(given), max(given)
        if math.isclose(low, high):
            low, high = low - (abs(low) / 10 or 1), high + (abs(high) / 10 or 1)
        unit = 10 ** math.floor(math.log10((high - low) / 5))
        steps = (unit * factor for factor in (1, 2, 5, 10) if unit * factor * 5.001 >= high - low)
        step = max(next(steps), 1 if all(isinstance(value, int) for value in given) else 0)
        return cls(math.floor(low / step + 1e-9) * step, math.ceil(high / step - 1e-9) * step, step)

    def place(self, value: float, upwards: bool = False) -> str:
        share = (value - self.low) / (self.high - self.low)
        return f"{100 * (1 - share if upwards else share):.2f}"

    def ticks(self, upwards: bool = False) -> list[tuple[str, str]]:
        count = round((self.high - self.low) / self.step)
        values = [round(self.low + number * self.step, 9) + 0 for number in range(count + 1)]
        return [(self.place(value, upwards), f"{value:g}") for value in values]


@dataclass(frozen=True)
class Line:
    title: str
    x_title: str
    x_ticks: list[tuple[str, str]]
    y_ticks: list[tuple[str, str]]
    points: list[tuple[str, str]]
    marked: tuple[str, str] | None
    marked_label: str
    threshold: str | None
    threshold_label: str


@dataclass(frozen=True)
class Dots:
    title: str
    x_ticks: list[tuple[str, str]]
    rows: list[dict[str, str]]
    reference: str | None


def line(
    points: Sequence[Point],
    *,
    title: str,
    x_title: str = "",
    marked: Point | None = None,
    marked_label: str = "",
    threshold: float | None = None,
    threshold_label: str = "",
) -> Line:
    """A line through the points, one marked point, and a level across it."""
    shown = [*points, *([marked] if marked else [])]
    across = Axis.around(x for x, _ in shown)
    up = Axis.around([y for _, y in shown] + ([] if threshold is None else [threshold]))
    places = [(across.place(x), up.place(y, upwards=True)) for x, y in shown]
    return Line(
        title,
        x_title,
        across.ticks(),
        up.ticks(upwards=True),
        places[: len(points)],
        places[-1] if marked else None,
        marked_label,
        None if threshold is None else up.place(threshold, upwards=True),
        threshold_label,
    )


def dots(
    rows: Sequence[tuple[str, float, float, float]],
    *,
    title: str,
    reference: float | None = None,
    texts: Sequence[str] = (),
    span: Sequence[float] = (),
) -> Dots:
    """Each row is (label, value, low, high), and `texts` may word its numbers.

    `reference` is a line through all rows, such as 0. The axis also holds the values of `span`.
    """
    numbers = [number for row in rows for number in row[1:]]
    axis = Axis.around([*numbers, *span, *([] if reference is None else [reference])])
    texts = texts or [f"{value:.3g} ({low:.3g} to {high:.3g})" for _, value, low, high in rows]
    drawn = [
        {
            "label": label,
            "text": text,
            "value": axis.place(value),
            "low": axis.place(low),
            "high": axis.place(high),
        }
        for (label, value, low, high), text in zip(rows, texts, strict=True)
    ]
    return Dots(title, axis.ticks(), drawn, None if reference is None else axis.place(reference))
