"""Each folder's distinctive words and most typical documents, worked out for all folders at once."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from clustering.arrays import Floats, Ints, argmax_of_runs, flag, number_values, offsets, spans
from clustering.model import DISTINCTIVE_WORDS, TYPICAL_DOCUMENTS
from clustering.text.corpus import Corpus

# Of a larger folder, only so many members are read, at even steps.
MEMBERS_READ = 500
# A document is a near-copy of another if the cosine of their words is this high.
NEAR_COPY = 0.6
# A word that is not this many times as common in a folder as outside it says little about the folder.
MIN_LIFT = 1.5


class Summary(NamedTuple):
    terms: Ints
    documents: list[int]


class Table(NamedTuple):
    """A *seat* is a document in a folder, a *pair* a term in a folder, and a *use* a term in a seat."""

    seat_folder: Ints
    use_seat: Ints
    use_pair: Ints
    pair_folder: Ints
    pair_term: Ints


def summarise(corpus: Corpus, members: Ints, strengths: Floats, sizes: Ints) -> Iterator[Summary]:
    """Yield each folder's summary, the best first. Members and strengths run on from folder to folder."""
    steps = -(-sizes // MEMBERS_READ)
    read = -(-sizes // steps)
    seat_folder = np.arange(len(sizes)).repeat(read)
    seats = offsets(sizes)[seat_folder] + spans(np.zeros_like(read), read) * steps[seat_folder]
    seat_document = members[seats]
    table = tabulate(corpus, seat_folder, seat_document)

    frequency = corpus.document_frequency[table.pair_term]
    holders, size = np.bincount(table.use_pair), sizes[table.pair_folder]
    inside = holders / read[table.pair_folder]
    outside = (np.maximum(frequency - inside * size, 0) + 0.5) / (corpus.size - size + 1)
    # Where one folder holds everything, its words are set against words in general.
    lift = inside / np.where(size == corpus.size, 1 / (corpus.size + 1), outside)
    telling = (lift >= MIN_LIFT) & (holders >= np.minimum(size, 2)) & corpus.is_topical[table.pair_term]
    weight = inside * np.log(lift) * telling

    pairs = np.flatnonzero(telling)
    pairs = pairs[np.lexsort((-weight[pairs], table.pair_folder[pairs]))]
    bounds = offsets(np.bincount(table.pair_folder[pairs], minlength=len(sizes))).tolist()
    terms = table.pair_term[pairs]
    rarity = np.log1p(corpus.size / frequency)
    chosen = typical_seats(table, weight, rarity, strengths[seats])
    for (start, end), row in zip(
        pairwise(bounds), np.append(seat_document, -1)[chosen].tolist(), strict=True
    ):
        yield Summary(terms[start:end][:DISTINCTIVE_WORDS], [each for each in row if each >= 0])


def tabulate(corpus: Corpus, seat_folder: Ints, seat_document: Ints) -> Table:
    starts = corpus.posting_bounds[seat_document]
    lengths = corpus.posting_bounds[seat_document + 1] - starts
    use_seat = np.arange(len(lengths)).repeat(lengths)
    use_term, use_folder = corpus.postings.term[spans(starts, lengths)], seat_folder[use_seat]
    keys = use_folder * corpus.term_count + use_term
    first, use_pair = number_values(keys)
    return Table(seat_folder, use_seat, use_pair, use_folder[first], use_term[first])


def typical_seats(table: Table, weight: Floats, rarity: Floats, strengths: Floats) -> Ints:
    """Return shape (folders, TYPICAL_DOCUMENTS), with -1 where only near-copies are left.

    A typical member belongs strongly, and its words are mostly the folder's.
    """
    folder, seats = table.seat_folder, len(table.seat_folder)
    use_rarity = rarity[table.use_pair]
    mass = np.bincount(table.use_seat, use_rarity, seats)
    fit = np.bincount(table.use_seat, weight[table.use_pair], seats) / np.sqrt(mass + 1)
    score = (fit + 1e-6) * (strengths + 1e-6)
    bounds = offsets(np.bincount(folder))
    chosen = []
    for _ in range(TYPICAL_DOCUMENTS):
        best = argmax_of_runs(score, bounds)
        chosen.append(np.where(score[best] > 0, best, -1))
        is_said = flag(table.use_pair[flag(best, seats)[table.use_seat]], len(weight))
        shared = np.bincount(table.use_seat, use_rarity * is_said[table.use_pair], seats)
        score[shared >= NEAR_COPY * np.sqrt(mass * mass[best][folder])] = 0
    return np.column_stack(chosen)
