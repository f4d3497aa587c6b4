"""The title, address and text of an HTML page."""

from selectolax.lexbor import LexborHTMLParser

BLOCKS = "p,div,li,td,th,dt,dd,br,h1,h2,h3,h4,h5,h6,pre,blockquote,section,article,header,figcaption"


def from_html(markup: str) -> dict[str, str]:
    page = LexborHTMLParser(markup)
    title = page.css_first("head > title") or page.css_first("h1")
    link = page.css_first("link[rel=canonical]")
    row = {"title": title.text() if title else "", "url": (link and link.attributes.get("href")) or ""}
    page.strip_tags(["script", "style", "noscript", "template", "nav", "footer", "svg"])
    for block in page.css(BLOCKS):
        block.insert_before(" ")
        block.insert_after(" ")
    body = page.css_first("main") or page.body
    return row | {"text": body.text() if body else ""}
