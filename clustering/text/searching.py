"""The word rules for looking a typed word up in texts, with an index or without one."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from importlib.metadata import version
from itertools import compress, filterfalse

import numpy as np

from clustering.memo import Memo
from clustering.text.cleaning.tags import without_inline_tags
from clustering.text.identification import letter_mask
from clustering.text.languages import LANGUAGE_CODES
from clustering.text.morphology.clitics import PREFIXES, possible_bare_words
from clustering.text.morphology.stemming import has_stems, stems
from clustering.text.scripts import UNSPACED, UNSPACED_RUN, normalise
from clustering.text.segmentation import space_words
from clustering.text.spelling import fold, lower_case, plain_spellings, runs_with, word_key
from clustering.text.tokens import END_ID, LETTERS, tokenize
from clustering.text.vocabulary import DESCRIPTIONS, identify_languages

# Raise it with any change to what the functions here return, so that indexes are made again.
RULES_VERSION = 1

# Other signs part words, so that "node" finds Node.js.
WORD = re.compile(rf"{LETTERS}(?:\+\+|#(?!\w))?")
PIECE = re.compile(rf"[{UNSPACED}]|{WORD.pattern}")
LETTERS_TO_IDENTIFY_BY = 400
# A shorter stem would find too much that is unrelated.
MIN_STEM_LENGTH = 2


@cache
def word_rules() -> str:
    """Name all that decides a text's terms."""
    libraries = ", ".join(f"{name} {version(name)}" for name in ("PyStemmer", "simplemma"))
    return f"Sheaf's {RULES_VERSION}, Unicode {unicodedata.unidata_version}, {libraries}"


def lower_text(text: str) -> str:
    return lower_case(without_inline_tags(text) if "<" in text else text)


def plain_texts(text: str) -> list[str]:
    """Return the text without accents, and again with "ue" for "ü" if it has such letters."""
    return plain_spellings(lower_text(text))


def distinct_words(text: str) -> set[str]:
    """Return a text's words in lower case. Most stand between spaces, and splitting is quicker than WORD."""
    runs = set(lower_text(text).split())
    mixed = list(filterfalse(str.isalnum, runs))
    runs.difference_update(mixed)
    runs.update(WORD.findall(" ".join(mixed)))
    return runs


def typed_words(typed: str) -> list[str]:
    """Cut a query at spaces, and between the words of a script that has none."""
    return [
        word
        for part in normalise(typed).split()
        for word in (space_words(part).split() if is_several_words(part) else [part])
    ]


def is_several_words(part: str) -> bool:
    # Single characters would be found nearly everywhere, and mostly come of a name that was cut up.
    if len(part) < 3 or not UNSPACED_RUN.fullmatch(part):
        return False
    words = space_words(part).split()
    return 2 * sum(len(word) == 1 for word in words) <= len(words)


def languages_of(texts: Sequence[str]) -> list[list[str]]:
    """Return for each text the languages other than English to stem it in.

    They are its own, the list's main one, and any that alone has the letters of one of its words.
    """
    if not texts:
        return []
    starts = [text[:LETTERS_TO_IDENTIFY_BY] for text in texts]
    forms, tokens = tokenize([UNSPACED_RUN.sub(" ", start) for start in starts])
    ends = tokens == END_ID
    found = identify_languages(DESCRIPTIONS.read(forms), tokens, np.cumsum(ends) - ends, len(texts))
    main = LANGUAGE_CODES[np.bincount(found).argmax()]
    return [
        sorted(filter(has_stems, {LANGUAGE_CODES[own], main, *languages_by_letters(text)} - {"en"}))
        for text, own in zip(texts, found.tolist(), strict=True)
    ]


def languages_by_letters(text: str) -> set[str]:
    if text.isascii():
        return set()
    masks = {letter_mask(letter) for letter in set(text.lower())}
    return {LANGUAGE_CODES[mask.bit_length() - 1] for mask in masks if mask.bit_count() == 1}


# One word at a time, so that a query and a text get the same stem for it.
STEMS = Memo[tuple[str, str], str](lambda key: fold(stems([word_key(key[0])], key[1])[0]))


def stem_words(text: str, code: str) -> list[str]:
    return [STEMS[word, code] for word in WORD.findall(lower_text(text))]


def bare_words(text: str, code: str) -> list[str]:
    """Return what Arabic or Hebrew words that the dictionary lacks may be without a prefix: mostly names."""
    words = WORD.findall(lower_text(text)) if code in PREFIXES else []
    return [fold(bare) for word in words for bare in possible_bare_words(word, code)]


