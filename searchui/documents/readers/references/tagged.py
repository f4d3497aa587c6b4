"""Splits a file that has a tag and a value on each line, where a value may run on over several."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from searchui.documents.readers.base import Allowance, Notes, ReadError, open_text
from searchui.documents.readers.references.rows import Doubt
from searchui.documents.references.fields import Tags

END = "ER"


@dataclass(frozen=True)
class Syntax:
    """Each function is also given the tags of the record so far."""

    tag_of: Callable[[str, Tags], re.Match[str] | None]  # matches up to the value, with the tag as group 1
    openers: Mapping[str, Callable[[Tags], bool]]  # by tag, whether it begins the next record
    needs_end: Callable[[Tags], bool] = lambda _: False  # whether a record should close with ER
    usual_last: str = ""  # a tag that shows, in a format without ER, that the file was not cut short
    expected: str = ""  # what the file should have, for the message if it has no record


def records(path: Path, notes: Notes, syntax: Syntax) -> Iterator[tuple[str, Tags]]:
    """Yield where each record starts, and its tags. A value keeps its line breaks."""
    unclosed = Doubt(notes, "with no closing ER line, which may be cut short")
    place, complete = "", [False, False]
    with open_text(path, notes) as file:
        for number, tags in split(file, syntax):
            place = f"line {number}"
            complete = [complete[1], syntax.usual_last in tags]
            if tags.pop(END, None) is None and syntax.needs_end(tags):
                unclosed.add(place)
            yield place, tags
    if not place:
        raise ReadError(f"no line starts with {syntax.expected}")
    if complete == [True, False]:
        Doubt(notes, "at the end of the file, which may be cut short").add(place)


def split(lines: Iterable[str], syntax: Syntax) -> Iterator[tuple[int, Tags]]:
    tags: Tags = {}
    start, tag = 0, ""
    more: list[str] = []  # the lines over which the last value runs on
    allowance = Allowance("\n;")
    for number, raw in enumerate(lines, 1):
        # Exports that were joined each bring a byte order mark.
        line = allowance.spend(raw).lstrip("\ufeff").replace("\xa0", " ").rstrip()
        found = syntax.tag_of(line := line if tags else line.lstrip(), tags)
        if not found:
            if tags and line:
                more.append(line.strip())
            continue
        if more:
            run_on(tags, tag, more)
        tag = found[1]
        if tag in syntax.openers and tags and syntax.openers[tag](tags):
            yield start, tags
            tags = {}
        if not tags:
            start = number
            allowance.renew()
        tags.setdefault(tag, []).append(line[found.end() :].strip())
        if tag == END:
            if len(tags) > 1:
                yield start, tags
            tags = {}
    if more:
        run_on(tags, tag, more)
    if tags:
        yield start, tags


def run_on(tags: Tags, tag: str, more: list[str]) -> None:
    tags[tag][-1] = "\n".join([tags[tag][-1], *more]).strip()
    more.clear()
