"""Text filtering: the first part of the paper's step 1."""

import html
import re

from clustering.text.scripts import normalise

# A tag needs a name right after the "<", so that "3 < 5" stays text.
TAG = re.compile(r"</?([A-Za-z][A-Za-z0-9:]*)(?:\s[^<>]*)?/?>")
INLINE_TAGS = frozenset(["a", "b", "code", "em", "font", "i", "mark", "span", "strong", "sub", "sup", "u"])


def clean(text: str) -> str:
    """Remove tags, entities and invisible characters. Line breaks stay within a sentence."""
    if "&" in text:
        text = html.unescape(html.unescape(text))
    if "<" in text:
        text = TAG.sub(lambda tag: "" if tag[1].lower() in INLINE_TAGS else " . ", text)
    return normalise(text).replace("\0", " ").replace("\n\n", " . ")
