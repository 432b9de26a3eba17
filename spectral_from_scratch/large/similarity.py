"""The graphs of stages/similarity.py, built from the points with no matrix of distances."""

import numpy as np

from ..stages.arrays import ArrayLike, Labels, Matrix, Vector, as_floats, as_rows, pair_keys
from ..stages.distances import squared_distances
from ..stages.similarity import gaussian_weights, local_sigma
from ..support import limits
from .neighbors.pairs import PairSearch
from .neighbors.search import Ruler
from .sorting import sort_with_order
from .sparse import SparseMatrix

COMBINE = {"mean": np.add, "or": np.maximum, "and": np.minimum}
BYTES_PER_ENTRY = 100  # of a sparse W, with the working copies that a whole run makes
SAMPLE = 256  # the rows from which the size of an epsilon graph is foreseen
USUAL_DEGREE = 12  # of an epsilon graph; it only tunes the search
TILE = 192  # the side of a square of W that stays in the processor's cache
MOST_SIGMAS = 32  # this far out, the product's weights have a relative error of 1e-12 a column


def knn_graph(indices: Labels, weights: ArrayLike, symmetrize: str) -> SparseMatrix:
    """Make the arrows i -> indices[i] two-way, by their "mean", larger ("or") or smaller ("and").

    >>> knn_graph(np.array([[1], [0], [1]]), np.ones((3, 1)), "mean").toarray()
    array([[0. , 1. , 0. ],
           [1. , 0. , 0.5],
           [0. , 0.5, 0. ]])
    """
    if symmetrize not in COMBINE:
        raise ValueError(f"symmetrize must be 'mean', 'or' or 'and', not {symmetrize!r}.")
    places, values = _both_ways(indices, np.broadcast_to(as_floats(weights), indices.shape))
    # A place comes twice if its two points chose each other. If not, the arrow back weighs 0.
    has_twin = np.append(places[1:] == places[:-1], False)
    first = np.flatnonzero(np.append(True, ~has_twin[:-1]))
    if values.ndim:
        there, back = values[first], values[1:].take(first, mode="clip") * has_twin[first]
    else:
        there, back = values, values * has_twin[first]
    data = COMBINE[symmetrize](there, back, out=back)
    if symmetrize == "mean":
        data /= 2
    if not data.all():
        first, data = first[data != 0], data[data != 0]
    return SparseMatrix.from_places(len(indices), places[first], data)


def _both_ways(indices: Labels, weights: Matrix) -> tuple[Labels, Vector]:
    """Every arrow and its reverse, as rising places in W, and their weights or their one weight."""
    nodes, shift = np.arange(len(indices), dtype=np.int64)[:, None], len(indices).bit_length()
    places = np.empty((2, *indices.shape), np.int64)  # numpy's own integers may have 32 bits
    places[:] = indices
    places[1] <<= shift
    places[0] |= nodes << shift
    places[1] |= nodes
    places = places.ravel()
    if weights.min() == weights.max():  # nothing to carry along, and sort is faster than argsort
        places.sort()
        return places, np.array(weights[0, 0])
    places, order = sort_with_order(places)
    return places, weights.take(order, mode="wrap")


def epsilon_graph(
    X: ArrayLike, epsilon: float, metric: str = "euclidean", sigma: float | Vector | None = None
) -> SparseMatrix:
    """Join every two points strictly closer than epsilon: by 1, or by a Gaussian of width sigma.

    >>> epsilon_graph([0, 1, 3], 2).toarray()
    array([[0., 1., 0.],
           [1., 0., 0.],
           [0., 0., 0.]])
    """
    X = as_rows(X)
    n, ruler = len(X), Ruler(metric, X)
    X = ruler.shrink(X)
    if n * n * BYTES_PER_ENTRY > limits.MEMORY_LIMIT:
        _close_places(X, np.random.default_rng(0).integers(n, size=SAMPLE), ruler, epsilon)
    places = _close_places(X, None, ruler, epsilon)
    places.sort()
    W = SparseMatrix.from_places(n, places, np.ones(len(places)))
    return W if sigma is None else _weighed(W, X, ruler, as_floats(sigma))


