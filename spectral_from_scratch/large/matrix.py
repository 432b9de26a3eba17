"""What makes a matrix that is not written out read like a numpy array."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from ..stages.arrays import ArrayLike, Labels, Matrix, Vector, as_floats
from ..support import limits

Edges = tuple[Labels, Labels, Vector]  # rows, columns, weights

# These members of an array are read from toarray().
WRITTEN_OUT = (
    *("all", "any", "argmax", "argmin", "argsort", "astype", "clip", "copy", "flatten"),
    *("ravel", "reshape", "round", "std", "tolist", "var"),
)
CONVERSIONS = ".toarray() gives a numpy array, and .to_scipy() a sparse matrix."


class LargeMatrix(np.lib.mixins.NDArrayOperatorsMixin, ABC):
    """Reads like a numpy array. Products, sums, max, min and indexing never write it out.

    Anything else, such as `D - W` or `W.round(2)`, writes it out and gives a plain array.
    """

    ndim = 2
    dtype = np.dtype(np.float64)
    shape: tuple[int, int]

    @property
    @abstractmethod
    def T(self) -> LargeMatrix:
        """The transpose."""

    @abstractmethod
    def _times(self, X: Matrix) -> Matrix:
        """The product with a vector, or with several as columns."""

    @abstractmethod
    def block(self, rows: ArrayLike, cols: ArrayLike) -> Matrix:
        """The entries in these rows and these columns, as a plain array."""

    @abstractmethod
    def edges(self) -> Edges:
        """The row, column and value of each nonzero entry, row after row."""

    @abstractmethod
    def diagonal(self) -> Vector:
        """The entries M[i, i]."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__}, {len(self):,} x {len(self):,}, computed from W when read>"

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> Iterator[Vector]:
        return (self[row] for row in range(len(self)))

    @property
    def size(self) -> int:
        """The number of entries, zeros included."""
        return self.shape[0] * self.shape[1]

    def transpose(self, axes: None = None) -> LargeMatrix:  # numpy.transpose passes axes
        """The same as .T."""
        return self.T

    def dot(self, other: ArrayLike) -> Matrix:
        """The same as M @ other."""
        return self @ other

    def __matmul__(self, other: ArrayLike) -> Matrix:
        X, width = as_floats(other), self.shape[1]
        if X.ndim not in (1, 2) or len(X) != width:
            raise ValueError(
                f"A {len(self)} x {width} matrix cannot multiply an array of shape {X.shape}. "
                f"Give a vector of {width} entries, or several as the columns of a matrix."
            )
        return self._times(X)

    def __rmatmul__(self, other: ArrayLike) -> Matrix:
        return (self.T @ as_floats(other).T).T

    def __getitem__(self, key: Any) -> Any:
        """`M[i, j]`, `M[i]`, `M[:5, :5]`, `M[np.ix_(a, b)]`: the same as for an array."""
        keys = key if isinstance(key, tuple) else (key, slice(None))
        is_mask = isinstance(key, np.ndarray) and key.dtype == bool and key.ndim == 2
        if is_mask or len(keys) != 2 or any(part is None or part is ... for part in keys):
            return self.toarray()[key]
        (rows, i), (cols, j) = map(_distinct_lines, keys, self.shape)
        _require_small(len(rows), len(cols))
        return self.block(rows, cols)[i, j]

    def __setitem__(self, key: object, value: object) -> None:
        raise ValueError(f"This matrix is read-only. Edit a copy: {CONVERSIONS}")

    def __getattr__(self, name: str) -> Any:
        if name in WRITTEN_OUT:
            return lambda *args, **options: getattr(self.toarray(), name)(*args, **options)
        raise AttributeError(f"A {type(self).__name__} has no {name!r}. {CONVERSIONS}")

    def sum(self, axis: int | None = None, out: None = None, **options: object) -> Any:
        """The sum of all entries, of each column (axis=0) or of each row (axis=1)."""
        totals = (self.T if _is_by_column(axis) else self)._row_sums()
        return _reduced(np.sum, totals, axis, out=out, **options)

    def mean(self, axis: int | None = None, **options: Any) -> Any:
        """The mean of all entries, of each column or of each row."""
        return self.sum(axis, **options) / (self.size if axis is None else self.shape[axis])

    def max(self, axis: int | None = None, **options: object) -> Any:
        """The largest of all entries, of each column or of each row."""
        return _reduced(np.max, self._extremes(np.maximum, axis), axis, **options)

    def min(self, axis: int | None = None, **options: object) -> Any:
        """The least of all entries, of each column or of each row."""
        return _reduced(np.min, self._extremes(np.minimum, axis), axis, **options)

    def trace(self) -> float:
        """The sum of the diagonal."""
        return self.diagonal().sum()

    def nonzero(self) -> tuple[Labels, Labels]:
        """The rows and the columns of the nonzero entries."""
        return self.edges()[:2]

    def to_scipy(self, format: str = "csr") -> Any:
        """A copy as a scipy sparse array: "csr", "csc", "coo", or another of scipy's formats."""
        from scipy.sparse import csr_array

        rows, cols, weights = self.edges()
        places = rows.astype(np.int32), cols.astype(np.int32)  # scikit-learn refuses wider ones
        return csr_array((weights.copy(), places), shape=self.shape).asformat(format)

    def _extremes(self, pick: np.ufunc, axis: int | None) -> Vector:
        """The largest or least entry of each row or column, with the zeros counted."""
        rows, cols, weights = self.edges()
        lines, other = (cols, 0) if _is_by_column(axis) else (rows, 1)
        extremes = np.zeros(self.shape[1 - other])
        has_no_zero = np.bincount(lines)[lines] == self.shape[other]
        extremes[lines[has_no_zero]] = weights[has_no_zero]
        pick.at(extremes, lines, weights)
        return extremes

    def _row_sums(self) -> Vector:
        return self @ np.ones(self.shape[1])

    def toarray(self) -> Matrix:
        """The whole matrix as a plain array, for up to `limits.DENSE_LIMIT` nodes."""
        _require_small(*self.shape)
        return self.block(np.arange(len(self)), np.arange(self.shape[1]))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Matrix:
        return np.asarray(self.toarray(), dtype=dtype)

    def __array_ufunc__(
        self, ufunc: np.ufunc, method: str, *inputs: ArrayLike, **options: Any
    ) -> object:
        if any(isinstance(target, LargeMatrix) for target in options.get("out", ())):
            raise ValueError(f"This matrix is read-only. Edit a copy: {CONVERSIONS}")
        if ufunc is np.matmul and not options:
            return self @ inputs[1] if inputs[0] is self else self.__rmatmul__(inputs[0])
        arrays = [x.toarray() if isinstance(x, LargeMatrix) else x for x in inputs]
        return getattr(ufunc, method)(*arrays, **options)


