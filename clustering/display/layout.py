"""The squarified layout of Bruls, Huizing and van Wijk (2000)."""

from collections.abc import Sequence
from typing import NamedTuple


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def inset(self, margin: float, top: float = 0) -> "Box":
        x, y, width, height = self
        return Box(
            x + margin, y + margin + top, max(width - 2 * margin, 0), max(height - 2 * margin - top, 0)
        )


def squarify(weights: Sequence[float], box: Box) -> list[Box]:
    """Fill the box with one near-square box for each positive weight. Falling weights work best."""
    scale = box.width * box.height / (sum(weights) or 1)
    areas = [weight * scale for weight in weights]
    boxes: list[Box] = []
    while areas:
        x, y, width, height = box
        side, count = min(width, height), 1
        while count < len(areas) and worst(areas[: count + 1], side) <= worst(areas[:count], side):
            count += 1
        row, areas = areas[:count], areas[count:]
        depth, along = sum(row) / side, 0.0
        upright = width >= height
        for length in (area / depth for area in row):
            boxes.append(Box(x, y + along, depth, length) if upright else Box(x + along, y, length, depth))
            along += length
        box = (
            Box(x + depth, y, width - depth, height) if upright else Box(x, y + depth, width, height - depth)
        )
    return boxes


def worst(row: Sequence[float], side: float) -> float:
    """The largest aspect ratio in a row of these areas along a side."""
    square = (sum(row) / side) ** 2
    return max(max(row) / square, square / min(row))
