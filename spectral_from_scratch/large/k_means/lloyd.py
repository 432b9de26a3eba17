"""k-means for many rows: try every start on a sample, and run only the best on all the rows."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from ...stages.arrays import ArrayLike, Labels, Matrix, Vector, as_rows
from ...stages.k_means import fill_empty_clusters
from ...stages.k_means_result import KMeansResult, Round, best_run
from ...stages.k_means_starts import starts
from .sample import center_scores, settled_centers, spread_rows

CHUNK_ENTRIES = 2**16  # a table of this size stays in the processor's cache
SAMPLE_ROWS, SAMPLE_ROWS_PER_CLUSTER = 300, 30


def kmeans(
    Y: ArrayLike,
    k: int,
    *,
    init: str | ArrayLike = "k-means++",
    n_init: int = 10,
    max_iter: int = 300,
    seed: int | None = 0,
) -> KMeansResult:
    """As in stages/, but random starts settle on a sample before the recorded rounds begin.

    A start that lost is listed in `inertias` with its inertia after one round on all the rows.

    >>> kmeans([0, 1, 2, 10, 11, 12], 2).labels
    array([0, 0, 0, 1, 1, 1])
    """
    points = Points(as_rows(Y))
    if not isinstance(init, str) or init not in ("k-means++", "random"):
        centers, rows = next(starts(points.Y, k, init, n_init, seed))
        return _finish(points, centers, rows, max_iter, rename=False)
    rng = np.random.default_rng(seed)
    sample, weights = _weighted_sample(points, k, rng)
    tried = [*settled_centers(sample, weights, k, init, n_init, max_iter, rng)]
    # Starts that settled in the same place need to be judged on all the rows only once.
    keys = [f"{inertia:.9e}" for _, inertia in tried]
    distinct = {key: centers + points.origin for key, (centers, _) in zip(keys, tried, strict=True)}
    inertias = {key: next(lloyd_rounds(points, start)).inertia for key, start in distinct.items()}
    best = min(inertias, key=inertias.__getitem__)
    result = _finish(points, distinct[best], None, max_iter, rename=True)
    inertias[best] = result.inertia
    return result._replace(inertias=tuple(inertias[key] for key in keys))


class Points:
    """The rows of Y, moved close to the origin so that dot products lose little to round-off."""

    def __init__(self, Y: Matrix) -> None:
        self.Y = Y
        some = np.sort(Y[:: len(Y) // 100 + 1], axis=0)
        self.origin = some[len(some) // 2]  # a median, which one huge row cannot drag away
        self.columns = np.ones((Y.shape[1] + 1, len(Y)))  # a point in each column, and then a 1
        np.subtract(Y.T, self.origin[:, None], out=self.columns[:-1])
        self.total = float(np.vdot(self.columns[:-1], self.columns[:-1]))

    def _chunks(self, k: int) -> Iterator[slice]:
        step = max(CHUNK_ENTRIES // k, 256)
        return (slice(start, start + step) for start in range(0, len(self.Y), step))

    def assign(self, centers: Matrix) -> Labels:
        """The nearest centre to each row, in the narrowest type, as every round keeps a copy."""
        k = len(centers)
        labels = np.empty(len(self.Y), np.min_scalar_type(-k - 1))
        countdown = np.arange(k, 0, -1, dtype=labels.dtype)[:, None]
        for chunk in self._chunks(k):
            scores = center_scores(centers - self.origin, self.columns[:, chunk])
            # The same as scores.argmin(axis=0), which is slow along so short an axis.
            labels[chunk] = k - ((scores == scores.min(axis=0)) * countdown).max(axis=0)
        return labels

    def sums(self, labels: Labels, k: int) -> Matrix:
        """Row j is the sum of the points of cluster j, and then their number."""
        sums, names = np.zeros((k, len(self.columns))), np.arange(k, dtype=labels.dtype)[:, None]
        for chunk in self._chunks(k):
            sums += (labels[chunk] == names).astype(float) @ self.columns[:, chunk].T
        return sums

    def misfits(self, centers: Matrix, labels: Labels) -> Vector:
        """The squared distance from each row to its centre."""
        differences = (centers - self.origin).T.take(labels, axis=1)
        differences -= self.columns[:-1]
        return np.einsum("dn,dn->n", differences, differences)


def lloyd_rounds(points: Points, centers: Matrix) -> Iterator[Round]:
    """Yield each round of Lloyd's algorithm, up to the first that changes no label."""
    previous, k = None, len(centers)
    while True:
        labels = points.assign(centers)
        sums = points.sums(labels, k)
        repaired = () if sums[:, -1].all() else fill_empty_clusters(points.Y, centers, labels)
        if repaired:
            sums = points.sums(labels, k)
        means = sums[:, :-1] / sums[:, -1:]
        new_centers = means + points.origin
        inertia = points.total - float(np.vdot(means, sums[:, :-1]))  # Pythagoras
        if inertia < 1e-4 * points.total:  # the subtraction has left too few digits
            inertia = float(points.misfits(new_centers, labels).sum())
        yield Round(centers, labels, new_centers, inertia, repaired)
        if previous is not None and np.array_equal(labels, previous):
            return
        centers, previous = new_centers, labels


def _finish(
    points: Points, centers: Matrix, rows: Labels | None, max_iter: int, *, rename: bool
) -> KMeansResult:
    rounds = tuple(islice(lloyd_rounds(points, centers), max_iter))
    result = best_run([(rounds, rows)], rename=rename)
    return result._replace(labels=result.labels.astype(np.intp))


def _weighted_sample(points: Points, k: int, rng: "np.random.Generator") -> tuple[Matrix, Vector]:
    """Some of the columns, each weighted by the number of rows that it stands for.

    A uniform sample would miss a small cluster. So after a rough clustering, half of the draws
    are shared equally among its clusters, and half go to the rows that it fits badly.
    """
    n, size = len(points.Y), SAMPLE_ROWS + SAMPLE_ROWS_PER_CLUSTER * k
    if n <= size:
        return points.columns, np.ones(n)
    rough = points.Y[spread_rows(points.columns, np.ones(n), k, 1, 1, rng)[0]]
    labels = points.assign(rough)
    misfits = points.misfits(rough, labels)
    chances = 1 / (k * np.bincount(labels).take(labels)) + misfits / (misfits.sum() or 1)
    chances = np.minimum(chances * (size / chances.sum()), 1)
    drawn = np.flatnonzero(rng.random(n) < chances)
    return points.columns.take(drawn, axis=1), 1 / chances[drawn]
