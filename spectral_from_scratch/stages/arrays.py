"""The array types of the stages, and the small helpers that they share."""

from fractions import Fraction

import numpy as np
import numpy.typing as npt

ArrayLike = npt.ArrayLike  # an array, or nested lists
Matrix = np.ndarray  # of integers, floats, or exact numbers (fractions.Fraction)
Vector = np.ndarray
Labels = np.ndarray
Number = float | Fraction  # a Fraction where W holds Fractions

LARGEST_SAFE_INTEGER = 2**32  # sums of two billion such entries still fit in int64


def widen(values: ArrayLike) -> Matrix:
    """Return int64, float64 or Fractions, so that sums cannot overflow as in narrower types.

    >>> widen(np.array([200], dtype=np.uint8)) * 2
    array([400])
    """
    array = _dense(values)
    if array.dtype == object and any(isinstance(entry, Fraction) for entry in array.flat):
        exact = [Fraction(x.item() if isinstance(x, np.generic) else x) for x in array.flat]
        return np.array(exact, dtype=object).reshape(array.shape)
    if array.dtype.kind in "biu":
        largest = max(int(array.max(initial=0)), -int(array.min(initial=0)))
        if largest <= LARGEST_SAFE_INTEGER:
            return array.astype(np.int64, copy=False)
    return as_floats(array)


def _dense(values: object) -> Matrix:
    return np.asarray(values.toarray() if hasattr(values, "toarray") else values)


def as_floats(values: ArrayLike) -> Matrix:
    """Return float64, for the stages that take square roots and so cannot be exact."""
    return _dense(values).astype(np.float64, copy=False)


def as_rows(values: ArrayLike) -> Matrix:
    """Return points as float rows. A flat list is n points in one dimension."""
    array = as_floats(values)
    return array[:, None] if array.ndim == 1 else array


def divide_or_zero(top: ArrayLike, bottom: ArrayLike) -> Matrix:
    """Divide entry by entry, with 0/0 as 0. Wherever the bottom is 0, the top must be too."""
    bottom = np.asarray(bottom)
    return np.asarray(np.asarray(top) / np.where(bottom == 0, 1, bottom))


def relabel(labels: ArrayLike) -> Labels:
    """Rename the clusters 0, 1, 2, ... in order of first appearance.

    >>> relabel([7, 7, 2, 7, 5])
    array([0, 0, 1, 0, 2])
    """
    _, first_rows, codes = np.unique(labels, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first_rows))[codes]


def pair_keys(rows: Labels, columns: Labels | int, n: int) -> Labels:
    """row * n + column, a key for each place in a matrix. It has 64 bits on any system."""
    return np.multiply(rows, n, dtype=np.int64) + columns


def same_partition(labels: Labels, others: Labels) -> bool:
    """Are these the same clusters, whatever each calls them?"""
    return np.array_equal(labels, others) or np.array_equal(relabel(labels), relabel(others))


def group_equal_rows(X: Matrix) -> Labels:
    """Number the distinct rows in order of first appearance.

    >>> group_equal_rows(np.array([[5, 1], [2, 2], [5, 1], [5, 3]]))
    array([0, 1, 0, 2])
    """
    if np.diff(np.sort(X[:, 0])).all():  # the usual case: the first column has no repeat
        return np.arange(len(X))
    rows = np.ascontiguousarray(X + 0)  # adding 0 turns -0.0 into 0.0
    return relabel(rows.view(f"V{rows[0].nbytes}").ravel())  # each row as one string of bytes


def first_rows(groups: Labels) -> Labels:
    """The first row of each group."""
    return np.unique(groups, return_index=True)[1]


def read_only(value: object) -> object:
    """The same value, in which no array can be changed. Nothing is copied."""
    if isinstance(value, np.ndarray) and value.flags.writeable:
        value = value.view()
        value.flags.writeable = False
    elif type(value) is tuple:
        value = tuple(map(read_only, value))
    elif isinstance(value, tuple) and hasattr(value, "_make"):
        value = value._make(map(read_only, value))
    return value
