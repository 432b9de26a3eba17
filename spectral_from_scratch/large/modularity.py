"""The modularity matrix of a large graph. B has almost no zeros, so it is kept as a formula."""

from __future__ import annotations

import numpy as np

from ..stages.arrays import ArrayLike, Matrix, Vector, as_floats, divide_or_zero
from ..stages.modularity_method import expected_weights
from .laplacians import degrees
from .matrix import Edges, LargeMatrix, node_numbers
from .sparse import ImplicitMatrix, SparseMatrix, Weights


class ModularityMatrix(LargeMatrix):
    """W - d d^T / volume - diag(row_sums). The last term is 0 unless W is a part of a graph.

    A product needs only W x and the one number d . x.
    """

    def __init__(self, W: Weights, d: Vector, volume: float) -> None:
        self.W, self.d, self.volume = W, as_floats(d), float(volume)
        self.shape = (len(d), len(d))
        self.shares = divide_or_zero(self.d, self.volume)
        self.row_sums = degrees(W) - self.d * divide_or_zero(self.d.sum(), self.volume)
        ones = np.ones(len(d))
        self.sparse_terms = ImplicitMatrix(self.row_sums, ones, W, ones)  # diag(row_sums) - W

    def __reduce__(self) -> tuple[type, tuple[Weights, Vector, float]]:
        return ModularityMatrix, (self.W, self.d, self.volume)

    @property
    def T(self) -> ModularityMatrix:
        """B is symmetric."""
        return self

    def _times(self, X: Matrix) -> Matrix:
        return -(self.sparse_terms @ X) - np.multiply.outer(self.d, self.shares @ X)

    def diagonal(self) -> Vector:
        """The entries B[i, i]."""
        return 0.0 - self.sparse_terms.diagonal() - self.d * self.shares

    def block(self, rows: ArrayLike, cols: ArrayLike) -> Matrix:
        """The entries in these rows and these columns, as a plain array."""
        rows, cols = node_numbers(rows, len(self)), node_numbers(cols, len(self))
        expected = expected_weights(self.d[rows], self.d[cols], self.volume)
        return 0.0 - self.sparse_terms.block(rows, cols) - expected

    def edges(self) -> Edges:
        """Nearly every pair has an entry, so this alone writes B out."""
        return SparseMatrix.from_dense(self.toarray()).edges()


def modularity_matrix(W: Weights) -> ModularityMatrix:
    """B = W - d d^T / vol(V).

    >>> modularity_matrix(np.array([[0.0, 2.0], [2.0, 0.0]])) @ [1, 0]
    array([-1.,  1.])
    """
    d = degrees(W)
    return ModularityMatrix(W, d, d.sum())


part_modularity_matrix = ModularityMatrix
