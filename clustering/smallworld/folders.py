"""The `small-world` algorithm: concepts from a small-world kernel, labelled and filled as in the default."""

import numpy as np

from clustering import semantic
from clustering.arrays import Floats, Ints
from clustering.folders import Folder
from clustering.options import Options
from clustering.semantic.graph import blend_matrix
from clustering.smallworld.alignment import centred
from clustering.smallworld.kernels import kernel, unit_diagonal
from clustering.smallworld.topologies import build_topology
from clustering.smallworld.units import Units
from clustering.text.corpus import Corpus

MAX_TERMS_OF_UNIT = 75


def find_folders(corpus: Corpus, options: Options) -> list[Folder]:
    return semantic.find_folders(corpus, options, concept_similarity)


def topical_units(corpus: Corpus, documents: Ints) -> Units:
    """Use the pipeline's terms, each under its usual word, less stop words and the query's."""
    postings, bounds, vocabulary = corpus.postings, corpus.posting_bounds, corpus.vocabulary
    sets = []
    for document in documents.tolist():
        own = slice(bounds[document], bounds[document + 1])
        terms = postings.term[own][np.argsort(postings.first_token[own])]
        # The start of a long text will do, and keeps the vocabulary within the limit.
        terms = terms[corpus.is_topical[terms]][:MAX_TERMS_OF_UNIT]
        sets.append([vocabulary.word(form) for form in vocabulary.term_form[terms].tolist()])
    return Units.from_sets(sets)


def concept_similarity(corpus: Corpus, documents: Ints, options: Options) -> Floats:
    units = topical_units(corpus, documents)
    raw = kernel(units, build_topology(units, options.topology), options.paths, options.distance)
    # The kernel is nearly constant. Centred, it is on the scale of the default's cosines.
    cosines = np.clip(unit_diagonal(centred(raw)), -1, 1).astype(np.float32)
    blend = blend_matrix(cosines)
    similarity: Floats = np.nan_to_num(blend @ (blend @ cosines).T)
    return similarity
