"""The squared distances of listed pairs of rows, added up as stages/distances.py adds them."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...stages.arrays import Labels, Matrix, Vector, pair_keys
from ..rows import Rows, SparseRows
from ..strips import STRIP_ENTRIES, batches_by_length, by_strips

ENTRY_BITS = 32  # of a key, below those of its column


def dense_squares(X: Rows, i: Labels, j: Labels) -> Vector:
    """For each pair of rows i, j of an array."""
    return by_strips(lambda a, b: _sum_of_squares(X[a] - X[b]), i, j, width=2 * X.shape[1])


def sparse_squares(X: SparseRows, i: Labels, j: Labels) -> Vector:
    """A column that is 0 in both rows adds nothing, so the two rows' entries are merged."""
    lengths = X.lengths
    # A key sorts by column, and names its entry. The padding sorts last, and names a 0.
    padding = np.full(2 * lengths.max() + 1, pair_keys(np.array(X.shape[1]), X.nnz, 2**ENTRY_BITS))
    keys = np.r_[padding, pair_keys(X.indices, np.arange(X.nnz), 2**ENTRY_BITS), padding]
    windows, starts = sliding_window_view(keys, len(padding)), X.indptr + len(padding)
    squares, values = np.empty(len(i)), np.r_[X.data, 0]
    for batch, width in batches_by_length(lengths[i] + lengths[j] + 1, STRIP_ENTRIES // 2):
        a, b, steps = i[batch], j[batch], np.arange(width)
        both = windows[starts[b] - lengths[a], :width]  # row b's keys, with room for row a's
        np.copyto(both, windows[starts[a], :width], where=steps < lengths[a, None])
        np.copyto(both, padding[0], where=steps >= (lengths[a] + lengths[b])[:, None])
        both.sort(axis=1)
        columns, differences = both.ravel() >> ENTRY_BITS, values.take(both & (2**ENTRY_BITS - 1))
        shared, flat = np.flatnonzero(columns[1:] == columns[:-1]), differences.reshape(-1)
        flat[shared] -= flat[1:][shared]
        flat[1:][shared] = 0
        squares[batch] = _sum_of_squares(differences)
    return squares


def _sum_of_squares(differences: Matrix) -> Vector:
    """Add from left to right. numpy's sum has its own order, but its subtraction keeps this one."""
    differences *= differences
    return 0 - np.subtract.reduce(differences, axis=1, initial=0)
