"""The tags of HTML, and those of the XML that publishers keep abstracts in."""

import re

# A tag needs a name right after the "<", so that "3 < 5" stays text.
TAG = re.compile(r"</?([A-Za-z][A-Za-z0-9:-]*)(?:\s[^<>]*)?/?>")
# These change how letters look, and may stand within a word: CO<sub>2</sub>.
INLINE_NAMES = (
    "a|abbr|b|big|bold|cite|code|em|emph|font|i|inf|italic|mark|overline|sc|scp|small|span|strong|sub|"
    "subscript|sup|superscript|tt|u|underline|inline-formula|tex-math|ext-link|named-content|styled-content|"
    "emphasis|monospace|roman|xref|uri|alternatives|formula|tex|"
    "math|mi|mn|mo|mrow|mtext|msub|msup|msubsup|mfrac|msqrt|mroot|mover|munder|munderover|mstyle|mspace|"
    "mfenced|mpadded|mmultiscripts|mprescripts|mtable|mtr|mtd|semantics"
)
INLINE_NAME = re.compile(rf"(?:jats:|ce:|ns\d:)?(?:{INLINE_NAMES})|mml:\w+", re.IGNORECASE)


def without_tags(text: str) -> str:
    """A tag that is not inline ends a sentence."""
    return TAG.sub(lambda tag: "" if INLINE_NAME.fullmatch(tag[1]) else " . ", text)


def without_inline_tags(text: str) -> str:
    """For text that is shown. A name that is never closed may be the subject, as in "the <span> element"."""
    closed = closed_names(text) | {"sub", "sup", "inf"}  # A snippet may be cut between these two.

    def is_markup(name: str) -> bool:
        return (name in closed or ":" in name) and bool(INLINE_NAME.fullmatch(name))

    return TAG.sub(lambda tag: "" if is_markup(tag[1].lower()) else tag[0], text)


def closed_names(text: str) -> set[str]:
    return {tag[1].lower() for tag in TAG.finditer(text) if tag[0][1] == "/" or tag[0][-2] == "/"}
