"""Makes small PDF and Word files."""

import io

import docx
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.ns import nsdecls

FONTS = ("Helvetica", "Helvetica-Bold")


def line(text, size=10, matrix="1 0 0 1", font="Helvetica"):
    return text, size, matrix, font


def small_capitals(text, size=10):
    """Its first letter is larger than the rest."""
    return line(f"{text[0]}) Tj /Helvetica {0.8 * size} Tf ({text[1:].upper()}", size)


def pdf(*pages, title=""):
    """Each page is a list of lines, or of plain texts."""
    objects = [f"<</Title({title})>>", "<</Type/Catalog/Pages 3 0 R>>"]
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects.append(f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>")
    fonts = "".join(f"/{name}<</Type/Font/Subtype/Type1/BaseFont/{name}>>" for name in FONTS)
    font = f"/Resources<</Font<<{fonts}>>>>"
    for page in pages:
        lines = [line(each) if isinstance(each, str) else each for each in page]
        stream = "\n".join(
            f"BT /{name} {size} Tf {matrix} 40 {750 - 40 * at} Tm ({text}) Tj ET"
            for at, (text, size, matrix, name) in enumerate(lines)
        )
        objects.append(
            f"<</Type/Page/Parent 3 0 R/MediaBox[0 0 600 800]{font}/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(f"<</Length {len(stream)}>>stream\n{stream}\nendstream")
    body = "".join(f"{number} 0 obj{each} endobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 2 0 R/Info 1 0 R>>".encode("latin-1")


def word(*paragraphs, title="", table=(), bold="", footnote=""):
    """A paragraph is a text, or a text and its style. The `bold` one comes first."""
    document = docx.Document()
    document.core_properties.title = title
    if bold:
        document.add_paragraph().add_run(bold).bold = True
    if footnote:
        note = f"<w:footnote><w:p><w:r><w:t>{footnote}</w:t></w:r></w:p></w:footnote>"
        content = f"<w:footnotes {nsdecls('w')}>{note}</w:footnotes>".encode()
        part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, content)
        document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    for each in paragraphs:
        document.add_paragraph(*([each] if isinstance(each, str) else each))
    if table:
        for cell, text in zip(document.add_table(1, len(table)).rows[0].cells, table, strict=True):
            cell.text = text
    document.save(file := io.BytesIO())
    return file.getvalue()


def folder_of(path, files):
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content)
    return path
