"""Compares where two references stand in a journal. A comparison gives None where it cannot tell."""

import re
from dataclasses import dataclass

from searchui.documents.references.dates import MONTHS

NUMBER = re.compile(r"\d{1,12}")
RANGE = re.compile(r"([a-z]*)(\d{1,12})[a-z]*(?:\s*[-–—]+\s*[a-z]*(\d{1,12}))?")
# A spreadsheet takes the pages 1-6 for a date.
AS_DATE = re.compile(rf"(\d\d?)-({'|'.join(MONTHS)})|({'|'.join(MONTHS)})-(\d\d?)")
# A shorter item may share its pages with others, and a longer one may be a whole supplement.
OWN_LENGTH = range(3, 61)
LONGEST_LETTER = 4  # pages
MOST_ISSUES = 53  # in a year. Exports also put running numbers, and their own record numbers, in that field.


@dataclass(frozen=True, slots=True)
class Pages:
    starts: frozenset[int]  # several, for a paper that is printed in several languages
    first: int
    last: int | None
    letters: str  # before the first number, such as the "s" of a supplement

    @property
    def length(self) -> int:
        return 1 if self.last is None else self.last - self.first + 1

    @property
    def is_article_number(self) -> bool:
        """Such as e43268, CD006828 or 104512."""
        return self.last is None and self.first >= (1000 if self.letters in ("e", "cd") else 100_000)


def number_in(text: str) -> int | None:
    return int(found[0]) if (found := NUMBER.search(text)) else None


def parse_issue(text: str) -> int | None:
    number = number_in(text)
    return number if number and number <= MOST_ISSUES else None


def parse_pages(text: str) -> Pages | None:
    text = text[:100].lower().partition(";")[0]  # "742-8; discussion 748-9"
    if date := AS_DATE.fullmatch(text):
        ends = int(date[1] or date[4]), MONTHS.index(date[2] or date[3]) + 1
        text = f"{min(ends)}-{max(ends)}"
    if not (ranges := RANGE.findall(text)):
        return None
    letters, first, last = ranges[0]
    last = last and first[: max(0, len(first) - len(last))] + last  # "742-8"
    starts = frozenset(int(start) for _, start, end in ranges if end) | {int(first)}
    return Pages(starts, int(first), int(last) if last else None, letters)


def same_number(one: int | None, other: int | None) -> bool | None:
    return None if one is None or other is None else one == other


def same_pages(one: Pages | None, other: Pages | None) -> bool | None:
    if not one or not other:
        return None
    if one.starts & other.starts:
        return True
    early, late = sorted((one, other), key=lambda pages: pages.first)
    overlap = early.last is not None and late.last is not None and early.last - late.first >= 2
    # As the pages 1-12 of article 47 are.
    within_article = early.first == 1 and late.last is None and late.letters in ("", "e")
    return None if overlap or within_article else False


def numbered_anew(one: Pages | None, other: Pages | None) -> bool:
    """Whether they could be one paper's pages before and after it was put in an issue."""
    return bool(
        one and other and 1 in (one.first, other.first) and one.length == other.length > LONGEST_LETTER
    )


def fill_pages(one: Pages | None, other: Pages | None) -> bool:
    """Whether pages that start alike have room for only one work."""
    if not one or not other:
        return False
    if one.is_article_number and other.is_article_number:
        return True
    if one.last and other.last and abs(one.length - other.length) > 1:
        return False
    return max(one.length, other.length) in OWN_LENGTH
