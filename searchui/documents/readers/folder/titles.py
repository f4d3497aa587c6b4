"""Chooses the title of a PDF or Word file."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from searchui.documents.markup import one_line

# What programs, templates and typesetters leave where the title belongs.
LEFTOVER = re.compile(
    r"""^microsoft\ (?:office\ )?(?:word|powerpoint|excel)\ -
    | \.(?:docx?|rtf|odt|pdf|dvi|tex|e?ps|indd|qx[dp]|fm|p65|pmd|cdr|ai|pptx?|xlsx?|pages|txt|html?
        |tiff?|jpe?g|png)$
    | ^(?:[a-z]:\\|\\\\|/\S+/|\w+://|about:|doi:|pii:|arxiv:)
    | ^\W*(?:untitled|unknown|unspecified|anonymous|none|no\ title|no\ job\ name|(?:document\ |paper\ )?title
        |(?:new\ |blank\ |word\ |scanned\ |untitled\ )?document|(?:powerpoint\ )?presentation|slide|layout
        |draft|print|scan|template|unbenannt|dokument|sans\ titre|sin\ título|bez\ tytułu)[\W\d]*$
    | ^paper\ title\ \( | \btitle\ (?:goes\ )?here\b | \ \d+\.\.\d+$
    | ^(?=[!-~]+$)(?:.*_|.*\d{3}|[a-z-]+\d+$)""",
    re.IGNORECASE | re.VERBOSE,
)
# Set in large type, but not a title.
HEADING = re.compile(
    r"(?:\d+\.?\s*)?(?:abstract|introduction|(?:table of )?contents|draft|confidential)\W*", re.IGNORECASE
)
FOOTNOTE_MARKS = " *∗⋆†‡"
FEWEST_LETTERS, LONGEST = 2, 300
LARGER = 1.1  # than the body's type
TOP_LINES = 4  # among which a title in the body's size starts


class Line(NamedTuple):
    text: str
    size: float
    is_stressed: bool = False  # in bold or small capitals


def sound(title: str, file_stem: str) -> str:
    """The title that a file's properties give, unless nobody chose it."""
    title = one_line(title)
    is_leftover = LEFTOVER.search(title[:LONGEST]) or title == file_stem
    return title if may_be_title(title) and not is_leftover else ""


def may_be_title(text: str) -> bool:
    return len(text) <= LONGEST and sum(map(str.isalpha, text)) >= FEWEST_LETTERS


def standing_out(first_page: Sequence[Line], later: Sequence[Line]) -> str:
    return in_largest_type(first_page, later) or stressed_at_top(first_page)


def stressed_at_top(page: Sequence[Line]) -> str:
    """The first stressed lines, if plain ones follow. One word is more likely a label, such as "Memo"."""
    start = next((at for at, line in enumerate(page[:TOP_LINES]) if line.is_stressed), len(page))
    lines = list(takewhile(lambda line: line.is_stressed and not HEADING.fullmatch(line.text), page[start:]))
    title = one_line(" ".join(line.text for line in lines)).rstrip(FOOTNOTE_MARKS)
    is_followed = start + len(lines) < len(page)
    return title if is_followed and " " in title and may_be_title(title) and title[-1] not in ":," else ""


def in_largest_type(first_page: Sequence[Line], later: Sequence[Line]) -> str:
    """The first lines in the largest type, if it stands out. `later` lines tell the body's, after a cover."""
    characters: Counter[float] = Counter()
    for line in [*first_page, *later]:
        characters[line.size] += len(line.text)
    body = max(characters, key=characters.__getitem__, default=0)
    runs = groupby(first_page, lambda line: line.size)
    blocks = [Line(one_line(" ".join(line.text for line in run)), size) for size, run in runs]
    fit = [block for block in blocks if may_be_title(block.text) and not HEADING.fullmatch(block.text)]
    largest = max(fit, key=lambda block: block.size, default=Line("", 0))
    title = largest.text.rstrip(FOOTNOTE_MARKS)
    # A long title may be most of what a cover holds. Unlike a body, it is one block, and no sentence.
    alike = [each for each in (*blocks, *later) if each.size == body]
    if alike == [largest] and not title.endswith("."):
        body = min(line.size for line in first_page)
    return title if largest.size >= LARGER * body else ""
