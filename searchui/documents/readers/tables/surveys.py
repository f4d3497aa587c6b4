"""The headers of survey tools, which take more than one row."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from searchui.documents.readers.fields.cells import as_text

# Where SurveyMonkey has no choice to name under a question.
PLACEHOLDERS = {"Response", "Open-Ended Response"}


class Header(NamedTuple):
    names: list[str]
    more_rows: int


def survey_header(header: Sequence[object], below: Sequence[Sequence[object]]) -> Header | None:
    """`below` has the next two rows."""
    first, second, third = ([*map(as_text, cells)] for cells in [header, *below, (), ()][:3])
    # Qualtrics has codes, then the questions and, except in a workbook, a row for its own import.
    if first[:1] == ["StartDate"] and second[:1] == ["Start Date"]:
        return Header(second, 2 if third and third[0].startswith('{"ImportId"') else 1)
    if first and second[:1] == [""] and PLACEHOLDERS.intersection(second):
        names, question = [], ""
        for above, choice in zip_longest(first, second, fillvalue=""):
            question = above or question
            names.append(f"{question}: {choice}" if choice and choice not in PLACEHOLDERS else question)
        return Header(names, 1)
    return None
