"""Writes results with their folders, in files that the readers take back unchanged."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from searchui.documents.exported import COLUMNS, LIST_SEPARATOR, PROVIDER, guarded
from searchui.documents.markup import one_line
from searchui.documents.record import Record

OTHER = "Other topics"
NOT_XML = re.compile("[\ufffe\uffff]")
NOT_IN_URL = re.compile(r"[^\S ]|[\x00-\x1f\x7f-\x9f]")


@dataclass(frozen=True)
class Result:
    rank: int
    record: Record
    mark: str = ""


@dataclass(frozen=True)
class Group:
    label: str
    score: float
    documents: list[int]  # places in the export's results
    children: Sequence["Group"] = ()


@dataclass(frozen=True)
class Export:
    query: str
    results: Sequence[Result]
    groups: Sequence[Group] = ()
    other: Sequence[int] = ()

    def rows(self) -> Iterator[dict[str, Any]]:
        folders: list[list[str]] = [[] for _ in self.results]
        for path, group in paths([*self.groups, Group(OTHER, 0, [*self.other])]):
            for place in group.documents:
                folders[place].append(path)
        for result, labels in zip(self.results, folders, strict=True):
            record = result.record
            yield {
                "rank": result.rank,
                "title": one_line(record.title),
                "snippet": one_line(record.text),
                "url": NOT_IN_URL.sub(lambda found: quote(found[0]), record.url.strip()),
                "date": record.date,
                "doi": one_line(record.identifiers.get("doi", "")),
                "pmid": one_line(record.identifiers.get("pmid", "")),
                "sources": record.sources,
                "folders": labels,
                "mark": result.mark,
            }


def paths(groups: Sequence[Group], above: str = "") -> Iterator[tuple[str, Group]]:
    for group in groups:
        path = above + one_line(group.label)
        yield path, group
        yield from paths(group.children, f"{path} > ")


def flat(value: object) -> str:
    return LIST_SEPARATOR.join(value) if isinstance(value, list) else str(value)


def as_csv(export: Export) -> str:
    file = io.StringIO()
    file.write("\ufeff")  # or Excel assumes the system's code page
    writer = csv.DictWriter(file, COLUMNS, quoting=csv.QUOTE_ALL)
    writer.writeheader()
    for row in export.rows():
        writer.writerow({name: guarded(flat(cell)) for name, cell in row.items()} | {"date": row["date"]})
    return file.getvalue()


def as_json(export: Export) -> str:
    whole = {
        "query": export.query,
        "results": list(export.rows()),
        "clusters": export.groups,
        "other": export.other,
    }
    return json.dumps(whole, ensure_ascii=False, indent=1, default=vars) + "\n"


def as_ris(export: Export) -> str:
    lines = []
    for row in export.rows():
        year, month, day = [*row["date"].split("-"), "", ""][:3]
        tags = [
            ("TY", "JOUR" if row["doi"] or row["pmid"] else "ELEC"),
            ("TI", row["title"]),
            ("AB", row["snippet"]),
            ("UR", row["url"]),
            ("PY", year),
            ("DA", month and f"{year}/{month}/{day}/"),
            ("DO", row["doi"]),
            ("AN", row["pmid"]),
            ("DB", row["pmid"] and "PubMed"),
            ("DP", PROVIDER),
            *(("KW", label) for label in row["folders"]),
            *(("N1", f"{name.title()}: {flat(row[name])}") for name in ("sources", "mark") if row[name]),
        ]
        lines += [*(f"{tag}  - {value}" for tag, value in tags if value), "ER  - ", ""]
    return "".join(f"{line}\r\n" for line in lines)


def as_xml(export: Export) -> str:
    root = Element("searchresult")
    SubElement(root, "query").text = one_line(export.query)
    for place, row in enumerate(export.rows()):
        document = SubElement(root, "document", id=str(place))
        for name in ("title", "snippet", "url"):
            SubElement(document, name).text = row.pop(name)
        sources = SubElement(document, "sources")
        for source in row.pop("sources"):
            SubElement(sources, "source").text = source
        for name, cell in row.items():
            SubElement(
                SubElement(document, "field", key=name), "value", type="java.lang.String", value=flat(cell)
            )
    add_groups(root, [*export.groups, *([Group(OTHER, 0, [*export.other])] if export.other else [])])
    for number, group in enumerate(root.iter("group")):
        group.set("id", str(number))
    indent(root)
    text = NOT_XML.sub("\ufffd", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'


def add_groups(parent: Element, groups: Sequence[Group]) -> None:
    for group in groups:
        element = SubElement(parent, "group", size=str(len(group.documents)), score=str(group.score))
        SubElement(SubElement(element, "title"), "phrase").text = one_line(group.label)
        add_groups(element, group.children)
        for place in group.documents:
            SubElement(element, "document", refid=str(place))


@dataclass(frozen=True)
class Format:
    title: str
    media_type: str
    write: Callable[[Export], str]


# By the file's ending.
FORMATS = {
    "csv": Format("CSV", "text/csv", as_csv),
    "ris": Format("RIS", "application/x-research-info-systems", as_ris),
    "json": Format("JSON", "application/json", as_json),
    "xml": Format("Carrot2 XML", "application/xml", as_xml),
}
