"""Cut texts into words and phrase boundaries."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, count, pairwise

import numpy as np

from clustering.arrays import Ints, spans
from clustering.text.cleaning import clean_all
from clustering.text.scripts import CJK_RUN, HEBREW, KANA, MARKS, UNSPACED_RUN
from clustering.text.segmentation import space_words

# The tokens that are not words. No phrase crosses one.
END, STOP, DASH, ELLIPSIS = BOUNDARIES = ("\0", ".", "|", "…")
END_ID, STOP_ID, DASH_ID, ELLIPSIS_ID = range(len(BOUNDARIES))

LETTERS = rf"[^\W_]++(?:[{MARKS}]++[^\W_]*+)*+"
# Signs inside a word keep it whole: IL-6, Node.js, AT&T, 1,000, the Catalan l·l and Hebrew acronyms.
INNER_SIGN = rf"""[-.'’&]|(?<=\d),(?=\d)|(?<=l)·(?=l)|(?<=[{HEBREW}])["״](?=[{HEBREW}]\b)"""
# So do those of C++, C# and Ca2+.
WORD = re.compile(rf"{LETTERS}(?:(?:{INNER_SIGN}){LETTERS})*(?:\+\+|[#+](?!\w))?")
PIECE = re.compile(f"({WORD.pattern})|(\\.{{2,}})|[^\\w\"'’‘“”„«»*®©\\\\\u200c\u200d]")
# "open-source" should meet "open source". The hyphen stays on the first part, for display.
COMPOUND_PART = re.compile(r"(?<=[^\W\d]{3}-)(?=[^\W\d]{3})")
RUN_ON_SENTENCE = re.compile(r"\.(?<=[a-z]{3}\.)(?=[A-Z][a-z]{2})")
ELISION = re.compile(
    r"^(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|un|dell|all|nell|dall|sull|quest)['’](?=\w{2}|[ayàè]$)",
    re.IGNORECASE,
)
INITIALS = re.compile(r"(?:[A-Z]\.)+")
TITLES = frozenset(["Mr.", "Mrs.", "Ms.", "Dr.", "St.", "Mt.", "Prof.", "vs."])
SEPARATORS = frozenset(["-", "--", "–", "—", "|", "::", "»", "·", "•", "~", ">"])

MAX_WORD_LENGTH = 40
BATCH = 10_000  # texts
BATCH_CHARACTERS = 2_000_000
MAX_FORMS = 300_000


def split_chunk(chunk: str) -> list[str]:
    """Cut a run of text that holds no white space."""
    if chunk in (END, "&"):
        return [chunk]
    if chunk[-1] == "." and (chunk in TITLES or INITIALS.fullmatch(chunk)):
        return [chunk]
    if chunk in SEPARATORS:
        return [DASH]
    if "://" in chunk or "@" in chunk:
        return [STOP]
    tokens: list[str] = []
    for word, ellipsis in PIECE.findall(RUN_ON_SENTENCE.sub(". ", chunk) if "." in chunk else chunk):
        if 0 < len(word) <= MAX_WORD_LENGTH:
            bare = ELISION.sub("", word) if "'" in word or "’" in word else word
            tokens += COMPOUND_PART.split(bare) if "-" in bare else [bare]
        elif ellipsis or not tokens or tokens[-1] != STOP:
            tokens.append(ELLIPSIS if ellipsis else STOP)
    return tokens or [STOP]


def split_chunks(chunks: list[str]) -> tuple[list[str], Ints]:
    """Return the chunks' tokens, and the bounds of each chunk's among them."""
    tokens: list[str] = []
    bounds = [0]
    # Most chunks are a word, alone or before one sign. Sparing them the patterns is five times as fast.
    for chunk in chunks:
        if chunk.isalnum() and len(chunk) <= MAX_WORD_LENGTH:
            tokens.append(chunk)
        elif (
            chunk[-1] in ",.:;?!)"
            and 2 < len(chunk) <= MAX_WORD_LENGTH
            and (word := chunk[:-1]).isalnum()
            and chunk not in TITLES
        ):
            tokens += word, STOP
        else:
            tokens += split_chunk(chunk)
        bounds.append(len(tokens))
    return tokens, np.fromiter(bounds, np.intp, len(bounds))


def tokenize(texts: Sequence[str], language: str = "") -> tuple[list[str], Ints]:
    """Return the distinct written forms, and all tokens as indexes into them.

    The forms begin with BOUNDARIES, and END follows each text.
    """
    forms = numbering(BOUNDARIES)
    parts: list[Ints] = [np.zeros(0, np.int32)]
    for batch in prepared_batches(texts, language):
        if len(forms) > MAX_FORMS:
            forms, parts = without_rare(list(forms), np.concatenate(parts))
        # Most chunks repeat, so each distinct one is cut once and numpy lays out the rest.
        chunks = numbering([])
        order = np.fromiter(map(chunks.__getitem__, chain.from_iterable(map(str.split, batch))), np.intp)
        tokens, bounds = split_chunks(list(chunks))
        ids = np.fromiter(map(forms.__getitem__, tokens), np.int32, len(tokens))
        parts.append(ids.take(spans(bounds.take(order), (bounds[1:] - bounds[:-1]).take(order))))
    return list(forms), np.concatenate(parts)


def numbering(forms: Sequence[str]) -> dict[str, int]:
    """It gives any other form the next number."""
    return defaultdict(count(len(forms)).__next__, zip(forms, count()))


def without_rare(forms: list[str], tokens: Ints) -> tuple[dict[str, int], list[Ints]]:
    """Keep the commoner half of MAX_FORMS, and make the others boundaries. Words so rare link few texts."""
    counts = np.bincount(tokens, minlength=len(forms))
    counts[: len(BOUNDARIES)] = len(tokens)
    kept = np.sort(np.argsort(-counts, kind="stable")[: MAX_FORMS // 2])
    numbers = np.full(len(forms), STOP_ID, np.int32)
    numbers[kept] = np.arange(len(kept))
    return numbering([forms[form] for form in kept.tolist()]), [numbers[tokens]]


def prepared_batches(texts: Sequence[str], language: str) -> Iterator[list[str]]:
    cleaned = [
        text for start in range(0, len(texts), BATCH) for text in clean_all(texts[start : start + BATCH])
    ]
    unspaced = [
        index for index, text in enumerate(cleaned) if not text.isascii() and UNSPACED_RUN.search(text)
    ]
    # A Japanese title may be all kanji, so the list decides.
    with_han = [cleaned[index] for index in unspaced if CJK_RUN.search(cleaned[index])]
    with_kana = sum(1 for text in with_han if KANA.search(text))
    japanese = language == "ja" or (not language and 2 * with_kana >= len(with_han))
    for index in unspaced:
        cleaned[index] = space_words(cleaned[index], japanese)
    ends = list(accumulate([len(text) + 1 for text in cleaned]))
    limits = range(0, max(ends, default=0) + BATCH_CHARACTERS + 1, BATCH_CHARACTERS)
    for start, stop in pairwise(sorted({bisect_left(ends, limit) for limit in limits})):
        yield [f"{text} {END}" for text in cleaned[start:stop]]
