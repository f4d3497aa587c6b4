from collections.abc import Sequence

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from clustering import find_words

register = template.Library()


@register.filter
def mark(text: str, words: Sequence[str]) -> SafeString:
    """Escape the text, and put each of the words in <mark>. Neighbours share one."""
    spans: list[tuple[int, int]] = []
    for start, end in sorted(find_words(text, words)) if words else []:
        if spans and not text[spans[-1][1] : start].strip():
            start, earlier_end = spans.pop()
            end = max(end, earlier_end)
        spans.append((start, end))
    parts, done = [], 0
    for start, end in spans:
        parts.append(format_html("{}<mark>{}</mark>", text[done:start], text[start:end]))
        done = end
    return mark_safe("".join([*parts, escape(text[done:])]))
