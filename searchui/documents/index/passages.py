"""Finds the passage of a text that shows why it is a hit."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import tantivy

from clustering.text.searching import WORD, TypedWord
from searchui.documents.query import Term

SNIPPET_LENGTH = 320
# How far into a text to look for an inflection of a query's word, and how much to show before it.
MAX_READ, LEAD_IN = 500_000, 60


class Passage(NamedTuple):
    snippet: str
    match: int | None
    """Where in the whole text its first word of the query is."""


class PassageFinder:
    def __init__(
        self, snippets: tantivy.SnippetGenerator, words: Sequence[Term], languages: Sequence[str]
    ) -> None:
        snippets.set_max_num_chars(SNIPPET_LENGTH)
        self.snippets = snippets
        self.words = [TypedWord(word.text, languages) for word in words]
        phrases = (WORD.findall(word.text) for word in words)
        patterns = [r"\W+".join(map(re.escape, phrase)) for phrase in phrases if len(phrase) > 1]
        self.phrase = re.compile(rf"\b(?:{'|'.join(patterns)})", re.IGNORECASE) if patterns else None

    def find(self, text: str) -> Passage:
        """The passage around the query's words, or the start of a text that lacks them."""
        # Tantivy would take a phrase's words wherever they stand.
        if self.phrase and (phrase := self.phrase.search(text)):
            return around(text, phrase.start())
        found = self.snippets.snippet_from_doc(tantivy.Document(text=text))
        if not (marked := found.highlighted()):
            return around(text, self.other_form(text))
        fragment = found.fragment()
        start = text.find(fragment)
        match = start + len(fragment.encode()[: marked[0].start].decode())
        return Passage(cut(text, start, start + len(fragment)), match)

    def other_form(self, text: str) -> int | None:
        """Find a word in a spelling or inflection that tantivy does not know it by."""
        if text.isascii() and all(word.is_plain_english for word in self.words):
            return None
        for run in dict.fromkeys(text[:MAX_READ].split(" ")):
            if any(word.in_run[run] for word in self.words):
                return f" {text} ".find(f" {run} ")
        return None


def around(text: str, match: int | None) -> Passage:
    start = max((match or 0) - LEAD_IN, 0)
    # A script without spaces has no word's start to go back to.
    start = text.rfind(" ", max(start - LEAD_IN, 0), start) + 1 or (start if start > LEAD_IN else 0)
    return Passage(starting_at(text, start, SNIPPET_LENGTH), match)


def starting_at(text: str, start: int, length: int) -> str:
    last_space = text.rfind(" ", start + length // 2, start + length + 1)
    is_rest = len(text) <= start + length
    return cut(text, start, start + length if is_rest or last_space < 0 else last_space)


def cut(text: str, start: int, end: int) -> str:
    if len(text) <= SNIPPET_LENGTH:
        return text
    if len(text) - end <= 2:  # closing punctuation
        end = len(text)
    return f"{'… ' if start else ''}{text[start:end].strip()}{' …' if end < len(text) else ''}"
