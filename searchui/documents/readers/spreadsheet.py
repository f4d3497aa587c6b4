"""XLSX, XLS and ODS."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from searchui.documents.readers.base import Notes, ReadError, Row
from searchui.documents.readers.table import HEAD_ROWS, named_rows, usual_names


def rows(path: Path, notes: Notes) -> Iterator[Row]:
    try:
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        sheets = [
            book.get_sheet_by_name(each.name)
            for each in book.sheets_metadata
            if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible
        ]
    except CalamineError as error:
        raise ReadError(f"it is damaged, locked by a password, or not a spreadsheet ({error})") from error
    if not (sheets := [sheet for sheet in sheets if sheet.height]):
        return
    sheet = max(sheets, key=promise)
    if len(sheets) > 1:
        notes.warnings["sheets"] = f"Of {len(sheets)} sheets, only “{sheet.name}” was read."
    notes.progress = lambda: notes.read / sheet.height
    yield from named_rows(sheet.iter_rows(), notes, ragged=True)


def promise(sheet: CalamineSheet) -> tuple[int, int]:
    """Prefer a table with the usual column names to a cover or a sheet of notes."""
    return min(2, max(map(usual_names, islice(sheet.iter_rows(), HEAD_ROWS)))), sheet.height
