"""Marks a folder's words in a result's text."""

import re
import unicodedata
from collections.abc import Sequence
from html import escape
from itertools import compress, count

from django.utils.safestring import SafeString, mark_safe

from clustering import find_words
from clustering.memo import Memo
from clustering.text.tokens import word_key

BETWEEN_MARKS = re.compile(r"</mark>(\s*)<mark>")


class Marker:
    """Serves one page, whose results spell the words in the same few ways."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        keys = {re.escape(folded(word_key(part))) for word in words for part in word.split()}
        self.holds_a_word = re.compile("|".join(sorted(keys))).search
        self.runs = Memo(self.mark_run)

    def __call__(self, text: str) -> SafeString:
        """Escape the text, and put each of the words in <mark>. Neighbours share one."""
        if not self.words:
            return mark_safe(escape(text))
        # Tokenising every run of text between spaces would take much of a folder click.
        runs, html = text.split(" "), escape(text).split(" ")
        plain = text.lower().split(" ") if text.isascii() else map(folded, runs)
        for place in compress(count(), map(self.holds_a_word, plain)):
            html[place] = self.runs[runs[place]]
        return mark_safe(BETWEEN_MARKS.sub(r"\1", " ".join(html)))

    def mark_run(self, run: str) -> str:
        parts, done = [], 0
        for start, end in find_words(run, self.words):
            parts.append(f"{escape(run[done:start])}<mark>{escape(run[start:end])}</mark>")
            done = end
        return "".join([*parts, escape(run[done:])])


def folded(text: str) -> str:
    """Drop at least the differences of spelling that `find_words` ignores."""
    return unicodedata.normalize("NFKC", text).replace("İ", "i").casefold().replace("’", "'")
