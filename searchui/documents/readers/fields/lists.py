"""Splits a cell of authors or keywords, in the style of whichever program wrote it."""

import re
from collections.abc import Iterable

from searchui.documents.author_names import OF_A_GROUP, PARTICLES, SUFFIX
from searchui.documents.markup import plain
from searchui.documents.readers.base import Allowance
from searchui.documents.readers.fields.cells import as_text

AND = re.compile(r",? (?:and|&) ")
# Scopus's number for an author, RefWorks's missing given name, and the end of a list that was cut short.
NOT_NAME = re.compile(r" \(\d{6,}\)$|, ?null$|(?:^|,? )et al\.?$|^others$|…$")
# PubMed ends its list with a stop, though it puts none after initials.
CLOSING_STOP = re.compile(r"[^.]*[^.,] [A-Z]{1,3}\.")
# Springer writes "Ann LiBo Roe".
GLUED = re.compile(r"(?=[A-ZÀ-Þ])(?<=[a-zß-ÿ])(?<!\b(?:Mc|D[aeiu]|L[ae]|El))(?<!\b(?:Mac|Van|Del))(?<!Fitz)")
BARE_COMMA = re.compile(r",(?=\S)")
ONLY_SUFFIX = re.compile(SUFFIX)
NAME_KEYS = {"given", "dropping-particle", "non-dropping-particle", "family", "suffix", "literal", "name"}


def family_comes_first(cells: Iterable[object]) -> bool:
    """Whether a column has "Li, Bo; Roe, Cy", going by its cells with several names."""
    lists = [names for names in map(authors_in, cells) if len(names) > 1]
    return 3 * sum("," in names[0] for names in lists) > len(lists)


def authors_in(cell: object, family_first: bool = False) -> list[str]:
    if isinstance(cell, list):
        return cleaned(map(name_in, cell))
    text = within_limit(name_in(cell))
    text = plain(text.replace("\n\n", ";"))  # Ovid leaves a line between two names
    names = re.split("[;|]", text) if ";" in text or "|" in text else in_a_sentence(text, family_first)
    names = [NOT_NAME.sub("", name.strip()).removeprefix("and ") for name in names]
    return cleaned(BARE_COMMA.sub(", ", name) for name in names)


def in_a_sentence(text: str, family_first: bool) -> list[str]:
    """Names that "and" or commas part, as in BibTeX, Scopus, PubMed and a list of references."""
    if "," not in text and (OF_A_GROUP - {"and"}).intersection(text.lower().split()):
        return [text]  # Centers for Disease Control and Prevention
    if len(glued := GLUED.split(text)) > 1 and all(
        " " in name and not re.search(",| and ", name) for name in glued
    ):
        return glued
    if CLOSING_STOP.fullmatch(text) and re.search(r" [A-Z]{1,3},|[A-Z]{2}\.", text):
        text = text[:-1]
    parts = AND.split(text)
    if len(parts) > 2:  # BibTeX's way, where no comma parts two names
        return parts
    return [name for part in parts for name in between_commas(part, family_first)]


def between_commas(text: str, family_first: bool) -> list[str]:
    pieces: list[str] = []
    for piece in filter(None, map(str.strip, text.split(","))):
        if pieces and ONLY_SUFFIX.fullmatch(piece):
            pieces[-1] += f", {piece}"
        else:
            pieces.append(piece)
    firsts = [piece.partition(",")[0] for piece in pieces]
    if len(pieces) == 2 and (family_first or not is_two_people(*firsts)):
        return [text]
    if len(pieces) % 2 == 0 and all(map(is_initials, firsts[1::2])):  # Smith, J., Doe, A. B.
        return [f"{family}, {given}" for family, given in zip(pieces[::2], pieces[1::2], strict=True)]
    return pieces


def is_two_people(first: str, second: str) -> bool:
    """Or else "first, second" is a family name and a given name."""
    one, other = first.split(), second.split()
    if len(one) < 2 or len(other) < 2 or is_initials(second):
        return False
    if is_initials(one[-1]) or is_initials(one[0]):  # "Smith J., Doe A." and "J. Smith, A. Doe"
        return True
    return not is_initials(other[-1]) and one[0][0].isupper() and one[0].lower() not in PARTICLES


def is_initials(text: str) -> bool:
    return text.isupper() and (len(text) < 4 or not re.search(r"[^\W\d]{3}", text))


def name_in(value: object) -> str:
    """A person in JSON is text, or an object as in CSL, Crossref, Zotero or OpenAlex."""
    if not isinstance(value, dict):
        return as_text(value)

    def words(*keys: str) -> str:
        return " ".join(filter(None, (as_text(value.get(key)) for key in keys)))

    family = words("non-dropping-particle", "family", "lastName")
    parts = filter(None, [family, words("given", "dropping-particle", "firstName"), words("suffix")])
    return ", ".join(parts) or words("literal", "name", "display_name") or name_in(value.get("author"))


def keywords_in(cell: object) -> list[str]:
    if isinstance(cell, list):
        return cleaned(map(name_in, cell))
    text = "\n".join(map(plain, within_limit(as_text(cell)).split("\n")))  # an entity ends in a semicolon
    separator = next((each for each in ";|\n" if each in text), ",")
    return cleaned(text.split(separator))


def within_limit(text: str) -> str:
    return Allowance(";|, \n").spend(text)


def cleaned(items: Iterable[str]) -> list[str]:
    return list(filter(None, map(plain, items)))


def is_only_names(cell: list[object]) -> bool:
    """Whether the names are all that a list holds."""
    return all(set(each) <= NAME_KEYS if isinstance(each, dict) else as_text(each) == each for each in cell)
