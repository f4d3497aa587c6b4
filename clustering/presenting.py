"""From an algorithm's folders to the public clusters, with matching words and input positions."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from clustering.arrays import Ints, distinct, flag, offsets, runs, sizes_of, spans
from clustering.folders import Folder, both_levels, is_distinctive
from clustering.model import Cluster
from clustering.summaries import summarise
from clustering.text.corpus import Corpus
from clustering.text.suffixes import stable_order


def present(folders: Sequence[Folder], corpus: Corpus, positions: Ints) -> list[Cluster]:
    """`positions` maps document numbers to the input's order. A *seat* is a document in a folder."""
    if not folders:
        return []
    every = both_levels(folders)[::-1]  # Children come before their parents.
    sizes = sizes_of([folder.members for folder in every])
    documents = np.concatenate([folder.members for folder in every])
    strengths = np.minimum(np.concatenate([folder.strengths for folder in every]), 1)
    summaries = summarise(corpus, documents, strengths, sizes)

    order = (np.arange(len(every)).repeat(sizes) * corpus.size + positions[documents]).argsort()
    seat_position = positions[documents[order]].tolist()
    seat_strength = strengths[order].astype(float).round(3).tolist()
    seat_words = matching_words(corpus, every, documents, sizes, order)
    spellings = find_spellings(corpus, [term for folder in every for term in folder.terms])
    vocabulary, clusters = corpus.vocabulary, dict[Folder, Cluster]()
    bounds = pairwise(accumulate(sizes.tolist(), initial=0))
    for folder, (start, end), (terms, typical) in zip(every, bounds, summaries, strict=True):
        clusters[folder] = Cluster(
            label=folder.label,
            score=round(folder.score, 4),
            documents=seat_position[start:end],
            children=[clusters[child] for child in folder.children],
            strengths=seat_strength[start:end],
            words=whole_label(corpus, folder) or seat_words[start:end],
            label_forms=sorted({word for term in folder.terms for word in spellings[term]}),
            typical_documents=list(map(positions.item, typical)),
            distinctive_words=vocabulary.words(vocabulary.term_form[terms]),
        )
    return [clusters[folder] for folder in folders]


def find_spellings(corpus: Corpus, terms: list[int]) -> dict[int, list[str]]:
    vocabulary = corpus.vocabulary
    forms = flag(terms, corpus.term_count + 1)[vocabulary.form_term].nonzero()[0]
    spellings: dict[int, list[str]] = {term: [] for term in terms}
    for word, term in zip(vocabulary.words(forms), vocabulary.form_term[forms].tolist(), strict=True):
        if corpus.is_content[term] or word[0].isdigit():  # Of the stop words, only numbers are worth marking.
            spellings[term].append(word)
    return spellings


def matching_words(
    corpus: Corpus, folders: Sequence[Folder], documents: Ints, sizes: Ints, order: Ints
) -> list[list[str]]:
    """Return the words that tie each seat to its folder, for the seats in `order`."""
    seats, tokens = label_tokens(corpus, folders, documents, sizes)
    nearest = np.full(len(documents), -1)
    for folder, own in zip(folders, runs(nearest, sizes), strict=True):
        if folder.nearest_tokens is not None:
            own[:] = folder.nearest_tokens
    label_word, nearest_word = corpus.vocabulary.form_word[corpus.tokens[[tokens, nearest[seats]]]]
    nearest[seats[label_word == nearest_word]] = -1  # No word is given twice.
    by_seat, seats = stable_order(order.argsort()[np.append(seats, np.flatnonzero(nearest >= 0))])
    forms = corpus.tokens[np.append(tokens, nearest[nearest >= 0])[by_seat]]
    different = distinct(forms)
    words = list(map(corpus.vocabulary.words(different).__getitem__, different.searchsorted(forms).tolist()))
    bounds = offsets(np.bincount(seats, minlength=len(order))).tolist()
    return [words[start:end] for start, end in pairwise(bounds)]


def whole_label(corpus: Corpus, folder: Folder) -> list[list[str]]:
    """A pinned label may be all stop words or the query's. Then those are what its members match."""
    if folder.nearest_tokens is not None or any(map(corpus.is_topical.item, folder.terms)):
        return []
    return [folder.label.lower().split() for _ in folder.members]


def label_tokens(
    corpus: Corpus, folders: Sequence[Folder], documents: Ints, sizes: Ints
) -> tuple[Ints, Ints]:
    """Return the seats that hold a telling term of their folder's label, and where they first do."""
    # The query's words are in nearly every result, so they explain nothing.
    pairs = [
        (number, term)
        for number, folder in enumerate(folders)
        for term in dict.fromkeys(folder.terms)
        if corpus.is_topical[term]
    ]
    owners, terms = np.array(pairs, int).reshape(-1, 2).T
    postings, counts = corpus.postings, sizes[owners]
    keys = postings.document.astype(np.int64) * corpus.term_count + postings.term
    seats = spans(offsets(sizes)[owners], counts)
    wanted = documents[seats].astype(np.int64) * corpus.term_count + terms.repeat(counts)
    places = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
    is_held = keys[places] == wanted

    holders = np.add.reduceat(is_held, offsets(counts)[:-1], dtype=int)
    sets_apart = is_distinctive(corpus, terms, holders, counts)
    # Where no term sets its folder apart, all count.
    is_held &= (sets_apart | ~flag(owners[sets_apart], len(folders))[owners]).repeat(counts)
    return seats[is_held], postings.first_token[places[is_held]]
