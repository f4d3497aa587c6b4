"""Stems: what the inflections of a word share."""

import re
import threading
from typing import Any

import Stemmer

from clustering.memo import Memo
from clustering.text.languages import LANGUAGES
from clustering.text.morphology import korean
from clustering.text.morphology.clitics import PREFIXES, without_prefix
from clustering.text.morphology.dictionary import dictionary, lemma
from clustering.text.spelling import fold
from clustering.text.stopwords import stop_words

FLEETING_E = re.compile(r"(?<=\w\w[^aeiouyąęó])i?e(?=[kc]$)")
# Snowball has no stemmer for these, so a word's dictionary form serves.
BY_DICTIONARY = frozenset("bg cy gl he is ka la lv mk ml sk sl sq sw tl uk".split())
NEED_DICTIONARY = BY_DICTIONARY | set(PREFIXES)
# Snowball has none for these either. Their endings leave the noun as it is.
ENDINGS = {
    "bn": re.compile("(?<=...)(?:গুলো|গুলি|টি|টা)?(?:দের|য়ের|ের|কে|তে|রা|(?<=[ািীুূো])র|য়|ে)?$"),
    "gu": re.compile("(?<=..)(?:ઓ|ો)?(?:માંથી|માં|નાં|નું|નો|ની|ના|ને|થી|એ)?$"),
    "kn": re.compile("(?<=...)(?:ಗಳ)?(?:[ದಯನ]?(?:ಲ್ಲಿ|ಿಂದ)|[ವಯ]?ನ್ನು|ಕ್ಕೆ|ಿ?ಗೆ|[ದಯ]|ವು|ು)?$"),
    "mr": re.compile("(?<=...)ा?ं?(?:मध्ये|साठी|च्या|तील|चा|ची|चे|ला|ना|ने|नी|वर|त)?$"),
    "te": re.compile("(?<=...)(?:లు|ల)?\u200c?(?:లోని|లో|తో|కు|కి|ను|పై)?$"),
}


class Stemmers(threading.local):
    """A Snowball stemmer must not be shared between threads."""

    def __init__(self) -> None:
        self.by_name = Memo[str, Any](lambda name: Stemmer.Stemmer(name, 0))


STEMMERS = Stemmers()


def has_stems(code: str) -> bool:
    by_snowball = code in LANGUAGES and LANGUAGES[code].stemmer is not None
    return by_snowball or code in NEED_DICTIONARY or code in ENDINGS or code == "ko"


def stems(words: list[str], code: str) -> list[str]:
    """Stem words in lower case. In Arabic and Hebrew they also vouch for each other's prefixes."""
    if code == "ko":
        return [korean.stem(word) for word in words]
    if code in PREFIXES:
        return semitic_stems(words, code)
    if code in BY_DICTIONARY:
        return [(lemma(word, code) or word).lower() for word in words]
    if code in ENDINGS:
        return [ENDINGS[code].sub("", word, count=1) for word in words]
    if code not in LANGUAGES or (name := LANGUAGES[code].stemmer) is None:
        return words
    found = STEMMERS.by_name[name].stemWords(words)
    if code == "pl":  # Snowball leaves "zamek" apart from "zamku".
        found = [FLEETING_E.sub("", stem) for stem in found]
    # Short words are mostly acronyms, and one with signs is a name: "OS" is no plural, nor is "Node.js".
    return [
        stem if stem and len(word) > 2 and "." not in word else word
        for word, stem in zip(words, found, strict=True)
    ]


def is_inflected_stop_word(word: str, code: str) -> bool:
    """Whether it is a stop word with a particle or prefix, which the lists leave out."""
    if code == "ko":
        return korean.without_ending(word) in stop_words(code)
    if code in PREFIXES and word[0] in "وفוש" and word[1:] in stop_words(code):
        return not (dictionary(code).get(word) or "").startswith(word[0])
    return False


def semitic_stems(words: list[str], code: str) -> list[str]:
    attested, known = set(words), dictionary(code)
    if code == "he":  # A word that occurs with the article is a word without it too.
        attested |= {word[1:] for word in words if word[0] == "ה" and word not in known}
    else:
        attested |= {word.removeprefix("ال") for word in words}
    lemmas = [known.get(bare) or bare for bare in (without_prefix(word, code, attested) for word in words)]
    if code == "he":
        return lemmas
    # Behind an article, Snowball leaves the first letter of فيلم or وزير alone.
    stem = STEMMERS.by_name["arabic"].stemWord
    return [fold(stem(f"ال{word}") if len(word) > 3 and not word.isascii() else word) for word in lemmas]
