"""Slips in the choice of eigenpairs.

Eigenvectors may have any signs and any basis, so a slip has no single wrong answer. It is
recognised by a test of the answer instead.
"""

from collections.abc import Callable

import numpy as np

from ...stages.arrays import Matrix, Vector
from ...stages.eigen import smallest_eigenpairs
from ..answers import PRECISION, agree, as_eigenpairs, eigenpairs_fault, is_eigenvector
from .slip import KnownSlip, SlipWithManyAnswers

LARGEST = "The largest eigenvalues are taken. In this matrix the clusters show in the smallest."
SMALLEST = "The smallest eigenvalues are taken. In this matrix the clusters show in the largest."
FIRST_SKIPPED = "The choice is off by one: the smallest eigenvalue, 0, is skipped."
ZEROS_SKIPPED = "The zero eigenvalues are skipped. They count among the smallest."
UNSORTED = "The eigenvalues are unsorted: they are not put in ascending order."
AS_ROWS = "The eigenvectors are read as rows. They belong in columns, as the solvers return them."


def _slip(cause: str, test: Callable[[Matrix, int, Vector, Matrix], bool]) -> KnownSlip:
    """The slip whose wrong answers pass test(L, k, values, vectors)."""

    def has_property(answer: object, L: Matrix, k: int) -> bool | None:
        if eigenpairs_fault((L, k), smallest_eigenpairs(L, k), answer) is None:
            return None  # at a repeated eigenvalue, or by luck, a slip can give right pairs
        return (pairs := as_eigenpairs(answer)) is not None and test(L, k, *pairs)

    return SlipWithManyAnswers(cause, has_property)


def _are_eigenvalues(L: Matrix, indices: slice, values: Vector) -> bool:
    return agree(np.linalg.eigvalsh(L)[indices], values, PRECISION * np.abs(L).max())


def _are_eigenpairs(L: Matrix, values: Vector, vectors: Matrix) -> bool:
    has_right_shape = values.ndim == 1 and vectors.shape == (len(L), len(values))
    return has_right_shape and bool(is_eigenvector(L, values, vectors).all())


def _are_pairs_at(L: Matrix, indices: slice, values: Vector, vectors: Matrix) -> bool:
    """Are these the eigenpairs at those indices of the ascending spectrum, in any order?"""
    return _are_eigenpairs(L, values, vectors) and _are_eigenvalues(L, indices, np.sort(values))


def _unsorted(L: Matrix, k: int, values: Vector, vectors: Matrix) -> bool:
    in_order_of_eig = agree(np.linalg.eig(L)[0][:k].real, values, PRECISION * np.abs(L).max())
    is_ascending = _are_eigenvalues(L, slice(k), values)
    return not is_ascending and (in_order_of_eig or _are_pairs_at(L, slice(k), values, vectors))


def _vectors_shifted(L: Matrix, k: int, values: Vector, vectors: Matrix) -> bool:
    next_values = np.linalg.eigvalsh(L)[1 : k + 1]
    return _are_eigenvalues(L, slice(k), values) and _are_eigenpairs(L, next_values, vectors)


def _vectors_unsorted(L: Matrix, k: int, values: Vector, vectors: Matrix) -> bool:
    if not _are_eigenvalues(L, slice(k), values) or vectors.shape != (len(L), k):
        return False
    in_order_of_eig = agree(np.linalg.eig(L)[1][:, :k].real, vectors.real)
    their_values = rayleigh_quotients(L, vectors)
    are_others = _are_eigenpairs(L, their_values, vectors) and not _are_eigenpairs(
        L, values, vectors
    )
    return in_order_of_eig or (are_others and not _vectors_shifted(L, k, values, vectors))


def rayleigh_quotients(M: Matrix, vectors: Matrix) -> Vector:
    """For each column that is an eigenvector of M, this is its eigenvalue."""
    return (vectors.conj() * (M @ vectors)).sum(axis=0).real / (np.abs(vectors) ** 2).sum(axis=0)


def _as_rows(L: Matrix, k: int, values: Vector, vectors: Matrix) -> bool:
    if not _are_eigenvalues(L, slice(k), values) or vectors.shape not in ((k, len(L)), (len(L), k)):
        return False
    rows = vectors if vectors.shape == (k, len(L)) else vectors.T
    all_values, V = np.linalg.eig(L)
    return (
        (rows is vectors and _are_eigenpairs(L, values, rows.T))
        # L = V diag(values) V^T for any orthonormal eigenbasis, so k rows of V give L[:k, :k].
        or agree(L[:k, :k], (rows * np.linalg.eigvalsh(L)) @ rows.T, PRECISION)
        or agree(np.abs(V[np.argsort(all_values)[:k]].real), np.abs(rows.real))
    )


def _zeros_skipped(L: Matrix, k: int, values: Vector, vectors: Matrix) -> bool:
    zeros = int((np.linalg.eigvalsh(L) < PRECISION).sum())
    return _are_pairs_at(L, slice(zeros, zeros + k), values, vectors)


EIGENPAIR_SLIPS = [
    _slip(LARGEST, lambda L, k, *pairs: _are_pairs_at(L, slice(-k, None), *pairs)),
    _slip(FIRST_SKIPPED, lambda L, k, *pairs: _are_pairs_at(L, slice(1, k + 1), *pairs)),
    _slip(FIRST_SKIPPED, lambda L, k, *pairs: _are_pairs_at(L, slice(1, k), *pairs)),
    _slip(
        "The eigenvectors are off by one: the first is skipped, although its value is kept.",
        _vectors_shifted,
    ),
    _slip(ZEROS_SKIPPED, _zeros_skipped),
    _slip(
        "The count is off by one: there are k + 1 eigenpairs.",
        lambda L, k, *pairs: _are_pairs_at(L, slice(k + 1), *pairs),
    ),
    _slip(
        "All n eigenpairs are returned, not just k.",
        lambda L, k, *pairs: _are_pairs_at(L, slice(None), *pairs),
    ),
    _slip(
        "The two results are swapped: the values come first.",
        lambda L, k, first, second: _are_pairs_at(L, slice(k), second, first),
    ),
    _slip(AS_ROWS, _as_rows),
    _slip(UNSORTED, _unsorted),
    _slip(
        "The eigenvalues are sorted, but the eigenvectors are unsorted: the columns are "
        "eigenvectors, but not those of the values beside them.",
        _vectors_unsorted,
    ),
]
