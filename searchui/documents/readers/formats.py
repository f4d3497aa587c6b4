"""Tells a file's format by its content. A format is one module and one line in READERS."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from searchui.documents.readers import carrot2_xml, json_array, json_lines
from searchui.documents.readers.base import Notes, ReadError, Row, Start, start_of
from searchui.documents.readers.foreign import refuse_foreign
from searchui.documents.readers.references import (
    bibtex,
    cochrane,
    endnote,
    pubmed_text,
    ris,
    unread_text,
    web_of_science,
)
from searchui.documents.readers.tables import ambient, delimited, spreadsheet


@dataclass(frozen=True)
class Reader:
    recognises: Callable[[Start], bool]
    rows: Callable[[Path, Notes], Iterator[Row]]
    endings: str = ""  # they count only if no reader recognises the file
    # Whether its rows have the keys title, abstract, url, date, doi, pmid, authors, venue, volume, issue,
    # pages, type and keywords. Any other key, in any other spelling, is then a column of the record.
    references: bool = False


# The first that recognises a file reads it. Almost any text can pass for a table, so that comes last.
READERS = [
    Reader(spreadsheet.recognises, spreadsheet.rows),
    Reader(json_lines.recognises, json_lines.rows, ".jsonl .ndjson"),
    Reader(json_array.recognises, json_array.rows, ".json"),
    Reader(delimited.has_usual_header, delimited.rows),
    Reader(endnote.recognises, endnote.rows, references=True),
    Reader(endnote.recognises_tagged, endnote.tagged_rows, ".enw", references=True),
    Reader(ris.recognises, ris.rows, ".ris .nbib", references=True),
    Reader(web_of_science.recognises, web_of_science.rows, ".ciw", references=True),
    Reader(web_of_science.recognises_table, web_of_science.table_rows, references=True),
    Reader(cochrane.recognises, cochrane.rows, references=True),
    Reader(pubmed_text.recognises, pubmed_text.rows),
    Reader(bibtex.recognises, bibtex.rows, ".bib .bibtex", references=True),
    Reader(carrot2_xml.recognises, carrot2_xml.rows, ".xml"),
    Reader(unread_text.recognises, unread_text.rows),
    Reader(delimited.recognises, delimited.rows, ".csv .tsv"),
]
FORMATS = (
    "CSV, TSV, XLSX, ODS, JSON, JSON Lines, Carrot2 XML, RIS, NBIB, BibTeX, EndNote XML, "
    "or the text of Web of Science or Cochrane"
)


def reader_for(path: Path, name: str, notes: Notes) -> Reader:
    if path.is_dir():
        from searchui.documents.readers import folder  # its readers of PDF and Markdown are slow to import

        return Reader(lambda _: True, ambient.folder_rows if ambient.has_layout(path) else folder.rows)
    if not path.exists():
        raise ReadError("there is no such file")
    start = start_of(path, name, notes)
    refuse_foreign(start)
    for reader in READERS:
        if reader.recognises(start):
            return reader
    for reader in READERS:
        if start.text and start.ending in reader.endings.split():
            return reader
    raise ReadError(
        f"it is not a list of records in {FORMATS}. If it holds many texts, save them as CSV with a header "
        "and a row for each. If it is one document of many, give their folder to `sheaf cluster`"
    )
