"""The title, address and text of an HTML page."""

import html
import re

from selectolax.lexbor import LexborHTMLParser

from clustering.text.cleaning.tags import INLINE_NAME, closed_names
from searchui.documents.markup import BLOCK

BLOCKS = "p,div,li,td,th,dt,dd,br,h1,h2,h3,h4,h5,h6,pre,blockquote,section,article,header,figcaption"
BARE_TAG = re.compile(r"<([A-Za-z][^\s<>=/]*+)[^<>=/]*+>")
# The other elements that pages leave open.
LEFT_OPEN = re.compile(
    r"wbr|nobr|col|colgroup|tfoot|option|optgroup|rt|rp|input|meta|link|main|form|script|style"
)


def from_html(markup: str) -> dict[str, str]:
    page = LexborHTMLParser(with_prose_escaped(markup))
    title = page.css_first("head > title") or page.css_first("h1")
    link = page.css_first("link[rel=canonical]")
    row = {"title": title.text() if title else "", "url": (link and link.attributes.get("href")) or ""}
    page.strip_tags(["script", "style", "noscript", "template", "nav", "footer", "svg"])
    for block in page.css(BLOCKS):
        block.insert_before(" ")
        block.insert_after(" ")
    body = page.css_first("main") or page.body
    return row | {"text": body.text() if body else ""}


def with_prose_escaped(markup: str) -> str:
    """A parser would take vector<int> or <ann@example.org> for an element, and lose the word."""
    closed = closed_names(markup)

    def escaped(tag: re.Match[str]) -> str:
        name = tag[1].lower()
        is_element = name in closed or any(known.fullmatch(name) for known in (BLOCK, INLINE_NAME, LEFT_OPEN))
        return tag[0] if is_element else html.escape(tag[0])

    return BARE_TAG.sub(escaped, markup)
