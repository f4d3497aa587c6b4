"""Makes the fullest record of a work from its copies."""

from collections.abc import Sequence
from dataclasses import replace

from searchui.documents.record import Record


def combine(copies: Sequence[Record]) -> Record:
    """The first copy, with the longest text and with its gaps filled from the others."""
    if len(copies) == 1:
        return copies[0]
    best = copies[0]
    # An entry's key means something only in the first source.
    shared = {
        key: value for copy in copies[::-1] for key, value in copy.identifiers.items() if key != "entry"
    }
    return replace(
        best,
        title=next((copy.title for copy in copies if copy.title), ""),
        text=max((copy.text for copy in copies), key=len),
        url=next((copy.url for copy in copies if copy.web_url), best.url),
        date=next((copy.date for copy in copies if copy.date), ""),
        identifiers=shared | best.identifiers,
        sources=list(dict.fromkeys(name for copy in copies for name in copy.sources)),
    )
