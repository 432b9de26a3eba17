"""The four graphs. Each adds the steps that led to W, and notes what the data chose."""

from typing import NamedTuple

import numpy as np

from ...auto.graph import auto_graph, neighbor_count
from ...auto.scales import default_epsilon, default_sigma
from ...large import similarity as sparse
from ...large.sparse import SparseMatrix, Weights
from ...stages import similarity as dense
from ...stages.arrays import Labels, Matrix, Vector
from ...stages.scales import local_scales
from ...support.limits import PLAIN_NODES
from ...support.types import Names, Settings, Steps
from ..options import Options
from .spaces import DistanceTable, Space, stored_for


class Graph(NamedTuple):
    """Everything up to W, none of which depends on k. Pickled traces hold it, as plain data."""

    steps: Steps
    settings: Settings  # the options, with the solver and what the data chose filled in
    names: Names
    columns: Names | None = None
    ties: Labels | None = None  # rows of: a node, its last neighbour, an equally near one left out
    asked_solver: str | None = None  # it may be "auto", and another k may then need the other one


class GraphBuilder:
    """Builds W in one space, collecting the steps and what the data decides on the way."""

    def __init__(self, space: Space, options: Options, solver: str, groups: Labels) -> None:
        self.space, self.options, self.solver = space, options, solver
        self.counts = np.bincount(groups)  # of the rows at each distinct point
        self.steps: dict[str, Weights] = {}
        self.chosen: dict[str, float] = {}  # options that the caller left out
        self.constants: dict[str, float] = {}  # those of the default graph
        self.ties: Labels | None = None

    def build(self) -> None:
        rules = {"knn": self._knn, "epsilon": self._epsilon, "gaussian": self._gaussian}
        W = rules.get(self.options.graph, self._auto)()
        if not (W.nnz if isinstance(W, SparseMatrix) else W[0].any() or W.any()):
            raise self._no_edges()
        self.steps["W"] = stored_for(W, self.solver)

    def _auto(self) -> Weights:
        n, count = self.space.n, self.options.n_neighbors
        if count is None:
            count = self.chosen["n_neighbors"] = neighbor_count(n)
        elif count >= n:
            raise ValueError(
                f"n_neighbors={count} is too many for {n} distinct points: a point is never its "
                f"own neighbour. Use at most {n - 1}, or leave it out."
            )
        graph = auto_graph(*self._neighbors(count), self.space.nearest, self.counts)
        self.steps |= graph.steps
        self.constants = graph.settings
        W = SparseMatrix.from_edges(n, graph.rows, graph.cols, graph.weights).mirrored()
        if not graph.loops.any():
            return W
        (rows, cols, weights), nodes = W.edges(), np.arange(n)
        return SparseMatrix.from_edges(
            n, np.r_[rows, nodes], np.r_[cols, nodes], np.r_[weights, graph.loops]
        )

    def _knn(self) -> Weights:
        count, sigma, how = self.options.n_neighbors, self.options.sigma, self.options.symmetrize
        assert how is not None  # check_options fills it in
        if count is None:
            count = self.chosen["n_neighbors"] = min(10, max(1, (self.space.n - 1) // 2))
        neighbors, lengths = self._neighbors(count)
        if sigma == "local":
            self.steps["scales"] = local_scales(lengths)
        epsilon = self.options.epsilon
        if epsilon is not None and self.ties is not None:  # a tie beyond epsilon decides nothing
            self.ties = self.ties[lengths[self.ties[:, 0], -1] <= epsilon]
        table = self.space if isinstance(self.space, DistanceTable) else None
        if self.solver == "dense" and table and table.n <= PLAIN_NODES:
            distances = table.distances
            return dense.knn_graph(distances, count, symmetrize=how, sigma=sigma, epsilon=epsilon)
        weights = dense.neighbor_weights(neighbors, lengths, sigma, epsilon)
        if self.solver == "dense":  # the rest of that stage, with no second search
            return dense.neighbor_graph(neighbors, weights, how)
        return sparse.knn_graph(neighbors, weights, how)

    def _epsilon(self) -> Weights:
        if (epsilon := self.options.epsilon) is None:
            epsilon = self.chosen["epsilon"] = default_epsilon(self._near_distances())
        sigma = self.options.sigma
        return self.space.epsilon_graph(epsilon, None if sigma is None else self._width(sigma))

    def _gaussian(self) -> Weights:
        if (sigma := self.options.sigma) is None:
            sigma = self.chosen["sigma"] = default_sigma(self._near_distances())
        return self.space.gaussian_graph(self._width(sigma))

    def _width(self, sigma: float | str) -> float | Vector:
        if isinstance(sigma, str):  # "local"
            scales = self.steps["scales"] = local_scales(self._near_distances())
            return scales
        return sigma

    def _neighbors(self, count: int) -> tuple[Labels, Matrix]:
        """Looks one neighbour further than asked, to see where the last place was a tie."""
        neighbors, lengths = self.space.neighbors(min(count + 1, self.space.n - 1))
        if lengths.shape[1] > count:
            tied = np.flatnonzero(lengths[:, count] <= lengths[:, count - 1] * (1 + 1e-12))
            self.ties = np.column_stack([tied, neighbors[tied, count - 1 :]])
        neighbors, lengths = neighbors[:, :count].copy(), lengths[:, :count].copy()
        self.steps |= {"neighbors": neighbors, "neighbor_distances": lengths}
        return neighbors, lengths

    def _near_distances(self) -> Matrix:
        return self.space.neighbors(min(dense.SCALE_NEIGHBORS, self.space.n - 1))[1]

    def _no_edges(self) -> ValueError:
        nearest, epsilon = self.space.neighbors(1)[1], self.options.epsilon
        within = np.less if self.options.graph == "epsilon" else np.less_equal
        too_far = epsilon is not None and not within(nearest, epsilon).any()
        option = "epsilon" if too_far else "sigma"
        cause = "no two points are that close" if option == "epsilon" else "every weight underflows"
        value = self.chosen.get(option, getattr(self.options, option))
        typical = np.median(nearest)
        return ValueError(
            f"{option}={value} is too small: {cause}, so the graph has no edges. "
            f"The typical distance to the nearest neighbour is {typical:.3g}. "
            f"Use a few times that, or leave {option} out."
        )
