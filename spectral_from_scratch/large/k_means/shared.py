"""The plain k-means, with the same starts and rounds, but with no work done twice.

Its runs draw many of the same rows as centres, and soon come to the same labels.
"""

from collections.abc import Iterator
from itertools import islice
from math import isqrt

import numpy as np

from ...stages import k_means as plain
from ...stages.arrays import ArrayLike, Labels, Matrix
from ...stages.k_means_result import KMeansResult, Round, best_run
from ...stages.k_means_starts import spread, squared_distances, starts
from ..strips import STRIP_ENTRIES

MANY_CLUSTERS = 8  # from here on, the distances take longer than the numpy calls


def kmeans(
    Y: Matrix, k: int, *, init: str | ArrayLike, n_init: int, max_iter: int, seed: int | None
) -> KMeansResult:
    """As in stages/, for an embedding and options that a run has checked.

    >>> Y = np.array([[0.0], [1], [2], [10], [11], [12]])
    >>> kmeans(Y, 2, init="k-means++", n_init=10, max_iter=300, seed=0).labels
    array([0, 0, 0, 1, 1, 1])
    """
    Y = np.ascontiguousarray(Y) if k >= MANY_CLUSTERS else Y  # long rows, each in one piece
    lloyd, first = _Lloyd(Y), starts(Y, k, init, n_init, seed)
    draws_most_rows = k >= MANY_CLUSTERS and 8 * n_init * k > len(Y)
    if draws_most_rows and isinstance(init, str) and init == "k-means++":
        first = _spread_starts(Y, k, n_init, seed)
    runs = ((tuple(islice(lloyd.rounds(centers), max_iter)), rows) for centers, rows in first)
    return best_run(runs, rename=isinstance(init, str))


def _spread_starts(
    Y: Matrix, k: int, n_init: int, seed: int | None
) -> Iterator[tuple[Matrix, Labels]]:
    squares = _all_squares(Y)
    rng = np.random.default_rng(seed)
    for _ in range(n_init):
        rows = spread(lambda drawn: squares[drawn].T.copy(), len(Y), k, rng)
        yield Y[rows], rows


def _all_squares(Y: Matrix) -> Matrix:
    """The squared distance between every two rows, in tiles on one side of the diagonal."""
    squares, side = np.empty((len(Y), len(Y))), isqrt(STRIP_ENTRIES // Y.shape[1]) + 2
    for top in range(0, len(Y), side):
        for left in range(top, len(Y), side):
            rows, cols = slice(top, top + side), slice(left, left + side)
            squares[rows, cols] = tile = squared_distances(Y[rows], Y[cols])
            squares[cols, rows] = tile.T
    return squares


class _Lloyd:
    """Lloyd's rounds, each computed once however many runs come to it."""

    def __init__(self, Y: Matrix) -> None:
        self.Y, self.lengths = Y, np.einsum("nd,nd->n", Y, Y)
        self.assigned: dict[bytes, tuple[Labels, tuple[int, ...]]] = {}
        self.updated: dict[bytes, tuple[Matrix, float]] = {}

    def rounds(self, centers: Matrix) -> Iterator[Round]:
        Y, previous = self.Y, None
        if len(centers) >= MANY_CLUSTERS:  # such runs seldom meet, and their centres fill memory
            self.assigned, self.updated = {}, {}
        while True:
            if (key := centers.tobytes()) not in self.assigned:
                labels = self._nearest(centers)
                self.assigned[key] = labels, plain.fill_empty_clusters(Y, centers, labels)
            labels, repaired = self.assigned[key]
            if (key := labels.tobytes()) not in self.updated:
                means = plain.update_centers(Y, labels, len(centers))
                misfits = Y - means.take(labels, axis=0)
                self.updated[key] = means, float(np.square(misfits, out=misfits).sum())
            new_centers, inertia = self.updated[key]
            yield Round(centers, labels, new_centers, inertia, repaired)
            if key == previous:
                return
            centers, previous = new_centers, key

    def _nearest(self, centers: Matrix) -> Labels:
        """By a matrix product, but by the plain stage for a row where round-off might decide."""
        if len(centers) < MANY_CLUSTERS:
            return plain.assign_clusters(self.Y, centers)
        squares = np.einsum("kd,kd->k", centers, centers)
        scores = squares - 2 * (self.Y @ centers.T)
        labels = scores.argmin(axis=1)
        # |c|^2 <= 2 |y|^2 + 2 |y - c|^2, so this bounds the error for every centre that is near.
        best = scores[np.arange(len(labels)), labels]
        margin = 1e-14 * (centers.shape[1] + 4) * (3 * self.lengths + np.abs(best)) + 1e-300
        doubtful = np.flatnonzero((scores <= (best + margin)[:, None]).sum(axis=1) != 1)
        labels[doubtful] = plain.assign_clusters(self.Y[doubtful], centers)
        return labels
