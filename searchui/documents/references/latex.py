"""Turns the LaTeX of a BibTeX field into plain text, and back.

Databases put "5%", "$100" and "~3 km" in their files unescaped, which a full parser of LaTeX would take for
a comment, a formula and a space. So only single commands are given to pylatexenc.
"""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from clustering.text.scripts import Replacer
from searchui.documents.markup import one_line

if TYPE_CHECKING:
    from pylatexenc.latex2text import LatexNodes2Text

LETTER = r"(?:[^\W\d_]|\\[ij](?![A-Za-z]) ?)"
# Each choice starts with a plain character, so that the search can skip the text between them.
TOKEN = re.compile(
    r"\\(?:"
    rf"(?P<accent>[`'^\"~=.] ?(?:{LETTER}|\{{{LETTER}\}})|[uvHcdbkr](?: {LETTER}| ?\{{{LETTER}\}}))"
    r"|url\{(?P<url>[^{}]*)\}"
    r"|(?:href|vphantom)\{[^{}]*\}"
    r"|(?P<command>[A-Za-z]+)(?P<space> ?)"
    r"|(?P<sign>.))"
    r"|\$(?<!\w\w\$)(?<!\d\$)(?P<formula>[^\s$](?:[^$]{0,200}[^\s$\\])?)\$"
    r"|\$(?P<script>[_^\\{][^$]{0,200})(?<!\\)\$"
    r"|---?|``|''|~(?<=[\w.}]~)(?=[\w{\\])|\{|\}"
)
MARKS = {"--": "–", "---": "—", "``": "“", "''": "”", "~": " ", "{": "", "}": ""}
SIGNS = {"-": "", "/": "", "!": "", "@": "", "(": "", ")": "", ",": " ", ";": " ", "\\": " "}
# These only change how the text after them looks.
STYLES = re.compile(r"it|bf|em|rm|sc|sf|sl|tt|cal|relax|protect|small|\w+(?:shape|series|family)")
# BibTeX counts even escaped braces, so they need names.
NAMED = {"\\": "textbackslash", "{": "textbraceleft", "}": "textbraceright"}
NAMED |= {"~": "textasciitilde", "^": "textasciicircum"}
COMMANDS = {name: sign for sign, name in NAMED.items()} | {"LaTeX": "LaTeX", "TeX": "TeX", "par": " "}
COMMANDS |= {"textless": "<", "textgreater": ">", "textbar": "|", "textunderscore": "_", "backslash": "\\"}
ESCAPES = Replacer(
    {sign: f"\\{sign}" for sign in "#$%&_"} | {sign: f"{{\\{name}}}" for sign, name in NAMED.items()}
)
AROUND_VERBATIM = re.compile(r"\\url(?=\{)|\\(?=[_%&#$~])|\{|\}")
LIGATURE = re.compile(r"-(?=-)|`(?=`)|'(?=')|!(?=`)|\?(?=`)")


def from_latex(text: str) -> str:
    text, changes = TOKEN.subn(replacement, one_line(text))
    return one_line(text) if changes else text


def replacement(token: re.Match[str]) -> str:
    if token[0] in MARKS:
        return MARKS[token[0]]
    if token["accent"]:
        return letters_of(token[0])
    if token["sign"]:
        return SIGNS.get(token["sign"], token["sign"])
    if formula := token["formula"] or token["script"]:
        if is_prices(formula):
            return f"${from_latex(formula)}$"
        return from_latex(re.sub(r"(?<!\\)[_^]", "", formula))
    if name := token["command"]:
        if STYLES.fullmatch(name):
            return ""
        if known := COMMANDS.get(name) or symbol(name):
            return known + token["space"] * (known == name)  # a word, such as \log
        # An unknown command leaves its argument. Without one it may be no command, as in C:\Users.
        return "" if token.string.startswith("{", token.end()) else token[0]
    return token["url"] or ""


def is_prices(between: str) -> bool:
    """Whether the text between two dollar signs is like that in "$5-$10"."""
    return between[0].isdigit() and not between[-1].isalnum() and not re.search(r"[\\^_{]", between)


@lru_cache(maxsize=4096)
def symbol(name: str) -> str:
    try:
        spec = converter().latex_context.get_macro_spec(name)
    except KeyError:
        return ""
    sign = getattr(spec, "simplify_repl", None)
    return sign if isinstance(sign, str) and (len(sign) == 1 or sign.isalpha()) else ""


@lru_cache(maxsize=4096)
def letters_of(accented: str) -> str:
    return str(converter().latex_to_text(accented))


@cache
def converter() -> "LatexNodes2Text":
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text()


def from_verbatim(text: str) -> str:
    """For an address, which some programs escape like any text."""
    return one_line(AROUND_VERBATIM.sub("", text.replace("\\textunderscore", "_")))


def to_latex(text: str) -> str:
    """Letters stay as they are, in UTF-8. At the start of a line, @ would open an entry."""
    escaped = LIGATURE.sub(lambda sign: sign[0] + "{}", ESCAPES.replace(one_line(text)))
    return f"{{@}}{escaped[1:]}" if escaped.startswith("@") else escaped


def to_verbatim(text: str) -> str:
    return re.sub(r"[{}\\]|^@", lambda sign: f"%{ord(sign[0]):02X}", one_line(text))


def outside_braces(text: str, separator: str) -> list[str]:
    """Split at a pattern, except where braces protect it."""
    if "{" not in text and "\\" not in text:
        return re.split(separator, text)
    parts, start, depth = [], 0, 0
    for found in re.finditer(rf"\\.|([{{}}])|({separator})", text):
        if found[1]:
            depth = depth + 1 if found[1] == "{" else max(depth - 1, 0)
        elif found[2] and not depth:
            parts.append(text[start : found.start()])
            start = found.end()
    return [*parts, text[start:]]
