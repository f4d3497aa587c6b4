"""RIS's tags, both ways. Reading takes each vendor's dialect, and writing follows Zotero and EndNote."""

import re
from itertools import filterfalse

from searchui.documents.author_names import family_first
from searchui.documents.references.dates import add_date, year_month_day
from searchui.documents.references.fields import (
    Fields,
    Tags,
    add,
    add_best,
    add_pages,
    add_rest,
    distinct,
    first,
    listed,
    pieces,
    put,
    take,
)
from searchui.documents.references.identifiers import (
    DOI,
    PMID,
    add_doi,
    add_standard_numbers,
    add_urls,
    linked_pmid,
    named_pmids,
)
from searchui.documents.references.note import tags_of
from searchui.documents.references.work_types import BOOKS, RIS_NAMES, kind_of

# In the order in which they are written.
COLUMNS = {
    "A2": "Editors",
    "A3": "Series editors",
    "A4": "Translators",
    "T3": "Series",
    "J2": "Journal abbreviation",
    "ST": "Short title",
    "TT": "Translated title",
    "TA": "Translated authors",
    "OP": "Original publication",
    "ET": "Edition",
    "SE": "Section",
    "NV": "Number of volumes",
    "C7": "Article number",
    "M3": "Type of work",
    "PB": "Publisher",
    "CY": "Place",
    "LA": "Language",
    "AD": "Addresses",
    "AN": "Accession number",
    "DB": "Database",
    "DP": "Database provider",
    "ID": "Record ID",
    "CN": "Call number",
    "LB": "Label",
    "CA": "Caption",
    "RP": "Reprint",
    "Y2": "Access date",
    "L1": "PDF links",
    "L2": "Full-text links",
    "L3": "Related links",
    "L4": "Image links",
    **{f"C{number}": f"Custom {number}" for number in (1, 2, 3, 4, 5, 6, 8)},
    **{f"U{number}": f"User field {number}" for number in range(1, 6)},
    "M1": "Miscellaneous 1",
    "M2": "Miscellaneous 2",
    "RN": "Research notes",
    "N1": "Notes",
}
IN_BOOKS = {"A2": "Series editors", "A3": "Editors"}
# Read only. Those from PU on are Web of Science's.
ALIASES = {"ED": "Editors", "PT": "Publication types", "PU": "Publisher", "PI": "Place", "FU": "Funding"}
ALIASES |= {"FX": "Funding text", "PA": "Publisher's address", "WE": "Indexes"}
NAMES = COLUMNS | ALIASES
NAMES_IN_BOOKS = NAMES | IN_BOOKS
PARTS = "TY ER TI T1 CT BT AU A1 AB N2 T2 JF JO JA J1 PY Y1 DA VL IS SP EP KW DO DOI UR SN PM PMID".split()
KNOWN_TAGS = {*PARTS, *COLUMNS, *ALIASES}
UNKNOWN = "RIS"
# EndNote gives each value after the first a line with no tag.
LISTS = ("DB", "AN", "AD", "N1", "RN", "L1", "L2", "L4")
LINKS = ("UR", "L1", "L2", "L3", "LK")
# The accession numbers of these databases are PMIDs. The last three are EBSCO's names for MEDLINE.
MEDLINE = re.compile(r"pubmed|nlm|(?:ovid )?medline.*|cmedm|mdc|mnh", re.IGNORECASE)
ISSUE = re.compile(r"\d{1,4}(?:-\d{1,4})?")  # which EndNote may put in M1
BETWEEN_AUTHORS = re.compile(r";\s|,$")
LABELLED_PMID = re.compile(rf"(?:PMID: ?|PM:){PMID.pattern}")
PMCID = re.compile(r"PMC\d+")
EBSCO_NOTICE = re.compile(r"Copyright of .{1,300} is the property of ")
MAX_NOTES = 3  # Zotero makes a note of each N1

Line = tuple[str, str]


