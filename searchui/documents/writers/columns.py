"""The columns of an export, which the writers and the readers share."""

import re
from collections.abc import Iterable

COLUMNS = ("rank", "title", "snippet", "url", "date", "doi", "pmid", "sources", "folders", "mark")
PROVIDER = "Sheaf"  # marks a record in RIS, which has no columns
LIST_SEPARATOR = "; "

# A spreadsheet computes a cell that starts with a sign, and rewrites one like 1-2 or 007. Where the
# decimal mark is a comma, it also starts a new cell at each semicolon, quoted or not.
RISKY = re.compile(r"""(?:^|(?<=;))(?=[-=+@＝＋－＠'])|(?<=;)(?=")|^(?=0\d+$|\d+[-/:.,eE][-/:.,\d]+$)""")
GUARD = re.compile(r"(?:^|(?<=;))'")


def is_export(names: Iterable[str]) -> bool:
    """An export's text is already plain, so reading it must neither clean nor guess."""
    return set(COLUMNS) <= set(names)


def guarded(cell: str) -> str:
    """With the apostrophes that keep it text in a spreadsheet."""
    return RISKY.sub("'", cell)


def unguarded(cell: object) -> object:
    return GUARD.sub("", cell) if isinstance(cell, str) else cell
