"""The headers of survey tools, which take more than one row."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from searchui.documents.readers.fields.cells import as_text

# Where SurveyMonkey has no choice to name under a question.
OPEN_ENDED = "Open-Ended Response"
PLACEHOLDERS = {"Response", OPEN_ENDED}


class Header(NamedTuple):
    names: list[str]
    more_rows: int


def survey_header(header: Sequence[object], below: Sequence[Sequence[object]]) -> Header | None:
    """`below` has the next two rows."""
    first, second, third = ([*map(as_text, cells)] for cells in [header, *below, (), ()][:3])
    # Qualtrics has codes, then the questions and, except in a workbook, a row for its own import.
    has_import_row = any(cell.startswith('{"ImportId"') for cell in third)
    if has_import_row or ("StartDate", "Start Date") in zip(first, second, strict=False):
        return Header(second, 1 + has_import_row)
    if first and "" in second and OPEN_ENDED in second:
        names, question = [], ""
        for above, choice in zip_longest(first, second, fillvalue=""):
            question = above or question
            names.append(f"{question}: {choice}" if choice and choice not in PLACEHOLDERS else question)
        return Header(names, 1)
    return None
