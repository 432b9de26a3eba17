"""Square matrices that are too large to write out: a sparse W, and the Laplacians made from it."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from ..stages.arrays import ArrayLike, Labels, Matrix, Vector, as_floats, pair_keys
from ..support.limits import one_of
from .matrix import Edges, LargeMatrix
from .product import FEW_VECTORS, PaddedMatrix, index_type
from .sorting import sort_with_order, stable_order
from .strips import by_strips


def read_only(values: ArrayLike, dtype: type) -> Vector:
    view: Vector = np.asarray(values, dtype=dtype).view()
    view.flags.writeable = False
    return view


def run_starts(ordered: Vector) -> Labels:
    """Where each run of equal values starts in a sorted array."""
    is_new = np.ones(len(ordered), dtype=bool)
    is_new[1:] = ordered[1:] != ordered[:-1]
    return np.flatnonzero(is_new)


def added_up(places: Labels, values: ArrayLike) -> tuple[Labels, Vector]:
    """The distinct places in rising order, each with the sum of its values, unless that is 0."""
    data = np.broadcast_to(as_floats(values), places.shape)
    if (places[1:] > places[:-1]).all() and data.all():
        return places, data.copy()
    places, order = sort_with_order(places)
    data = data.take(order)
    starts = run_starts(places)
    if len(starts) < len(places):
        places, data = places[starts], np.add.reduceat(data, starts)
    return (places, data) if data.all() else (places[data != 0], data[data != 0])


class SparseMatrix(LargeMatrix):
    """A square matrix that stores only its nonzero entries, row after row (the CSR format).

    Row i has the values `data[indptr[i]:indptr[i + 1]]`, in the columns that the same slice of
    `indices` gives, in rising order.

    >>> W = SparseMatrix.from_edges(3, [0, 1, 1, 2], [1, 0, 2, 1], [1, 1, 2, 2])
    >>> W.toarray()
    array([[0., 1., 0.],
           [1., 0., 2.],
           [0., 2., 0.]])
    >>> W @ [1, 1, 1]
    array([1., 3., 2.])
    """

    def __init__(self, indptr: ArrayLike, indices: ArrayLike, data: ArrayLike) -> None:
        self.indptr = read_only(indptr, np.intp)
        self.indices = read_only(indices, index_type(np.size(indices), len(self.indptr)))
        self.data = read_only(data, np.float64)
        self.shape = (len(self.indptr) - 1, len(self.indptr) - 1)
        self.nnz = len(self.data)

    @classmethod
    def from_edges(
        cls, n: int, rows: ArrayLike, cols: ArrayLike, weights: ArrayLike
    ) -> SparseMatrix:
        """Put each weight at (row, col). Repeats add up. A symmetric W needs both directions."""
        rows, cols = np.asarray(rows, dtype=np.int64), np.asarray(cols, dtype=np.int64)
        if rows.size and (min(rows.min(), cols.min()) < 0 or max(rows.max(), cols.max()) >= n):
            raise ValueError(f"An edge names a node outside 0..{n - 1}. Renumber them, or raise n.")
        places = pair_keys(rows, cols, 2 ** int(n).bit_length())
        return cls.from_places(n, *added_up(places, weights))

    @classmethod
    def from_places(cls, n: int, places: Labels, data: Vector) -> SparseMatrix:
        """A place is row << n.bit_length() | column. The places must rise, and are used up."""
        shift = int(n).bit_length()
        indptr = np.searchsorted(places, np.arange(n + 1, dtype=np.int64) << shift)
        places &= 2**shift - 1
        return cls(indptr, places, data)

    @classmethod
    def from_dense(cls, W: ArrayLike) -> SparseMatrix:
        """Keep the nonzero entries of a square array."""
        W = np.asarray(W)
        rows, cols = np.nonzero(W)
        return cls(np.searchsorted(rows, np.arange(len(W) + 1)), cols, W[rows, cols])

    def __reduce__(self) -> tuple[type, Edges]:
        return SparseMatrix, (self.indptr, self.indices, self.data)

    def __repr__(self) -> str:
        return f"<SparseMatrix, {len(self):,} x {len(self):,}, {self.nnz:,} nonzero entries>"

    def edges(self) -> Edges:
        """The row, column and value of each nonzero entry, row after row."""
        rows = np.repeat(np.arange(len(self)), np.diff(self.indptr))
        return rows, self.indices.astype(np.intp, copy=False), self.data

    @property
    def T(self) -> SparseMatrix:
        """The transpose."""
        rows, cols, weights = self.edges()
        return SparseMatrix.from_edges(len(self), cols, rows, weights)

    def symmetrized(self, how: str) -> SparseMatrix:
        """As the stage symmetrize: the "mean" of M and M.T, the larger or the smaller."""
        one_of("symmetrize", how, ("mean", "or", "and", "none"))
        (rows, cols, weights), n = self.edges(), len(self)
        if how == "none":
            return self
        both = n, np.r_[rows, cols], np.r_[cols, rows]
        if how == "mean":
            return SparseMatrix.from_edges(*both, np.r_[weights, weights] / 2)
        keys, slots = np.unique(pair_keys(*both[1:], n), return_inverse=True)
        there, back = np.zeros((2, len(keys)))
        there[slots[: self.nnz]] = back[slots[self.nnz :]] = weights
        pick = np.maximum if how == "or" else np.minimum
        return SparseMatrix.from_edges(n, *np.divmod(keys, n), pick(there, back))

    def mirrored(self) -> SparseMatrix:
        """M + M.T, for an M whose entries all lie above the diagonal, with half the sorting.

        >>> SparseMatrix.from_edges(2, [0], [1], [5]).mirrored().toarray()
        array([[0., 5.],
               [5., 0.]])
        """
        cols, weights, above = self.indices, self.data, np.diff(self.indptr)
        below = np.r_[0, np.cumsum(np.bincount(cols, minlength=len(self)))]
        data = np.empty(2 * self.nnz)
        indices = np.empty(len(data), index_type(len(data), len(self)))
        # In each row the mirrored entries come first, as their columns are the lower ones.
        entries = np.arange(self.nnz, dtype=index_type(self.nnz, self.nnz))
        places = np.repeat(below[1:], above)
        places += entries
        indices[places], data[places] = cols, weights
        places = np.repeat(self.indptr[:-1], np.diff(below))
        places += entries
        order = stable_order(cols)
        indices[places] = np.repeat(np.arange(len(self), dtype=indices.dtype), above).take(order)
        data[places] = weights.take(order)
        return SparseMatrix(below + self.indptr, indices, data)

    @cached_property
    def padded(self) -> PaddedMatrix:
        """The layout that products use, made when the first one is asked for."""
        return PaddedMatrix.from_rows(self.indptr, self.indices, self.data)

    def _times(self, X: Matrix) -> Matrix:
        if X.ndim == 1:
            return self._times_vector(X)
        if 0 < X.shape[1] <= FEW_VECTORS:
            return np.array([self._times_vector(x) for x in X.T]).T
        return self.padded @ X

    def _times_vector(self, x: Vector) -> Vector:
        """Row by row as they are stored. A run's last few products do not repay a new layout."""
        x, product = np.ascontiguousarray(x), np.zeros(len(self), x.dtype)
        filled = np.flatnonzero(np.diff(self.indptr))

        def sums(rows: Labels) -> Vector:
            starts = self.indptr.take(rows)
            entries = slice(starts[0], self.indptr[rows[-1] + 1])
            terms = x.take(self.indices[entries], mode="wrap")
            terms *= self.data[entries]
            return np.add.reduceat(terms, starts - starts[0])

        if self.nnz:
            product[filled] = by_strips(sums, filled, width=self.nnz // len(filled))
        return product

    def _row_sums(self) -> Vector:
        return self._degrees.copy()

    @cached_property
    def _degrees(self) -> Vector:
        sums, filled = np.zeros(len(self)), np.flatnonzero(np.diff(self.indptr))
        sums[filled] = np.add.reduceat(self.data, self.indptr[filled])
        return sums

    def diagonal(self) -> Vector:
        """The entries M[i, i]."""
        rows = np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.indptr))
        diagonal, loops = np.zeros(len(self)), np.flatnonzero(rows == self.indices)
        diagonal[rows[loops]] = self.data[loops]
        return diagonal

    def entries_of(self, rows: Labels) -> tuple[Labels, Labels]:
        """For each entry in these rows: its row's place in `rows`, and its own in `data`."""
        starts = self.indptr[:-1][rows]
        lengths = self.indptr[1:][rows] - starts
        owners = np.repeat(np.arange(len(rows)), lengths)
        return owners, np.arange(len(owners)) + (starts - np.cumsum(lengths) + lengths)[owners]

    def _select(self, rows: Labels, cols: Labels) -> Edges:
        """The entries in these rows and these distinct columns, numbered by their place there."""
        owners, entries = self.entries_of(rows)
        place_of = np.full(len(self), -1)
        place_of[cols] = np.arange(len(cols))
        places = place_of[self.indices[entries]]
        kept = places >= 0
        return owners[kept], places[kept], self.data[entries[kept]]

    def submatrix(self, nodes: ArrayLike) -> SparseMatrix:
        """The graph among these distinct nodes, which are renumbered in the order given."""
        nodes = node_numbers(nodes, len(self))
        return SparseMatrix.from_edges(len(nodes), *self._select(nodes, nodes))

    def block(self, rows: ArrayLike, cols: ArrayLike) -> Matrix:
        """The entries in these rows and these columns, as a plain array."""
        rows, cols = node_numbers(rows, len(self)), node_numbers(cols, len(self))
        distinct, places = np.unique(cols, return_inverse=True)
        block = np.zeros((len(rows), len(distinct)))
        i, j, weights = self._select(rows, distinct)
        block[i, j] = weights
        return block if np.array_equal(distinct, cols) else block[:, places]