def read_only_array(values: ArrayLike, dtype: type) -> Vector:
    """These values as an array that cannot be changed. An array of this type is not copied."""
    view: Vector = np.asarray(values, dtype=dtype).view()
    view.flags.writeable = False
    return view


def node_numbers(nodes: ArrayLike, n: int) -> Labels:
    """Read a list of nodes as numpy would: a mask selects, and -1 is the last."""
    return np.arange(n)[np.asarray(nodes)] if np.size(nodes) else np.arange(0)


def _distinct_lines(key: slice | Labels, n: int) -> tuple[Labels, slice | Labels]:
    """The rows or columns that a key names, each once, and the key for a block of only those."""
    lines = np.arange(n)[key]
    if isinstance(key, slice):
        return lines, slice(None)
    distinct, places = np.unique(lines, return_inverse=True)
    return distinct, places.reshape(np.shape(lines))


def _is_by_column(axis: int | None) -> bool:
    if axis not in (None, 0, 1, -1, -2):
        raise ValueError(f"A matrix has the axes 0 and 1, not {axis}.")
    return axis in (0, -2)


def _reduced(
    reduce: Callable[..., Vector], by_line: Vector, axis: int | None, **options: object
) -> Vector:
    """Let numpy finish from one value for each row or column, so that its options all work."""
    return reduce(by_line[None] if axis in (0, -2) else by_line[:, None], axis, **options)


def _require_small(height: int, width: int) -> None:
    if height * width > limits.DENSE_LIMIT**2:
        raise ValueError(
            f"A dense {height:,} x {width:,} array needs {8 * height * width / 1e9:,.1f} GB, and "
            f"matrices are expanded only up to {limits.DENSE_LIMIT:,} nodes, or as many entries. "
            "Read a part, such as M[:10, :10], multiply with M @ x, or work on M.to_scipy()."
        )
