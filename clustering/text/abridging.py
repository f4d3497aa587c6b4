"""Bounds what is read of a very large list, since memory grows with its words."""

from collections.abc import Sequence

import numpy as np

from clustering.arrays import Ints, offsets, spans

# Of all texts together, and what a single text keeps in any case: about a search result's snippet.
MAX_CHARACTERS, LEAST_CHARACTERS = 16_000_000, 400
MAX_TOKENS, LEAST_TOKENS = 1_500_000, 60
LONGEST_TEXT = 2_000_000  # characters: a long book


def fair_share(lengths: Ints, total: int) -> int:
    """Return the greatest length to which the longer ones can be cut so that all fit in `total`."""
    ordered = np.sort(lengths).astype(np.int64)
    shares = (total - (np.cumsum(ordered) - ordered)) // np.arange(len(ordered), 0, -1)
    too_long = np.flatnonzero(ordered > shares)
    return int(shares[too_long[0]]) if len(too_long) else total


def first_characters(texts: Sequence[str]) -> list[str]:
    lengths = list(map(len, texts))
    if sum(lengths) <= min(MAX_CHARACTERS, LONGEST_TEXT):
        return list(texts)
    share = max(fair_share(np.array(lengths), MAX_CHARACTERS), LEAST_CHARACTERS)
    share = min(share, LONGEST_TEXT)
    return [text if len(text) <= share else text[:share].rpartition(" ")[0] or text[:share] for text in texts]


def first_tokens(tokens: Ints, end: int, texts: int) -> Ints:
    """Shorten the first `texts` texts, each of which `end` follows."""
    if len(tokens) <= MAX_TOKENS:
        return tokens
    lengths = np.diff(np.flatnonzero(tokens == end), prepend=-1)
    kept = lengths.copy()
    kept[:texts] = np.minimum(lengths[:texts], max(fair_share(lengths[:texts], MAX_TOKENS), LEAST_TOKENS))
    shortened = tokens[spans(offsets(lengths)[:-1], kept)]
    shortened[offsets(kept)[1:] - 1] = end
    return shortened
