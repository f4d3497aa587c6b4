from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clustering.display.layout import Box, squarify
from clustering.display.tree import Branch
from clustering.display.treemap import labelled


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 500), min_size=1, max_size=30))
def test_tiles_fill_the_map_in_proportion_and_never_overlap(weights):
    boxes = squarify(weights, Box(0, 0, 600, 400))
    assert [box.width * box.height / 240_000 for box in boxes] == pytest.approx(
        [w / sum(weights) for w in weights]
    )
    assert all(box.x + box.width < 600.001 and box.y + box.height < 400.001 for box in boxes)
    for a, b in combinations(boxes, 2):
        across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
        down = min(a.y + a.height, b.y + b.height) - max(a.y, b.y)
        assert min(across, down) < 0.001


def test_equal_folders_become_squares():
    assert {box[2:] for box in squarify([1] * 4, Box(0, 0, 200, 200))} == {(100, 100)}


@pytest.mark.parametrize(
    ("label", "lines"),
    [
        ("Big Wild Cats", ["Big Wild", "Cats", "1"]),
        ("数据挖掘技术", ["数据挖掘", "技术", "1"]),
        ("x" * 40, ["xxxxxxxx…", "1"]),
    ],
)
def test_a_label_is_wrapped_or_cut_to_its_tile(label, lines):
    tile = labelled(Branch(label, 1), Box(0, 0, 68, 60), "#000")
    assert [line.text for line in tile.lines] == lines
