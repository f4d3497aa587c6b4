"""Web of Science's plain text (also .ciw) and its tab-separated table, which have the same tags."""

import re
from collections.abc import Iterator
from itertools import chain, dropwhile, islice, product
from pathlib import Path

from searchui.documents.readers.base import Allowance, Notes, Placed, Row, Start, open_text
from searchui.documents.readers.references.rows import as_row
from searchui.documents.readers.references.tagged import Syntax, records
from searchui.documents.readers.tables import delimited
from searchui.documents.readers.tables.header import named_rows
from searchui.documents.references.dates import add_date
from searchui.documents.references.fields import (
    Fields,
    Tags,
    add,
    add_best,
    add_pages,
    add_rest,
    distinct,
    listed,
    pieces,
    take,
)
from searchui.documents.references.identifiers import add_doi
from searchui.documents.writers.columns import exported_name

COLUMNS = {
    "AR": "Article number",
    "BE": "Editors",
    "BN": "ISBN",
    "BS": "Subseries",
    "C1": "Addresses",
    "C3": "Affiliations",
    "CL": "Conference location",
    "CR": "Cited references",
    "CT": "Conference",
    "CY": "Conference date",
    "D2": "Book DOI",
    "DA": "Date exported",
    "EA": "Early access date",
    "EI": "ISSN",
    "EM": "Email addresses",
    "EY": "Early access year",
    "FU": "Funding",
    "FX": "Funding text",
    "GA": "Delivery number",
    "HC": "Highly cited",
    "HO": "Conference host",
    "HP": "Hot paper",
    "ID": "Index keywords",
    "JI": "Journal abbreviation",
    "J9": "Short journal abbreviation",
    "LA": "Language",
    "MA": "Meeting abstract",
    "NR": "Reference count",
    "OA": "Open access",
    "OI": "Author identifiers",
    "PA": "Publisher's address",
    "PG": "Page count",
    "PI": "Place",
    "PN": "Part number",
    "PU": "Publisher",
    "RI": "Researcher IDs",
    "RP": "Correspondence address",
    "SC": "Research areas",
    "SE": "Series",
    "SI": "Special issue",
    "SN": "ISSN",
    "SP": "Conference sponsors",
    "SU": "Supplement",
    "TC": "Times cited",
    "U1": "Uses in 180 days",
    "U2": "Uses since 2013",
    "UT": "Accession number",
    "WC": "Categories",
    "WE": "Indexes",
    "Z9": "Times cited in all databases",
}
FORMS = {"J": "Journal Article", "B": "Book", "S": "Book Section", "C": "Conference Paper", "P": "Patent"}
# In plain text these have a value a line. In the table, semicolons part them.
BY_LINE = ("AU", "AF", "BA", "BF", "BE", "CA", "GP", "C1", "CR")
BY_SEMICOLON = ("DE", "ID", "BN", "C3", "EM", "OI", "RI", "SC", "WC", "WE")
TAG = re.compile(r"(?!FN |VR |EF$)([A-Z][A-Z0-9])(?: |$)")
FIRST_RECORD = re.compile(r"^PT [A-Z]\s*\n[A-Z][A-Z0-9] ", re.MULTILINE)
OWN_TAGS = {"PY", "DI", "UT"}  # Ovid's table has the others too
USUAL_TAGS = {"PT", "AU", "TI", "SO", "AB", *OWN_TAGS}
LINES_ABOVE = 10  # the header of a table is among these
SYNTAX = Syntax(
    tag_of=lambda line, _: TAG.match(line),
    openers={"PT": lambda _: True},
    needs_end=lambda _: True,
    expected="“PT ”, as a record of Web of Science does",
)


def recognises(start: Start) -> bool:
    return bool(FIRST_RECORD.search(start.text[:1000]))


def rows(path: Path, notes: Notes) -> Iterator[Row]:
    for place, tags in records(path, notes, SYNTAX):
        yield as_row(
            from_tags(tags | {tag: pieces(tags[tag], "\n") for tag in BY_LINE if tag in tags}), place, notes
        )


def recognises_table(start: Start) -> bool:
    return bool(separator_of(start.text.split("\n", LINES_ABOVE)[:LINES_ABOVE]))


def separator_of(lines: list[str]) -> str:
    """What parts the tags of the header, if there is one. A spreadsheet may have saved the table anew."""
    for line, separator in product(lines, delimited.SEPARATORS):
        names = {name.strip('" \n').upper() for name in line[:2000].split(separator)}
        if "TI" in names and len(names & USUAL_TAGS) > 3 and names & OWN_TAGS:
            return separator
    return ""


def table_rows(path: Path, notes: Notes) -> Iterator[Row]:
    with open_text(path, notes) as file:
        head = list(islice(dropwhile(str.isspace, file), LINES_ABOVE))
        separator = separator_of(head) or "\t"
        for row in named_rows(delimited.cells(chain(head, file), separator), notes, separator):
            yield as_row(from_cells(row), row.place if isinstance(row, Placed) else "", notes)


def from_cells(row: Row) -> Fields:
    tags: Tags = {}
    added: Fields = {}  # the columns of whoever screened the list
    allowance = Allowance(";")
    for name, cell in row.items():
        text, tag = allowance.spend(str(cell)), name.strip().upper()
        if len(tag) == 2:
            tags[tag] = listed([text]) if tag in BY_LINE else [re.sub(r"^(\d+)\.0$", r"\1", text)]
        else:
            add(added, exported_name(name), text.split("\n"))
    return from_tags(tags) | added


def from_tags(tags: Tags) -> Fields:
    tags |= {tag: listed(tags[tag]) for tag in BY_SEMICOLON if tag in tags}
    fields: Fields = {}
    add_best(fields, "title", take(tags, "TI"), "Other titles")
    add(fields, "abstract", [" ".join(take(tags, "AB"))])
    full, short = take(tags, "AF"), take(tags, "AU")
    of_book, of_book_short = take(tags, "BF"), take(tags, "BA")
    add(fields, "authors", [*(full or short), *take(tags, "CA", "GP")])
    add(fields, "Book authors" if "authors" in fields else "authors", of_book or of_book_short)
    add_best(fields, "venue", take(tags, "SO"), "Secondary title")
    add_date(fields, (take(tags, "PY") or tags.get("EA", [])) + take(tags, "PD"))
    add_best(fields, "volume", take(tags, "VL"), "Other volumes")
    add_best(fields, "issue", take(tags, "IS"), "Other issues")
    add_pages(fields, take(tags, "BP", "EP"))
    forms = [FORMS.get(letter, letter) for letter in take(tags, "PT")]
    add(fields, "type", (take(tags, "DT") or forms)[:1])
    add(fields, "keywords", distinct(take(tags, "DE")))
    add_doi(fields, take(tags, "DI"))
    add(fields, "pmid", take(tags, "PM")[:1])
    add_rest(fields, tags, COLUMNS, "Web of Science")
    return fields
