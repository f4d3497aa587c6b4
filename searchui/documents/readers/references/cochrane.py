"""The Cochrane Library's plain text: "Record #1 of 151", then a "TAG: value" a line."""

import re
from collections.abc import Iterator
from pathlib import Path

from searchui.documents.author_names import family_first
from searchui.documents.readers.base import Notes, Row, Start
from searchui.documents.readers.references.rows import as_row
from searchui.documents.readers.references.tagged import Syntax, records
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
from searchui.documents.references.identifiers import add_doi, add_urls, named_pmids

COLUMNS = {"ID": "Accession number", "XR": "Other identifiers", "CC": "Cochrane groups", "PB": "Publisher"}
COLUMNS |= {"SN": "ISSN", "LA": "Language", "AD": "Addresses", "OT": "Original title"}
OPENING = "Record"
TAG = re.compile(r"(Record(?= #\d+ of \d+$)|(?:[A-Z]{2}|DOI)(?=: |:$)):?")
FIRST_RECORD = re.compile(r"^Record #\d+ of \d+\s*\n[A-Z]{2}: ", re.MULTILINE)
BETWEEN_PMIDS = re.compile("[,;]")
SYNTAX = Syntax(
    tag_of=lambda line, _: TAG.match(line),
    openers={OPENING: lambda _: True, "ID": lambda tags: "ID" in tags},
    usual_last="US",
    expected="“Record #”, as in the Cochrane Library's text",
)


def recognises(start: Start) -> bool:
    return bool(FIRST_RECORD.search(start.text[:1000]))


def rows(path: Path, notes: Notes) -> Iterator[Row]:
    for place, tags in records(path, notes, SYNTAX):
        tags.pop(OPENING, None)
        yield as_row(from_tags(tags), place, notes)


def from_tags(tags: Tags) -> Fields:
    fields: Fields = {}
    add_best(fields, "title", take(tags, "TI"), "Other titles")
    add(fields, "abstract", [" ".join(take(tags, "AB"))])
    add(fields, "authors", map(family_first, pieces(take(tags, "AU"), ";")))
    add_best(fields, "venue", take(tags, "SO"), "Secondary title")
    add_date(fields, take(tags, "YR"))
    add_best(fields, "volume", take(tags, "VL"), "Other volumes")
    add_best(fields, "issue", take(tags, "NO"), "Other issues")
    add_pages(fields, take(tags, "PG"))
    add_best(fields, "type", take(tags, "PT"), "Publication types")
    add(fields, "keywords", distinct(listed(take(tags, "KY"))))
    add_doi(fields, take(tags, "DOI"))
    add_best(fields, "pmid", named_pmids(pieces(take(tags, "PM"), BETWEEN_PMIDS)), "Other PMIDs")
    add_urls(fields, take(tags, "US"))
    add_rest(fields, tags, COLUMNS, "Cochrane")
    return fields
