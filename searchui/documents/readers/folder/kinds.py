"""Tells what a file of a folder is: by its first bytes where they say, and else by its ending."""

import re
import zipfile
from pathlib import Path

from searchui.documents.readers.base import Notes
from searchui.documents.readers.folder import pdf, texts, word
from searchui.documents.readers.folder.content import DAMAGED, FOREIGN, Content, Unreadable

START_BYTES = 1024
HTML_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype\s+html|html)[\s>]", re.IGNORECASE)
# What a saved page may be called. A program's template starts the same way, and is no document.
MAY_BE_HTML = {"", ".txt", ".pdf", ".doc", ".docx"}


def content_of(path: Path, notes: Notes) -> Content:
    if not path.is_file():  # opening a pipe would wait for ever
        raise Unreadable(FOREIGN)
    with path.open("rb") as file:
        start = file.read(START_BYTES)
    ending = path.suffix.lower()
    if start.startswith(b"%PDF-") or (ending == ".pdf" and b"%PDF-" in start):
        return pdf.read(path)
    if start.startswith(b"PK\3\4") and (ending == ".docx" or holds_word_document(path)):
        return word.read(path)
    if ending in {".html", ".htm", ".xhtml"} or (ending in MAY_BE_HTML and HTML_START.match(start)):
        return texts.read_html(path, notes)
    if ending in {".md", ".markdown"}:
        return texts.read_markdown(path, notes)
    if ending == ".txt":
        return texts.read_plain(path, notes)
    raise Unreadable(DAMAGED if ending in {".pdf", ".docx"} else FOREIGN)


def holds_word_document(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return "word/document.xml" in archive.namelist()
    except word.ZIP_ERRORS:
        return False
