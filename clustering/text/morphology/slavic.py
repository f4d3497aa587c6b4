"""The nominative of a Slavic noun phrase. Its first noun is the head, and adjectives agree with that."""

import re
from typing import NamedTuple

from clustering.text.morphology.dictionary import dictionary
from clustering.text.morphology.word_classes import WordClass, has_form, lemma_of, word_class
from clustering.text.spelling import word_key

LANGUAGES = frozenset("cs hr pl ru sk sl sr uk".split())


class Endings(NamedTuple):
    """An adjective's endings in the nominative, to be tried in turn. The masculine is its lemma."""

    feminine: str
    neuter: str
    plural: str


ADJECTIVE_ENDINGS = {
    "cs": Endings("á í", "é í", "é í"),
    "pl": Endings("a ia", "e ie", "e ie"),
    "ru": Endings("ая яя", "ое ее", "ые ие"),
    "sk": Endings("á a ia", "é e ie", "é e ie"),
    "uk": Endings("а я", "е є", "і"),
}
MASCULINE_ENDING = re.compile("(?:[ыиоі]й|[yiýí])$")
OBLIQUE_PLURAL = re.compile("(?:[ыиі]х|[ыиі]ми|[yiýí]ch|[yiýí]mi)$")
PLURAL_ENDING = re.compile("(?:[yieaěыиіїаяе]|ov[ée])$")
# After a masculine noun, these can be nothing but its plural.
MASCULINE_PLURAL = re.compile("(?:[yiыи]|owie|ové|ovia)$")
HARD_CONSONANT = re.compile("[bdfghkłmnprstvwбвгдзклмнпрстфхц]$")
# A noun that ends in a consonant is feminine if it has such an instrumental or dative.
FEMININE_FORMS = {
    "cs": "st>stí",
    "pl": "ć>cią ź>dzią ź>zią ń>nią ś>sią >ą",
    "ru": "ь>ью",
    "sk": "ť>ťou",
    "uk": "ть>тю",
}


def nominative(words: list[str], code: str, opens: bool) -> list[str]:
    if len(words) > 1 and words[0].endswith("-"):  # Only a compound's last part is declined.
        return [words[0], *nominative(words[1:], code, opens=False)]
    # The capital that begins a sentence marks no name.
    first = word_key(words[0]) if opens and word_key(words[0]) in dictionary(code) else words[0]
    forms = [first, *words[1:]]
    classes = [word_class(form, code) for form in forms]
    head = next((place for place, kind in enumerate(classes) if kind is not WordClass.ADJECTIVE), None)
    if head is None:  # An adjective can serve as a noun, mostly in the plural: dane, животные.
        is_plural = len(words) == 1 and OBLIQUE_PLURAL.search(first)
        return [agreeing(first, "plural", code) or first] if is_plural else words
    noun, lemma = forms[head], lemma_of(forms[head], code)
    plural = head > 0 and bool(OBLIQUE_PLURAL.search(forms[head - 1]))
    if classes[head] is not WordClass.NOUN or not lemma or (is_nominative(noun, lemma, opens) and not plural):
        return words

    end = head + 1
    while end < len(forms) and classes[end] is WordClass.ADJECTIVE and not OBLIQUE_PLURAL.search(forms[end]):
        end += 1
    if end < len(forms) and not stays_as_it_is(forms[end], classes[end], noun):
        return full_name(forms, code) or words
    if plural and code in ("ru", "uk"):
        kind, lemma = "plural", plural_of(lemma, code)
    else:
        kind = gender(lemma, code)
    changed = [lemma if place == head else agreeing(forms[place], kind, code) for place in range(end)]
    if not all(changed):
        return words
    return [*(in_case_of(old, new or old) for old, new in zip(words, changed, strict=False)), *words[end:]]


def is_nominative(noun: str, lemma: str, opens: bool) -> bool:
    word = word_key(noun)
    if word == lemma.lower():
        return True
    if lemma[0].isupper() or word.endswith(("mi", "ми")):
        return False
    if opens and PLURAL_ENDING.search(word):
        return True
    return bool(HARD_CONSONANT.search(lemma) and MASCULINE_PLURAL.search(word))


def stays_as_it_is(form: str, kind: WordClass, noun: str) -> bool:
    """Whether what follows the head is in a case of its own. A name may share the head's."""
    if kind is WordClass.ADJECTIVE:  # "eksploracji danych", but not "Stanów Zjednoczonych"
        return bool(re.search("[aeiuyąęаеиуыюя]$", noun)) and not noun.endswith(("ami", "ами"))
    return not form.istitle()


def full_name(forms: list[str], code: str) -> list[str] | None:
    """Return a first name and surname in the nominative, if the dictionary knows both."""
    lemmas = [lemma for form in forms if (lemma := lemma_of(form, code)) and lemma[0].isupper()]
    alike = len(lemmas) == len(forms) == 2 and gender(lemmas[0], code) == gender(lemmas[1], code)
    return lemmas if alike else None


def gender(lemma: str, code: str) -> str:
    if re.search("(?:[oeęíоеё]|um|мя|ння|ття)$", lemma) and not (
        code == "cs" and lemma.endswith(("ce", "ie", "že"))
    ):
        return "neuter"
    if lemma[-1] in "aаяe" or has_form(lemma, FEMININE_FORMS.get(code, ""), code):
        return "feminine"
    return "plural" if lemma[-1] in "yiыи" else "masculine"


def agreeing(adjective: str, kind: str, code: str) -> str | None:
    lemma = dictionary(code).get(word_key(adjective))
    if not lemma or code not in ADJECTIVE_ENDINGS:
        return None
    if kind == "masculine":
        return lemma
    base = MASCULINE_ENDING.sub("", lemma)
    spellings = (base + ending for ending in getattr(ADJECTIVE_ENDINGS[code], kind).split())
    return next((spelling for spelling in spellings if spelling in dictionary(code)), None)


def plural_of(lemma: str, code: str) -> str | None:
    if lemma.endswith("ое"):  # an adjective that serves as a noun
        return f"{lemma[:-2]}ые"
    endings = "а я" if gender(lemma, code) == "neuter" else "ы и і ї"
    base = re.sub("[аяоеьй]$", "", lemma)
    return next((base + end for end in endings.split() if dictionary(code).get(base + end) == lemma), None)


def in_case_of(old: str, new: str) -> str:
    return new[0].upper() + new[1:] if old[0].isupper() else new
