"""CSV that a spreadsheet opens as it is."""

import csv
import io
import re

from searchui.documents.writers.base import Export, cells_of, flat
from searchui.documents.writers.columns import COLUMNS, exported_name, guarded, without_formula


def as_csv(export: Export) -> str:
    file = io.StringIO()
    file.write("\ufeff")  # or Excel assumes the system's code page
    names = [*COLUMNS, *map(exported_name, export.own_columns)]
    writer = csv.DictWriter(file, names, quoting=csv.QUOTE_ALL)
    writer.writerow({name: without_formula(name) for name in names})
    for row in export.rows():
        writer.writerow({name: safe(name, flat(cell)) for name, cell in cells_of(row).items()})
    return file.getvalue()


def safe(name: str, cell: str) -> str:
    if not cell:  # as most are
        return cell
    if name not in COLUMNS:  # the file's own numbers and dates are meant as such
        return without_formula(cell)
    if name == "date" and re.fullmatch(r"[0-9]{4}(-[0-9]{2}){0,2}", cell):
        return cell
    if name == "pages" and re.fullmatch(r"(?:(?:1[3-9]|[2-9][0-9]|[1-9][0-9]{2,})(?:-|\Z)){2}", cell):
        return cell  # neither number can be a month
    return guarded(cell)
