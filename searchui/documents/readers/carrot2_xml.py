"""Carrot2's XML: a <searchresult> with a <query> and <document>s of <title>, <snippet> and <url>."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from searchui.documents.readers.base import MAX_DEPTH, Allowance, Notes, ReadError, Row, Start, open_text
from searchui.documents.writers.columns import is_export

# Some engines left quotes escaped twice, as in: the Internet\\\'s best
ESCAPED_QUOTE = re.compile(r"""\\\\\\(?=['"])""")
DECLARED = re.compile(rb"""<\?xml[^>]*encoding *= *["'](?!utf)([\w.-]+)""", re.IGNORECASE)


class Counted:
    """A file that spends an allowance as it is read."""

    def __init__(self, file: TextIO) -> None:
        self.file, self.allowance = file, Allowance("<=")

    def read(self, size: int = -1) -> str:
        return self.allowance.spend(self.file.read(size))


def declared_encoding(path: Path) -> str:
    """Editors leave "UTF-8" standing when they save as something else, so that is no more than a guess."""
    with path.open("rb") as file:
        found = DECLARED.match(file.read(200))
    return found[1].decode() if found else ""


def recognises(start: Start) -> bool:
    return start.text.startswith("<") and bool(
        re.search(r"(?i)[<:](?:searchresult|document)[\s>]", start.text)
    )


def rows(path: Path, notes: Notes) -> Iterator[Row]:
    parents: list[Element] = []
    try:
        with open_text(path, notes, declared_encoding(path)) as file:
            counted = Counted(file)
            for event, element in iterparse(counted, events=("start", "end")):
                if event == "start":
                    parents.append(element)
                    if len(parents) > MAX_DEPTH:
                        raise ReadError("its elements are nested too deeply")
                    continue
                parents.pop()
                if name_of(element) == "query" and len(parents) == 1:
                    notes.query = " ".join(ESCAPED_QUOTE.sub("", text_of(element)).split())
                elif name_of(element) == "phrase" and len(parents) > 2 and name_of(parents[-2]) == "group":
                    notes.outline.add(len(parents) - 3, text_of(element))
                    notes.outline.give_score(len(parents) - 3, parents[-2].get("score", ""))
                # A <document> with no fields is a reference from a saved cluster.
                elif name_of(element) == "document" and len(element) and parents:
                    yield row_of(element)
                    if "document" in map(name_of, parents):
                        parents[-1].remove(element)
                    else:
                        counted.allowance.renew()
                        for parent in parents:
                            del parent[:]
    except DefusedXmlException as error:
        raise ReadError("it declares XML entities, which are not allowed") from error
    except ParseError as error:
        raise ReadError(f"it is not valid XML ({error})") from error


def row_of(document: Element) -> Row:
    values: dict[str, list[str]] = {}
    for field in document:
        name = name_of(field)
        if name == "field" and len(field):  # <field key="date"><value value="2024"/></field>
            name, found = field.get("key", name), [each.get("value") or text_of(each) for each in field]
        elif len(field) and name in (f"{name_of(each)}s" for each in field):  # <sources><source>
            found = list(map(text_of, field))
        else:
            found = [text_of(field)]
        values.setdefault(name, []).extend(found)
    cells = {
        name: found if len(found) > 1 or name == "sources" else found[0] for name, found in values.items()
    }
    if is_export(cells):
        return cells
    return {
        name: ESCAPED_QUOTE.sub("", cell) if isinstance(cell, str) else cell for name, cell in cells.items()
    }


def name_of(element: Element) -> str:
    return element.tag.rpartition("}")[2].casefold()


def text_of(element: Element) -> str:
    return "".join(element.itertext())
