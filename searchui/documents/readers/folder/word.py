"""Word files."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import IO, TYPE_CHECKING

from searchui.documents.original import WORD
from searchui.documents.readers.folder.content import DAMAGED, Content, Unreadable
from searchui.documents.readers.folder.titles import Line, may_be_title, sound, standing_out

if TYPE_CHECKING:
    from docx.document import Document
    from docx.text.paragraph import Paragraph

ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
# By unpacking. Pictures hardly grow, so this bounds the XML, which takes many times its size once parsed.
MAX_GROWTH = 50_000_000
FIRST_PAGE, NEXT_PAGE = 12, 30  # paragraphs, since only Word knows where a page ends
USUAL_POINTS = 11
# Those in tables and text boxes too. Word writes a text box a second time, for older programs.
PARAGRAPHS = ".//w:p[not(ancestor::*[local-name() = 'Fallback'])]"
# Those in links, fields and tracked insertions too, which a paragraph's own `text` partly leaves out.
RUNS = "./w:r | ./*[not(self::w:r or self::w:del or self::w:moveFrom)]//w:r"
# Strict Open XML has the usual elements, but in namespaces that the library does not know.
STRICT = re.compile(rb"""(=["'])http://purl\.oclc\.org/ooxml/(\w+)/""")
TRANSITIONAL = rb"\1http://schemas.openxmlformats.org/\2/2006/"


def read(path: Path) -> Content:
    import docx  # which few folders need
    from docx.opc.exceptions import OpcError
    from docx.text.paragraph import Paragraph

    try:
        check_size(path)
        document = docx.Document(as_transitional(path))
        paragraphs = [Paragraph(each, document) for each in document.element.body.xpath(PARAGRAPHS)]
        texts = list(map(text_of, paragraphs))
        filled = ((each, text) for each, text in zip(paragraphs, texts, strict=True) if text.strip())
        title = sound(document.core_properties.title, path.stem)
        title = title or printed_title(document, list(islice(filled, NEXT_PAGE)))
        return Content(WORD, title, [*texts, *map(text_of, notes_of(document))])
    # The library checks little of what it reads, and lxml's errors are SyntaxErrors.
    except (*ZIP_ERRORS, OpcError, LookupError, SyntaxError, AttributeError, TypeError) as error:
        raise Unreadable(DAMAGED) from error


def check_size(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > path.stat().st_size + MAX_GROWTH:
            raise Unreadable(f"more than {MAX_GROWTH // 1_000_000} MB of text once unpacked")
        if archive.testzip():  # which reads in small pieces, and so safely finds a size that is untrue
            raise Unreadable(DAMAGED)


def as_transitional(path: Path) -> str | IO[bytes]:
    with zipfile.ZipFile(path) as archive:
        if not STRICT.search(archive.read("_rels/.rels")):
            return str(path)
        with zipfile.ZipFile(copy := io.BytesIO(), "w") as renamed:
            for name in set(archive.namelist()):
                renamed.writestr(name, STRICT.sub(TRANSITIONAL, archive.read(name)))
    return copy


def notes_of(document: "Document") -> Iterator["Paragraph"]:
    """The paragraphs of its footnotes and endnotes, whose parts the library leaves unparsed."""
    from docx.oxml import parse_xml
    from docx.text.paragraph import Paragraph

    for relation in document.part.rels.values():
        if relation.reltype.endswith(("/footnotes", "/endnotes")):
            for each in parse_xml(relation.target_part.blob).iter("{*}p"):
                yield Paragraph(each, document)


def text_of(paragraph: "Paragraph") -> str:
    return "".join(run.text for run in paragraph._p.xpath(RUNS))


def printed_title(document: "Document", paragraphs: "list[tuple[Paragraph, str]]") -> str:
    for paragraph, text in paragraphs[:FIRST_PAGE]:
        if paragraph.style and paragraph.style.name == "Title" and may_be_title(text):
            return text
    default = document.styles.element.xpath("w:docDefaults//w:sz/@w:val")  # in half points
    usual = float(default[0]) / 2 if default and default[0].isdecimal() else USUAL_POINTS
    lines = [Line(text, points_of(each) or usual, is_stressed(each)) for each, text in paragraphs]
    return standing_out(lines[:FIRST_PAGE], lines[FIRST_PAGE:])


def points_of(paragraph: "Paragraph") -> float:
    """The size of its longest run, or else of its style or the one that this is based on."""
    style = paragraph.style
    longest = sorted(paragraph.runs, key=lambda run: len(run.text))[-1:]
    holders = [*longest, style, style and style.base_style]
    return next((each.font.size.pt for each in holders if each and each.font.size), 0)


def is_stressed(paragraph: "Paragraph") -> bool:
    runs = [run for run in paragraph.runs if run.text.strip()]
    return bool(runs) and all(run.bold or run.font.small_caps for run in runs)
