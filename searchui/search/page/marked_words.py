"""Marks a folder's words in a result's text."""

import re
from collections.abc import Sequence
from html import escape

from markupsafe import Markup

from clustering.memo import Memo
from clustering.text.marking import WordFinder

BETWEEN_MARKS = re.compile(r"</mark>(\s*)<mark>")


class Marker:
    """Serves one page, whose results spell the words in the same few ways."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self.finder = WordFinder(words)
        self.runs = Memo(self.mark_run)

    def __call__(self, text: str) -> str:
        """Markup with each of the words in <mark>, where neighbours share one. Or else the plain text."""
        if not self.words or not (places := self.finder.runs_to_read(text)):
            return text
        runs, shown = text.split(" "), escape(text).split(" ")
        for place in places:
            shown[place] = self.runs[runs[place]]
        return Markup(BETWEEN_MARKS.sub(r"\1", " ".join(shown)))

    def mark_run(self, run: str) -> str:
        if not self.finder.runs_to_read(run):  # Tokenising needlessly would take much of a folder click.
            return escape(run)
        parts, done = [], 0
        for start, end in self.finder.spans(run):
            parts.append(f"{escape(run[done:start])}<mark>{escape(run[start:end])}</mark>")
            done = end
        return "".join([*parts, escape(run[done:])])
