"""Cluster content discovery and final cluster formation: the paper's steps 4 and 5."""

import numpy as np

from clustering.folders import Folder
from clustering.lingo.labels import Candidates, Label
from clustering.lingo.matrix import TermMatrix
from clustering.text.corpus import Corpus
from clustering.text.labels import write_label


def assign_documents(
    corpus: Corpus, matrix: TermMatrix, candidates: Candidates, labels: list[Label], threshold: float
) -> list[Folder]:
    """Query the documents with each label: C = Qᵀ A. A document may join several folders, or none."""
    queries = candidates.vectors[np.array([label.candidate for label in labels], int)]
    folders = []
    for label, strengths in zip(labels, (queries @ matrix.documents.T).toarray(), strict=True):
        members = np.flatnonzero(strengths > threshold)
        phrase = candidates.chosen[label.candidate]
        uses, length = candidates.phrases.uses(phrase), candidates.phrases.length[phrase]
        terms = tuple(corpus.terms[uses[0] : uses[0] + length].tolist())
        score = label.score * len(members)
        folders.append(Folder(write_label(corpus, uses, length), terms, score, members, strengths[members]))
    return folders
