"""The table of folders against a facet, which shows where each subject lies."""

import csv
import io
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from searchui.documents.writers.columns import guarded
from searchui.search.explore import facets
from searchui.search.explore.folders import Folder
from searchui.search.explore.selection import Selection

COLUMNS_SHOWN, COLUMNS_DOWNLOADED, ROWS_SHOWN = 8, 1000, 40
YEAR_STEPS = (1, 2, 5, 10, 20, 50, 100, 500, 2000)
SHADES = 4


@dataclass(frozen=True)
class Column:
    key: str  # the facet's value; empty for the values that have no column of their own
    label: str
    positions: Sequence[int]


@dataclass(frozen=True)
class Cell:
    count: int
    url: str
    shade: int  # from 0 to SHADES, by the share of its row
    selected: bool


@dataclass(frozen=True)
class Line:
    label: str
    url: str
    is_child: bool
    cells: list[Cell]
    total: int


@dataclass(frozen=True)
class CrossTable:
    title: str
    choices: list[tuple[str, str]]  # each facet's title and link, which is empty for the one shown
    columns: list[Column]
    lines: list[Line]
    unlisted: int


class Counts:
    """The results that pass every filter but the facet's own, by folder and value."""

    def __init__(self, selection: Selection, most: int, *, in_ranges: bool) -> None:
        self.name = against(selection)
        self.facet = facets.named(self.name)
        self.passing = selection.passing(but=self.name)
        groups = self.facet.group(selection.result_set.hits.whole, sorted(self.passing))
        if self.name == "year":
            groups = by_period(groups, most) if in_ranges else groups
            keys = sorted(groups.keys() - {facets.UNKNOWN})
        else:
            keys = self.facet.ordered(groups)

        def column(key: str) -> Column:
            return Column(key, selection.label_of(self.name, key, groups[key]), groups[key])

        self.columns = list(map(column, keys[:most]))
        if rest := {position for key in keys[most:] for position in groups[key]}:
            self.columns.append(Column("", f"{len(keys) - most:,} more", sorted(rest)))
        if facets.UNKNOWN in groups:
            self.columns.append(column(facets.UNKNOWN))
        self.places: dict[int, list[int]] = defaultdict(list)
        for place, each in enumerate(self.columns):
            for position in each.positions:
                self.places[position].append(place)

    def of(self, folder: Folder) -> tuple[list[int], int]:
        """A count for each column, and the folder's total. A result with two values counts in both."""
        members = self.passing.intersection(folder.positions)
        counts = Counter(place for position in members for place in self.places[position])
        return [counts[place] for place in range(len(self.columns))], len(members)


def against(selection: Selection) -> str:
    """The facet that the link names, or else the sidebar's tab, a file's first column, or years."""
    useful = selection.useful_facets
    columns = [name for name in useful if name.startswith(facets.COLUMN)] if "venue" not in useful else []
    usual = next(iter([*columns, *(["year"] if "year" in useful else useful)]), "year")
    return selection.state.get("against") or selection.state.get("by") or usual


def by_period(years: dict[str, list[int]], most: int) -> dict[str, list[int]]:
    """Join years into round periods of one length, so that there are few enough."""
    numbers = {year: int(year) for year in years if year != facets.UNKNOWN}
    step = next(step for step in YEAR_STEPS if len({year // step for year in numbers.values()}) <= most)
    periods: dict[str, list[int]] = defaultdict(list)
    for year, positions in years.items():
        first = numbers[year] // step * step if year in numbers and step > 1 else None
        periods[year if first is None else f"{first:04}–{first + step - 1:04}"] += positions
    return periods


def draw(selection: Selection) -> CrossTable:
    counts, tree = Counts(selection, COLUMNS_SHOWN, in_ranges=True), selection.tree
    chosen = selection.state.get(counts.name)

    def line(folder: Folder) -> Line:
        numbers, total = counts.of(folder)
        cells = [
            Cell(
                count=count,
                url=selection.link(folder=folder.key, **{counts.name: column.key}) if column.key else "",
                shade=math.ceil(SHADES * count / total) if count and column.key else 0,
                selected=folder.selected and column.key == chosen,
            )
            for column, count in zip(counts.columns, numbers, strict=True)
        ]
        url = selection.link(folder=folder.key, **{counts.name: ""})
        return Line(folder.label, url, folder not in [*tree.top, tree.other, tree.all], cells, total)

    folders = [each for top in tree.top for each in [top, *(top.children if top.open else [])]]
    folders = [each for each in folders if not counts.passing.isdisjoint(each.positions)]
    lines = map(line, [*folders[:ROWS_SHOWN], tree.other, tree.all])
    choices = [
        (facets.named(name).title, "" if name == counts.name else selection.link(against=name))
        for name in dict.fromkeys([*selection.useful_facets, counts.name])
    ]
    shown = [each for each in lines if each.total]
    return CrossTable(counts.facet.title, choices, counts.columns, shown, len(folders[ROWS_SHOWN:]))


def as_csv(selection: Selection) -> str:
    """With every subfolder, and with a column for each single year or value."""
    counts, tree = Counts(selection, COLUMNS_DOWNLOADED, in_ranges=False), selection.tree
    file = io.StringIO()
    file.write("\ufeff")  # or Excel assumes the system's code page
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["Folder", "Subfolder", *(guarded(column.label) for column in counts.columns), "Total"])
    for top, folder in with_tops([*tree.top, tree.other, tree.all]):
        numbers, total = counts.of(folder)
        if total:
            writer.writerow(
                [guarded(top.label), "" if folder is top else guarded(folder.label), *numbers, total]
            )
    return file.getvalue()


def with_tops(tops: Sequence[Folder]) -> Iterator[tuple[Folder, Folder]]:
    return ((top, folder) for top in tops for folder in [top, *top.children])
