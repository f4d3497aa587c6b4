"""The word that best ties each result to its folder, which tells a reader why it is there."""

from itertools import pairwise

import numpy as np

from clustering.arrays import Floats, Ints, argmax_of_runs, offsets, spans, starts_a_run
from clustering.folders import is_distinctive
from clustering.semantic.space import Space

FOLDERS_AT_ONCE, WORDS_AT_ONCE = 100, 200_000  # for memory
NO_TIE = -2


def nearest_tokens(space: Space, members: Ints, sizes: Ints, means: Floats) -> Ints:
    """Return where each member has that word, or -1 if it has none. Members run on from folder to folder."""
    bounds, tokens = offsets(sizes), np.full(len(members), -1)
    words_before = offsets(np.diff(space.corpus.posting_bounds)[members])[bounds[:-1]]
    batch = words_before // WORDS_AT_ONCE + np.arange(len(sizes)) // FOLDERS_AT_ONCE
    for start, stop in pairwise([*starts_a_run(batch).nonzero()[0].tolist(), len(sizes)]):
        if len(own := members[bounds[start] : bounds[stop]]):
            tokens[bounds[start] : bounds[stop]] = tokens_of(space, own, sizes[start:stop], means[start:stop])
    return tokens


def tokens_of(space: Space, members: Ints, sizes: Ints, means: Floats) -> Ints:
    corpus, count = space.corpus, len(sizes)
    postings, bounds = corpus.postings, corpus.posting_bounds
    lengths = bounds[members + 1] - bounds[members]
    own = spans(bounds[members], lengths)
    terms, folder = postings.term[own], np.arange(count).repeat(sizes).repeat(lengths)
    # The table has a row for each word of the space, and a last one for the words that play no part.
    column = space.column[terms]
    cells = column % (len(space.terms) + 1) * count + folder
    apart = is_distinctive(corpus, terms, np.bincount(cells)[cells], sizes[folder]) & (column >= 0)
    products = space.vectors @ means[:, space.points.of_meaning].T
    nearness = np.where(apart, products.take(cells, mode="clip") * space.telling[column], NO_TIE)
    best = argmax_of_runs(nearness, offsets(lengths))
    return np.where(nearness[best] > NO_TIE, postings.first_token[own[best]], -1)
