"""A suffix array with its longest common prefixes (LCP), by prefix doubling."""

import numpy as np

from clustering.arrays import Ints


def suffix_array(text: Ints, depth: int) -> tuple[Ints, Ints]:
    """Return the suffixes' starts, sorted by at least their first `depth` symbols, and their LCP.

    lcp[i] is what suffix i shares with suffix i - 1, up to `depth`; lcp[0] is 0. The symbols must not
    be negative, and the last must occur only once.
    """
    size = len(text)
    # ranks[k] is equal at two positions where the next 2**k symbols are.
    ranks = [text.astype(np.int64)]
    while True:
        step, rank = 1 << len(ranks) - 1, ranks[-1]
        pairs = rank * (rank.max() + 1)
        pairs[: max(size - step, 0)] += rank[step:]
        order = np.argsort(pairs)
        ordered = pairs[order]
        rank = np.zeros(size, np.int64)
        rank[order[1:]] = np.cumsum(ordered[1:] != ordered[:-1])
        ranks.append(rank)
        if 2 * step >= depth or rank[order[-1]] == size - 1:
            break
    order = np.argsort(rank * size + np.arange(size))  # Position breaks ties alike on every machine.

    lcp = np.zeros(size, np.int64)
    shared, before, after = lcp[1:], order[:-1], order[1:]
    for power in reversed(range(len(ranks))):
        shared += (ranks[power][before + shared] == ranks[power][after + shared]) << power
    return order, np.minimum(lcp, depth)
