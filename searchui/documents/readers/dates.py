"""Reads dates as people spell them."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from functools import lru_cache

YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?(?:$|[T/]| \d\d?:)")
YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")


def day_comes_first(values: Iterable[str]) -> bool | None:
    """The order in a column of dates like 01/02/2024, if its values settle it."""
    pairs = [(int(found[1]), int(found[3])) for found in map(YEAR_LAST.match, values) if found]
    first, second = any(a > 12 for a, _ in pairs), any(b > 12 for _, b in pairs)
    return None if first == second else first


@lru_cache(maxsize=20_000)
def iso_date(text: str, day_first: bool | None = None) -> tuple[str, bool]:
    """Return YYYY, YYYY-MM, YYYY-MM-DD or nothing, and whether that is all that the text says."""
    try:
        year, *rest = parts(text, day_first)
        return date(year, *[*rest, 1, 1][:2]).isoformat()[: 4 + 3 * len(rest)], True
    except (ValueError, ArithmeticError):
        if found := YEAR.search(text):
            return found[0], False
        short = YEAR_LAST.match(text)
        return (str(full_year(short[4])) if short else ""), False


def parts(text: str, day_first: bool | None) -> list[int]:
    if found := YEAR_FIRST.match(text):
        return [int(part) for part in found.groups() if part]
    if found := YEAR_LAST.match(text):
        a, b = int(found[1]), int(found[3])
        if a > 12 or b > 12 or a == b:
            day_first = a > 12
        elif day_first is None and found[2] == ".":
            day_first = True
        elif day_first is None:
            raise ValueError("the day and the month could be either way round")
        return [full_year(found[4]), *((b, a) if day_first else (a, b))]
    if re.fullmatch(r"[2-5]\d{4}(\.\d+)?", text):  # a spreadsheet's count of days
        return list((date(1899, 12, 30) + timedelta(float(text))).timetuple()[:3])
    if re.fullmatch(r"\d{9,10}(\.\d+)?|1\d{12}", text):  # Unix time, in seconds or milliseconds
        seconds = float(text) / (1000 if float(text) > 1e11 else 1)
        return list((date(1970, 1, 1) + timedelta(seconds=seconds)).timetuple()[:3])
    return spelt_out(text)


def full_year(digits: str) -> int:
    from dateutil import parser  # most files begin their dates with the year, and need none of it

    return parser.parserinfo().convertyear(int(digits))


def spelt_out(text: str) -> list[int]:
    from dateutil import parser

    # A part that the text lacks comes from the default, so it differs between the two readings.
    one, other = (
        parser.parse(text, default=default, ignoretz=True).timetuple()[:3]
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
    )
    return list(one[: next((at for at in range(3) if one[at] != other[at]), 3)])
