"""From an algorithm's folders to the public clusters, with matching words and input positions."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from clustering.arrays import Ints, flag, offsets, runs, spans
from clustering.folders import Folder, both_levels, is_distinctive
from clustering.memo import Memo
from clustering.model import Cluster
from clustering.summaries import summarise
from clustering.text.corpus import Corpus

NO_FORM = 0


def present(folders: Sequence[Folder], corpus: Corpus, positions: Ints) -> list[Cluster]:
    """`positions` maps document numbers to the input's order. A *seat* is a document in a folder."""
    if not folders:
        return []
    every = both_levels(folders)[::-1]  # Children come before their parents.
    sizes = np.array([len(folder.members) for folder in every])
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
            words=seat_words[start:end],
            label_forms=sorted({word for term in folder.terms for word in spellings[term]}),
            typical_documents=list(map(positions.item, typical)),
            distinctive_words=[vocabulary.word(vocabulary.term_form.item(term)) for term in terms],
        )
    return [clusters[folder] for folder in folders]


def find_spellings(corpus: Corpus, terms: list[int]) -> dict[int, list[str]]:
    vocabulary = corpus.vocabulary
    forms = flag(terms, corpus.term_count + 1)[vocabulary.form_term].nonzero()[0]
    spellings: dict[int, list[str]] = {term: [] for term in terms}
    for form, term in zip(forms.tolist(), vocabulary.form_term[forms].tolist(), strict=True):
        word = vocabulary.word(form)
        if corpus.is_content[term] or word[0].isdigit():  # Of the stop words, only numbers are worth marking.
            spellings[term].append(word)
    return spellings


def matching_words(
    corpus: Corpus, folders: Sequence[Folder], documents: Ints, sizes: Ints, order: Ints
) -> list[list[str]]:
    """Return the words that tie each seat to its folder, for the seats in `order`."""
    word = Memo(corpus.vocabulary.word)
    # Most members match in the same few ways.
    words = Memo[tuple[int, ...], list[str]](
        lambda forms: list(dict.fromkeys([word[form] for form in forms if form != NO_FORM]))
    )
    found: list[list[str]] = []
    for folder, columns in zip(folders, label_forms(corpus, folders, documents, sizes), strict=True):
        if (tokens := folder.nearest_tokens) is not None:
            columns.append(np.where(tokens >= 0, corpus.tokens[tokens], NO_FORM))
        if columns:
            found += map(words.__getitem__, zip(*[column.tolist() for column in columns], strict=True))
        else:  # a pinned label of stop words or the query's
            found += [folder.label.lower().split()] * len(folder.members)
    return [found[seat].copy() for seat in order.tolist()]


def label_forms(corpus: Corpus, folders: Sequence[Folder], documents: Ints, sizes: Ints) -> list[list[Ints]]:
    """For each folder and each telling term of its label, return each member's first form of it."""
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
    members = documents[spans(offsets(sizes)[owners], counts)].astype(np.int64)
    wanted = members * corpus.term_count + terms.repeat(counts)
    places = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
    is_held = keys[places] == wanted
    forms = np.where(is_held, corpus.tokens[postings.first_token[places]], NO_FORM)

    holders = np.add.reduceat(is_held, offsets(counts)[:-1], dtype=int)
    sets_apart = is_distinctive(corpus, terms, holders, counts)
    # Where no term sets its folder apart, all count.
    telling = sets_apart | ~flag(owners[sets_apart], len(folders))[owners]
    columns: list[list[Ints]] = [[] for _ in folders]
    for owner, column, tells in zip(owners.tolist(), runs(forms, counts), telling.tolist(), strict=True):
        if tells:
            columns[owner].append(column)
    return columns
