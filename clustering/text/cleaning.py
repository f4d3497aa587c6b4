"""Text filtering: the first part of the paper's step 1."""

import html
import re
import unicodedata

# A tag needs a name right after the "<", so that "3 < 5" stays text.
TAG = re.compile(r"</?([A-Za-z][A-Za-z0-9:]*)(?:\s[^<>]*)?/?>")
INLINE_TAGS = frozenset(["a", "b", "code", "em", "font", "i", "mark", "span", "strong", "sub", "sup", "u"])
INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")


def clean(text: str) -> str:
    """Remove tags, entities and invisible characters. Line breaks stay within a sentence."""
    if "&" in text:
        text = html.unescape(html.unescape(text))
    if "<" in text:
        text = TAG.sub(lambda tag: "" if tag[1].lower() in INLINE_TAGS else " . ", text)
    if not text.isascii():
        # NFKC would spell the trade mark sign as two letters of the word before it.
        text = unicodedata.normalize("NFKC", INVISIBLE.sub("", text).replace("™", ""))
    return text.replace("\0", " ").replace("\n\n", " . ")
