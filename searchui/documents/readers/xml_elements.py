"""Goes through an XML file an element at a time, within limits."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from types import SimpleNamespace
from typing import Any
from xml.etree.ElementTree import Element, XMLPullParser

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from searchui.documents.readers.base import MAX_DEPTH, ReadError

# In characters. The parser starts on an unfinished tag or comment anew with each block that it is given.
BLOCK, LARGE_BLOCK = 1 << 14, 1 << 20


class RootReached(Exception):
    """Nothing can be declared from here on."""


def elements(
    read: Callable[[int], str], is_wanted: Callable[[str], bool]
) -> Iterator[tuple[Element, list[Element]]]:
    """Each element whose tag is wanted, once it is whole, and those around it. The caller clears them."""
    parents: list[Element] = []
    for events in events_by_block(read):
        for event, element in events:
            if event == "start":
                parents.append(element)
                if len(parents) > MAX_DEPTH:
                    raise ReadError("its elements are nested too deeply")
            elif is_wanted(parents.pop().tag):
                yield element, parents


def events_by_block(read: Callable[[int], str]) -> Iterator[Iterable[Any]]:
    """defusedxml's parser is slow, so it gets only what comes before the root, and gets that first."""
    parser: XMLPullParser[Element] = XMLPullParser(("start", "end"))
    guard = DefusedXMLParser(target=SimpleNamespace(start=stop))
    guard.parser.AttlistDeclHandler = refuse_default
    in_prolog, size = True, BLOCK
    while block := read(size):
        in_prolog = in_prolog and not reaches_root(guard, block)
        parser.feed(block)
        first = list(islice(events := parser.read_events(), 1))  # an error waits behind the events before it
        yield chain(first, events)
        size = BLOCK if first else LARGE_BLOCK
    if in_prolog:  # the parsers may have put off a long token
        reaches_root(guard, "")
    parser.close()
    yield parser.read_events()


def reaches_root(guard: DefusedXMLParser, block: str) -> bool:
    """An empty block ends the file."""
    try:
        if block:
            guard.feed(block)
        else:
            guard.close()
    except DefusedXmlException as error:
        raise ReadError("it declares XML entities, which are not allowed") from error
    except RootReached:
        return True
    return False


def refuse_default(element: str, attribute: str, kind: str, default: str | None, required: int) -> None:
    """Each such element would get a copy, so a small file could fill the memory."""
    if default:
        raise ReadError("it declares default values for XML attributes, which are not allowed")


def stop(*_: object) -> None:
    raise RootReached
