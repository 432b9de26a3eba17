"""Exact nearest neighbours without the n x n matrix of distances.

pairs.py finds a few candidates for each point, and ranking.py puts them in order.

The time is about n log n when the points fill only a few dimensions, and n^2 d when they fill ten
or more. Every point that ties for the last place is measured, to find the lowest index. Equal
points are cheap, but distinct points that are all equally far apart have all their pairs measured.
"""

import numpy as np

from ...stages.arrays import Labels, Matrix
from ...support.progress import Report
from ..product import index_type
from ..scaling import Scaling
from .pairs import PairSearch
from .ranking import nearest_targets, without_self, without_surplus_copies

BYTES_PER_NEIGHBOR = 150  # with the graph, and the working copies that a whole run makes


def nearest_neighbors(
    X: Matrix,
    m: int,
    *,
    queries: Matrix | None = None,
    metric: str = "euclidean",
    progress: Report | None = None,
) -> tuple[Labels, Matrix]:
    """The m nearest other rows to each row of X, and the distances to them.

    With `queries`, the m nearest rows of X to each query.

    >>> indices, distances = nearest_neighbors(np.array([[0.0], [1], [2], [10]]), 2)
    >>> indices.tolist()
    [[1, 2], [0, 2], [1, 0], [2, 1]]
    >>> distances[3]
    array([8., 9.])
    """
    scaling = Scaling(metric, X) if queries is None else Scaling(metric, X, queries)
    X = scaling.apply(X)
    kept, representatives = without_surplus_copies(X, m + 1)
    if queries is not None:
        indices, distances = _search(X[kept], scaling.apply(queries), m, scaling, progress)
        return kept[indices], distances
    if len(kept) == len(X):
        return _search(X, None, m, scaling, progress)
    indices, distances = _search(X[kept], None, m, scaling, progress)
    return kept[indices[representatives]], distances[representatives]


def _search(
    X: Matrix, queries: Matrix | None, m: int, scaling: Scaling, progress: Report | None
) -> tuple[Labels, Matrix]:
    n, done = len(X if queries is None else queries), 0
    wanted = m + 1 if queries is None else m  # a point finds itself too
    indices, distances = np.empty((n, m), index_type(n * m, len(X))), np.empty((n, m))
    for pairs in PairSearch(X, queries, wanted).nearest() if n else ():
        found, lengths = nearest_targets(
            pairs.owners, pairs.targets, scaling.distances(pairs.squares), wanted
        )
        if queries is None:
            found, lengths = without_self(pairs.queries, found, lengths)
        indices[pairs.queries], distances[pairs.queries] = found, lengths
        if progress:
            done += int(np.count_nonzero(~pairs.is_repeat))
            progress(f"neighbours: {done:,} of {n:,} points")
    return indices, distances