def from_tags(given: Tags) -> Fields:
    tags = given | {tag: pieces(given[tag], "\n") for tag in LISTS if tag in given}
    fields: Fields = {}
    code = " ".join(take(tags, "TY")).strip()
    book = code.upper() in BOOKS
    add(fields, "type", [RIS_NAMES.get(code.upper(), code)])
    titles = take(tags, "TI", "T1") or take(tags, "CT") or take(tags, "BT") or tags.get("ST", [])
    add_best(fields, "title", titles, "Other titles")
    add_abstract(fields, tags)
    put(fields, "authors", pieces(take(tags, "AU", "A1"), BETWEEN_AUTHORS))
    add_venue(fields, tags)
    add_date(fields, take(tags, "PY", "Y1", "DA"))
    add_best(fields, "volume", take(tags, "VL"), "Other volumes")
    issues = take(tags, "IS") or (take_matching(tags, ISSUE, "M1") if code == "JOUR" else [])
    add_best(fields, "issue", issues, "Other issues")
    add_pages(fields, take(tags, "SP", "EP") or take(tags, "PG"))
    put(fields, "keywords", dict.fromkeys(listed(pieces(take(tags, "KW"), "\n"))))
    add_identifiers(fields, tags)
    add_rest(fields, tags, NAMES_IN_BOOKS if book else NAMES, UNKNOWN)
    return fields


def add_abstract(fields: Fields, tags: Tags) -> None:
    paragraphs, second = distinct(take(tags, "AB")), distinct(take(tags, "N2"))
    notices = list(filter(EBSCO_NOTICE.match, paragraphs))
    kept = list(filterfalse(EBSCO_NOTICE.match, paragraphs)) or second
    put(fields, "abstract", [" ".join(kept)])
    put(fields, "Other abstract", second if second != kept else [])
    put(fields, "Copyright", notices)


def add_venue(fields: Fields, tags: Tags) -> None:
    full, either = distinct(take(tags, "JF", "T2", "BT")), distinct(take(tags, "JO", "JA", "J1"))
    venue = [*full, *either, *distinct(tags.get("J2", []))][:1]
    put(fields, "venue", venue)
    put(fields, "Secondary title", full[1:])
    if short := [name for name in either if name not in venue] + take(tags, "JI", "J9"):
        tags["J2"] = distinct(tags.get("J2", []) + short)


def add_identifiers(fields: Fields, tags: Tags) -> None:
    # What has been through EndNote has Embase's link, whose tag it does not know, in the DOI.
    dois = [value.partition(" LK  - ") for value in take(tags, "DO", "DOI", "DI")]
    if embase := [link for _, _, link in dois if link]:
        tags["LK"] = [*tags.get("LK", ()), *embase]
    links = pieces([link for tag in LINKS for link in tags.get(tag, ())], "\n")
    given = [doi for doi, _, _ in dois] or take_matching(tags, DOI, "L3", "M3", "N1")
    add_doi(fields, given, links)
    pmids = [*take_matching(tags, PMID, "PMID", "PM"), *pmids_by_database(tags)]
    pmids += named_pmids(take_matching(tags, LABELLED_PMID, "M2", "UR"))
    pmids += named_pmids(note for tag in ("C3", "N1") for note in tags.get(tag, []))
    add(fields, "pmid", pmids[:1] or linked_pmid(links))
    tags["AN"] = [number for number in tags.get("AN", []) if number not in fields.get("pmid", ())]
    add(fields, "PMCID", take_matching(tags, PMCID, "C2"))
    add_urls(fields, take(tags, "UR"))
    add_standard_numbers(fields, take(tags, "SN"))


