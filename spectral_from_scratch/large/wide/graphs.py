"""What needs all the pairs of wide rows: their distances, and the epsilon and Gaussian graphs."""

from collections.abc import Iterator

import numpy as np

from ...stages.arrays import Labels, Matrix, Vector
from ..similarity import pair_weights, require_room_for_edges
from ..sparse import SparseMatrix
from .points import WidePoints
from .products import Estimates


def distance_table(points: WidePoints, thresholds: Vector) -> Matrix:
    """pairwise_distances up to round-off, which changes no order and crosses no threshold.

    >>> from spectral_from_scratch.large.wide.points import wide_points
    >>> distance_table(wide_points(np.array([[0.0, 0], [3, 4]]), "euclidean"), np.array([5]))
    array([[0., 5.],
           [5., 0.]])
    """
    n = len(points.rows)
    table, error = np.zeros((n, n)), 0.0
    for rows, distances, strip_error in _strips(points):
        table[rows, : rows[-1] + 1] = np.tril(distances, rows[0] - 1)
        error = max(error, strip_error)
    i, j = np.tril_indices(n, -1)
    table[i, j] = table[j, i] = points.in_true_order(i, j, table[i, j], error, thresholds)
    return table


def epsilon_graph(points: WidePoints, epsilon: float, sigma: float | Vector | None) -> SparseMatrix:
    """As in large/similarity.py. Only a pair that round-off may put on either side is measured."""
    n, bound = len(points.rows), points.scaling.square_of(epsilon)
    estimates, edges, count = Estimates(points, n, np.float64), [], 0
    for rows, block in estimates.blocks(np.arange(n), triangle=True):
        owners, j = np.nonzero(np.tril(block <= bound, rows[0] - 1))
        i = rows[owners]
        margins = estimates.margins(i, j) / 2
        distances, error = points.accurate(i, j, block[owners, j] + margins, margins)
        close = np.abs(distances - epsilon) <= (2 * error + 1e-15) * epsilon
        distances[close] = points.measure(i[close], j[close])
        i, j, distances = (each[distances < epsilon] for each in (i, j, distances))
        weights = np.ones(len(i)) if sigma is None else pair_weights(distances, sigma, i, j)
        edges.append((j, i, weights))
        require_room_for_edges(count := count + 2 * len(i), epsilon)
    low, high, weights = map(np.concatenate, zip(*edges, strict=True))
    del edges, estimates
    return SparseMatrix.from_edges(n, low, high, weights).mirrored()


def gaussian_graph(points: WidePoints, sigma: float | Vector) -> Matrix:
    """As in large/similarity.py: one dense array, exactly symmetric."""
    W = np.zeros((len(points.rows),) * 2)
    for rows, distances, _ in _strips(points):
        top, bottom = rows[0], rows[-1] + 1
        weights = pair_weights(distances, sigma, rows[:, None], np.arange(bottom))
        W[top:bottom, :bottom] = weights = np.tril(weights, top - 1)
        W[:bottom, top:bottom] += weights.T
    return W


def _strips(points: WidePoints) -> Iterator[tuple[Labels, Matrix, float]]:
    """Some rows, their distances to the rows up to the last of them, and the error of those."""
    estimates = Estimates(points, len(points.rows), np.float64)
    for rows, block in estimates.blocks(np.arange(estimates.n), triangle=True):
        i, j = rows[:, None], np.arange(block.shape[1])
        margins = estimates.margins(i, j) / 2
        yield rows, *points.accurate(i, j, block + margins, margins)
