"""Compare arrays loosely, since a right program may differ from the formula in small ways."""

import numpy as np

from ...stages.arrays import Matrix, Vector

# As a share of the largest entry. It allows for float32, and for a small number that is added to
# avoid dividing by 0.
TOLERANCE = 1e-3


def off_diagonal(M: Matrix) -> Matrix:
    return np.where(np.eye(len(M), dtype=bool), 0, M)


def close(expected: Matrix, actual: Matrix, tolerance: float = TOLERANCE) -> bool:
    return bool(np.abs(actual - expected).max() <= tolerance * np.abs(expected).max())


def is_symmetric(M: Matrix) -> bool:
    return close(M, M.T, 1e-5)


def is_multiple(expected: Matrix, actual: Matrix) -> bool:
    expected = expected / np.abs(expected).max()  # otherwise its square may underflow
    factor = np.vdot(expected, actual) / np.vdot(expected, expected)
    return bool(factor != 0) and close(factor * expected, actual)


def largest_difference(expected: Matrix, actual: Matrix) -> tuple[int, ...]:
    """The index of the entry at which the two differ most."""
    gaps = np.nan_to_num(np.abs(actual - expected), nan=np.inf)
    return tuple(map(int, np.unravel_index(gaps.argmax(), gaps.shape)))


def is_outer_product(ratios: Matrix, where: Matrix) -> bool:
    """Are there a and b such that ratios[i, j] = a[i] * b[j], wherever `where` is true?"""
    # In logarithms the product is a sum, so the best a and b solve a linear least-squares problem.
    logs, n = np.where(where, np.log(ratios), 0), len(where)
    counts: Vector = np.concatenate([where.sum(axis=1), where.sum(axis=0)])
    normal_matrix = np.diag(counts + 1e-9)
    normal_matrix[:n, n:], normal_matrix[n:, :n] = where, where.T
    terms = np.linalg.solve(normal_matrix, np.concatenate([logs.sum(axis=1), logs.sum(axis=0)]))
    return bool((np.abs(terms[:n, None] + terms[n:] - logs)[where] < 10 * TOLERANCE).all())
