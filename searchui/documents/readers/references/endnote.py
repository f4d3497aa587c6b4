"""EndNote's XML and its tagged text (.enw). Each of their fields has a tag in RIS, and is read as that."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO
from xml.etree.ElementTree import Element, ParseError
from xml.parsers.expat import errors

from searchui.documents.readers.base import Allowance, Notes, ReadError, Row, Start, open_text
from searchui.documents.readers.references.ris import fields_of
from searchui.documents.readers.references.rows import as_row
from searchui.documents.readers.references.tagged import Syntax, records
from searchui.documents.readers.xml_elements import elements
from searchui.documents.references.fields import Tags
from searchui.documents.references.work_types import RIS_NAMES

# By RIS tag, the elements that hold it in XML, and its signs in tagged text.
FIELDS = {
    "TY": ("ref-type", "0"),
    "TI": ("title", "T"),
    "AU": ("authors", "A"),
    "A2": ("secondary-authors", "E"),
    "A3": ("tertiary-authors", "Y"),
    "A4": ("subsidiary-authors", "?"),
    "TA": ("translated-authors", "H"),
    "T2": ("secondary-title", "JB"),
    "T3": ("tertiary-title", "S"),
    "JO": ("full-title abbr-1 abbr-2 abbr-3", ""),
    "J2": ("alt-title", "O"),
    "ST": ("short-title", "!"),
    "TT": ("translated-title", "Q"),
    "AB": ("abstract", "X"),
    "KW": ("keywords", "K"),
    "PY": ("year", "D"),
    "DA": ("pub-dates", "8"),
    "VL": ("volume", "V"),
    "IS": ("number issue", "N"),
    "SP": ("pages", "P"),
    "NV": ("num-vols", "6"),
    "ET": ("edition", "7"),
    "SE": ("section", "&"),
    "PB": ("publisher", "I"),
    "CY": ("pub-location", "C"),
    "SN": ("isbn", "@"),
    "DO": ("electronic-resource-num", "R"),
    "UR": ("related-urls web-urls url", "U"),
    "L1": ("pdf-urls", ">"),
    "L2": ("text-urls", ""),
    "L4": ("image-urls", ""),
    "AN": ("accession-num", "M"),
    "CN": ("call-num", "L"),
    "ID": ("rec-number", ""),
    "LB": ("label", "F"),
    "CA": ("caption", "^"),
    "AD": ("auth-address", "+"),
    "M3": ("work-type", "9"),
    "OP": ("orig-pub", "("),
    "RP": ("reprint-edition", ")"),
    "DB": ("remote-database-name", "~"),
    "DP": ("remote-database-provider", "W"),
    "LA": ("language", "G"),
    "Y2": ("access-date", "["),
    "N1": ("notes", "Z"),
    "RN": ("research-notes", "<"),
    **{f"C{number}": (f"custom{number}", sign) for number, sign in enumerate("1234#$]", 1)},
}
ELEMENTS = {name: tag for tag, (names, _) in FIELDS.items() for name in names.split()}
SIGNS = {sign: tag for tag, (_, signs) in FIELDS.items() for sign in signs}
CODES = {name: code for code, name in RIS_NAMES.items()}
# These describe the library's file, and not the reference.
OF_LIBRARY = ("database", "source-app", "foreign-keys")
NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
CUT_SHORT = (errors.XML_ERROR_NO_ELEMENTS, errors.XML_ERROR_UNCLOSED_TOKEN, errors.XML_ERROR_PARTIAL_CHAR)
SIGN = re.compile(r"%(\S)(?: |$)")
SYNTAX = Syntax(
    tag_of=lambda line, _: SIGN.match(line),
    openers={"0": lambda tags: "0" in tags},
    expected="“%0 ”, as in EndNote's tagged text",
)


def recognises_tagged(start: Start) -> bool:
    return bool(re.match(r"%0 \w[^\n]*\n\s*%\S ", start.text))


def tagged_rows(path: Path, notes: Notes) -> Iterator[Row]:
    for place, signs in records(path, notes, SYNTAX):
        tags: Tags = {}
        for sign, values in signs.items():
            tags.setdefault(SIGNS.get(sign, f"%{sign}"), []).extend(values)
        yield row_of(tags, place, notes)


def row_of(tags: Tags, place: str, notes: Notes) -> Row:
    unknown = {f"EndNote {tag}": tags.pop(tag) for tag in list(tags) if tag not in FIELDS}
    tags["TY"] = [CODES.get(name, name) for name in tags.get("TY", [])]
    return as_row(fields_of(tags) | unknown, place, notes)


def recognises(start: Start) -> bool:
    return start.text.startswith("<") and bool(re.search(r"<xml[^>]*>\s*<records[\s>]", start.text[:1000]))


class Cleaned:
    """A file without the control characters that EndNote lets through, though XML forbids them."""

    def __init__(self, file: TextIO) -> None:
        self.file, self.allowance, self.begun = file, Allowance("<=;\n"), False

    def read(self, size: int = -1) -> str:
        text = self.allowance.spend(self.file.read(size))
        text, self.begun = text if self.begun else text.lstrip(), True
        return NOT_XML.sub(" ", text)


def rows(path: Path, notes: Notes) -> Iterator[Row]:
    number = 0
    try:
        with open_text(path, notes) as file:
            for number, record in enumerate(record_elements(Cleaned(file)), 1):
                tags: Tags = {}
                collect(record, tags)
                yield row_of(tags, f"record {number}", notes)
    except ParseError as error:
        if errors.messages.get(error.code) not in CUT_SHORT:
            raise ReadError(f"record {number + 1} is not valid XML ({error})") from error
        notes.skip("its end missing, as the file is cut short", f"record {number + 1}")


def record_elements(file: Cleaned) -> Iterator[Element]:
    for element, parents in elements(file.read, lambda tag: tag == "record"):
        if parents:
            yield element
            file.allowance.renew()
            del parents[-1][:]


def collect(parent: Element, tags: Tags) -> None:
    """A field holds its text, perhaps in <style>s, or else an element for each of its values."""
    for field in parent:
        values = [child for child in field if child.tag != "style"]
        if field.tag in OF_LIBRARY:
            continue
        if field.tag == "ref-type":
            tags["TY"] = [field.get("name", "")]
        elif values and field.tag not in ELEMENTS:
            collect(field, tags)
        else:
            is_list = field.tag.endswith("s") and field.tag not in ("notes", "pages", "auth-address")
            texts = ["".join(each.itertext()) for each in (values if values and is_list else [field])]
            lines = [text.replace("\r", "\n").strip() for text in texts]
            tags.setdefault(ELEMENTS.get(field.tag, field.tag), []).extend(filter(None, lines))
