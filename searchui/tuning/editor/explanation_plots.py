"""An algorithm's explanation, as plots and rows for "See inside"."""

from typing import Any

from clustering.explanation import Curve, Explanation
from searchui.tuning import plots

CONCEPTS_SHOWN = 100
FOLDERS_PLOTTED = 24
POINTS_PLOTTED = 300


def context(explanation: Explanation) -> dict[str, Any]:
    strengths = [(label, values) for label, values in explanation.strengths.items() if values]
    return {
        "curve": curve_plot(explanation.curve) if explanation.curve and explanation.curve.values else None,
        "concepts": explanation.concepts[:CONCEPTS_SHOWN],
        "concept_count": len(explanation.concepts),
        "strengths": [strength_plot(*each, explanation.threshold) for each in strengths[:FOLDERS_PLOTTED]],
        "folder_count": len(strengths),
    }


def thinned(values: list[float]) -> list[plots.Point]:
    points: list[plots.Point] = list(enumerate(values, 1))
    return [*points[: -1 : len(points) // POINTS_PLOTTED + 1], points[-1]]


def curve_plot(curve: Curve) -> plots.Line:
    reached = 0 < curve.chosen <= len(curve.values)
    return plots.line(
        thinned(curve.values),
        title=curve.title,
        x_title="Concepts",
        marked=(curve.chosen, curve.values[curve.chosen - 1]) if reached else None,
        marked_label=f"k = {curve.chosen}",
        threshold=curve.threshold,
        threshold_label=f"Threshold {curve.threshold:.3g}",
    )


def strength_plot(label: str, values: list[float], threshold: float | None) -> plots.Line:
    if threshold is None:
        return plots.line(thinned(values), title=label)
    above = sum(value > threshold for value in values)
    return plots.line(
        thinned(values),
        title=label,
        threshold=threshold,
        threshold_label=f"{above} of {len(values)} above {threshold:g}",
    )
