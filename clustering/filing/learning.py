"""From a list and its folders to what filing needs."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, vstack

from clustering.arrays import Flags, Ints
from clustering.filing.lexicon import Lexicon, batches, learn_lexicon
from clustering.filing.placing import Centring, Places, Weights, learn_centring, place
from clustering.filing.tree import own_documents, unfiled, walk
from clustering.meaning.choice import Meaning
from clustering.model import Cluster, Document
from clustering.options import Options
from clustering.semantic import has_words
from clustering.semantic.points import ignored_vectors, mix_for, shares
from clustering.semantic.space import weigh_terms
from clustering.text.corpus import Corpus

# A longer list is sampled, but a pile keeps at least so many.
ENOUGH_DOCUMENTS, ENOUGH_IN_A_PILE = 20_000, 50


def learn_words(corpus: Corpus, meaning: Meaning, options: Options) -> tuple[Lexicon, Weights]:
    """An unknown word weighs as much as is usual for the rarest known ones."""
    if not has_words(corpus):
        one = np.ones(1, np.float32)
        return learn_lexicon(corpus, np.zeros(0, int), []), Weights(one, one, options.title_boost)
    weighed = weigh_terms(corpus, meaning)
    # In the alphabet's order, since that of first use would give away whole sentences.
    order = np.argsort(np.array(weighed.names, object), kind="stable")
    as_word, as_meaning = (
        np.append(each[order], np.median(each[weighed.idf == weighed.idf.max()])).astype(np.float32)
        for each in (weighed.weight * weighed.idf, weighed.weight * weighed.length)
    )
    lexicon = learn_lexicon(corpus, weighed.terms[order], [weighed.names[each] for each in order.tolist()])
    return lexicon, Weights(as_word, as_meaning, options.title_boost)


def choose_piles(clusters: Sequence[Cluster], positions: Ints, fingerprints: Ints) -> list[Ints]:
    """Return the corpus's numbers of each folder's own documents, and last of those in no folder.

    Copies count once, or a document that is left out for a trial would still be there.
    """
    numbers, piles = positions.argsort(), []
    for members in [*map(own_documents, walk(clusters)), unfiled(clusters, len(positions))]:
        pile = np.sort(numbers[members[np.unique(fingerprints[members], return_index=True)[1]]])
        kept = min(len(pile), max(ENOUGH_IN_A_PILE, len(pile) * ENOUGH_DOCUMENTS // len(positions)))
        piles.append(pile[np.arange(kept) * len(pile) // max(kept, 1)])
    return piles


def learn_places(
    documents: Sequence[Document],
    chosen: Flags,
    corpus: Corpus,
    meaning: Meaning,
    options: Options,
    lexicon: Lexicon,
    weights: Weights,
) -> tuple[list[Centring], Places]:
    """Place the chosen ones of the corpus's documents. They are read as new ones will be."""
    documents = [documents[number] for number in np.flatnonzero(chosen).tolist()]
    read = [
        weights.apply(lexicon.read(documents[b]), lexicon, meaning.word_vectors) for b in batches(documents)
    ]
    words, meanings = csr_array(vstack([each for each, _ in read])), np.vstack([each for _, each in read])
    worded, texts = np.asarray(meanings.any(axis=1)), None if meaning.texts is None else meaning.texts[chosen]
    language = corpus.document_language[chosen] * meaning.is_multilingual
    mix = mix_for(corpus, meaning)
    text_share, word_share = shares(mix, language[worded], is_deep=texts is not None)
    share = (1 - text_share) * (1 - word_share)
    centrings = [learn_centring(meanings, worded, language, None, mix.centring, share)]
    if texts is not None:
        ignored = ignored_vectors(corpus, meaning, options)
        centrings.append(learn_centring(texts, worded, language, ignored, mix.text_centring, text_share))
    return centrings, place(words, meanings, texts, centrings)
