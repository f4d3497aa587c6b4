"""The columns of an export, which the writers and the readers share."""

import re
from collections.abc import Iterable
from functools import lru_cache

from searchui.documents.markup import one_line
from searchui.documents.record import DETAILS

COLUMNS = ("rank", "title", "snippet", "url", "date", "doi", "pmid", "sources", "folders", "mark", *DETAILS)
TELLTALE = {"rank", "snippet", "sources", "folders", "mark"}
# Follows the name of a file's own column if one of COLUMNS, or a reference's abstract, has that name.
OWN = " (file)"
CLASHING = re.compile(f"(?:{'|'.join(COLUMNS)}|abstract)(?:{re.escape(OWN)})*")
LIST_SEPARATOR = "; "
ITEM = re.compile(r'"((?:[^"]|"")*+)"(?:; |\Z)|(.+?)(?:; |\Z)', re.DOTALL)
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")

# A spreadsheet computes a cell that starts with a sign. Where the decimal mark is a comma, it also starts a
# new cell at each semicolon and line break, quoted or not. A line that is only a list's item does no harm.
SIGNS = "-=+@＝＋－＠'"
FORMULA_AFTER = {
    ";": re.compile(f';(?=[{SIGNS}"])'),
    "\n": re.compile(r"""\n(?='|"*(?:[=＝]|[-+@＋－＠].*[(|]))"""),
}
SIGNED_NUMBER = re.compile(r"-|[-+][0-9]+(?:[.,][0-9]+)*%?")
REWRITTEN = re.compile(r"0\d+|\d+[-/:.,eE][-/:.,\d]+")  # 007 becomes 7, and 1-2 a date
GUARD = re.compile(r"'(?<![^;\n]')")  # at the start, or after a semicolon or a line break


def is_export(names: Iterable[str]) -> bool:
    """An export's text is already plain, so reading it must neither clean nor guess.

    Someone may have removed a few of its columns.
    """
    found = TELLTALE.intersection(names)
    return len(found) >= 3 and ("folders" in found or found >= {"sources", "mark"})


@lru_cache(maxsize=4096)  # which also lets all records share one string
def column_name(name: str) -> str:
    return one_line(name) or "Column"


@lru_cache(maxsize=4096)
def exported_name(name: str) -> str:
    """The name in an export of a file's own column."""
    return name + OWN if CLASHING.fullmatch(name) else name


def own_name(name: str) -> str:
    return name.removesuffix(OWN) if CLASHING.fullmatch(name) else name


def joined(items: Iterable[str]) -> str:
    """A list in one cell. An item that holds the separator is quoted, as in CSV."""
    return LIST_SEPARATOR.join(
        '"' + item.replace('"', '""') + '"' if LIST_SEPARATOR in item or item.startswith('"') else item
        for item in items
    )


def items_in(cell: str) -> list[str]:
    if '"' not in cell:
        return list(filter(None, cell.split(LIST_SEPARATOR)))
    return [bare or quoted.replace('""', '"') for quoted, bare in ITEM.findall(cell)]


def storable(text: str) -> str:
    """A cell with its lines and tabs, but no character that a database or XML would refuse."""
    if text.isprintable():
        return text.strip()
    return CONTROL.sub(" ", text.replace("\r\n", "\n").replace("\r", "\n")).strip()


def guarded(cell: str) -> str:
    """With the apostrophes that keep it text in a spreadsheet."""
    return f"'{cell}" if REWRITTEN.fullmatch(cell) else with_apostrophes(cell)


def without_formula(cell: str) -> str:
    """Like `guarded`, but a number or a date stays one."""
    return cell if SIGNED_NUMBER.fullmatch(cell) else with_apostrophes(cell)


def with_apostrophes(cell: str) -> str:
    for start, formula in FORMULA_AFTER.items():
        cell = formula.sub(f"{start}'", cell) if start in cell else cell
    return f"'{cell}" if cell and cell[0] in SIGNS else cell


def unguarded(cell: object) -> object:
    return GUARD.sub("", cell) if isinstance(cell, str) and "'" in cell else cell
