"""Finds the DOI, the PMID or the address in a cell that may hold more."""

import re
from urllib.parse import unquote

from searchui.documents.markup import one_line
from searchui.documents.record import WEB_URL
from searchui.documents.references.identifiers import DOI

PARTING = re.compile(r"[\s;|]")
# One space alone may be part of an address.
AFTER_URL = re.compile(r"(?:[;|]|[;|,]? (?:… )?)https?://|[;,]?(?:\s\s|\n)", re.IGNORECASE)
PMID = re.compile(r"[1-9]\d*")  # some programs write 0 for none
# What a spreadsheet may make of a long number: 30,922,926 or 3.09E+07.
IN_THOUSANDS = re.compile(r"\d{1,3}(?:[,.'\s]\d{3}){1,2}")
ROUNDED = re.compile(r"\d(?:[.,]\d+)?[Ee]\+?\d+")


def identifiers_in(doi: str, pmid: str) -> dict[str, str]:
    identifiers = {}
    if doi and (found := DOI.search(one_line(unquote(doi)))):
        identifiers["doi"] = found[0]
    if pmid and IN_THOUSANDS.fullmatch(pmid):
        pmid = re.sub(r"\D", "", pmid)
    if pmid and (found := PMID.search(pmid)) and not ROUNDED.fullmatch(pmid):
        identifiers["pmid"] = found[0]
    return identifiers


def first_url(cell: str) -> str:
    return AFTER_URL.split(cell, 1)[0] if PARTING.search(cell) and WEB_URL.match(cell) else cell
