"""CSV that a spreadsheet opens as it is."""

import csv
import io
import re

from searchui.documents.writers.base import Export, flat
from searchui.documents.writers.columns import COLUMNS, guarded


def as_csv(export: Export) -> str:
    file = io.StringIO()
    file.write("\ufeff")  # or Excel assumes the system's code page
    writer = csv.DictWriter(file, COLUMNS, quoting=csv.QUOTE_ALL)
    writer.writeheader()
    for row in export.rows():
        writer.writerow({name: guarded(flat(cell)) for name, cell in row.items()} | plain_date(row["date"]))
    return file.getvalue()


def plain_date(date: str) -> dict[str, str]:
    """A real date may become one in a spreadsheet. Whatever else a source sent is guarded like any text."""
    return {"date": date} if re.fullmatch(r"[0-9]{4}(-[0-9]{2}){0,2}", date) else {}
