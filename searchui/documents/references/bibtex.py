"""The fields of BibTeX and BibLaTeX, both ways."""

import re

from searchui.documents.author_names import family_first
from searchui.documents.references.dates import MONTHS, add_date, year_month_day
from searchui.documents.references.fields import (
    Fields,
    Tags,
    add_best,
    add_pages,
    add_rest,
    first,
    put,
    take,
)
from searchui.documents.references.identifiers import PMID, add_doi, add_urls, named_pmids
from searchui.documents.references.latex import (
    from_latex,
    from_verbatim,
    outside_braces,
    to_latex,
    to_verbatim,
)
from searchui.documents.references.note import tags_of
from searchui.documents.references.work_types import BOOKS, CHAPTERS, kind_of

# In the order in which they are written.
COLUMNS = {
    "editor": "Editors",
    "translator": "Translators",
    "series": "Series",
    "shortjournal": "Journal abbreviation",
    "shorttitle": "Short title",
    "edition": "Edition",
    "chapter": "Section",
    "eid": "Article number",
    "pagetotal": "Page count",
    "type": "Type of work",
    "eventtitle": "Conference",
    "organization": "Organization",
    "publisher": "Publisher",
    "address": "Place",
    "issn": "ISSN",
    "isbn": "ISBN",
    "coden": "CODEN",
    "pmcid": "PMCID",
    "eprint": "Eprint",
    "archiveprefix": "Eprint archive",
    "primaryclass": "Eprint class",
    "language": "Language",
    "affiliation": "Addresses",
    "source": "Database",
    "urldate": "Access date",
    "copyright": "Copyright",
    "file": "Files",
    "annote": "Research notes",
    "note": "Notes",
}
# Read only: BibLaTeX's names, then Scopus's, then Web of Science's.
ALIASES = {
    "school": "Publisher",
    "institution": "Publisher",
    "location": "Place",
    "eprinttype": "Eprint archive",
    "eprintclass": "Eprint class",
    "annotation": "Research notes",
    "comment": "Comment",
    "abbrev_source_title": "Journal abbreviation",
    "art_number": "Article number",
    "page_count": "Page count",
    "affiliations": "Addresses",
    "correspondence_address": "Correspondence address",
    "correspondence_address1": "Correspondence address",
    "funding_details": "Funding",
    "references": "Cited references",
    "journal-iso": "Journal abbreviation",
    "article-number": "Article number",
    "eissn": "ISSN",
    "unique-id": "Accession number",
    "cited-references": "Cited references",
    "times-cited": "Times cited",
}
NAMES = COLUMNS | ALIASES
UNKNOWN = "BibTeX"
PEOPLE = ("author", "editor", "translator")
KEYWORDS = ("author_keywords", "keywords", "keyword", "keywords-plus")
VERBATIM = ("url", "doi", "eprint", "file")
# The fields that give a record's parts.
PARTS = "title subtitle abstract journal journaltitle booktitle howpublished date year month day volume "
PARTS += "number issue pages pmid pubmed_id document_type author url doi"
KNOWN_FIELDS = {*PARTS.split(), *KEYWORDS, *COLUMNS, *ALIASES}
# The types that every style knows, by kind. Any other kind is "misc".
ENTRY_TYPES = {
    **dict.fromkeys(["JOUR", "EJOUR", "MGZN", "NEWS", "ABST", "INPR"], "article"),
    **dict.fromkeys(BOOKS, "book"),
    **dict.fromkeys(CHAPTERS, "incollection"),
    **dict.fromkeys(["CONF", "CPAPER"], "inproceedings"),
    **dict.fromkeys(["RPRT", "GOVDOC"], "techreport"),
    **dict.fromkeys(["UNPB", "MANSCPT"], "unpublished"),
    "THES": "phdthesis",
}
# A record that came as one of these goes out as the same.
KEPT_TYPES = "booklet conference inbook manual mastersthesis proceedings online software collection".split()
VENUES = dict.fromkeys(["incollection", "inbook", "inproceedings", "conference"], "booktitle")
VENUES["misc"] = "howpublished"
PUBLISHERS = {"phdthesis": "school", "mastersthesis": "school", "techreport": "institution"}
# Parts the values of one field. A line break alone is only a space.
NEXT_VALUE = ";\n"

Field = tuple[str, str]


