"""CSV that a spreadsheet opens as it is."""

import csv
import io
import re
from itertools import chain

from searchui.documents.writers.base import Export, cells_of, flat
from searchui.documents.writers.columns import COLUMNS, guarded


def as_csv(export: Export) -> str:
    file = io.StringIO()
    file.write("\ufeff")  # or Excel assumes the system's code page
    rows = list(map(cells_of, export.rows()))
    names = list(dict.fromkeys(chain(COLUMNS, *rows)))
    writer = csv.DictWriter(file, names, quoting=csv.QUOTE_ALL)
    writer.writerow({name: guarded(name) for name in names})
    for row in rows:
        writer.writerow(
            {name: guarded(flat(cell)) for name, cell in row.items()} | plain_date(str(row["date"]))
        )
    return file.getvalue()


def plain_date(date: str) -> dict[str, str]:
    """A real date may become one in a spreadsheet. Whatever else a source sent is guarded like any text."""
    return {"date": date} if re.fullmatch(r"[0-9]{4}(-[0-9]{2}){0,2}", date) else {}
