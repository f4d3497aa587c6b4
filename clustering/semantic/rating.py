"""The chance that a reader would call a phrase a good label for a group.

It is a logistic function of a few signs. Their weights were fitted to model-labelled ratings;
docs/algorithms.md says how.
"""

import numpy as np
from scipy.special import expit

from clustering.arrays import Floats, Ints
from clustering.meaning.encoder import Encoder
from clustering.semantic.descriptions import Descriptions

# Each sign's weight without an encoder, and with one.
WEIGHTS = {
    "constant": (1.6, -0.8),
    "match": (1.8, 1.3),
    "share": (-0.6, -0.25),
    "stress": (0.7, 0.6),
    "nearness": (4.5, 1.0),
    # A tight group lies near any of its phrases, so nearness counts against this.
    "coherence": (-3.7, -3.7),
    "one word": (-1.15, -0.3),
    "name of a few": (-1.25, -1.15),
    "known words": (0.7, 0.85),
    "two holders": (-0.95, -0.75),
    "encoded nearness": (0, 4.1),
    "encoded contrast": (0, 3.1),
}


def chances(described: Descriptions, best: Ints, scores: Floats) -> Floats:
    """Rate the shortlists `best`. A place whose score is 0 is empty, and gets 0."""
    meaning, signs = described.graph.space.meaning, word_signs(described, best, scores)
    if meaning.encoder and meaning.texts is not None:
        signs |= encoder_signs(described, best, scores, meaning.encoder, meaning.texts)
    odds = sum(WEIGHTS[name][meaning.encoder is not None] * sign for name, sign in signs.items())
    return np.where(scores > 0, expit(odds), 0)


def word_signs(described: Descriptions, best: Ints, scores: Floats) -> dict[str, Floats]:
    """Each sign has the shape of `best`, or one column."""
    candidates, count = described.candidates, len(described.groups)
    sizes, sums = described.sizes[:count], described.meanings[:count]
    cells = np.arange(count)[:, None], best
    holders = described.held[0][cells]
    stress = described.totals(candidates.stress)[cells]
    pairs = np.square(sums).sum(axis=1, keepdims=True) - sizes
    return {
        "constant": np.ones((count, 1)),
        "match": np.log(scores + 0.01),
        "share": np.log(holders / sizes + 0.01),
        "stress": np.log(stress / sizes + 0.05),
        "nearness": np.einsum("gcd,gd->gc", candidates.meanings[best], sums / sizes),
        "coherence": pairs / np.maximum(sizes * (sizes - 1), 1),
        "one word": ((candidates.terms[best] >= 0).sum(axis=2) == 1) * 1.0,
        "name of a few": candidates.name_share[best] * (1 - holders / sizes),
        "known words": candidates.known_share[best],
        "two holders": (holders <= 2) * 1.0,
    }


def encoder_signs(
    described: Descriptions, best: Ints, scores: Floats, encoder: Encoder, texts: Floats
) -> dict[str, Floats]:
    graph, count = described.graph, len(described.groups)
    vectors = np.zeros((*best.shape, texts.shape[1]), np.float32)
    vectors[scores > 0] = encoder.encode(
        [described.candidates.text(each) for each in best[scores > 0].tolist()]
    )
    means = described.members[:count] @ texts[graph.documents] / described.sizes[:count]
    contrast = described.contrast(described.members @ graph.points(graph.space.points.of_text))
    return {
        "encoded nearness": np.einsum("gcd,gd->gc", vectors, means),
        "encoded contrast": np.einsum("gcd,gd->gc", vectors, contrast),
    }
