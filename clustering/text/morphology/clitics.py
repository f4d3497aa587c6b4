"""Arabic and Hebrew write "the", "and" and some prepositions on to a word. These rules take them off."""

import re
from collections.abc import Container

from clustering.text.morphology.dictionary import dictionary

ARABIC_ARTICLE = re.compile(r"[وف]?(?:[بك]?ال|لل)(?=\w\w)")
# The shorter come first, so that as little as possible is taken.
PREFIXES = {
    "ar": "و ب ل ف ك وب ول فب فل".split(),
    "he": "ה ו ב ל מ ש כ וה וב ול ומ וש וכ מה שה שב של שמ כש ומה ושה כשה".split(),
}
MIN_LETTERS = 3


def without_prefix(word: str, code: str, attested: Container[str] = ()) -> str:
    """Many words merely begin like a prefix, so what is left must be in the dictionary or `attested`."""
    known = dictionary(code)
    lemma = known.get(word)
    if code == "ar" and (article := ARABIC_ARTICLE.match(word)):
        rest = word[article.end() :]
        if (
            lemma is None
            and word[: article.end()].endswith("لل")
            and rest not in known
            and f"ل{rest}" in known
        ):
            return f"ل{rest}"  # "For the" shares its second letter with a word that begins with it.
        return word if lemma and lemma[:3] == word[:3] and rest not in known else rest
    for prefix in PREFIXES[code]:
        rest = word.removeprefix(prefix)
        if rest == word or len(rest) < MIN_LETTERS - (lemma is None and rest in known):
            continue
        if lemma is None and (rest in known or rest in attested):
            return rest
        # The dictionary lists some words with their prefix.
        if lemma is not None and lemma[0] != word[0] and known.get(rest) == lemma:
            return rest
    return word


def possible_bare_words(word: str, code: str) -> list[str]:
    """Return what is left without each prefix that a word may have, if the dictionary cannot tell."""
    if word in dictionary(code) or without_prefix(word, code) != word:
        return []
    rests = (word.removeprefix(prefix) for prefix in PREFIXES[code] if word.startswith(prefix))
    return [rest for rest in rests if len(rest) >= MIN_LETTERS]
