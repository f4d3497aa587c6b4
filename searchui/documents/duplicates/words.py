"""The words of a field, in the spelling in which databases are compared."""

import re
import string

from clustering.text.scripts import Replacer
from clustering.text.spelling import fold

LONGEST = 600  # characters. More would only cost time.
GREEK = Replacer({"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "κ": "kappa", "μ": "mu"})
PUNCTUATION = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))
# Chinese and Japanese have no spaces, and about two characters make a word.
WORD = re.compile(r"[\u3040-\u9fff]{1,2}|(?:[^\W_\u3040-\u9fff]|[\u0900-\u0eff])+")


def words_of(text: str) -> list[str]:
    text = text[:LONGEST].lower()
    if text.isascii():
        return text.encode().translate(PUNCTUATION).decode().split()  # bytes are the quicker to translate
    return WORD.findall(GREEK.replace(fold(text.replace('"', " "))))  # `fold` would join what they part


def alike(one: str, other: str, least: int) -> bool:
    """Whether at least that many letters in a hundred are the same."""
    if one == other:
        return True
    from rapidfuzz.fuzz import ratio  # most searches never get here

    return ratio(one, other, score_cutoff=least) > 0
