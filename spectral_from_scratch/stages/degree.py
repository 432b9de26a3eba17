"""Stage 3: the degree of a node is the total weight of its edges."""

from __future__ import annotations

import numpy as np

from .arrays import ArrayLike, Matrix, Vector, as_floats, widen


def degrees(W: ArrayLike) -> Vector:
    """d[i] = sum over j of W[i, j]. A self-loop counts once."""
    return widen(W).sum(axis=1)


def degree_matrix(W: ArrayLike) -> Matrix:
    """D has the degrees, the row sums of W, on its diagonal. Von Luxburg (2007), section 2.1.

    >>> degree_matrix([[0, 1, 0], [1, 0, 2], [0, 2, 0]]).diagonal()
    array([1, 3, 2])
    """
    return diagonal_matrix(degrees(W))


def diagonal_matrix(entries: Vector) -> Matrix:
    """Like np.diag, but the zeros take the type of the entries, so Fractions stay Fractions."""
    matrix = np.full((len(entries), len(entries)), entries[0] - entries[0], dtype=entries.dtype)
    np.fill_diagonal(matrix, entries)
    return matrix


def root_degrees(d: ArrayLike) -> Vector:
    """The diagonal of D^(1/2). To allow division, 0 becomes the smallest positive degree."""
    d = as_floats(d)
    smallest = d[d > 0].min() if d.any() else 1.0
    return np.sqrt(np.maximum(d, max(smallest, 1e-300)))  # 1 / d must stay finite
