"""The sweep cut of a large graph, with no n x n table."""

import numpy as np

from ..stages.arrays import ArrayLike, Labels, Matrix, Vector, as_floats
from ..stages.rounding import best_sweep
from .laplacians import degrees
from .sorting import inverse_order
from .sparse import SparseMatrix, Weights


def sweep_cut(W: Weights, f: ArrayLike, *, objective: str = "ncut", min_size: int = 1) -> Labels:
    """Sort the nodes by f, try all n - 1 places to cut that list, and keep the best.

    >>> sweep_cut(SparseMatrix.from_dense([[0, 5, 0], [5, 0, 1], [0, 1, 0]]), [1, 2, 3],
    ...           objective="ratio_cut")
    array([0, 0, 1])
    """
    order = np.argsort(as_floats(f).ravel(), kind="stable")
    return best_sweep(order, cut_weights(W, order), degrees(W), objective, min_size)


def cut_weights(W: Weights, order: Labels) -> Vector:
    """Entry t is the weight between the nodes order[:t + 1] and all later ones."""
    return _sparse_cuts(W, order) if isinstance(W, SparseMatrix) else _dense_cuts(W, order)


def _sparse_cuts(W: SparseMatrix, order: Labels) -> Vector:
    """An edge between the places low and high counts in the cuts low, ..., high - 1.

    A running total that added it and later took it off would lose light cuts in the round-off
    of heavy ones. So the range is tiled with blocks of 1, 2, 4, ... cuts, and we only ever add.
    """
    rows, cols, weights = W.edges()
    places, n = inverse_order(order), len(order)
    low, high = places[rows], places[cols]
    cuts, level = np.zeros(n - 1), 0
    while (left := low < high).any():
        low, high, weights = low[left], high[left], weights[left]
        # An odd end is a block of this size. What lies between the ends pairs up into larger ones.
        blocks = np.bincount(low, weights * (low & 1), n)
        blocks += np.bincount(high - 1, weights * (high & 1), n)
        cuts += blocks[np.arange(n - 1) >> level]
        low, high, level = (low + 1) >> 1, high >> 1, level + 1
    return cuts


def _dense_cuts(W: Matrix, order: Labels) -> Vector:
    cuts, from_first = np.zeros(len(W) - 1), np.zeros(len(W))
    for t, node in enumerate(order[:-1]):
        from_first += as_floats(W[node])
        cuts[t] = from_first[order[t + 1 :]].sum()
    return cuts
