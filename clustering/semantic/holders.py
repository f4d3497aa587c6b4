"""Which results hold each candidate label."""

import numpy as np

from clustering.arrays import Flags, Ints, Sparse, distinct, is_among, offsets, spans, sparse_rows
from clustering.semantic.graph import Graph
from clustering.semantic.headlines import Headlines

# What a result counts for that has a phrase's words, but not side by side.
APART = 0.75
# How many results are searched for that, for each that the list has.
SEARCHES_PER_NODE, LEAST_SEARCHES = 100, 500_000
OPENING_TOKENS, OPENING_STRESS = 12, 3


def find_holders(
    graph: Graph, columns: Ints, is_phrase: Flags, candidate_of_use: Ints, node_of_use: Ints
) -> Sparse:
    """Return shape (candidates, nodes). "Card Declined" is also true of "my card was wrongly declined".

    `columns` has each candidate's words in the space, padded with -1. A lone word is no phrase.
    """
    by_word = graph.by_word
    sizes = np.append(np.diff(by_word.indptr), graph.size + 1)
    has_word = np.arange(len(sizes) - 1).repeat(sizes[:-1]) * graph.size + by_word.indices
    # Only the nodes that have a candidate's rarest word can have them all.
    columns = np.take_along_axis(columns, sizes[columns].argsort(axis=1, kind="stable"), axis=1)
    searches = sizes[columns[:, 0]]
    # Where that would take too long, pairs of words that mostly meet by chance are left out.
    order = np.argsort(searches / np.bincount(candidate_of_use), kind="stable")
    searches[order[searches[order].cumsum() > max(SEARCHES_PER_NODE * graph.size, LEAST_SEARCHES)]] = 0
    searches *= is_phrase

    candidate = np.arange(len(columns), dtype=np.int32).repeat(searches)
    node = by_word.indices[spans(by_word.indptr[columns[:, 0]], searches)]
    for words in columns.T[1:]:
        kept = words[candidate] < 0
        kept[~kept] = is_among(words[candidate[~kept]] * np.int64(graph.size) + node[~kept], has_word)
        candidate, node = candidate[kept], node[kept]

    together = distinct(candidate_of_use * graph.size + node_of_use)
    pairs = distinct(np.concatenate((together, candidate * np.int64(graph.size) + node)))
    values = np.full(len(pairs), APART, np.float32)
    values[pairs.searchsorted(together)] = 1
    return sparse_rows(values, *np.divmod(pairs, graph.size), (len(columns), graph.size))


def find_stress(
    graph: Graph, headlines: Headlines, uses: Ints, candidate_of_use: Ints, node_of_use: Ints
) -> Sparse:
    """Return shape (candidates, nodes): how often a node has the phrase, with more for a use at its start."""
    corpus = headlines.corpus
    starts = offsets(np.bincount(corpus.token_document))
    opens = uses - starts[corpus.token_document[uses]] < OPENING_TOKENS
    weights = np.where(opens, OPENING_STRESS, 1).astype(np.float32) / graph.copies[node_of_use]
    weights[headlines.boilerplate.in_stock_passage[uses]] = 0
    return sparse_rows(
        weights, candidate_of_use, node_of_use, (candidate_of_use.max(initial=-1) + 1, graph.size)
    )
