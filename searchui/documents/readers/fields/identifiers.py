"""Finds the DOI, the PMID or the address in a cell that may hold more."""

import re
from urllib.parse import unquote

from searchui.documents.markup import one_line
from searchui.documents.record import WEB_URL
from searchui.documents.references.identifiers import DOI

PARTING = re.compile(r"[\s;|]")
# One space alone may be part of an address.
AFTER_URL = re.compile(r"(?:[;|]|[;|,]? (?:… )?)https?://|[;,]?(?:\s\s|\n)", re.IGNORECASE)


def identifiers_in(doi: str, pmid: str) -> dict[str, str]:
    identifiers = {}
    if doi and (found := DOI.search(one_line(unquote(doi)))):
        identifiers["doi"] = found[0]
    if pmid and (found := re.search(r"[1-9]\d*", pmid)):  # some programs write 0 for none
        identifiers["pmid"] = found[0]
    return identifiers


def first_url(cell: str) -> str:
    return AFTER_URL.split(cell, 1)[0] if PARTING.search(cell) and WEB_URL.match(cell) else cell
