"""The `small-world` algorithm: concepts from a small-world kernel, labelled and filled as in the default."""

from dataclasses import replace

import numpy as np

from clustering import semantic
from clustering.arrays import Ints, runs, spans
from clustering.folders import Folder
from clustering.meaning.choice import Meaning
from clustering.memo import remembered
from clustering.options import Options
from clustering.semantic.assignment import Ties
from clustering.semantic.concepts import SEARCH_CUT, choose_cut
from clustering.semantic.graph import BLENDED, PULL, Graph
from clustering.semantic.neighbours import nearest_among
from clustering.semantic.seeds import Seeds, blend, seeds_of
from clustering.smallworld.alignment import centred
from clustering.smallworld.kernels import kernel, unit_diagonal
from clustering.smallworld.topologies import build_topology
from clustering.smallworld.units import Units
from clustering.text.corpus import Corpus

MAX_UNITS = 500
MAX_TERMS_OF_UNIT = 75
# The kernel's groups are rougher than the default's, so results move between them more freely.
LOOSE = Ties(founder_bonus=0, guest_threshold=1, rival_share=0.7)


def find_folders(corpus: Corpus, options: Options, meaning: Meaning) -> list[Folder]:
    return semantic.find_folders(corpus, options, meaning, kernel_seeds, LOOSE)


def topical_units(corpus: Corpus, documents: Ints) -> Units:
    """Use the pipeline's terms, each under its usual word, less stop words and the query's."""
    postings, bounds, vocabulary = corpus.postings, corpus.posting_bounds, corpus.vocabulary
    sizes = bounds[documents + 1] - bounds[documents]
    own, unit = spans(bounds[documents], sizes), np.arange(len(documents)).repeat(sizes)
    terms = postings.term[own[np.lexsort((postings.first_token[own], unit))]]
    is_topical = corpus.is_topical[terms]
    forms = runs(vocabulary.term_form[terms[is_topical]], np.bincount(unit[is_topical], minlength=len(sizes)))
    word = remembered(vocabulary.word)
    # The start of a long text will do, and keeps the vocabulary within the limit.
    return Units.from_sets([list(map(word, each[:MAX_TERMS_OF_UNIT].tolist())) for each in forms])


def kernel_seeds(graph: Graph, options: Options) -> Seeds:
    """The kernel's cost grows fast, so in a long list an even sample stands for its nearest results."""
    count = min(graph.size, MAX_UNITS)
    sample = np.arange(count) * graph.size // count
    seed = nearest_among(graph.blended, graph.blended[sample], 1)[0][:, 0]
    seed[sample] = np.arange(count)
    units = topical_units(graph.space.corpus, graph.documents[sample])
    raw = kernel(units, build_topology(units, options.topology), options.paths, options.distance)
    # The kernel is nearly constant. Centred, it is on the scale of the default's cosines.
    cosines = np.nan_to_num(np.clip(unit_diagonal(centred(raw)), -1, 1)).astype(np.float32)
    seeds = seeds_of(seed, blend(cosines, BLENDED, PULL))
    # The cut follows the list's scale in the default's space, and the kernel has one scale in all lists.
    return replace(seeds, similarity=seeds.similarity * (choose_cut(graph).similarity / SEARCH_CUT))
