"""Exact nearest neighbours without the n x n matrix of distances.

pairs.py finds a few candidates for each point. Here they are put in order by the rule of the dense
stage: nearest first, and ties to the lower index.
"""

from collections.abc import Callable

import numpy as np

from ...stages.arrays import ArrayLike, Labels, Matrix, Vector, as_rows
from ...stages.distances import power_of_two_scale
from ...stages.embedding import normalize_rows
from ...support import limits
from ..product import index_type
from .pairs import Pairs, PairSearch

BYTES_PER_NEIGHBOR = 150  # with the graph, and the working copies that a whole run makes
NEGLIGIBLE = 2.0**-600  # a coordinate this small changes no squared distance


class Ruler:
    """Brings points between -2 and 2, and turns their squared distances back into distances."""

    def __init__(self, metric: str, *clouds: Matrix) -> None:
        if metric not in ("euclidean", "cosine"):
            raise ValueError(f"metric must be 'euclidean' or 'cosine', not {metric!r}.")
        self.is_cosine = metric == "cosine"
        largest = np.array([np.abs(X).max(initial=0) for X in clouds])
        if not np.isfinite(largest).all():
            raise ValueError("The points hold NaN or inf. Drop those rows, or fill them in.")
        self.scale = 1.0 if self.is_cosine else power_of_two_scale(largest)

    def shrink(self, X: Matrix) -> Matrix:
        X = normalize_rows(X) if self.is_cosine else X / self.scale
        return np.where(np.abs(X) < NEGLIGIBLE, 0.0, X)  # so that such points count as copies

    def distances(self, squares: Matrix) -> Matrix:
        return squares / 2 if self.is_cosine else np.sqrt(squares) * self.scale

    def reach(self, distance: float) -> float:
        """A squared distance between shrunk points that covers this distance, round-off and all."""
        ratio = float(distance) / self.scale
        return (2 * ratio if self.is_cosine else ratio * ratio) * (1 + 1e-12)


def nearest_neighbors(
    X: ArrayLike,
    m: int,
    *,
    queries: ArrayLike | None = None,
    metric: str = "euclidean",
    progress: Callable[[str], None] | None = None,
) -> tuple[Labels, Matrix]:
    """The m nearest other rows to each row of X, and the distances to them.

    With `queries`, the m nearest rows of X to each query.

    >>> indices, distances = nearest_neighbors([0, 1, 2, 10], 2)
    >>> indices.tolist()
    [[1, 2], [0, 2], [1, 0], [2, 1]]
    >>> distances[3]
    array([8., 9.])
    """
    X = as_rows(X)
    Q = X if queries is None else as_rows(queries)
    _check_request(X, Q, m, len(X) - (queries is None))
    ruler = Ruler(metric, X, Q)
    X = ruler.shrink(X)
    # Of many equal points only the first few can be anyone's neighbours, so leave out the rest.
    kept, stand_ins = _without_surplus_copies(X, m + 1)
    if queries is not None:
        indices, distances = _search(X[kept], ruler.shrink(Q), m, ruler, progress)
        return kept[indices], distances
    if len(kept) == len(X):
        return _search(X, None, m, ruler, progress)
    indices, distances = _search(X[kept], None, m, ruler, progress)
    return kept[indices[stand_ins]], distances[stand_ins]


def _check_request(X: Matrix, Q: Matrix, m: int, most: int) -> None:
    if not 1 <= m <= most:
        raise ValueError(f"n_neighbors must be from 1 to {most} for {len(X)} points, not {m}.")
    if Q.shape[1] != X.shape[1]:
        raise ValueError(f"The queries need the {X.shape[1]} columns of X, not {Q.shape[1]}.")
    limits.require_memory(
        BYTES_PER_NEIGHBOR * len(Q) * m,
        f"A graph of {len(Q):,} points with {m:,} neighbours each",
        "Lower `n_neighbors`, or cluster a sample of the points.",
    )


def _without_surplus_copies(X: Matrix, copies: int) -> tuple[Labels, Labels]:
    """The rows to keep, and for every row the place among those of one with the same neighbours.

    The last kept copy of a point has all the earlier copies as neighbours, as each later one does.
    """
    rows = np.arange(len(X))
    # Equal points cast equal shadows on a line, so one quick sort clears most data.
    shadows = np.sort(np.einsum("nd,d->n", X, np.cos(np.arange(X.shape[1]))))
    if not (shadows[copies:] == shadows[:-copies]).any():
        return rows, rows
    order = np.lexsort(X.T)  # stable, so equal points stay in the order of their rows
    is_kept = np.ones(len(X), dtype=bool)
    is_kept[copies:] = (X[order[copies:]] != X[order[:-copies]]).any(axis=1)
    kept, stand_ins = np.sort(order[is_kept]), np.empty_like(rows)
    stand_ins[order] = order[np.maximum.accumulate(rows * is_kept)]
    return kept, np.searchsorted(kept, stand_ins)


def _search(
    X: Matrix, queries: Matrix | None, m: int, ruler: Ruler, progress: Callable[[str], None] | None
) -> tuple[Labels, Matrix]:
    n, done = len(X if queries is None else queries), 0
    wanted = m + 1 if queries is None else m  # a point finds itself too
    indices, distances = np.empty((n, m), index_type(n * m, len(X))), np.empty((n, m))
    for pairs in PairSearch(X, queries, wanted).nearest() if n else ():
        found, lengths = _best(pairs, ruler.distances(pairs.squares), wanted)
        if queries is None:
            found, lengths = _without_self(pairs.queries, found, lengths)
        indices[pairs.queries], distances[pairs.queries] = found, lengths
        if progress:
            done += int(np.count_nonzero(~pairs.is_repeat))
            progress(f"neighbours: {done:,} of {n:,} points")
    return indices, distances


def _best(pairs: Pairs, distances: Vector, m: int) -> tuple[Labels, Matrix]:
    """Each query's m nearest targets, in order, and their distances."""
    counts = np.bincount(pairs.owners)[:, None]
    starts = counts.cumsum()[:, None] - counts
    columns = np.arange(max(m + 1, counts.max()))
    table = np.full((len(counts), len(columns)), np.inf)  # a row for each query
    table[columns < counts] = distances
    # The bits of a distance rise with it. Its last few give way to its column, as sort is several
    # times faster than argsort.
    bits = len(columns).bit_length()
    keys = table.view(np.int64) >> bits << bits
    keys |= columns
    keys.sort()
    order = (keys[:, :m] & (2**bits - 1)).astype(np.intp, copy=False)

    # That may have misplaced ties and near ties. Sort the rows that have one again, by index too.
    keys = keys[:, : m + 1] >> bits
    is_tie = keys[:, 1:] == keys[:, :-1]
    if is_tie.any():
        tied = np.flatnonzero(is_tie.any(axis=1))
        rivals = pairs.targets.take(starts[tied] + columns, mode="clip")
        rivals[columns >= counts[tied]] = np.iinfo(np.intp).max
        order[tied] = np.lexsort((rivals, table[tied]))[:, :m]
    order += starts
    return pairs.targets.take(order), distances.take(order)


def _without_self(rows: Labels, found: Labels, lengths: Matrix) -> tuple[Labels, Matrix]:
    """Drop each point from its own list, or else the last entry. Only copies come before it."""
    late = np.flatnonzero(found[:, 0] != rows)
    if len(late):
        is_past_self = np.logical_or.accumulate(found[late, :-1] == rows[late, None], axis=1)
        found[late, 1:] = np.where(is_past_self, found[late, 1:], found[late, :-1])
    return found[:, 1:], lengths[:, 1:]  # whichever entry went, its distance was the first: 0
