"""RIS and PubMed's NBIB. Both have a "TAG - value" a line, and values that run on over several."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from searchui.documents.readers.base import Allowance, Notes, ReadError, Row, Start, open_text
from searchui.documents.writers.columns import PROVIDER

TAGGED = re.compile(r"([A-Z][A-Z0-9]  ?|[A-Z]{3} |[A-Z]{4})[-–](?: |$)")
FIRST_TAGS = ("TY", "PMID")
Tags = dict[str, list[str]]


def recognises(start: Start) -> bool:
    return any(re.match(r"TY  ?- |PMID- ", line) for line in start.text.split("\n")[:20])


def rows(path: Path, notes: Notes) -> Iterator[Row]:
    with open_text(path, notes) as file:
        tags: Tags = {}
        for tags in entries(file):
            yield ris_row(tags) if "TY" in tags else nbib_row(tags)
    if not tags:
        raise ReadError("no line starts with “TY  - ” as in RIS, or with “PMID- ” as in NBIB")
    if "TY" in tags and "ER" not in tags:
        notes.warnings["cut"] = "The last record has no ER line, so the file may be cut short."


def entries(lines: Iterable[str]) -> Iterator[Tags]:
    """Yield each record as the values of each tag."""
    fields: list[tuple[str, list[str]]] = []
    allowance = Allowance("\n")
    for line in lines:
        line = (
            allowance.spend(line).lstrip("\ufeff").replace("\xa0", " ").rstrip()
        )  # joined exports each bring a BOM
        found = TAGGED.match(line)
        tag = found[1].strip() if found else ""
        if tag in FIRST_TAGS and not (tag == "PMID" and fields and fields[0][0] == "TY"):
            if fields:
                yield gathered(fields)
            fields = []
            allowance.renew()
        elif not fields:
            continue
        if found:
            fields.append((tag, [line[found.end() :].strip()]))
        else:
            fields[-1][1].append(line.strip())
    if fields:
        yield gathered(fields)


def gathered(fields: list[tuple[str, list[str]]]) -> Tags:
    tags: Tags = {}
    for tag, lines in fields:
        tags.setdefault(tag, []).append(" ".join(lines).strip())
    return tags


def first(tags: Tags, *names: str) -> str:
    return next((value for name in names for value in tags.get(name, []) if value), "")


def exported_row(tags: Tags) -> Row:
    notes = dict(note.partition(": ")[::2] for note in tags.get("N1", []))
    return {
        "rank": "",
        "title": first(tags, "TI", "T1"),
        "snippet": " ".join(tags.get("AB", [])) or first(tags, "N2"),
        "url": first(tags, "UR"),
        "date": first(tags, "DA", "PY"),
        "doi": first(tags, "DO"),
        "pmid": first(tags, "AN"),
        "sources": notes.get("Sources", ""),
        "folders": tags.get("KW"),
        "mark": notes.get("Mark", ""),
    }


def ris_row(tags: Tags) -> Row:
    if first(tags, "DP") == PROVIDER:
        return exported_row(tags)
    doi, year, date = first(tags, "DO"), first(tags, "PY", "Y1"), first(tags, "DA")
    return {
        "Title": first(tags, "TI", "T1", "CT", "BT"),
        "Abstract": " ".join(tags.get("AB", [])).strip() or first(tags, "N2"),
        "URL": first(tags, "UR") or (f"https://doi.org/{doi}" if doi.startswith("10.") else doi),
        "Date": date if date and year[:4] in date else year,
        "DOI": doi,
        "PMID": first(tags, "PMID") or (first(tags, "AN") if from_pubmed(tags) else ""),
        "Keywords": tags.get("KW"),
        "Journal": first(tags, "JF", "JO", "T2"),
    }


def from_pubmed(tags: Tags) -> bool:
    """An accession number is a PMID only if the record says that it is PubMed's."""
    return bool({first(tags, "DB").casefold(), first(tags, "DP").casefold()} & {"pubmed", "nlm"})


def nbib_row(tags: Tags) -> Row:
    ids = [*tags.get("LID", []), *tags.get("AID", [])]
    return {
        "Title": first(tags, "TI", "BTI"),
        "Abstract": first(tags, "AB", "OAB"),
        "URL": f"https://pubmed.ncbi.nlm.nih.gov/{first(tags, 'PMID')}/",
        # A span such as "2020 Mar-Apr" or a season stands for its start.
        "Date": re.sub(r"-.*| (?:Spring|Summer|Fall|Autumn|Winter)", "", first(tags, "DP")),
        "DOI": next((each for each in ids if each.endswith("[doi]")), ""),
        "PMID": first(tags, "PMID"),
        "Keywords": tags.get("OT"),
        "Journal": first(tags, "JT"),
    }