def pmids_by_database(tags: Tags) -> list[str]:
    """A bare number is a PMID only in the tag where the record's database is known to put it."""
    databases = [name.strip().casefold() for name in tags.get("DB", [])]
    if "scopus" in databases:
        homes = ["C2"]
    elif "embase" in databases:
        homes = ["C5"]
    elif any(map(MEDLINE.fullmatch, databases + tags.get("DP", []))):
        homes = ["AN", "ID"] if any("ovid" in name for name in databases) else ["AN"]
    else:
        homes = []
    return [value for tag in homes for value in tags.get(tag, []) if PMID.fullmatch(value)]


def take_matching(tags: Tags, pattern: re.Pattern[str], *names: str) -> list[str]:
    """Like `take`, for the values that are wholly a match."""
    taken, matches = [], pattern.fullmatch
    for name in names:
        if values := tags.get(name):
            taken += list(filter(matches, values))
            tags[name] = list(filterfalse(matches, values))
    return taken


def from_export(tags: Tags) -> Fields:
    """In Sheaf's own export, two of the codes stand for a record that has no type."""
    return from_tags(tags | {"TY": []} if first(tags, "TY") in ("ELEC", "GEN") else tags)


def to_tags(fields: Fields) -> list[Line]:
    """The lines of a record that reference managers know, from TY to N1."""
    code, pmid = kind_of(fields), first(fields, "pmid")
    year, month, day = year_month_day(first(fields, "date"))
    start, end = page_ends(first(fields, "pages"))
    keywords = tags_of(fields)
    if len(keywords) == 1 and "," in keywords[0]:
        keywords *= 2  # Zotero splits a lone keyword at its commas
    issn, isbn = fields.get("ISSN", []), fields.get("ISBN", [])
    names = COLUMNS | (IN_BOOKS if code in BOOKS else {})
    columns = {tag: fields.get(name, []) for tag, name in names.items()}
    if code == "JOUR":
        columns["C2"] = fields.get("PMCID", []) + columns["C2"]
    if pmid:
        # EndNote keeps a PMID as the accession number. Zotero wants it in Extra, which M2 fills.
        columns |= {"AN": columns["AN"] or [pmid], "M2": [f"PMID: {pmid}", *columns["M2"]]}
    if len(columns["N1"]) > MAX_NOTES:
        columns["N1"] = ["\n".join(columns["N1"])]
    tags = {
        "TY": [code],
        "TI": fields.get("title", []),
        "AU": [author(name) for name in fields.get("authors", [])],
        "T2": fields.get("venue", []),
        "PY": [year],
        "DA": [month and f"{year}/{month}/{day}/"],
        "VL": fields.get("volume", []),
        "IS": fields.get("issue", []),
        "SP": [start],
        "EP": [end],
        "AB": fields.get("abstract", []),
        "KW": keywords,
        "DO": fields.get("doi", []),
        "UR": fields.get("url", []) + fields.get("Other URLs", []),
        "SN": issn + isbn if code == "JOUR" else isbn + issn,  # Zotero keeps the first
    }
    return [(tag, value) for tag, values in (tags | columns).items() for value in values if value.strip()]


def author(name: str) -> str:
    """Without a comma at its end, EndNote takes the last word of a group's name for a family name."""
    spelled = family_first(name)
    return f"{spelled}," if " " in spelled and "," not in spelled else spelled


def vendors_tags(fields: Fields) -> list[Line]:
    """The lines that came with a tag of a vendor's own."""
    found = (re.fullmatch(rf"{UNKNOWN} ([A-Z][A-Z0-9])", name) for name in sorted(fields))
    tags = [(each[1], fields[each[0]]) for each in found if each and each[1] not in KNOWN_TAGS]
    return [(tag, value) for tag, values in tags for value in values if value.strip()]


def page_ends(pages: str) -> tuple[str, str]:
    found = re.fullmatch(r"([^-–]+)[-–](.+)", pages)
    if not found:
        return pages, ""
    start, end = found.groups()
    if start.isdecimal() and end.isdecimal() and len(end) < len(start):  # MEDLINE's 1016-9
        end = start[: -len(end)] + end
    return start, end
