"""Carrot2's XML: a <searchresult> with a <query> and <document>s of <title>, <snippet> and <url>."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from searchui.documents.readers.base import MAX_DEPTH, Allowance, Notes, ReadError, Row, Start
from searchui.documents.writers.columns import is_export

# Some engines left quotes escaped twice, as in: the Internet\\\'s best
ESCAPED_QUOTE = re.compile(r"""\\\\\\(?=['"])""")


class Counted:
    """A file that spends an allowance as it is read."""

    def __init__(self, file: BinaryIO) -> None:
        self.file, self.allowance = file, Allowance("<=")

    def read(self, size: int = -1) -> bytes:
        self.allowance.spend((block := self.file.read(size)).decode("latin-1"))
        return block


def recognises(start: Start) -> bool:
    return start.text.startswith("<") and bool(
        re.search(r"(?i)[<:](?:searchresult|document)[\s>]", start.text)
    )


def rows(path: Path, notes: Notes) -> Iterator[Row]:
    parents: list[Element] = []
    try:
        with path.open("rb") as file:
            notes.follow(file, path)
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
                # A <document> with no fields is a reference from a saved cluster.
                elif name_of(element) == "document" and len(element) and parents:
                    yield row_of(element)
                    if "document" in map(name_of, parents):
                        parents[-1].remove(element)
                    else:
                        counted.allowance.renew()
                        for parent in parents:
                            del parent[:]
    except ReadError:
        raise
    except DefusedXmlException as error:
        raise ReadError("it declares XML entities, which are not allowed") from error
    except (ParseError, LookupError, ValueError) as error:  # the last two: an encoding that expat lacks
        raise ReadError(f"it is not valid XML ({error})") from error


def row_of(document: Element) -> Row:
    cells: dict[str, object] = {}
    for field in document:
        name = name_of(field)
        if name == "field" and len(field):  # <field key="date"><value value="2024"/></field>
            cells.setdefault(field.get("key", name), field[0].get("value") or text_of(field))
        elif name == "sources" and len(field):
            cells[name] = [text_of(source) for source in field]
        else:
            cells[name] = text_of(field)
    if is_export(cells):
        return cells
    return {
        name: ESCAPED_QUOTE.sub("", cell) if isinstance(cell, str) else cell for name, cell in cells.items()
    }


def name_of(element: Element) -> str:
    return element.tag.rpartition("}")[2].casefold()


def text_of(element: Element) -> str:
    return "".join(element.itertext())
