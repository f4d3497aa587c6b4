"""CSV and TSV, with whichever separator the table turns out to have."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise
from pathlib import Path

from searchui.documents.readers.base import Allowance, Notes, ReadError, Row, Start, open_text
from searchui.documents.readers.table import HEAD_ROWS, named_rows, usual_names

csv.field_size_limit(50_000_000)  # the default refuses a long article
CHARACTERS_TO_GUESS_FROM = 2_000_000
SEPARATORS = "\t,;|"
FENCE = re.compile(r"```\w*\s*")


def recognises(start: Start) -> bool:
    """A table, or a text on each line. Prose has paragraphs, or lines that end in mid-sentence."""
    lines = start.text.rstrip().split("\n")
    if start.text.startswith(("<?xml", "<!")):
        return False
    if any(any(fit(lines, separator)) for separator in SEPARATORS):
        return True
    broken = sum(
        not after.strip() or (len(line) > 50 and line[-1].isalpha() and after[0].islower())
        for line, after in pairwise(lines)
    )
    return len(lines) > 1 and broken < 0.2 * len(lines)


def rows(path: Path, notes: Notes) -> Iterator[Row]:
    with open_text(path, notes) as file:
        lines = unfenced(file)
        head = list(islice(lines, 500))
        if any("\0" in line for line in head):
            raise ReadError("it is not text. Save it as CSV in UTF-8")
        if head and head[0].lower().startswith("sep="):  # a hint for Excel
            head[0] = "\n"
        start = list(io.StringIO("".join(head)[:CHARACTERS_TO_GUESS_FROM]))
        separator = max(SEPARATORS, key=lambda each: fit(start, each))
        yield from named_rows(cells(chain(head, lines), separator), notes, ragged=False)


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


def cells(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    pending: list[str] = []
    allowance = Allowance(f"{separator}\n")

    def remembered() -> Iterator[str]:
        for line in lines:
            pending.append(allowance.spend(line))
            yield line

    reader = csv.reader(remembered(), delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        pending.clear()
        allowance.renew()
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            # Many programs write TSV with no quoting, so that a quote is only a quote.
            if separator == "\t" and "\t" in pending[0]:
                yield from (line.rstrip("\n").split("\t") for line in pending)
            elif len(pending) == 1 and pending[0].count('"') % 2 == 0:
                yield next(csv.reader(pending, delimiter=separator, skipinitialspace=True))
            else:
                line = reader.line_num - len(pending) + 1
                raise ReadError(f"a quote in line {line} is not closed properly") from error
