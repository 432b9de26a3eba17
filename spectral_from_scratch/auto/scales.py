"""Scales read from the data: one for each point, and a sigma or epsilon that was left out.

`neighbor_distances` holds, for every point, the distances to its neighbours, nearest first.
"""

import numpy as np

from ..large.strips import by_strips
from ..stages.arrays import ArrayLike, Matrix, Vector
from ..stages.scales import local_scales, without_zeros

SCALE_CAP = 3  # times the median among a point's neighbours
LENGTH_CAP = 4  # times the median distance to the last neighbour


def scale_neighbor(m: int) -> int:
    """Which of m neighbours sets the scale in the default graph: 0.7 m, rounded up."""
    return -(-7 * m // 10)


def capped_scales(neighbors: Matrix, neighbor_distances: Matrix) -> Vector:
    """Local scales, none of them far above those of the point's neighbours.

    A scale for each point gives dense and sparse clusters similar weights. But measured with its
    own large scale, an outlier would be close to every other outlier. Most of its neighbours are
    ordinary points, so their median gives it an ordinary scale.

    >>> capped_scales(np.array([[1], [0], [1]]), np.array([[1.0], [1.0], [99.0]]))
    array([1., 1., 3.])
    """
    m = neighbors.shape[1]
    own = without_zeros(neighbor_distances)[:, scale_neighbor(m) - 1].copy()
    middle = (m - 1) // 2
    lower_median = by_strips(lambda near: np.sort(own.take(near))[:, middle], neighbors, width=m)
    return SCALE_CAP * np.minimum(own / SCALE_CAP, lower_median)


def default_sigma(neighbor_distances: ArrayLike) -> float:
    """A third of the mean local scale, or of the longest distance to a nearest neighbour.

    The larger of the two is used. A Gaussian weight has fallen to 1% at three sigma.
    """
    distance = _covering_distance(neighbor_distances, 1, "sigma")
    scales = local_scales(neighbor_distances)
    mean = np.sum(np.minimum(scales, _length_cap(neighbor_distances)) / len(scales))
    return max(float(mean), distance) / 3


def default_epsilon(neighbor_distances: ArrayLike) -> float:
    """1.1 times the distance that gives every point two neighbours, except for far outliers.

    >>> default_epsilon([[1, 2, 9, 10], [1, 1, 8, 9], [1, 2, 7, 8]])
    2.2
    """
    # Among 4 points, 2 neighbours each would join them all.
    enough_points = np.shape(neighbor_distances)[1] > 3
    return 1.1 * _covering_distance(neighbor_distances, 2 if enough_points else 1, "epsilon")


def _covering_distance(neighbor_distances: ArrayLike, count: int, option: str) -> float:
    """The least distance within which every point but a far outlier has `count` neighbours."""
    if not np.any(neighbor_distances):
        raise ValueError(
            f"No {option} can be read from the data: each point's nearest neighbours are all "
            f'copies of it. Give {option}, or use graph="auto", which merges equal points.'
        )
    needed = without_zeros(neighbor_distances)[:, count - 1]
    return min(float(needed.max()), _length_cap(neighbor_distances))


def _length_cap(neighbor_distances: ArrayLike) -> float:
    """Without a limit, one far outlier would set a length that joins all the other points."""
    last = np.sort(without_zeros(neighbor_distances)[:, -1])
    return LENGTH_CAP * float(last[len(last) // 2])
