"""Kernel alignment: how well a similarity agrees with categories."""

from collections.abc import Collection, Sequence

import numpy as np

from clustering.arrays import Floats


def same_category(categories: Sequence[Collection[str]]) -> Floats:
    """Return 1 for each pair of documents that share any category."""
    sets = [set(own) for own in categories]
    return np.array([[bool(one & other) for other in sets] for one in sets], float)


def alignment(kernel: Floats, target: Floats) -> float:
    """Equation 3 of the paper: the cosine of two matrices. It is 0 if either is all zeros."""
    norms = float(np.linalg.norm(kernel) * np.linalg.norm(target))
    return float(np.sum(kernel * target)) / norms if norms > 1e-9 else 0.0


def centred(kernel: Floats) -> Floats:
    result: Floats = kernel - kernel.mean(axis=0) - kernel.mean(axis=1, keepdims=True) + kernel.mean()
    return result


def centred_alignment(kernel: Floats, target: Floats) -> float:
    """Plain alignment rewards a kernel that is nearly constant. This gives such a kernel 0."""
    return alignment(centred(kernel.astype(float)), centred(target))