def node_numbers(nodes: ArrayLike, n: int) -> Labels:
    """Read a list of nodes as numpy would: a mask selects, and -1 is the last."""
    return np.arange(n)[np.asarray(nodes)] if np.size(nodes) else np.arange(0)


Weights = SparseMatrix | Matrix


def subgraph(W: Weights, nodes: Labels) -> Weights:
    """The graph among these distinct nodes, stored as W is."""
    return W.submatrix(nodes) if isinstance(W, SparseMatrix) else W[np.ix_(nodes, nodes)]


class ImplicitMatrix(LargeMatrix):
    """diag(a) - diag(left) W diag(right), kept as that formula: three vectors beside W.

    D and every Laplacian have this form. For L = D - W, `a` holds the degrees, and `left` and
    `right` are ones.

    >>> W = np.array([[0.0, 2.0], [2.0, 0.0]])
    >>> ImplicitMatrix([2, 2], [1, 1], W, [1, 1]).toarray()
    array([[ 2., -2.],
           [-2.,  2.]])
    """

    def __init__(self, a: ArrayLike, left: ArrayLike, W: Weights, right: ArrayLike) -> None:
        self.a, self.left, self.right = (read_only(v, np.float64) for v in (a, left, right))
        self.W = W
        self.shape = (len(self.a), len(self.a))

    def __reduce__(self) -> tuple[type, tuple[Vector, Vector, Weights, Vector]]:
        return ImplicitMatrix, (self.a, self.left, self.W, self.right)

    def __repr__(self) -> str:
        return f"<ImplicitMatrix, {len(self):,} x {len(self):,}, computed from W when read>"

    @property
    def T(self) -> ImplicitMatrix:
        """The transpose. W is symmetric, so only the scalings change sides."""
        return ImplicitMatrix(self.a, self.right, self.W, self.left)

    def _times(self, X: Matrix) -> Matrix:
        a, left, right = (v if X.ndim == 1 else v[:, None] for v in (self.a, self.left, self.right))
        return a * X - left * (self.W @ (right * X)) if left.any() else a * X

    def diagonal(self) -> Vector:
        """The entries M[i, i]."""
        return self.a - self.left * self.W.diagonal() * self.right

    def block(self, rows: ArrayLike, cols: ArrayLike) -> Matrix:
        """The entries in these rows and these columns, as a plain array."""
        rows, cols = node_numbers(rows, len(self)), node_numbers(cols, len(self))
        W = self.W
        block = W.block(rows, cols) if isinstance(W, SparseMatrix) else W[np.ix_(rows, cols)]
        block = as_floats(block)
        block *= self.left[rows, None]
        block *= self.right[cols]
        np.subtract(0.0, block, out=block)  # negation would leave -0.0 where there is no edge
        i, j = np.nonzero(rows[:, None] == cols)
        block[i, j] += self.a[rows[i]]
        return block

    def tosparse(self) -> SparseMatrix:
        """The same matrix with its nonzero entries written out."""
        W = self.W if isinstance(self.W, SparseMatrix) else SparseMatrix.from_dense(self.W)
        (rows, cols, weights), nodes = W.edges(), np.arange(len(self))
        values = np.r_[self.a, -self.left[rows] * weights * self.right[cols]]
        return SparseMatrix.from_edges(len(self), np.r_[nodes, rows], np.r_[nodes, cols], values)

    def edges(self) -> Edges:
        """The row, column and value of each nonzero entry, row after row."""
        return self.tosparse().edges()

    def submatrix(self, nodes: ArrayLike) -> ImplicitMatrix:
        """The rows and columns of these distinct nodes, in the order given."""
        nodes = node_numbers(nodes, len(self))
        part = subgraph(self.W, nodes)
        return ImplicitMatrix(self.a[nodes], self.left[nodes], part, self.right[nodes])
