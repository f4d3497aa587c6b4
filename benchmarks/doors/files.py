"""Writes a list in each format that Sheaf reads."""

import csv
import json
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from searchui.documents.record import Record
from searchui.documents.writers import FORMATS, Format
from searchui.documents.writers.base import Export, Result

COLUMNS = ("title", "text", "url")
OPEN_DOCUMENT = "urn:oasis:names:tc:opendocument:xmlns"


def table(records: Sequence[Record]) -> list[Sequence[str]]:
    return [COLUMNS, *((each.title, each.text, each.url) for each in records)]


def as_exported(exported: Format, records: Sequence[Record], path: Path) -> None:
    export = Export("", [Result(rank, each) for rank, each in enumerate(records, 1)])
    path.write_text(exported.write(export), encoding="utf-8")


def as_tsv(records: Sequence[Record], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, csv.excel_tab).writerows(table(records))


def as_json_lines(records: Sequence[Record], path: Path) -> None:
    path.write_text("\n".join(json.dumps(dict(zip(COLUMNS, row, strict=True))) for row in table(records)[1:]))


def as_csl_json(records: Sequence[Record], path: Path) -> None:
    items = [
        {
            "id": str(number),
            "type": "article-journal",
            "title": each.title,
            "abstract": each.text,
            "container-title": each.venue,
            "author": [{"literal": name} for name in each.authors],
        }
        for number, each in enumerate(records)
    ]
    path.write_text(json.dumps(items))


def as_endnote_text(records: Sequence[Record], path: Path) -> None:
    def lines(each: Record) -> list[str]:
        authors = (f"%A {name}" for name in each.authors)
        return ["%0 Journal Article", f"%T {each.title}", *authors, f"%J {each.venue}", f"%X {each.text}", ""]

    path.write_text("\n".join(line for each in records for line in lines(each)), encoding="utf-8")


def as_xlsx(records: Sequence[Record], path: Path) -> None:
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in table(records):
        sheet.append(row)
    book.save(path)


def as_ods(records: Sequence[Record], path: Path) -> None:
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    cells = ("".join(cell.format(escape(text)) for text in row) for row in table(records))
    rows = "".join(f"<table:table-row>{each}</table:table-row>" for each in cells)
    names = " ".join(f'xmlns:{name}="{OPEN_DOCUMENT}:{name}:1.0"' for name in ("office", "table", "text"))
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {names}><office:body><office:spreadsheet>"
            f'<table:table table:name="List">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )


def as_directory(records: Sequence[Record], path: Path) -> None:
    path.mkdir()
    for number, each in enumerate(records):
        (path / f"{number}.md").write_text(f"# {each.title}\n\n{each.text}\n", encoding="utf-8")


# By the format's name
FILES: dict[str, Callable[[Sequence[Record], Path], None]] = {
    **{each.title: partial(as_exported, each) for each in FORMATS.values()},
    "TSV": as_tsv,
    "JSON Lines": as_json_lines,
    "CSL-JSON": as_csl_json,
    "EndNote's tagged text": as_endnote_text,
    "XLSX": as_xlsx,
    "ODS": as_ods,
}
