"""Carrot2's XML. It is written as text, since a tree of elements takes several times the time and memory."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import count

from searchui.documents.markup import one_line
from searchui.documents.writers.base import OTHER, Export, Group, Row, cells_of, flat


def as_xml(export: Export) -> str:
    groups = [*export.groups, *([Group(OTHER, 0, [*export.other])] if export.other else [])]
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        "<searchresult>",
        f"  {element('query', one_line(export.query))}",
        *("\n".join(document_lines(place, row)) for place, row in enumerate(export.rows())),
        *group_lines(groups, count(), "  "),
        "</searchresult>\n",
    ]
    return "\n".join(lines).replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")  # XML allows neither


def document_lines(place: int, row: Row) -> Iterator[str]:
    cells = cells_of(row)
    yield f'  <document id="{place}">'
    for name in ("title", "snippet", "url"):
        yield f"    {element(name, flat(cells.pop(name)))}"
    if cells.pop("sources"):
        yield "    <sources>"
        yield from (f"      {element('source', source)}" for source in row["sources"])
        yield "    </sources>"
    else:
        yield "    <sources />"
    for name, cell in cells.items():
        yield f"    <field key={quoted(name)}>"
        yield f'      <value type="java.lang.String" value={quoted(flat(cell))} />'
        yield "    </field>"
    yield "  </document>"


def group_lines(groups: Sequence[Group], numbers: Iterator[int], indent: str) -> Iterator[str]:
    for group in groups:
        yield f'{indent}<group size="{len(group.documents)}" score="{group.score}" id="{next(numbers)}">'
        yield f"{indent}  <title>"
        yield f"{indent}    {element('phrase', one_line(group.label))}"
        yield f"{indent}  </title>"
        yield from group_lines(group.children, numbers, f"{indent}  ")
        yield from (f'{indent}  <document refid="{place}" />' for place in group.documents)
        yield f"{indent}</group>"


def element(name: str, text: str) -> str:
    return f"<{name}>{escape(text, quote=False)}</{name}>" if text else f"<{name} />"


def quoted(value: str) -> str:
    """A parser would read a bare line break or tab in an attribute as a space."""
    text = escape(value, quote=False).replace('"', "&quot;").replace("\n", "&#10;").replace("\t", "&#09;")
    return f'"{text}"'
