"""Marks a folder's words in a result's text."""

import re
from collections.abc import Sequence
from functools import lru_cache

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from clustering import find_words
from clustering.text.tokens import word_key


def mark(text: str, words: Sequence[str]) -> SafeString:
    """Escape the text, and put each of the words in <mark>. Neighbours share one."""
    spans: list[tuple[int, int]] = []
    for start, end in sorted(find_words(blank_the_rest(text, words), words)) if words else []:
        if spans and not text[spans[-1][1] : start].strip():
            start, earlier_end = spans.pop()
            end = max(end, earlier_end)
        spans.append((start, end))
    parts, done = [], 0
    for start, end in spans:
        parts.append(format_html("{}<mark>{}</mark>", text[done:start], text[start:end]))
        done = end
    return mark_safe("".join([*parts, escape(text[done:])]))


def blank_the_rest(text: str, words: Sequence[str]) -> str:
    """Put spaces for the plain words that cannot match. Tokenising them took much of a folder click."""
    may_match = key_pattern(" ".join(words)).search
    return " ".join(
        [" " * len(run) if run.isascii() and not may_match(run.lower()) else run for run in text.split(" ")]
    )


@lru_cache(maxsize=64)
def key_pattern(words: str) -> re.Pattern[str]:
    return re.compile("|".join(re.escape(word_key(word)) for word in words.split()))
