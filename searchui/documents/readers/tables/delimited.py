"""CSV and TSV, with whichever separator the table turns out to have."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from pathlib import Path

from searchui.documents.readers.base import Allowance, Notes, ReadError, Row, Start, open_text
from searchui.documents.readers.tables.header import HEAD_ROWS, named_rows, usual_names

csv.field_size_limit(50_000_000)  # the default refuses a long article
CHARACTERS_TO_GUESS_FROM = 2_000_000
SEPARATORS = "\t,;|"
WIDEST_PAGE = 130  # characters on a line
FENCE = re.compile(r"```\w*\s*")


def has_usual_header(start: Start) -> bool:
    """Such a table is one whatever its cells hold, even a reference in RIS."""
    line = start.text.partition("\n")[0]
    return not line.startswith(("<", "@", "%")) and any(fit([line], each)[0] > 1 for each in SEPARATORS)


def recognises(start: Start) -> bool:
    """A table, or a text on each line."""
    if not start.text or start.text.startswith(("<?xml", "<!")):
        return False
    lines = start.text.rstrip().split("\n")
    fits = [fit(lines, separator) for separator in SEPARATORS]
    if usual_names(lines[:1]) or any(
        names > 1 or (even and (names or len(lines) > 1)) for names, even in fits
    ):
        return True
    return (len(lines) > 1 or start.ending == ".txt") and not is_prose(lines)


def is_prose(lines: list[str]) -> bool:
    """It has sentences, and full lines that end in the middle of one.

    So has a list of texts in lower case that were cut short. But there the cut falls at one very width, or
    a line starts in lower case even where the one above it has ended.
    """
    lines = list(filter(str.strip, lines))
    widest = max(map(len, lines))
    full = 0.8 * max(60, widest)
    broken = [
        len(line)
        for line, after in pairwise(lines)
        if full < len(line) < WIDEST_PAGE and not ends_sentence(line) and after[0].islower()
    ]
    openings = [after[0] for line, after in pairwise(lines) if ends_sentence(line)]
    is_cut = broken.count(widest) > max(2, 0.6 * len(broken))
    is_lower_case = 2 * sum(map(str.islower, openings)) > len(openings)
    is_wrapped = len(broken) > max(1, 0.3 * len(lines)) and any(map(ends_sentence, lines))
    return is_wrapped and not is_cut and not is_lower_case


def ends_sentence(line: str) -> bool:
    return line[-1] in ".?!…"


def rows(path: Path, notes: Notes) -> Iterator[Row]:
    with open_text(path, notes) as file:
        lines = unfenced(file)
        head = list(islice(lines, 500))
        if head and head[0].lower().startswith("sep="):  # a hint for Excel
            head[0] = "\n"
        start = list(io.StringIO("".join(head)[:CHARACTERS_TO_GUESS_FROM]))
        separator = max(SEPARATORS, key=lambda each: fit(start, each))
        yield from named_rows(cells(chain(head, lines), separator), notes, separator)


def unfenced(lines: Iterator[str]) -> Iterator[str]:
    """Blank the Markdown fence around a pasted table. One that opens further down is part of a text."""
    for line in lines:
        if FENCE.fullmatch(line):
            break
        yield line
        if line.strip():
            yield from lines
            return
    else:
        return
    yield "\n"
    held: list[str] = []  # a fence, and the empty lines after it
    for line in lines:
        if line.strip() or not held:
            yield from held
            held = []
        if held or FENCE.fullmatch(line):
            held.append(line)
        else:
            yield line


def fit(lines: list[str], separator: str) -> tuple[int, float]:
    """The right separator shows the usual column names, or else gives rows of one width."""
    table = list(islice(filter(any, csv.reader(lines, delimiter=separator)), HEAD_ROWS))
    if not table:
        return 0, 0
    width, count = Counter(map(len, table)).most_common(1)[0]
    even = count / len(table) if width > 1 and count > 0.7 * len(table) else 0
    return max(map(usual_names, table)), even


def cells(lines: Iterator[str], separator: str) -> Iterator[list[str]]:
    """Many programs write TSV with no quoting, so that there a quote may be only a quote."""
    pending: list[str] = []  # the lines of one row
    again: list[str] = []  # the line at which a stray quote ended, whose own quotes may be real
    allowance = Allowance(f"{separator}\n")
    number, width = 1, 0

    def remembered() -> Iterator[str]:
        while line := again.pop() if again else next(lines, ""):
            pending.append(allowance.spend(line))
            yield line

    def new_reader() -> Iterator[list[str]]:
        return csv.reader(remembered(), delimiter=separator, skipinitialspace=True, strict=True)

    reader = new_reader()
    while True:
        try:
            row: list[str] | None = next(reader)
        except StopIteration:
            return
        except csv.Error:
            row = None
        if separator == "\t" and "\t" in pending[0] and (row is None or is_merged(row, pending, width)):
            if len(pending) > 1:
                again.append(pending.pop())
            yield from (line.rstrip("\n").split("\t") for line in pending)
            reader = new_reader()
        elif row is not None:
            yield row
            width = max(width, len(row))
        elif len(pending) == 1 and pending[0].count('"') % 2 == 0:
            yield next(csv.reader(pending, delimiter=separator, skipinitialspace=True))
        else:
            raise ReadError(f"a quote in line {number} is not closed properly")
        number += len(pending)
        pending.clear()
        allowance.renew()


def is_merged(row: list[str], lines: list[str], width: int) -> bool:
    """Whether quotes made one row or cell of what, taken bare, fits the table better."""
    tabs = [line.count("\t") for line in lines if line.strip()]
    if sum(tabs) < len(row):  # no cell holds a tab
        return False
    return all(count == width - 1 for count in tabs) or (len(row) != width and all(tabs) and len(tabs) > 1)
