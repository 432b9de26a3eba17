"""Stages 4 and 5 of Newman's method: the modularity matrix, and its largest eigenpairs."""

from __future__ import annotations

import numpy as np

from .arrays import ArrayLike, Matrix, Number, Vector, as_floats, divide_or_zero, widen
from .degree import degrees, diagonal_matrix
from .distances import power_of_two_scale
from .eigen import fix_signs

ZERO_IN_B = 1e-12  # an eigenvalue below this share of the largest degree is taken to be 0


def modularity_matrix(W: ArrayLike) -> Matrix:
    """B = W - d d^T / vol(V): each weight, minus the weight expected by chance. Newman (2006).

    Each row sums to zero. The modularity of a partition is Tr(H^T B H) / vol(V).

    >>> modularity_matrix([[0, 1, 0], [1, 0, 1], [0, 1, 0]])[1]
    array([ 0.5, -1. ,  0.5])
    """
    W = widen(W)
    d = degrees(W)
    return W - expected_weights(d, d, d.sum())


def part_modularity_matrix(W: ArrayLike, d: Vector, volume: Number) -> Matrix:
    """B for splitting one part further. d has the degrees of its nodes in the whole graph.

    Taking each row's sum off its diagonal entry makes the unsplit part score 0, so
    Tr(H^T B H) / vol(V) is what a split adds to the modularity of the whole graph.
    Source: Newman (2006).
    """
    B = widen(W) - expected_weights(d, d, volume)
    return B - diagonal_matrix(B.sum(axis=1))


def expected_weights(left: Vector, right: Vector, volume: Number) -> Matrix:
    """d[i] d[j] / vol(V), for the degrees of some rows and of some columns."""
    # Dividing by a power of two is exact, and keeps the product of two degrees from overflowing.
    unit = 1 if left.dtype == object else power_of_two_scale(np.array(float(volume)))
    return divide_or_zero(np.outer(left, right / unit), volume / unit)


def modularity_gain(leaving: Vector, volumes: Vector, volume: Number) -> Number:
    """What dividing a part into clusters adds to the modularity of a graph of this volume.

    It is the weight expected between the clusters, minus the weight found, over vol(V).

    >>> modularity_gain(np.array([0, 0]), np.array([2, 2]), 4)
    0.5
    """
    whole = np.asarray(volume)
    expected = volumes * divide_or_zero(volumes.sum() - volumes, whole)
    return divide_or_zero((expected - leaving).sum(), whole).item()


def largest_eigenpairs(B: ArrayLike, k: int, largest_degree: float = 0) -> tuple[Vector, Matrix]:
    """The k largest eigenvalues of a modularity matrix, descending, and their eigenvectors.

    B may be 0 except for round-off, so the largest degree decides which eigenvalues count as 0.
    The first eigenvector of eigenvalue 0 is the constant one.

    >>> largest_eigenpairs([[-1, 1], [1, -1]], 2)[0]
    array([ 0., -2.])
    """
    B = as_floats(B)
    values, vectors = np.linalg.eigh(B)
    error = ZERO_IN_B * max(np.abs(values).max(), largest_degree)
    values, vectors = with_exact_zeros(values[::-1], vectors[:, ::-1], error)
    return values[:k], vectors[:, :k]


def with_exact_zeros(
    values: Vector, vectors: Matrix, error: Vector | float
) -> tuple[Vector, Matrix]:
    """Eigenvalues within the error of 0 become 0, and the first of them gets the constant vector.

    Otherwise round-off would choose the signs that split a graph with no positive eigenvalue.
    """
    zero, vectors = np.abs(values) <= error, vectors.copy()
    if zero.any():
        found = vectors[:, zero]
        others = np.linalg.svd(found - found.mean(axis=0), full_matrices=False)[0][:, :-1]
        vectors[:, zero] = np.column_stack([np.full(len(found), len(found) ** -0.5), others])
    return np.where(zero, 0.0, values), fix_signs(vectors)
