"""The ways to know how far apart points are: a full matrix, or a search among coordinates."""

import numpy as np

from ...large.clouds import PointCloud, WideCloud
from ...large.sparse import SparseMatrix, Weights
from ...stages import similarity as dense
from ...stages.arrays import Labels, Matrix, Vector


class DistanceTable:
    """Every distance is written out, so the plain stages do the work."""

    def __init__(self, distances: Matrix) -> None:
        self.distances = distances
        self.n = len(distances)

    def neighbors(self, count: int) -> tuple[Labels, Matrix]:
        """Each point's nearest others, and the distances to them."""
        neighbors = dense.nearest_neighbors(self.distances, count)
        return neighbors, np.take_along_axis(self.distances, neighbors, axis=1)

    def nearest(self, queries: Labels, candidates: Labels) -> tuple[Labels, Vector]:
        """For each query the nearest of the candidates, and the distance to it."""
        block = self.distances[np.ix_(queries, candidates)]
        return candidates[block.argmin(axis=1)], block.min(axis=1)

    def epsilon_graph(self, epsilon: float, sigma: float | Vector | None) -> Weights:
        return dense.epsilon_graph(self.distances, epsilon, sigma=sigma)

    def gaussian_graph(self, sigma: float | Vector) -> Weights:
        """sigma is one width, or each point's local scale."""
        return dense.gaussian_graph(self.distances, sigma)


Space = DistanceTable | PointCloud | WideCloud


def stored_for(W: Weights, solver: str) -> Weights:
    """W as its solver wants it: a plain array for the dense one, floats for the iterative one."""
    if isinstance(W, SparseMatrix):
        return W.toarray() if solver == "dense" else W
    return W if solver == "dense" else W.astype(float, copy=False)
