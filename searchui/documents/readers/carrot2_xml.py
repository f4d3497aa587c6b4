"""Carrot2's XML: a <searchresult> with a <query> and <document>s of <title>, <snippet> and <url>."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import TextIO
from xml.etree.ElementTree import Element, ParseError

from searchui.documents.readers.base import Allowance, Notes, ReadError, Row, Start, open_text
from searchui.documents.readers.xml_elements import elements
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
    try:
        with open_text(path, notes, declared_encoding(path)) as file:
            counted = Counted(file)
            for element, parents in elements(counted.read, is_wanted):
                name, around = name_in(element.tag), [name_in(parent.tag) for parent in parents]
                if name == "query" and len(parents) == 1:
                    notes.query = " ".join(ESCAPED_QUOTE.sub("", text_of(element)).split())
                elif name == "phrase" and len(parents) > 2 and around[-2] == "group":
                    notes.outline.add(len(parents) - 3, text_of(element))
                    notes.outline.give_score(len(parents) - 3, parents[-2].get("score", ""))
                # A <document> with no fields is a reference from a saved cluster.
                elif name == "document" and len(element) and parents:
                    yield row_of(element)
                    if "document" in around:
                        parents[-1].remove(element)
                    else:
                        counted.allowance.renew()
                        for parent in parents:
                            del parent[:]
    except ParseError as error:
        raise ReadError(f"it is not valid XML ({error})") from error


def row_of(document: Element) -> Row:
    values: dict[str, list[str]] = {}
    for field in document:
        name = name_in(field.tag)
        if name == "field" and len(field):  # <field key="date"><value value="2024"/></field>
            name, found = field.get("key", name), [each.get("value") or text_of(each) for each in field]
        elif len(field) and name in (f"{name_in(each.tag)}s" for each in field):  # <sources><source>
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


@lru_cache(maxsize=256)
def is_wanted(tag: str) -> bool:
    return name_in(tag) in ("query", "phrase", "document")


@lru_cache(maxsize=256)
def name_in(tag: str) -> str:
    return tag.rpartition("}")[2].casefold()


def text_of(element: Element) -> str:
    return "".join(element.itertext()) if len(element) else element.text or ""
