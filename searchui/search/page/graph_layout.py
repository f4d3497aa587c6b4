"""A tree or graph laid out with a row for each node, so that no two labels can overlap."""

from collections.abc import Sequence
from dataclasses import dataclass

from clustering.related import Node

ROW = 26
INDENT = 22
MOST_INDENT = 260  # a deep tree takes smaller steps
MARGIN = 16
ARC_ROOM = 44


@dataclass(frozen=True)
class Layout:
    places: dict[int, tuple[int, int]]  # each node's x and y, from the top row down
    branches: str  # SVG path data
    cross_links: list[str]


def lay_out(nodes: Sequence[Node]) -> Layout:
    """Hang each node from its strongest link. Its second strongest becomes an arc."""
    linked = [[other for other, _ in sorted(node.links, key=lambda link: -link[1])] for node in nodes]
    children: dict[int | None, list[int]] = {}
    for node, others in enumerate(linked):
        children.setdefault(others[0] if others else None, []).append(node)

    def rows(node: int, depth: int) -> list[tuple[int, int]]:
        # Short branches come first, and so stay close to what they hang from.
        below = sorted((rows(child, depth + 1) for child in children.get(node, [])), key=len)
        return [(node, depth), *(row for branch in below for row in branch)]

    trees = sorted((rows(root, 0) for root in children.get(None, [])), key=len, reverse=True)
    depths = dict(row for tree in trees for row in tree)
    step = max(8, min(INDENT, MOST_INDENT // max([1, *depths.values()])))
    left = MARGIN + ARC_ROOM * any(len(others) > 1 for others in linked)
    places = {
        node: (left + depth * step, MARGIN + at * ROW) for at, (node, depth) in enumerate(depths.items())
    }
    return Layout(
        places,
        "".join(elbow(places[others[0]], places[node]) for node, others in enumerate(linked) if others),
        [arc(places[others[1]], places[node]) for node, others in enumerate(linked) if len(others) > 1],
    )


def elbow(parent: tuple[int, int], child: tuple[int, int]) -> str:
    return f"M{parent[0]} {parent[1]}V{child[1] - 6}q0 6 6 6H{child[0]}"


def arc(start: tuple[int, int], end: tuple[int, int]) -> str:
    """It bends to the left, away from the labels."""
    bend = max(0, min(start[0], end[0]) - 16 - abs(start[1] - end[1]) // 8)
    return f"M{start[0]} {start[1]}C{bend} {start[1]} {bend} {end[1]} {end[0]} {end[1]}"
