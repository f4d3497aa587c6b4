"""Refuses the files that people often try, and says what to do instead."""

import re

from searchui.documents.readers.base import ReadError, Start

ONE_DOCUMENT = (
    "not a list of records. Put such files in a folder, and give that to `sheaf cluster` or `sheaf index`"
)
PICTURE = rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*"
ARCHIVE = rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY"
WEB_PAGE = re.compile(r"(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)[\s>]", re.IGNORECASE)


def refuse_foreign(start: Start) -> None:
    if not start.raw.strip():
        raise ReadError("it is empty, so it holds no record")
    if start.raw.startswith(b"%PDF-"):
        raise ReadError(f"it is a PDF, {ONE_DOCUMENT}")
    if "word/document.xml" in start.members:
        raise ReadError(f"it is a Word file, {ONE_DOCUMENT}")
    if start.raw.startswith(b"{\\rtf") or (start.is_office_97 and start.ending == ".doc"):
        raise ReadError(f"it is a text document, {ONE_DOCUMENT}. Save them as .docx first")
    if WEB_PAGE.match(start.text):
        raise ReadError(f"it is a web page, {ONE_DOCUMENT}. If it shows a table, save that as CSV")
    if re.match(PICTURE, start.raw, re.DOTALL):
        raise ReadError("it is a picture. Export the records as a table, or as RIS")
    if re.match(ARCHIVE, start.raw) or (start.members and not start.members & WORKBOOK_PARTS):
        raise ReadError("it is an archive, not a list of records. Unpack it, and use the files inside")


WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
