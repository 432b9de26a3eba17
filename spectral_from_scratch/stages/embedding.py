"""Stage 6: row i of the eigenvectors becomes the new position of node i."""

from __future__ import annotations

import numpy as np

from .arrays import ArrayLike, Matrix, Vector, as_rows, divide_or_zero


def normalize_rows(U: ArrayLike) -> Matrix:
    """Scale each row of U to length 1, unless it is all zeros. Ng, Jordan and Weiss (2002).

    >>> normalize_rows([[3, 4], [0, 0]]).tolist()
    [[0.6, 0.8], [0.0, 0.0]]
    """
    U = as_rows(U)
    U = divide_or_zero(U, np.abs(U).max(axis=1, keepdims=True))  # so no square overflows
    return divide_or_zero(U, np.linalg.norm(U, axis=1, keepdims=True))


def diffuse(U: Matrix, eigenvalues: Vector, t: int) -> Matrix:
    """Multiply each eigenvector by (1 - lambda)^t, as t steps of a random walk would.

    The walk averages out fine detail first, so the vectors of larger eigenvalues shrink most.

    >>> diffuse(np.ones((1, 3)), np.array([0, 0.1, 0.5]), 2)
    array([[1.  , 0.81, 0.25]])
    """
    return U * (1 - eigenvalues[: U.shape[1]]) ** t if t else U