def from_entry(entry_type: str, raw: Tags) -> Fields:
    """`raw` holds each field's LaTeX, by its name in lower case."""
    tags: Tags = {name: [] for name in raw}
    for name, values in raw.items():
        for value in values:
            tags[name] += texts_of(name, value)
    fields: Fields = {}
    put(fields, "type", take(tags, "document_type")[:1] or [entry_type] * (entry_type != "misc"))
    put(fields, "title", [": ".join(dict.fromkeys(take(tags, "title", "subtitle")))])
    put(fields, "abstract", [" ".join(dict.fromkeys(take(tags, "abstract")))])
    put(fields, "authors", [name for name in take(tags, "author") if name != "others"])
    published = take(tags, "howpublished")
    links = [*take(tags, "url"), *(text for text in published if text.startswith("http"))]
    venues = take(tags, "journaltitle", "journal", "booktitle")
    venues += [text for text in published if not text.startswith("http")]
    add_best(fields, "venue", venues, "Secondary title")
    add_date(fields, [*take(tags, "date", "year"), month_and_day(tags)])
    add_best(fields, "volume", take(tags, "volume"), "Other volumes")
    add_best(fields, "issue", take(tags, "number", "issue"), "Other issues")
    add_pages(fields, take(tags, "pages"))
    put(fields, "keywords", dict.fromkeys(take(tags, *KEYWORDS)))
    add_doi(fields, take(tags, "doi"), links)
    archive, eprint = first(tags, "archiveprefix", "eprinttype").lower(), tags.get("eprint", [])[:1]
    pmids = [
        *take(tags, "pmid", "pubmed_id"),
        *named_pmids(tags.get("note", [])),
        *eprint * (archive == "pubmed"),
    ]
    put(fields, "pmid", list(filter(PMID.fullmatch, pmids))[:1])
    add_urls(fields, links or [f"https://arxiv.org/abs/{each}" for each in eprint if archive == "arxiv"])
    add_rest(fields, tags, NAMES, UNKNOWN)
    return fields


def texts_of(name: str, latex: str) -> list[str]:
    """Each is one clean line."""
    if name in PEOPLE:
        return [person(each) for each in outside_braces(latex, r"(?<=\s)(?i:and)\s")]
    if name in KEYWORDS:
        if ";" in latex and latex.startswith("{") and latex.endswith("}") and latex.count("{") == 1:
            latex = latex[1:-1]  # Web of Science puts a second pair of braces around every field
        parts = outside_braces(latex, ";")
        return list(map(from_latex, parts if len(parts) > 1 else outside_braces(latex, ",")))
    lines = latex.split(NEXT_VALUE) if name in COLUMNS or name not in KNOWN_FIELDS else [latex]
    return list(map(from_verbatim if name in VERBATIM else from_latex, lines))


def person(latex: str) -> str:
    """Braces keep the words of a body's name, or of a family name, together."""
    if "," in latex and "\\" not in latex:  # a command would swallow the space after it
        return from_latex(latex)
    words = [from_latex(word) for word in outside_braces(latex.strip(), r"\s+")]
    name = " ".join(filter(None, words))
    if len(words) == 1 or "," in name:
        return name
    return f"{words[-1]}, {' '.join(words[:-1])}" if " " in words[-1] else family_first(name)


def month_and_day(tags: Tags) -> str:
    month, day = " ".join(take(tags, "month")), " ".join(take(tags, "day"))
    if re.fullmatch(r"0?[1-9]|1[0-2]", month):
        month = MONTHS[int(month) - 1]
    return f"{month} {day}"


def to_entry(fields: Fields) -> tuple[str, list[Field]]:
    """The entry's type, and each field's LaTeX."""
    named = first(fields, "type")
    entry_type = named if named in KEPT_TYPES else ENTRY_TYPES.get(kind_of(fields), "misc")
    year, month, day = year_month_day(first(fields, "date"))
    own = (re.fullmatch(rf"{UNKNOWN} ([a-z][a-z0-9_-]*)", name) for name in sorted(fields))
    columns = COLUMNS | {found[1]: found[0] for found in own if found and found[1] not in KNOWN_FIELDS}
    values = {
        "title": fields.get("title", []),
        "author": fields.get("authors", []),
        VENUES.get(entry_type, "journal"): fields.get("venue", []),
        "year": [year],
        "month": [month and MONTHS[int(month) - 1]],
        "date": [day and f"{year}-{month}-{day}"],
        "volume": fields.get("volume", []),
        "number": fields.get("issue", []),
        "pages": fields.get("pages", []),
        "abstract": fields.get("abstract", []),
        "keywords": tags_of(fields),
        "doi": fields.get("doi", []),
        "pmid": fields.get("pmid", []),
        "url": fields.get("url", []),
        "document_type": [named] * (named != entry_type),
    }
    for name, column in columns.items():
        values[PUBLISHERS.get(entry_type, name) if name == "publisher" else name] = fields.get(column, [])
    filled = {name: [text for text in texts if text.strip()] for name, texts in values.items()}
    return entry_type, [(name, latex_of(name, texts)) for name, texts in filled.items() if texts]


def latex_of(name: str, texts: list[str]) -> str:
    if name in PEOPLE:
        names = map(family_first, texts)
        return " and ".join(protected(each, is_one_piece(each)) for each in names)
    if name == "keywords":
        return ", ".join(protected(text, "," in text or ";" in text) for text in texts)
    if name == "title":  # styles put a title in lower case, but for what is in braces
        return " ".join(protected(word, word[1:] != word[1:].lower()) for word in texts[0].split())
    if name == "pages":
        return re.sub(r"(?<=\w)-(?=\w)", "--", to_latex(texts[0]))
    return NEXT_VALUE.join(map(to_verbatim if name in VERBATIM else to_latex, texts))


def is_one_piece(name: str) -> bool:
    """Whether BibTeX would wrongly take a name apart. It allows a person two commas."""
    return name.count(",") > 2 or "and" in name.lower().split() or (" " in name and "," not in name)


def protected(text: str, needed: bool) -> str:
    return f"{{{to_latex(text)}}}" if needed else to_latex(text)
