"""Finds the header of a table, and names the cells of the rows below it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice, pairwise
from statistics import median

from searchui.documents.markup import one_line
from searchui.documents.readers.base import MAX_NAMED, Notes, Placed, ReadError, Row
from searchui.documents.readers.fields.cells import as_text, as_written, key_of
from searchui.documents.readers.fields.names import KNOWN
from searchui.documents.readers.tables.surveys import survey_header
from searchui.documents.writers.columns import COLUMNS, is_export, unguarded

Cells = Sequence[object]
Numbered = tuple[int, Cells]
HEAD_ROWS = 50
FEWEST_WORDS = 3  # of a text that could be taken for a header
MAX_COLUMNS = 16_384  # as in Excel
DATA = re.compile(r"https?://|[\d\W]+$|(?:\S+\s+){6}")
TOTAL = re.compile(
    r"(?:grand )?(?:total(?:s|e)?|sum(?:me?a?)?|totaal|gesamt\w*|razem|итого|合計|合计) ?:?", re.I
)
NUMBER = re.compile(r"[^\w\n]*\d[\d\W]*")


def usual_names(cells: Cells) -> int:
    """How many of the cells are usual names of columns. A label such as "Date:" is not."""
    return sum(key_of(text) in KNOWN for text in map(as_text, cells) if len(text) < 40 and text[-1:] != ":")


def named_rows(table: Iterable[Cells], notes: Notes, separator: str = "") -> Iterator[Row]:
    """If a `separator` split the rows, a cell beyond the header means that a row was split wrongly."""
    numbered = enumerate(map(not_too_wide, table), 1)
    rows = ((number, cells) for number, cells in numbered if any(map(as_text, cells)))
    head = list(islice(rows, HEAD_ROWS))
    if not head:
        return
    start, header = find_header([cells for _, cells in head])
    if survey := survey_header(header, [cells for _, cells in head[start : start + 2]]):
        header, start = survey.names, start + survey.more_rows
    if not header:
        notes.warnings["header"] = "Found no header row, so the columns are numbered."
    names, exported = names_in(header)
    body: Iterable[Numbered] = chain(head[start:], rows)
    if header and separator:
        refuse_if_mostly_longer(head[start:], len(header))
        body = cut_to(len(header), body, separator, notes)
    for (number, cells), following in pairwise(chain(body, [(0, ())])):
        if len(cells) > len(names):
            names = unique([*names, *[""] * (len(cells) - len(names))])
        if cells == header:
            notes.skip("only the header again", f"row {number}")
        elif not following[0] and header and not exported and is_total(cells):
            notes.skip("only a total", f"row {number}")
        else:
            yield Placed(
                f"row {number}", zip(names, map(unguarded, cells) if exported else cells, strict=False)
            )


def not_too_wide(cells: Cells) -> Cells:
    if len(cells) > MAX_COLUMNS:
        raise ReadError(f"a row has more than the limit of {MAX_COLUMNS:,} columns")
    return cells


def refuse_if_mostly_longer(rows: list[Numbered], width: int) -> None:
    longer = [(number, cells) for number, cells in rows if any(map(as_text, cells[width:]))]
    if 2 * len(longer) > len(rows):
        raise ReadError(
            f"row {longer[0][0]} has {len(longer[0][1])} cells, but the header has {width}. "
            "Name every column, and put quotes around text that holds the separator"
        )


def cut_to(width: int, rows: Iterable[Numbered], separator: str, notes: Notes) -> Iterator[Numbered]:
    """Put the cells beyond the header back into the last column, and say where."""
    longer: list[int] = []
    for number, cells in rows:
        if len(cells) <= width or not any(map(as_text, cells[width:])):
            yield number, cells[:width]
            continue
        longer.append(number)
        which = ", ".join(map(str, longer[:MAX_NAMED]))
        more = f" and {len(longer) - MAX_NAMED:,} more" if len(longer) > MAX_NAMED else ""
        notes.warnings["cells"] = (
            f"Found more cells than the header has in row{'s' * (len(longer) > 1)} {which}{more}. "
            "The last column took them, so check that no cell is in the wrong column."
        )
        yield number, [*cells[: width - 1], separator.join(map(str, cells[width - 1 :]))]


def is_total(cells: Cells) -> bool:
    label, *figures = filter(None, map(as_text, cells))
    return bool(TOTAL.fullmatch(label) and figures and all(map(NUMBER.fullmatch, figures)))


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
    if scores[first_full] < 1 and (is_data(rows[first_full]) or is_first_text(rows)):
        return 0, []
    return first_full + 1, rows[first_full]


def is_data(cells: Cells) -> bool:
    return any(DATA.match(text) for text in map(as_text, cells) if len(text) > 1)


def is_first_text(rows: list[Cells]) -> bool:
    """Whether a lone column starts with a text like its others, and not with a name."""
    if any(len(cells) > 1 for cells in rows):
        return False
    words = [len(as_text(cells[0]).split()) for cells in rows]
    return words[0] >= max(FEWEST_WORDS, median(words) / 2)


def names_in(header: Cells) -> tuple[list[str], bool]:
    """The columns' names, and whether they are those of Sheaf's own export, even in another case."""
    names = [one_line(as_written(cell)) for cell in header]
    if not is_export(map(str.lower, names)):
        return unique(names), False
    if not is_export(names):
        lowered = list(map(str.lower, names))
        for name in set(COLUMNS).intersection(lowered):
            names[lowered.index(name)] = name
    return unique([str(unguarded(name)) for name in names]), True


def unique(header: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = cell or f"Column {number}"
        numbered = (f"{name} ({suffix})" for suffix in count(number))
        names[next(each for each in chain([name], numbered) if each not in names)] = None
    return list(names)
