"""Plain text, Markdown and HTML files."""

import codecs
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from searchui.documents.original import HTML, TEXT
from searchui.documents.readers.base import Notes, open_text
from searchui.documents.readers.folder.content import DAMAGED, Content, Unreadable
from searchui.documents.readers.web_page import from_html

FRONT_MATTER = re.compile(r"\A\s*--- *\n\s*([\w-]+ *:.*?)\n--- *(?:\n|\Z)", re.DOTALL)
BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
DECLARED_WITHIN = 1024  # bytes, by the HTML standard


def read_plain(path: Path, notes: Notes) -> Content:
    decode = decoder(path, notes)
    return Content(TEXT, "", [decode(path)], decode=decode)


def read_html(path: Path, notes: Notes) -> Content:
    declares = LexborHTMLParser(start_of(path)).css_first("meta[charset], meta[content*='charset=' i]")
    decode = as_declared if declares else decoder(path, notes)
    return as_content(HTML, from_html(decode(path)), decode)


def read_markdown(path: Path, notes: Notes) -> Content:
    decode = decoder(path, notes)
    front = FRONT_MATTER.match(text := decode(path))
    given = re.findall(r"^(title|date|url): *(.+)", front[1], re.MULTILINE) if front else []
    markup = MarkdownIt().enable("table").render(text[front.end() if front else 0 :])
    return as_content(TEXT, from_html(markup) | {name: value.strip("\"' ") for name, value in given}, decode)


def as_content(media_type: str, cells: dict[str, str], decode: Callable[[Path], str]) -> Content:
    return Content(media_type, cells.pop("title"), [cells.pop("text")], cells=cells, decode=decode)


def start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(DECLARED_WITHIN)


def as_declared(path: Path) -> str:
    return LexborHTMLParser(path.read_bytes(), encoding=True).raw_html.decode("utf-8-sig", "replace")


def decoder(path: Path, notes: Notes) -> Callable[[Path], str]:
    """The encoding that was given for the whole folder yields to what a file says of itself."""
    return partial(text_of, "" if start_of(path).startswith(BYTE_ORDER_MARKS) else notes.encoding, notes)


def text_of(encoding: str, notes: Notes, path: Path) -> str:
    own = Notes(encoding=encoding)
    with open_text(path, own) as file:
        text = file.read()
    if text.count("\0") > 1 + len(text) // 1000:  # more than a stray one: it is no text
        raise Unreadable(DAMAGED)
    for kind, warning in own.warnings.items():
        notes.warnings.setdefault(kind, f"{path.name!r}: {warning}")
    return text
