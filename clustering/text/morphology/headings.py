"""Put a phrase into the form that a heading has: the nominative, with no particle or prefix.

Where the dictionary cannot vouch for every change, the phrase stays as the text has it.
"""

import re
from collections.abc import Collection, Sequence

from clustering.text.morphology import korean, slavic
from clustering.text.morphology.clitics import ARABIC_ARTICLE, PREFIXES, without_prefix
from clustering.text.morphology.dictionary import dictionary
from clustering.text.morphology.word_classes import VERBS, WordClass, has_form, lemma_of, word_class
from clustering.text.spelling import word_key

# The other languages whose nouns take cases or an attached article, and how their plain plurals end.
PLURALS = {
    "bg": "и|ове",
    "da": "er",
    "el": "[εέ]ς|ο[ιί]|ατα|εις",
    "et": "d",
    "fi": "t",
    "hi": "ें|या[ँं]",
    "hu": "(?<!n[ae])k",
    "hy": "եր",
    "is": "[aiu]r",
    "ka": "ები",
    "lt": "ai|iai",
    "lv": "i",
    "mk": "и",
    "no": "er",
    "ro": "uri|[^iu]i|[^l]e",
    "sq": "[^v]e|ët?",
    "sv": "[aoe]r",
    "tr": "l[ae]r",
}
HEAD_LAST = frozenset("et fi hi hu hy ka lt lv tr".split())
# Nouns with a genitive in -es whose plural has its -n in every case.
GERMAN_PLURAL_IN_EN = re.compile(
    "(?:staat|strahl|schmerz|bett|hemd|ohr|nerv|mast|zins|insekt|dorn|herz|typ|or"
    "|mensch|herr|held|bär|prinz|graf|fürst|ent|ist|ant|soldat|kandidat|krat|mat)$"
)
INFLECTING = frozenset([*PLURALS, *slavic.LANGUAGES, *PREFIXES, "de", "ko"])


def heading(words: list[str], code: str, opens: bool, kin: Sequence[Collection[str]]) -> list[str]:
    """`opens` says that the phrase begins a sentence. `kin` holds for each word those with its stem."""
    if code == "ko":
        return [korean.bare_noun(word, uses) for word, uses in zip(words, kin, strict=True)]
    if code in PREFIXES:
        first, *rest = words
        return [without_clitic(first, code, kin[0], alone=not rest), *rest]
    if words[0].isupper():  # an acronym
        return words
    if code == "de":
        return german_heading(words, kin)
    if code in slavic.LANGUAGES:
        return slavic.nominative(words, code, opens)
    if code in PLURALS and len(words) == 1 and not re.search(f"(?:{PLURALS[code]})$", word_key(words[0])):
        lemma = lemma_of(words[0], code)
        is_verb = lemma and has_form(lemma, VERBS.get(code, ""), code)
        if lemma and not is_verb and word_class(words[0], code) in (WordClass.NOUN, WordClass.UNKNOWN):
            return [lemma]
    return words


def is_heading(words: list[str], code: str, opens: bool) -> bool:
    """Whether a phrase that `heading` leaves alone is right as it is, and not just too hard to change."""
    if code not in PLURALS and code not in slavic.LANGUAGES:
        return True
    nouns = [word for word in words if word_class(word, code) is WordClass.NOUN] or words
    head = nouns[-1] if code in HEAD_LAST else nouns[0]
    # The last noun of a Turkish compound keeps an ending: "arama motoru".
    if code == "tr":
        return bool(re.search("[ıiuü]$", head)) and not re.search("n[ıiuü]$|[ıiuü]z[ıiuü]$", head)
    return opens or (lemma_of(head, code) or "").lower() == word_key(head)


def without_clitic(word: str, code: str, kin: Collection[str], alone: bool) -> str:
    """The article stays in a phrase, whose words agree in it, and on a word that never lacks it: الصين."""
    article = "ال" if code == "ar" else "ה"
    bare = without_prefix(word, code, {*kin, *(use.removeprefix(article) for use in kin)})
    has_article = ARABIC_ARTICLE.match(word) if code == "ar" else word.removesuffix(bare).endswith(article)
    if bare == word or not has_article or (alone and (bare in kin or code == "he")):
        return bare
    return article + bare


def is_german_adjective(form: str) -> bool:
    """With a capital it could be a noun too, but only an adjective has all these endings."""
    base, ending = re.subn("e[mnrs]?$", "", word_key(form))
    return bool(ending) and all(f"{base}{each}" in dictionary("de") for each in ("em", "er", "es"))


def german_heading(words: list[str], kin: Sequence[Collection[str]]) -> list[str]:
    """Undo the endings that a preposition or a genitive gives: "den Olympischen Spielen"."""
    known = dictionary("de")
    head = 0
    while head < len(words) - 1 and is_german_adjective(words[head]):
        head += 1
    if word_class(words[head], "de") is not WordClass.NOUN:
        return words
    noun = words[head]
    lemma = known.get(noun) or noun
    strong = known.get(f"{lemma}es") == lemma and not GERMAN_PLURAL_IN_EN.search(lemma.lower())
    is_plural = noun[:-1] != lemma and known.get(noun[:-1]) == lemma != noun
    if (
        noun.endswith("n")
        and is_plural
        and (strong or not noun.startswith(lemma))
        and noun[:-2] != f"{lemma}n"
    ):
        noun = noun[:-1]
    elif noun == f"{lemma}es" or (noun == f"{lemma}s" and lemma.lower() in kin[head]):
        noun = lemma
    # Only feminine nouns have no genitive in -s. Before the others, -er may be the nominative.
    takes_er = noun == lemma and lemma in (known.get(f"{lemma}s"), known.get(f"{lemma}es"))
    oblique = "e[mn]$" if takes_er or noun not in known else "e[mnr]$"
    return [*(re.sub(oblique, "e", word) for word in words[:head]), noun, *words[head + 1 :]]
