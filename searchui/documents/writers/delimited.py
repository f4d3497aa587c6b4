"""CSV that a spreadsheet opens as it is."""

import csv
import io

from searchui.documents.writers.base import Export, flat
from searchui.documents.writers.columns import COLUMNS, guarded


def as_csv(export: Export) -> str:
    file = io.StringIO()
    file.write("\ufeff")  # or Excel assumes the system's code page
    writer = csv.DictWriter(file, COLUMNS, quoting=csv.QUOTE_ALL)
    writer.writeheader()
    for row in export.rows():
        writer.writerow({name: guarded(flat(cell)) for name, cell in row.items()} | {"date": row["date"]})
    return file.getvalue()
