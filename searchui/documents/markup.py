"""Turns the text of search results into plain text."""

import html
import re

from clustering.text.cleaning.tags import without_inline_tags

# Only whole entities: html.unescape alone would also rewrite the "&section=" of a URL.
ENTITY = re.compile(r"&#?\w{1,32};|&nbsp")
# The tags that engines put in snippets go even if they are not closed. Few others do, so
# that "3 < 5" and "vector<int>" stay.
HIGHLIGHT = re.compile(r"</?(?:b|i|em|strong|mark)\s*/?>", re.IGNORECASE)
BREAK = re.compile(r"</?(?:br|p)\s*/?>", re.IGNORECASE)
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
ESCAPING_LAYERS = 3
PIECE_LENGTH = 100_000
PIECE = re.compile(rf".{{1,{PIECE_LENGTH}}}\S*", re.DOTALL)


def plain(text: str) -> str:
    for _ in range(ESCAPING_LAYERS):
        text = ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return one_line(BREAK.sub(" ", HIGHLIGHT.sub("", without_inline_tags(text) if "<" in text else text)))


def one_line(text: str) -> str:
    if len(text) <= PIECE_LENGTH:
        return spaced(text)
    return " ".join(filter(None, map(spaced, PIECE.findall(text))))  # words take much room


def spaced(text: str) -> str:
    return " ".join(CONTROL.sub(" ", text).split())
