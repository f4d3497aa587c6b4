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
    if values:
        put(fields, name, map(one_line, values))


def put(fields: Fields, name: str, lines: Iterable[str]) -> None:
    """Like `add`, for values that are each one clean line already."""
    for line in lines:
        if line:
            fields.setdefault(name, []).append(line)


def take(tags: Tags, *names: str) -> list[str]:
    """Remove these tags, and return their values. What is never taken becomes a column."""
    taken: list[str] = []
    for name in names:
        if name in tags:
            taken += filter(str.strip, tags.pop(name))
    return taken


def add_rest(fields: Fields, tags: Tags, names: Mapping[str, str], unknown: str) -> None:
    """A tag that has no name gets one such as "RIS XY", so that it can be written back."""
    for tag, values in tags.items():
        add(fields, names.get(tag) or f"{unknown} {tag}", values)


def pieces(values: Iterable[str], separator: str | re.Pattern[str]) -> list[str]:
    found: list[str] = []
    for value in values:
        found += value.split(separator) if isinstance(separator, str) else separator.split(value)
    return found and list(filter(None, map(one_line, found)))


def listed(values: Iterable[str]) -> list[str]:
    """Split at semicolons, but for those in brackets: "[Roe, A; Doe, B] Univ Oslo"."""
    found: list[str] = []
    for value in values:
        found += ITEM.findall(value) if ";" in value else [value]
    return list(filter(None, map(one_line, found)))


def distinct(values: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(one_line, values)))) if values else []


def first(fields: Fields, *names: str) -> str:
    for name in names:
        for value in fields.get(name, ()):
            if value:
                return value
    return ""


def add_best(fields: Fields, name: str, values: Iterable[str], others: str) -> None:
    """For a part that has one value. Any other goes to the column `others`."""
    for at, value in enumerate(distinct(values)):
        fields.setdefault(others if at else name, []).append(value)


def add_pages(fields: Fields, ends: Iterable[str]) -> None:
    add(fields, "pages", [DASH.sub("-", "-".join(map(one_line, ends)))])
