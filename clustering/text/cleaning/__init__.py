"""Text filtering: the first part of the paper's step 1."""

import html
from collections.abc import Sequence

from clustering.text.cleaning.latex import without_latex
from clustering.text.cleaning.notices import without_notices
from clustering.text.cleaning.tags import without_tags
from clustering.text.scripts import normalise


def clean(text: str) -> str:
    """Remove tags, entities, LaTeX, publishers' notices and invisible characters.

    A single line break stays within its sentence.
    """
    return clean_all([text])[0]


def clean_all(texts: Sequence[str]) -> list[str]:
    return without_notices([without_markup(text) for text in texts])


def without_markup(text: str) -> str:
    if "&" in text:
        text = html.unescape(html.unescape(text))
    if "<" in text:
        text = without_tags(text)
    if "\\" in text or "$" in text:
        text = without_latex(text)
    return normalise(text).replace("\0", " ").replace("\n\n", " . ")
