"""Finds DOIs, PMIDs, ISSNs and ISBNs among a reference's values."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from searchui.documents.record import as_link
from searchui.documents.references.fields import Fields, add, distinct, pieces, put

DOI = re.compile(r"10\.\d{4,9}/\S+")
DOI_LINK = re.compile(r"https?://(?:dx\.|www\.)?doi\.org/([^?#\s]+)", re.IGNORECASE)
PMID = re.compile(r"[1-9][0-9]{0,8}")
NAMED_PMID = re.compile(r"\b(?:PMID:? ?|PUBMED |PM:)([1-9][0-9]{0,8})\b")
PMID_LINK = re.compile(r"https?://(?:pubmed\.ncbi\.nlm\.nih\.gov|www\.ncbi\.nlm\.nih\.gov/pubmed)/([0-9]+)/?")
BETWEEN_URLS = re.compile(r"\n|(?:; ?|,? )(?=https?://)")
BETWEEN_NUMBERS = re.compile(r"[;\n]")
ISBN = re.compile(r"ISBN|(?<![\d-])(?:\d-?){9,12}[\dX](?![\d-])", re.IGNORECASE)


def add_doi(fields: Fields, values: Iterable[str], links: Iterable[str] = ()) -> None:
    """Failing a DOI among the values, a link to doi.org gives one."""
    for value in distinct(values):
        found = DOI.search(unquote(value) if as_link(value) else value)
        if found and "doi" not in fields:
            fields["doi"] = [found[0]]
        elif not found or [found[0]] != fields["doi"]:
            add(fields, "Other URLs" if as_link(value) else "Other identifiers", [value])
    if "doi" not in fields:
        linked = (unquote(found[1]) for found in map(DOI_LINK.match, links) if found)
        add(fields, "doi", sole(filter(DOI.fullmatch, linked)))


def add_urls(fields: Fields, values: Iterable[str]) -> None:
    """Call it after `add_doi`: a DOI makes a better address than one such as <Go to ISI>://WOS:1."""
    urls = distinct([*pieces(values, BETWEEN_URLS), *fields.pop("Other URLs", ())])
    best = ([url for url in urls if as_link(url)] or ([] if "doi" in fields else urls))[:1]
    put(fields, "url", best)
    put(fields, "Other URLs", [url for url in urls if url not in best])


def named_pmids(values: Iterable[str]) -> list[str]:
    return [found[1] for found in map(NAMED_PMID.match, values) if found]


def linked_pmid(links: Iterable[str]) -> list[str]:
    return sole(found[1] for found in map(PMID_LINK.fullmatch, links) if found)


def sole(identifiers: Iterable[str]) -> list[str]:
    """Links that name different works do not tell which this is."""
    found = {each.lower(): each for each in identifiers}
    return list(found.values()) if len(found) == 1 else []


def add_standard_numbers(fields: Fields, values: Iterable[str]) -> None:
    """For a format that has one tag for both ISSN and ISBN."""
    for number in pieces(values, BETWEEN_NUMBERS):
        add(fields, "ISBN" if ISBN.search(number) else "ISSN", [number])
