"""A reference as named lists of lines, which is what every format's tags are turned into."""

import re
from collections.abc import Iterable, Mapping

from searchui.documents.markup import one_line

# By a format's own tags, the values as they stand in the file.
Tags = dict[str, list[str]]
# The parts of a record have the names of a reader's row, such as "title". Its columns begin with a capital.
Fields = dict[str, list[str]]

ITEM = re.compile(r"(?:[^;\[]++|\[[^\[\]]*+\]|\[|;(?=\S))++")
DASH = re.compile(r"\s*[-\u2010-\u2015\u2212]+\s*")
# Reference managers keep these among the keywords.
SUBJECTS = ("MeSH", "Index keywords")


def grouped(lines: Iterable[tuple[str, str]]) -> Tags:
    tags: Tags = {}
    for tag, value in lines:
        tags.setdefault(tag, []).append(value)
    return tags


def add(fields: Fields, name: str, values: Iterable[str]) -> None:
    if lines := [line for line in map(one_line, values) if line]:
        fields.setdefault(name, []).extend(lines)


def take(tags: Tags, *names: str) -> list[str]:
    """Remove these tags, and return their values. What is never taken becomes a column."""
    return [value for name in names for value in tags.pop(name, ()) if value.strip()]


def add_rest(fields: Fields, tags: Tags, names: Mapping[str, str], unknown: str) -> None:
    """A tag that has no name gets one such as "RIS XY", so that it can be written back."""
    for tag, values in tags.items():
        add(fields, names.get(tag) or f"{unknown} {tag}", values)


def pieces(values: Iterable[str], separator: str) -> list[str]:
    return [piece for value in values for piece in map(one_line, re.split(separator, value)) if piece]


def listed(values: Iterable[str]) -> list[str]:
    """Split at semicolons, but for those in brackets: "[Roe, A; Doe, B] Univ Oslo"."""
    return [item for value in values for item in map(one_line, ITEM.findall(value)) if item]


def distinct(values: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(one_line, values))))


def first(fields: Fields, *names: str) -> str:
    return next((value for name in names for value in fields.get(name, ()) if value), "")


def add_best(fields: Fields, name: str, values: Iterable[str], others: str) -> None:
    """For a part that has one value. Any other goes to the column `others`."""
    found = distinct(values)
    add(fields, name, found[:1])
    add(fields, others, found[1:])


def add_pages(fields: Fields, ends: Iterable[str]) -> None:
    add(fields, "pages", [DASH.sub("-", "-".join(map(one_line, ends)))])
