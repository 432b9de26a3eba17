"""Local scales: each point gets its own unit of length, short where the points are dense."""

import numpy as np

from .arrays import ArrayLike, Matrix, Vector, as_floats


def local_scales(neighbor_distances: ArrayLike) -> Vector:
    """The distance to the 7th neighbour (Zelnik-Manor and Perona, 2004), or the last if fewer.

    Row i holds the distances from point i to its neighbours, nearest first.
    """
    distances = without_zeros(neighbor_distances)
    return distances[:, min(7, distances.shape[1]) - 1]


def without_zeros(neighbor_distances: ArrayLike) -> Matrix:
    """Replace each 0, which cannot be a scale, by the smallest positive distance."""
    distances = as_floats(neighbor_distances)
    if distances.all():
        return distances
    positive = distances[distances > 0]
    return np.where(distances > 0, distances, positive.min() if positive.size else 1.0)
