"""The tags of NBIB, as PubMed and ERIC use them."""

import re

from searchui.documents.author_names import family_first
from searchui.documents.references.dates import add_date
from searchui.documents.references.fields import (
    Fields,
    Tags,
    add,
    add_best,
    add_pages,
    add_rest,
    distinct,
    first,
    put,
    take,
)
from searchui.documents.references.identifiers import DOI, PMID, add_doi, add_urls
from searchui.documents.references.work_types import BOOKS, CHAPTERS, code_of

COLUMNS = {
    "AD": "Addresses",
    "AUID": "Author identifiers",
    "CI": "Copyright",
    "CIN": "Comment in",
    "COIS": "Conflict of interest",
    "CON": "Comment on",
    "CP": "Section",
    "CRDT": "Date created",
    "CTDT": "Date contributed",
    "CTI": "Series",
    "DCOM": "Date completed",
    "DEP": "Date published online",
    "DRDT": "Date of revision",
    "EDAT": "Date added to PubMed",
    "EFR": "Erratum for",
    "EIN": "Erratum in",
    "EN": "Edition",
    "GN": "Notes",
    "GR": "Funding",
    "ISBN": "ISBN",
    "JID": "NLM journal ID",
    "LA": "Language",
    "LR": "Date last revised",
    "MH": "MeSH",
    "MHDA": "Date of MeSH",
    "MID": "Manuscript ID",
    "OAB": "Other abstract",
    "OABL": "Other abstract's language",
    "OID": "Other identifiers",
    "OTO": "Keywords' owner",
    "OWN": "Database provider",
    "PB": "Publisher",
    "PHST": "Publication history",
    "PL": "Place",
    "PMC": "PMCID",
    "PMCR": "Date released in PMC",
    "PST": "Publication status",
    "RF": "Reference count",
    "RIN": "Retraction in",
    "RN": "Substances",
    "ROF": "Retraction of",
    "SB": "Subset",
    "SI": "Secondary sources",
    "SO": "Citation",
    "STAT": "Indexing status",
    "TA": "Journal abbreviation",
    "TT": "Original title",
    "UIN": "Update in",
    "UOF": "Update of",
}


def from_tags(tags: Tags) -> Fields:
    fields: Fields = {}
    add_best(fields, "title", take(tags, "TI") or take(tags, "BTI") or take(tags, "TT"), "Other titles")
    add(fields, "abstract", [" ".join(take(tags, "AB") or take(tags, "OAB"))])
    add(fields, "authors", [*people(tags, "FAU", "AU"), *take(tags, "CN")])
    add(fields, "Editors", people(tags, "FED", "ED"))
    add(fields, "Investigators", people(tags, "FIR", "IR"))
    add_best(fields, "venue", take(tags, "JT", "BTI") or tags.get("TA", []), "Secondary title")
    add_date(fields, take(tags, "DP"))
    # ERIC writes v45, n3 and p1309-1348.
    add(fields, "volume", [re.sub(r"^v(?=\d)", "", " ".join(take(tags, "VI")))])
    add(fields, "issue", [re.sub(r"^n(?=\d)", "", " ".join(take(tags, "IP")))])
    add_pages(fields, [re.sub(r"^p(?=\d)", "", ", ".join(take(tags, "PG")))])
    add_type(fields, distinct(take(tags, "PT")))
    put(fields, "keywords", distinct(take(tags, "OT")))
    add(fields, "ISSN", (re.sub(r"^E?ISSN-", "", number) for number in take(tags, "IS", "ISSN")))
    add_identifiers(fields, tags)
    add_rest(fields, tags, COLUMNS, "MEDLINE")
    return fields


def people(tags: Tags, full: str, short: str) -> list[str]:
    """The short tag repeats the full one, with initials. Old records have only the short one."""
    names, initialled = take(tags, full), take(tags, short)
    return names if len(names) >= len(initialled) else list(map(family_first, initialled))


def add_type(fields: Fields, types: list[str]) -> None:
    """The types come in no useful order, and most describe the study."""
    forms = [
        name for name in types if name.startswith("Journal Article") or code_of(name) in BOOKS + CHAPTERS
    ]
    add(fields, "type", (forms or [name for name in types if code_of(name)] or types)[:1])
    add(fields, "Publication types", types if len(types) > 1 else [])


def add_identifiers(fields: Fields, tags: Tags) -> None:
    add(fields, "pmid", list(filter(PMID.fullmatch, " ".join(take(tags, "PMID")).split()))[:1])
    given = [
        re.sub(r"\n(?!\[)", "", value) if "[doi]" in value else value for value in take(tags, "LID", "AID")
    ]
    links = [value for value in given if value.startswith("http")]
    dois = [value for value in given if "[doi]" in value or DOI.fullmatch(value)]
    add_doi(fields, dois, links)
    used = {*links, *dois}
    put(fields, "Other identifiers", distinct(value for value in given if value not in used))
    pmid = first(fields, "pmid")
    add_urls(fields, [pmid and f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/", *links])
    if not pmid:
        add(fields, "Accession number", take(tags, "OID"))
