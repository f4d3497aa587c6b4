"""Turns the text of search results and files into plain text.

Only the names of HTML and of publishers' XML count as markup, and most only if they are closed.
So "3 < 5", "vector<int>" and "the <div> element" stay.
"""

import html
import re

from clustering.text.cleaning.tags import TAG, closed_names, without_inline_tags

# Only whole entities: html.unescape alone would also rewrite the "&section=" of a URL.
ENTITY = re.compile(r"&#?\w{1,32};|&nbsp")
# The tags that engines put in snippets go even if they are not closed.
HIGHLIGHT = re.compile(r"</?(?:b|i|em|strong|mark)\s*/?>", re.IGNORECASE)
HEADING = re.compile(r"(?:\w+:)?(?:h[1-6]|title|section-title|heading)")
BLOCK = re.compile(
    rf"{HEADING.pattern}|jats:.+|(?:\w+:)?(?:p|br|hr|div|section|article|blockquote|pre|center|html|head|body|"
    r"ul|ol|li|dl|dt|dd|table|thead|tbody|tr|td|th|caption|figure|figcaption|img|graphic|inline-graphic|"
    r"abstract|abstracttext|abstractsection|copyrightinformation|sec|para|simple-para|list|list-item|label|"
    r"break|disp-formula|disp-quote)"
)
# Nobody writes these in prose, so they go even where the text was cut before their end.
SURELY_MARKUP = re.compile(r"p|br|abstracttext|jats:.+")
MAY_STAY_OPEN = {"li", "dt", "dd", "tr", "td", "th", "hr", "img"}  # in HTML
ATTRIBUTES = re.compile(r"<[^\s>]+\s+(?:[\w:-]+\s*=|/?>)|<\S+>")  # not those of "a<p and q>b"
# No match reaches past the next start of its kind, so that unclosed ones take linear time.
FORMULA = re.compile(r"<((?:mml:)?math)\b(?:(?!<\1\b).)*?</\1>", re.DOTALL)
UNSEEN = re.compile(
    r"<((?:mml:)?annotation(?:-xml)?(?=\s+encoding)|style)\b(?:(?!<\1\b).)*?</\1>"
    r"|<((?:jats:)?tex-math)\b(?:(?!</?\2\b).)*</\2>(?=\s*<mml:math)"  # the same formula again
    r"|<!\[CDATA\[(?P<data>(?:(?!<!\[CDATA\[).)*?)\]\]>",
    re.DOTALL,
)
INDENTED_INDEX = re.compile(r"\n(?<=\S\n)\s*(?=<(?:jats:)?su[bp]>)")  # Crossref breaks CO<sub>2</sub> in two
HEADING_END = "\x1f"  # white space, until it is known whether a colon is needed
TAGGED_ABSTRACT = re.compile(rf"\s*(?:abstract|summary)[ .:]*{HEADING_END}(?=\s*\S)", re.IGNORECASE)
BARE_ABSTRACT = re.compile(r"(?:Abstract|ABSTRACT)(?: ?[:.\u2013\u2014] ?| - | )(?=\S)")
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
ESCAPING_LAYERS = 3
PIECE_LENGTH = 100_000
PIECE = re.compile(rf".{{1,{PIECE_LENGTH}}}\S*", re.DOTALL)


def plain(text: str) -> str:
    for _ in range(ESCAPING_LAYERS if "&" in text else 0):
        text = ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return one_line(without_markup(text) if "<" in text else text)


def plain_abstract(text: str, title: str) -> str:
    """Also drops a heading "Abstract" that has lost its tags, unless the work is on something abstract."""
    text = plain(text)
    heading = BARE_ABSTRACT.match(text)
    if not heading or text[heading.end()].islower() or "abstract" in title.lower():
        return text
    return text[heading.end() :]


def without_markup(text: str) -> str:
    text = UNSEEN.sub(lambda found: found["data"] or "", text.replace(HEADING_END, " "))
    text = FORMULA.sub(lambda formula: re.sub(r">\s+<", "><", formula[0]), INDENTED_INDEX.sub("", text))
    text = without_blocks(HIGHLIGHT.sub("", without_inline_tags(text)))
    if heading := TAGGED_ABSTRACT.match(text):
        text = text[heading.end() :]
    *headed, rest = (part.strip() for part in text.rstrip().split(HEADING_END))
    return " ".join([*(f"{part}:" if part[-1] not in ".:?!" else part for part in headed if part), rest])


def without_blocks(text: str) -> str:
    closed = set(filter(BLOCK.fullmatch, closed_names(text)))
    markup = closed | MAY_STAY_OPEN if closed else closed

    def gap(tag: re.Match[str]) -> str:
        name = tag[1].lower()
        if not (name in markup or SURELY_MARKUP.fullmatch(name)) or not ATTRIBUTES.match(tag[0]):
            return tag[0]
        return HEADING_END if tag[0][1] == "/" and HEADING.fullmatch(name) else " "

    return TAG.sub(gap, text)


def one_line(text: str) -> str:
    if text.isprintable() and "  " not in text:  # as most text is, and splitting it takes long
        return text.strip()
    if len(text) <= PIECE_LENGTH:
        return spaced(text)
    return " ".join(filter(None, map(spaced, PIECE.findall(text))))  # words take much room


def spaced(text: str) -> str:
    return " ".join(CONTROL.sub(" ", text).split())
