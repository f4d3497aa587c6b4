"""Lingo, as in Osiński, Stefanowski and Weiss (2004). Steps 1 and 2 are in `clustering.text`."""

from clustering.folders import Folder
from clustering.lingo.assignment import assign_documents
from clustering.lingo.concepts import find_concepts
from clustering.lingo.labels import find_candidates, match_labels, prune_labels
from clustering.lingo.matrix import build_matrix
from clustering.meaning.choice import Meaning
from clustering.options import Options
from clustering.text.corpus import Corpus


def find_folders(corpus: Corpus, options: Options, meaning: Meaning) -> list[Folder]:
    matrix = build_matrix(corpus, options)
    candidates = find_candidates(corpus, matrix, options)
    if not len(candidates.chosen):
        return []
    concepts = find_concepts(matrix.documents, options.candidate_label_threshold)
    labels = prune_labels(match_labels(candidates, concepts), candidates, options.label_similarity_threshold)
    return assign_documents(corpus, matrix, candidates, labels, options.snippet_assignment_threshold)
