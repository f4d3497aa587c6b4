"""PDF files."""

import ctypes
import math
import re
import statistics
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pypdfium2
from pypdfium2 import raw

from searchui.documents.original import PDF
from searchui.documents.readers.folder.content import DAMAGED, Content, Unreadable
from searchui.documents.readers.folder.titles import Line, sound, standing_out

HYPHENS = re.compile("[\x02\ufffe]")  # what PDFium puts for one that splits a word over two lines
MOST_CHARACTERS, SIZES_A_LINE = 6000, 7  # that are looked at for a title
STRESSED_FONT = re.compile(
    rb"(?i:bold|black|heavy|demi|smallcaps)|-Medi\b|BX|CSC|CMB\d"
)  # the last are TeX's


def read(path: Path) -> Content:
    try:
        with closing(pypdfium2.PdfDocument(path)) as document:
            pages = [HYPHENS.sub("", page.get_textpage().get_text_bounded()) for page in document]
            title = sound(document.get_metadata_value("Title"), path.stem)
            return Content(PDF, title or printed_title(document), pages, has_pages=True)
    except pypdfium2.PdfiumError as error:
        raise Unreadable(DAMAGED) from error


def printed_title(document: pypdfium2.PdfDocument) -> str:
    first, second = (
        list(lines_of(document[at].get_textpage())) if at < len(document) else [] for at in (0, 1)
    )
    return standing_out(first, second)


def lines_of(page: pypdfium2.PdfTextPage) -> Iterator[Line]:
    """Those that run across the page, unlike a watermark or the stamp in a preprint's margin."""
    count = min(page.count_chars(), MOST_CHARACTERS)
    text = "".join(chr(min(raw.FPDFText_GetUnicode(page, at), 0x10FFFF)) for at in range(count))
    for line in re.finditer(r"[^\r\n]+", text):
        letters = [at for at in range(*line.span()) if text[at].isalnum()]
        sample = letters[:: 1 + len(letters) // SIZES_A_LINE]
        sizes = [size_of(page, at) for at in sample]
        # The median, since a line may have an initial, small capitals or a footnote's mark.
        if sizes and (size := statistics.median_low(sizes)):
            has_small_capitals = line[0].isupper() and sizes[0] > size
            is_stressed = has_small_capitals or all(STRESSED_FONT.search(font_of(page, at)) for at in sample)
            yield Line(HYPHENS.sub("", line[0]), size, is_stressed)


def font_of(page: pypdfium2.PdfTextPage, at: int) -> bytes:
    name = ctypes.create_string_buffer(128)  # the format allows a name 127 bytes
    raw.FPDFText_GetFontInfo(page, at, name, len(name), None)
    return name.value.rpartition(b"+")[2]  # a subset's name starts with six random capitals


def size_of(page: pypdfium2.PdfTextPage, at: int) -> float:
    """In points as printed, or 0 if the character is turned. Many programs scale a font of size 1."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(page, at, matrix)
    if abs(matrix.b) > abs(matrix.a) / 10:
        return 0
    return float(round(2 * raw.FPDFText_GetFontSize(page, at) * math.fabs(matrix.d), 0) / 2)
