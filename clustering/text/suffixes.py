"""A suffix array with its longest common prefixes (LCP), by prefix doubling."""

import numpy as np

from clustering.arrays import Ints


def stable_order(keys: Ints) -> tuple[Ints, Ints]:
    """Return the places of keys that are not negative, by key and then place; and the keys in that order."""
    bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        order = keys.argsort(kind="stable")
        return order, keys[order]
    # Sorting plain numbers is several times as quick as argsort.
    packed = keys.astype(np.int64, copy=False) << bits
    packed |= np.arange(len(keys))
    packed.sort()
    return packed & (1 << bits) - 1, packed >> bits


def suffix_array(text: Ints, depth: int) -> tuple[Ints, Ints]:
    """Return the suffixes' starts, sorted by at least their first `depth` symbols, and their LCP.

    lcp[i] is what suffix i shares with suffix i - 1, up to `depth`; lcp[0] is 0. The symbols must not
    be negative, and the last must occur only once.
    """
    size = len(text)
    # ranks[k] is equal at two positions where the next 2**k symbols are.
    ranks = [text.astype(np.int32)]
    while True:
        step, rank = 1 << len(ranks) - 1, ranks[-1]
        pairs = rank * (np.int64(rank.max()) + 1)
        pairs[: max(size - step, 0)] += rank[step:]
        order, ordered = stable_order(pairs)
        differs = ordered[1:] != ordered[:-1]
        if 2 * step >= depth or differs.all():
            break
        rank = np.zeros(size, np.int32)
        rank[order[1:]] = differs.cumsum(dtype=np.int32)
        ranks.append(rank)

    lcp = np.zeros(size, np.int32)
    shared, before, after = lcp[1:], order[:-1].copy(), order[1:].copy()
    for power in reversed(range(len(ranks))):
        agreeing = (ranks[power].take(before) == ranks[power].take(after)) * np.int32(1 << power)
        shared += agreeing
        before += agreeing
        after += agreeing
    shared += ~differs
    return order, np.minimum(lcp, depth)
