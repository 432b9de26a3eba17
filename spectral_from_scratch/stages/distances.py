"""Stage 1: from points to the distance between every pair."""

from __future__ import annotations

import numpy as np

from .arrays import ArrayLike, Matrix, as_rows
from .embedding import normalize_rows


def pairwise_distances(X: ArrayLike, *, metric: str = "euclidean") -> Matrix:
    """distances[i, j] = |x_i - x_j| for the rows of X, or 1 - cos(angle) for metric="cosine".

    The graphs of von Luxburg (2007), section 2.2, start from these.

    >>> pairwise_distances([[0, 0], [3, 4], [0, 4]])[0]
    array([0., 5., 4.])
    """
    X = as_rows(X)  # (n, d)
    if metric == "cosine":
        # For unit vectors |x - y|^2 = 2 - 2 cos, and this form is never negative.
        return squared_distances(normalize_rows(X), normalize_rows(X)) / 2
    if metric != "euclidean":
        raise ValueError(f"metric must be 'euclidean' or 'cosine', not {metric!r}.")
    scale = power_of_two_scale(X)
    return np.sqrt(squared_distances(X / scale, X / scale)) * scale


def power_of_two_scale(X: Matrix) -> float:
    """A divisor that brings X near 1, so that squares neither overflow nor vanish.

    Dividing by a power of two changes only the exponents, so it adds no round-off.
    """
    _, exponent = np.frexp(np.abs(X).max(initial=0))
    return float(np.ldexp(1.0, exponent - 1))


def squared_distances(A: Matrix, B: Matrix) -> Matrix:
    """|a - b|^2 for each row a of A and each row b of B."""
    # The form x^2 + y^2 - 2xy is inaccurate far from the origin, so subtract first.
    squares = np.zeros((len(A), len(B)))
    for a, b in zip(A.T, B.T, strict=True):  # one column of each
        squares += (a[:, None] - b[None, :]) ** 2
    return squares
