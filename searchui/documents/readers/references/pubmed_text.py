"""PubMed's "Abstract (text)" and "Summary (text)", which are made for people and do not mark their parts."""

import re
from collections.abc import Iterator
from pathlib import Path

from searchui.documents.readers.base import Notes, ReadError, Row, Start

NUMBERED = re.compile(r"\d+[.:] \S")
ABSTRACT_END = re.compile(r"^PMID: \d+ *(?:\[[\w -]+\])? *$", re.MULTILINE)
SUMMARY_END = re.compile(r"[.;]\sPMID:\s\d+[.;]")


def recognises(start: Start) -> bool:
    if NUMBERED.match(start.text):
        return bool(ABSTRACT_END.search(start.text) or SUMMARY_END.search(start.text))
    # The export of one paper has no number.
    return bool(re.match(r"[^\n,;\"]+\. \d{4}\b", start.text) and ABSTRACT_END.search(start.text))


def rows(path: Path, notes: Notes) -> Iterator[Row]:
    raise ReadError(
        "it is PubMed's “Abstract (text)” or “Summary (text)” export, which does not mark titles and "
        "abstracts. In PubMed, choose Save and then the format “PubMed”"
    )
