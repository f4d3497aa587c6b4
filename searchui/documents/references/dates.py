"""Puts together a date whose year, month and day may stand in different fields."""

import re
from collections.abc import Iterable
from datetime import date

from searchui.documents.references.fields import Fields, distinct, put

MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|o?ber|ember)?"
YEAR = re.compile(r"(?<![0-9])[12][0-9]{3}(?![0-9])")
NUMERIC = re.compile(r"[0-9]{4}(?:[-/]([0-9]{0,2})(?:[-/]([0-9]{0,2}))?)?(?![0-9])/?")
WORDED = re.compile(rf"(?:\b([0-9]{{1,2}}) )?\b{MONTH}\b\.?(?: ([0-9]{{1,2}})\b)?", re.IGNORECASE | re.ASCII)


def add_date(fields: Fields, values: Iterable[str]) -> None:
    """The first year counts, with the fullest month and day that go with it.

    A value that says more, such as "Mar-Apr" or "in press", is kept as a column.
    """
    texts = distinct(value.removesuffix("undefined") for value in values)  # as Zotero ends some dates
    year = next((found[0] for found in map(YEAR.search, texts) if found), "")
    dates = [year]
    for text in texts:
        found, whole = date_in(text, year)
        dates.append(found)
        if not whole:
            put(fields, "Date as given", [text])
    put(fields, "date", [max(dates, key=len)])


def date_in(text: str, year: str) -> tuple[str, bool]:
    """The ISO date that a text gives within the year, and whether it says nothing else."""
    if text == year:
        return year, True
    if not year or set(YEAR.findall(text)[:1]) - {year}:
        return "", False
    if (found := NUMERIC.match(text)) and text.startswith(year):
        month, day, rest = int(found[1] or 0), int(found[2] or 0), text[found.end() :]
    else:
        month, day, rest = 0, 0, text.replace(year, "", 1)
    if not month and (found := WORDED.search(rest)):
        month, day = MONTHS.index(found[2].lower()) + 1, int(found[1] or found[3] or 0)
        rest = rest.replace(found[0], "", 1)
    try:
        iso = date(int(year), month or 1, day or 1).isoformat()
    except ValueError:
        return year, False
    return iso[: 4 if not month else 10 if day else 7], not rest.strip(" ,./")


def year_month_day(text: str) -> list[str]:
    """The three parts of an ISO date, of which the last ones may be empty."""
    found = re.fullmatch(r"([0-9]{4})(?:-(0[1-9]|1[0-2])(?:-([0-9]{2}))?)?", text)
    return list(found.groups("")) if found else ["", "", ""]