class TypedWord:
    """Finds one word in texts: as typed, also within a longer word, or in another inflection."""

    def __init__(self, typed: str, languages: Iterable[str]) -> None:
        self.spellings = plain_texts(typed)
        self.stems: dict[str, str] = {}
        self.roots: set[str] = set()
        if WORD.fullmatch(word := lower_text(typed)):
            for code in {"en", *languages, *filter(has_stems, languages_by_letters(word))}:
                if len(stem := STEMS[word, code]) >= MIN_STEM_LENGTH:
                    self.stems[code] = stem
                    self.roots.add(root(stem, self.spellings[0]))
        self.signs = {*self.roots, *self.spellings}
        """A run that holds the word holds one of these."""
        self.in_run = Memo(self.is_in_run)
        """Whether a run of text between spaces holds it."""

    @property
    def is_plain_english(self) -> bool:
        return len(self.spellings) == 1 and set(self.stems) <= {"en"}

    def is_in(self, text: str, plain: list[str]) -> bool:
        """`plain` is `plain_texts(text)`."""
        return self.is_spelt_in(plain) or (self.has_root(plain[0]) and self.is_in_any_run(text, plain))

    def is_in_any_run(self, text: str, plain: list[str]) -> bool:
        parts = self.parts_to_read(text, plain)
        return any(self.in_run[run] for part in parts for run in part.split())

    def parts_to_read(self, text: str, plain: list[str]) -> Iterable[str]:
        if text.isascii():  # Its plain spelling has lost nothing that a stemmer needs.
            return (run for sign in self.signs for run in runs_around(sign, plain[0]))
        # Taking out a tag may join runs, which would hide that a no-break space has parted others.
        if "<" in text:
            return [text]
        return map(text.split(" ").__getitem__, runs_with(self.signs, text, plain))

    def is_spelt_in(self, plain: list[str]) -> bool:
        return any(spelling in each for each in plain for spelling in self.spellings)

    def has_root(self, plain: str) -> bool:
        """Stemming is slow, so it is kept for the texts and words that pass this."""
        return any(map(plain.__contains__, self.roots))

    def is_in_run(self, run: str) -> bool:
        if self.is_spelt_in(plain := plain_texts(run)):
            return True
        return self.has_root(plain[0]) and any(
            stem in stem_words(run, code) for code, stem in self.stems.items()
        )


def runs_around(letters: str, text: str) -> Iterator[str]:
    """Yield the stretches between spaces that hold these letters."""
    end = -1
    while (at := text.find(letters, end + 1)) >= 0:
        end = space if (space := text.find(" ", at)) >= 0 else len(text)
        yield text[text.rfind(" ", 0, at) + 1 : end]


def root(stem: str, word: str) -> str:
    """Return the letters that all inflections should hold. A stem's last two may change: zamk, zamek."""
    start = stem[: max(len(stem) - 2, 3)]
    return start if start in word else start[:MIN_STEM_LENGTH]


def pieces(text: str) -> list[str]:
    """A text's words in lower case, or its characters in a script without spaces."""
    lower = lower_text(text)
    if lower.isascii():
        return WORD.findall(lower)
    return PIECE.findall(UNSPACED_RUN.sub(lambda run: f" {' '.join(run[0])} ", lower))


class WholeWord(TypedWord):
    """Finds one word in any spelling and inflection, but not within a longer word."""

    def __init__(self, typed: str, languages: Iterable[str]) -> None:
        super().__init__(typed, languages)
        self.equals = Memo(self.is_same)

    def is_same(self, piece: str) -> bool:
        if any(spelling in self.spellings for spelling in plain_spellings(piece)):
            return True
        return self.has_root(fold(piece)) and any(
            stem == STEMS[piece, code] or self.spellings[0] in bare_words(piece, code)
            for code, stem in self.stems.items()
        )

    def is_in_run(self, run: str) -> bool:
        plain = plain_texts(run)
        return self.may_be_in(plain) and any(map(self.equals.__getitem__, pieces(run)))

    def may_be_in(self, plain: list[str]) -> bool:
        return self.is_spelt_in(plain) or self.has_root(plain[0])

    def is_in(self, text: str, plain: list[str]) -> bool:
        return self.may_be_in(plain) and self.is_in_any_run(text, plain)


class TypedPhrase:
    """Finds a word, or words that follow each other on one line, whatever signs part them."""

    def __init__(self, typed: str, languages: Collection[str]) -> None:
        self.as_typed = TypedWord(typed, languages)
        self.words = [WholeWord(piece, languages) for piece in pieces(typed)]

    def is_in(self, text: str, plain: list[str]) -> bool:
        """Also within a longer word."""
        return self.as_typed.is_in(text, plain) or (len(self.words) > 1 and self.stands_in(text, plain))

    def stands_in(self, text: str, plain: list[str]) -> bool:
        """As whole words."""
        if not (self.words and all(word.is_in(text, plain) for word in self.words)):
            return False
        return len(self.words) == 1 or any(map(self.is_in_line, map(pieces, text.split("\n"))))

    def is_in_line(self, line: list[str]) -> bool:
        starts = range(len(line) - len(self.words) + 1)
        return any(
            all(word.equals[line[at]] for at, word in enumerate(self.words, start))
            for start in compress(starts, map(self.words[0].equals.__getitem__, line))
        )
