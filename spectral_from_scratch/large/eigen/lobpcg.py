"""LOBPCG: improve a block of vectors until they are the lowest eigenvectors of a symmetric M.

Each iteration looks for the best vectors in the span of three blocks: the present vectors X,
the steps P that led to them, and their residuals M x - value x, passed through a preconditioner.
"Best" is an eigenproblem with one row for each of those vectors, small enough for `eigh`.

A block, unlike a single vector, finds every copy of a repeated eigenvalue that it has room for.
Vectors are rows here, so that each lies in one piece of memory.
"""

from collections.abc import Callable

import numpy as np

from ...stages.arrays import Labels, Matrix, Vector
from ..strips import strips


class Lobpcg:
    """The state of the iteration: `values`, `vectors` and `residuals`, which `improve` updates.

    `multiply` gives M times each row of a block. Every vector is kept perpendicular to the rows
    of `known`, the eigenvectors that need no search. The precision is that of `start`.
    """

    def __init__(self, multiply: Callable[[Matrix], Matrix], known: Matrix, start: Matrix) -> None:
        self.multiply, self.size, self.first = multiply, len(start), len(known)
        # Orthonormal rows: known, X, P and the new directions. `images` holds M times the last 3.
        self.basis = np.empty((self.first + 3 * self.size, start.shape[1]), start.dtype)
        self.basis[: self.first] = known
        self.images = np.empty((3 * self.size, start.shape[1]), start.dtype)
        self.residuals = self.images[-self.size :]  # these rows are free between iterations
        self.projected = np.empty((0, 0))  # M as seen from X and P: entry [i, j] is b_i . M b_j
        self.improve(start, np.arange(0))

    @property
    def vectors(self) -> Matrix:
        """X, the present estimates of the eigenvectors."""
        return self.basis[self.first : self.first + self.size]

    def improve(self, directions: Matrix, active: Labels) -> None:
        """One iteration, with new directions for the vectors whose numbers are in `active`."""
        old = len(self.projected)
        start, stop = self.first + old, self.first + old + len(directions)
        self.basis[start:stop] = directions
        new = old + orthonormalize(self.basis[:stop], start)
        basis, images = self.basis[self.first : self.first + new], self.images[:new]
        images[old:] = self.multiply(basis[old:])
        projected = np.empty((new, new))
        projected[:old, :old] = self.projected
        projected[old:] = images[old:] @ basis.T
        projected[:old, old:] = projected[old:, :old].T

        values, coefficients = np.linalg.eigh(projected)
        best, others = coefficients[:, : self.size], coefficients[:, self.size :]
        # P spans the parts of the old X that the new X has left behind.
        steps = others @ np.linalg.qr(others[active].T)[0]
        kept = np.concatenate([best, steps], axis=1)
        _combine_in_place(kept.T, basis)
        _combine_in_place(kept.T, images)
        self.projected = kept.T @ projected @ kept
        self.highest_value = float(values[-1])  # the largest eigenvalue of M is at least this
        self.values: Vector = values[: self.size]
        np.multiply(self.vectors, -self.values[:, None].astype(basis.dtype), out=self.residuals)
        self.residuals += images[: self.size]
        self.residual_lengths = row_lengths(self.residuals)


def _combine_in_place(coefficients: Matrix, rows: Matrix, first: int = 0) -> None:
    """Put coefficients @ rows in the rows from `first` on, by strips that fit in the cache."""
    coefficients = coefficients.astype(rows.dtype)
    for part in strips(rows.shape[1], entries=2**15 // len(rows) + 256):
        strip = rows[:, part]
        strip[first : first + len(coefficients)] = coefficients @ strip


def row_lengths(rows: Matrix) -> Vector:
    """The Euclidean length of each row."""
    return np.sqrt(np.einsum("ij,ij->i", rows, rows))


def orthonormalize(basis: Matrix, first: int) -> int:
    """Make the rows from `first` on orthonormal, as the earlier ones are. Count those that remain.

    A row that adds nothing to the others is dropped.
    """
    precision, count = np.finfo(basis.dtype), len(basis) - first
    eps = float(precision.eps)
    for _ in range(3):
        rows = basis[first : first + count]
        lengths = row_lengths(rows).astype(float) + float(precision.tiny) ** 0.5
        less_overlap = np.hstack([-(rows @ basis[:first].T), np.eye(count)])
        _combine_in_place(less_overlap, basis[: first + count], first)
        squares, axes = np.linalg.eigh(rows @ rows.T / lengths / lengths[:, None])
        real = squares > max(45 * eps * squares.max(initial=0), (450 * eps) ** 2)  # not round-off
        if not (count := int(real.sum())):
            break
        _combine_in_place(axes[:, real].T / np.sqrt(squares[real, None]) / lengths, rows)
        if squares[real].min() > 1e-3:  # little cancelled, so no second pass is needed
            break
    return count