def _weighed(W: SparseMatrix, X: Matrix, ruler: Ruler, sigma: Vector) -> SparseMatrix:
    """The same edges with Gaussian weights. sigma is one width, or each point's local scale."""
    rows, cols, _ = W.edges()
    squares = np.zeros(W.nnz)
    for column in X.T:
        squares += (column[rows] - column[cols]) ** 2
    width = local_sigma(sigma[rows], sigma[cols]) if sigma.ndim else sigma
    weights = gaussian_weights(ruler.distances(squares), width)
    kept = weights > 0  # one that underflows is no edge
    return SparseMatrix(np.r_[0, np.cumsum(kept)][W.indptr], cols[kept], weights[kept])


def _close_places(X: Matrix, sample: Labels | None, ruler: Ruler, epsilon: float) -> Labels:
    """The places in W of the close pairs, or of those in a sample of its rows.

    Refuses as soon as there are too many. A sample shows that long before the memory is used.
    """
    search = PairSearch(X, None if sample is None else X[sample], USUAL_DEGREE)
    share = 1 if sample is None else len(sample) / len(X)
    places, count = [], 0
    for pairs in search.within(ruler.reach(epsilon)):
        rows = (pairs.queries if sample is None else sample[pairs.queries])[pairs.owners]
        is_new = (rows != pairs.targets) & ~pairs.is_repeat[pairs.owners]
        is_edge = is_new & (ruler.distances(pairs.squares) < epsilon)
        places.append(pair_keys(rows, pairs.targets, 2 ** len(X).bit_length())[is_edge])
        count += len(places[-1])
        require_room_for_edges(count / share, epsilon)
    return np.concatenate([np.arange(0), *places])


def require_room_for_edges(entries: float, epsilon: float) -> None:
    limits.require_memory(
        BYTES_PER_ENTRY * entries,
        f"epsilon={epsilon:g} joins too many pairs. "
        f"A part of the graph with {entries / 2:,.0f} edges already",
        'Lower `epsilon`, or use graph="knn" without it.',
    )


def gaussian_graph(X: ArrayLike, sigma: float | Vector, metric: str = "euclidean") -> Matrix:
    """Join every two points with weight exp(-(d / sigma)^2 / 2), in one n x n array.

    If sigma holds a scale s for each point, the weight is exp(-d^2 / (s_i s_j)).

    >>> gaussian_graph([0, 2], 2).round(3)
    array([[0.   , 0.607],
           [0.607, 0.   ]])
    """
    X = as_rows(X)
    n = len(X)
    tiles, W = _GaussianTiles(X, sigma, metric), np.empty((n, n))
    for top in range(0, n, TILE):
        rows = slice(top, top + TILE)
        corner = np.triu(tiles.weights(rows, rows), 1)
        W[rows, rows] = corner + corner.T
        for side in range(top + TILE, n, TILE):
            cols = slice(side, side + TILE)
            tile = tiles.weights(rows, cols)
            W[rows, cols], W[cols, rows] = tile, tile.T  # half the work, and exact symmetry
    return W


class _GaussianTiles:
    """Squares of the Gaussian W: by one matrix product where that is accurate, or else plainly."""

    def __init__(self, X: Matrix, sigma: float | Vector, metric: str) -> None:
        self.ruler = Ruler(metric, X)
        self.X, self.sigma = self.ruler.shrink(X), as_floats(sigma)
        few = np.sort(self.X[:: len(X) // 32 + 1], axis=0)
        centered = self.X - few[len(few) // 2]  # a median, which outliers cannot drag away
        self.norms = np.einsum("nd,nd->n", centered, centered)
        ones = np.ones(len(X))
        self.left = np.column_stack([2 * centered, -self.norms, -ones])
        self.right = np.vstack([centered.T, ones, self.norms])  # so left @ right is -d^2

    def weights(self, rows: slice, cols: slice) -> Matrix:
        sigma = self.sigma
        if sigma.ndim:
            sigma = np.outer(np.sqrt(sigma[rows]), np.sqrt(sigma[cols] / 2))
        # The product's round-off grows with the points' distance from the centre.
        farthest = np.sqrt(max(self.norms[rows].max(), self.norms[cols].max(), 1e-200))
        if farthest > MOST_SIGMAS * float(sigma.min()) / self.ruler.scale:
            squares = squared_distances(self.X[rows], self.X[cols])
            return gaussian_weights(self.ruler.distances(squares), sigma)
        tile: Matrix = self.left[rows] @ self.right[:, cols]
        if self.ruler.is_cosine:
            tile = -((tile / 2) ** 2)
        tile *= (self.ruler.scale / sigma) ** 2 / 2
        return np.exp(np.minimum(tile, 0, out=tile), out=tile)
