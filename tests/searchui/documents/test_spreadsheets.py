"""Small spreadsheets that unpack to something huge."""

import io
import zipfile

import pytest

from searchui.documents.readers import ReadError
from searchui.documents.readers.uploads import read_upload


def cell(text, repeated=1):
    attributes = f'office:value-type="string" table:number-columns-repeated="{repeated}"'
    return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"


def row(cells, repeated=1):
    return f'<table:table-row table:number-rows-repeated="{repeated}">{cells}</table:table-row>'


def read_ods(*rows):
    table = f'<table:table table:name="Sheet">{"".join(rows)}</table:table>'
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f"<office:document-content>{table}</office:document-content>")
    return read_upload("a.ods", [file.getvalue()]).records


def test_an_ods_file_is_read():
    records = read_ods(row(cell("title") + cell("text")), row(cell("Tea") + cell("A drink"), 2))
    assert [(record.title, record.text) for record in records] == [("Tea", "A drink")] * 2


def test_millions_of_repeated_cells_are_refused():
    with pytest.raises(ReadError, match="stray cells"):
        read_ods(row(cell("title")), row(cell("tea", 1000), 90_000))


def test_a_repeated_text_counts_each_time():
    with pytest.raises(ReadError, match=r"Once unpacked.*50 MB"):
        read_ods(row(cell("title")), row(cell("tea" * 10_000), 2_000))
