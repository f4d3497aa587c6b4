"""Carrot2's XML."""

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from searchui.documents.markup import one_line
from searchui.documents.writers.base import OTHER, Export, Group, cells_of, flat

NOT_XML = re.compile("[\ufffe\uffff]")


def as_xml(export: Export) -> str:
    root = Element("searchresult")
    SubElement(root, "query").text = one_line(export.query)
    for place, row in enumerate(export.rows()):
        document = SubElement(root, "document", id=str(place))
        cells = cells_of(row)
        for name in ("title", "snippet", "url"):
            SubElement(document, name).text = flat(cells.pop(name))
        sources = SubElement(document, "sources")
        for source in row["sources"]:
            SubElement(sources, "source").text = source
        del cells["sources"]
        for name, cell in cells.items():
            field = SubElement(document, "field", key=name)
            SubElement(field, "value", type="java.lang.String", value=flat(cell))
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
