"""Finds the header of a table, and names the cells of the rows below it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from searchui.documents.readers.base import Notes, Placed, ReadError, Row
from searchui.documents.readers.fields import KNOWN, as_text, key_of
from searchui.documents.writers.columns import is_export, unguarded

Cells = Sequence[object]
HEAD_ROWS = 50
MAX_COLUMNS = 16_384  # as in Excel
DATA = re.compile(r"https?://|[\d\W]+$|(?:\S+\s+){6}")


def usual_names(cells: Cells) -> int:
    """How many of the cells are usual names of columns. A label such as "Date:" is not."""
    return sum(key_of(text) in KNOWN for text in map(as_text, cells) if len(text) < 40 and text[-1:] != ":")


def named_rows(table: Iterable[Cells], notes: Notes, *, ragged: bool) -> Iterator[Row]:
    """Unless the table may be `ragged`, a cell beyond the header means that the row was split wrongly."""
    rows = (
        (number, cells)
        for number, cells in enumerate(map(not_too_wide, table), 1)
        if any(map(as_text, cells))
    )
    head = list(islice(rows, HEAD_ROWS))
    if not head:
        return
    start, header = find_header([cells for _, cells in head])
    if not header:
        notes.warnings["header"] = "Found no header row, so the columns are numbered."
    names = unique_names(header, max(len(cells) for _, cells in head))
    guarded = is_export(names)
    for number, cells in chain(head[start:], rows):
        if header and not ragged and any(map(as_text, cells[len(header) :])):
            raise ReadError(
                f"row {number} has {len(cells)} cells, but the header has {len(header)}. "
                "Put quotes around text that holds the separator"
            )
        if cells == header:
            notes.skip("only the header again", f"row {number}")
        else:
            yield Placed(
                f"row {number}", zip(names, map(unguarded, cells) if guarded else cells, strict=False)
            )


def not_too_wide(cells: Cells) -> Cells:
    if len(cells) > MAX_COLUMNS:
        raise ReadError(f"a row has more than the limit of {MAX_COLUMNS:,} columns")
    return cells


def find_header(rows: list[Cells]) -> tuple[int, Cells]:
    """Return where the data starts, and the header if there is one. Titles above it fill fewer cells."""
    filled = [sum(bool(as_text(cell)) for cell in cells) for cells in rows]
    usual = Counter(filled[len(filled) // 2 :]).most_common(1)[0][0]
    first_full = next(at for at, count in enumerate(filled) if count >= usual)
    # Far into the data, one cell that reads "Name" or "Summary" is chance.
    scores = [usual_names(cells) - (at > first_full + 3) for at, cells in enumerate(rows)]
    best = scores.index(max(scores))
    if scores[best] > 1 or (scores[best] == 1 and filled[best] >= usual and not is_data(rows[best])):
        return best + 1, rows[best]
    if scores[first_full] < 1 and is_data(rows[first_full]):
        return 0, []
    return first_full + 1, rows[first_full]


def is_data(cells: Cells) -> bool:
    return any(DATA.match(text) for text in map(as_text, cells) if len(text) > 1)


def unique_names(header: Cells, width: int) -> list[str]:
    names: dict[str, str] = {}
    for number, cell in enumerate([*header, *[""] * (width - len(header))], 1):
        name = as_text(cell) or f"Column {number}"
        name = f"{name} ({number})" if key_of(name) in names else name
        names[key_of(name) if key_of(name) not in names else f" {number}"] = name
    return list(names.values())
