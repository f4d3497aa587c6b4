"""LaTeX, as the abstracts of arXiv, PubMed Central and BibTeX files hold it."""

import re

# Springer wraps each formula in a whole document. A snippet may be cut within it.
PREAMBLE = re.compile(
    r"\\(?:documentclass|usepackage|setlength|pagestyle|newcommand|renewcommand|Declare\w+)"
    r"(?:\s?\[[^]\[]{0,80}\]|\s?\{[^{}]{0,200}\})*"
)
ENVIRONMENT = re.compile(
    r"\\begin\{(equation|align|eqnarray|array|displaymath|math)\*?\}.{0,2000}?\\end\{\1\*?\}", re.S
)
# Their arguments are no prose.
SILENT = re.compile(
    r"\\(?:begin|end|cite[a-z]{0,6}|[a-z]{0,4}ref|label|url|[hv]space)\*?(?:\[[^]\[]{0,80}\])?\{[^{}]{0,200}\}"
)
FORMULA = re.compile(
    r"\$\$([^$]{1,2000})\$\$|\$([^$]{1,500})\$(?!\d)|\\\((.{1,500}?)\\\)|\\\[(.{1,2000}?)\\\]", re.S
)
FONT = re.compile(r"\\(?:(?:text|math)[a-z]{0,11}|emph|mbox|hbox|rm|it|bf|em|sc|tt)\b\s*")
# What a formula may hold and still be a word, or a part of one: CO$_2$, $k$-means, $\mathrm{TiO}_2$.
PLAIN_FORMULA = re.compile(r"[A-Za-z]*(?:[_^]?[\d.]++[+-]?[A-Za-z]*+|\^[+-])*+")
ACCENT = re.compile(r"""\\(?:([`'^"~=.])\{?|([cuvHkr])\{)\\?([A-Za-z])\}?""")
COMBINING = dict(
    zip(
        "`'^~=u.\"rHvck",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
LETTERS = {
    "ss": "ß",
    "o": "ø",
    "O": "Ø",
    "l": "ł",
    "L": "Ł",
    "ae": "æ",
    "oe": "œ",
    "aa": "å",
    "AA": "Å",
    "i": "ı",
}
LETTER = re.compile(rf"\{{\\({'|'.join(LETTERS)})\}}")
# After a letter or a colon, a backslash is more often that of a Windows path.
COMMAND = re.compile(r"(?<![\w:\\])(?:\\[A-Za-z]+)++|\\[A-Za-z]+(?=\{)")
ESCAPED = re.compile(r"\\([%&_#$])|\\[,;! ]")


def without_latex(text: str) -> str:
    """Keep the prose. A formula ends a phrase, unless it is only a word with subscripts."""
    text = SILENT.sub(" ", ENVIRONMENT.sub(" ; ", PREAMBLE.sub(" ", text)))
    text = FORMULA.sub(read_formula, text)
    if "\\" not in text:
        return text
    text = ACCENT.sub(lambda accent: accent[3] + COMBINING[accent[1] or accent[2]], text)
    text = LETTER.sub(lambda letter: LETTERS[letter[1]], text)
    text = COMMAND.sub(" ", FONT.sub("", text))
    return ESCAPED.sub(lambda sign: sign[1] or " ", text).replace("{", "").replace("}", "")


def read_formula(formula: re.Match[str]) -> str:
    inside = "".join(filter(None, formula.groups()))
    if formula[2] and " " in inside and not re.search(r"[\\^_=]", inside):  # "from 5$ to 10$"
        return formula[0]
    bare = re.sub(r"[{}\s]", "", FONT.sub("", inside))
    return re.sub("[_^]", "", bare) if PLAIN_FORMULA.fullmatch(bare) else " ; "
