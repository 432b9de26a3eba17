"""Mistakes in eigenpairs. Signs and bases are free, so each is known by a property."""

from collections.abc import Callable

import numpy as np

from ...stages.arrays import Matrix, Vector
from ...stages.eigen import smallest_eigenpairs
from ..answers import PRECISION, agree, as_eigenpairs, eigenpairs_fault, misfits
from ..checking.cases import Case
from .slip import Mistake

LARGEST = "The largest eigenvalues are taken. The clusters show in the smallest."
OFF_BY_ONE = "The choice is off by one: the smallest eigenvalue, 0, is skipped."
UNSORTED = "The eigenvalues are unsorted: they are not put in ascending order."
AS_ROWS = "The eigenvectors are read as rows. They belong in columns, as the solvers return them."


def _shows(sign: Callable[[Matrix, int, Vector, Matrix], bool], cause: str) -> Mistake:
    def fits(case: Case, answer: object, tolerance: float) -> bool | None:
        if (pairs := as_eigenpairs(answer)) is None:
            return False
        L, k = case
        if eigenpairs_fault(case, smallest_eigenpairs(L, k), answer) is None:
            return None  # at a repeated eigenvalue, or by luck, a mistake can give right pairs
        with np.errstate(all="ignore"):
            return sign(L, k, *pairs)

    return Mistake(cause, fits)


def _are_values(L: Matrix, places: slice, values: Vector) -> bool:
    return agree(np.linalg.eigvalsh(L)[places], values, PRECISION * np.abs(L).max())


def _are_pairs(L: Matrix, values: Vector, vectors: Matrix) -> bool:
    if values.ndim != 1 or vectors.shape != (len(L), len(values)):
        return False
    return not misfits(L, values, vectors).any()


def _takes(L: Matrix, places: slice, values: Vector, vectors: Matrix) -> bool:
    """Are these true eigenpairs, from those places of the spectrum, in any order?"""
    return _are_pairs(L, values, vectors) and _are_values(L, places, np.sort(values))


def _unsorted(L: Matrix, k: int, values: Vector, vectors: Matrix) -> bool:
    as_solved = agree(np.linalg.eig(L)[0][:k].real, values, PRECISION * np.abs(L).max())
    is_ascending = _are_values(L, slice(k), values)
    return not is_ascending and (as_solved or _takes(L, slice(k), values, vectors))


def _vectors_shifted(L: Matrix, k: int, values: Vector, vectors: Matrix) -> bool:
    next_values = np.linalg.eigvalsh(L)[1 : k + 1]
    return _are_values(L, slice(k), values) and _are_pairs(L, next_values, vectors)


def _vectors_unsorted(L: Matrix, k: int, values: Vector, vectors: Matrix) -> bool:
    if not _are_values(L, slice(k), values) or vectors.shape != (len(L), k):
        return False
    own_values = (vectors.conj() * (L @ vectors)).sum(axis=0) / (abs(vectors) ** 2).sum(axis=0)
    as_solved = agree(np.linalg.eig(L)[1][:, :k].real, vectors.real)
    are_others = _are_pairs(L, own_values, vectors) and not _are_pairs(L, values, vectors)
    return as_solved or (are_others and not _vectors_shifted(L, k, values, vectors))


def _as_rows(L: Matrix, k: int, values: Vector, vectors: Matrix) -> bool:
    if not _are_values(L, slice(k), values) or vectors.shape not in ((k, len(L)), (len(L), k)):
        return False
    rows = vectors if vectors.shape == (k, len(L)) else vectors.T
    if rows is vectors and _are_pairs(L, values, rows.T):
        return True
    # L = V diag(values) V^T for every orthonormal eigenbasis V, so k rows of V give a corner of L.
    if agree(L[:k, :k], (rows * np.linalg.eigvalsh(L)) @ rows.T, PRECISION):
        return True
    all_values, V = np.linalg.eig(L)
    return agree(np.abs(V[np.argsort(all_values)[:k]].real), np.abs(rows.real))


def _zeros_skipped(L: Matrix, k: int, values: Vector, vectors: Matrix) -> bool:
    zeros = int((np.linalg.eigvalsh(L) < PRECISION).sum())
    return _takes(L, slice(zeros, zeros + k), values, vectors)


def eigen_mistakes() -> list[Mistake]:
    return [
        _shows(lambda L, k, *pairs: _takes(L, slice(-k, None), *pairs), LARGEST),
        _shows(lambda L, k, *pairs: _takes(L, slice(1, k + 1), *pairs), OFF_BY_ONE),
        _shows(lambda L, k, *pairs: _takes(L, slice(1, k), *pairs), OFF_BY_ONE),
        _shows(
            _vectors_shifted,
            "The eigenvectors are off by one: the first is skipped, although its value is kept.",
        ),
        _shows(_zeros_skipped, "The zero eigenvalues are skipped. They count among the smallest."),
        _shows(
            lambda L, k, *pairs: _takes(L, slice(k + 1), *pairs),
            "The count is off by one: there are k + 1 eigenpairs.",
        ),
        _shows(
            lambda L, k, *pairs: _takes(L, slice(None), *pairs),
            "All n eigenpairs are returned, not just k.",
        ),
        _shows(
            lambda L, k, first, second: _takes(L, slice(k), second, first),
            "The two results are swapped: the values come first.",
        ),
        _shows(_as_rows, AS_ROWS),
        _shows(_unsorted, UNSORTED),
        _shows(
            _vectors_unsorted,
            "The eigenvalues are sorted, but the eigenvectors are unsorted: the columns are "
            "eigenvectors, but not those of the values beside them.",
        ),
    ]
