"""The words of a field, in the spelling in which databases are compared."""

import re
import string

from clustering.text.spelling import fold

LONGEST = 600  # characters. More would only cost time.
GREEK = str.maketrans({"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "κ": "kappa", "μ": "mu"})
PUNCTUATION = str.maketrans(string.punctuation, " " * len(string.punctuation))
# Chinese and Japanese have no spaces, and about two characters make a word.
WORD = re.compile(r"[\u3040-\u9fff]{1,2}|(?:[^\W_\u3040-\u9fff]|[\u0900-\u0eff])+")


def words_of(text: str) -> list[str]:
    text = text[:LONGEST].lower().translate(PUNCTUATION)
    return text.split() if text.isascii() else WORD.findall(fold(text).translate(GREEK))


def alike(one: str, other: str, least: int) -> bool:
    """Whether at least that many letters in a hundred are the same."""
    if one == other:
        return True
    from rapidfuzz.fuzz import ratio  # most searches never get here

    return ratio(one, other, score_cutoff=least) > 0
