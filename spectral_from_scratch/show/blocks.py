"""A matrix that is too large to draw entry by entry, as the means of its blocks."""

import numpy as np

from ..large.matrix import LargeMatrix
from ..large.modularity import ModularityMatrix
from ..stages.arrays import Labels, Matrix, as_floats
from ..stages.modularity_method import expected_weights


def cluster_order(labels: Labels | None, n: int) -> Labels:
    """The n nodes, sorted by cluster if they have labels. That shows the blocks of a matrix."""
    return np.arange(n) if labels is None else np.argsort(labels, kind="stable")


def block_means(M: Matrix | LargeMatrix, rows: Labels, columns: Labels, side: int) -> Matrix:
    """Put the rows and columns in these orders, and give the mean magnitude of side x side blocks.

    A modularity matrix that is not written out gives plain means, whose signs tell more edges
    than expected from fewer.

    >>> block_means(np.diag([4, -4, 8, 0]), np.arange(4), np.arange(4), 2)
    array([[2., 0.],
           [0., 2.]])
    """
    down, across = (
        np.argsort(order) * min(side, len(order)) // len(order) for order in (rows, columns)
    )
    return _block_sums(M, down, across) / np.outer(np.bincount(down), np.bincount(across))


def _block_sums(M: Matrix | LargeMatrix, down: Labels, across: Labels) -> Matrix:
    """Entry [i, j] counts in block [down[i], across[j]]. A large M is never written out whole."""
    height, width = down.max() + 1, across.max() + 1
    if isinstance(M, ModularityMatrix):
        volumes = np.bincount(down, M.d)
        sums = _block_sums(M.W, down, across) - expected_weights(volumes, volumes, M.volume)
        return sums - np.diag(np.bincount(down, M.row_sums))
    if isinstance(M, np.ndarray) or isinstance(getattr(M, "W", None), np.ndarray):  # few zeros
        strips = (np.abs(as_floats(M[down == block])) for block in range(height))
        return np.array([np.bincount(across, strip.sum(axis=0)) for strip in strips])
    i, j, values = M.edges()
    sums = np.bincount(down[i] * width + across[j], np.abs(values), height * width)
    return sums.reshape(height, width)
