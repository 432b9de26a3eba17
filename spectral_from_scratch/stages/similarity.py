"""Stage 2: from distances to the weights W of a graph. Near points get heavy edges."""

from __future__ import annotations

import numpy as np

from .arrays import ArrayLike, Labels, Matrix, Vector, as_floats, widen
from .scales import local_scales

SCALE_NEIGHBORS = 10  # the neighbours to find, when they are needed only to choose a scale


def epsilon_graph(
    distances: ArrayLike, epsilon: float, *, sigma: float | str | Vector | None = None
) -> Matrix:
    """Join every two points whose entry in `distances` is strictly below epsilon.

    An edge weighs 1, or with sigma, as in gaussian_graph. Von Luxburg (2007), section 2.2.

    >>> epsilon_graph([[0, 1, 3], [1, 0, 2], [3, 2, 0]], 2).tolist()
    [[0, 1, 0], [1, 0, 0], [0, 0, 0]]
    """
    near = widen(distances) < epsilon
    if sigma is None:
        return _without_loops(near.astype(np.int64))
    return np.where(near, gaussian_graph(distances, sigma), 0)


def knn_graph(
    distances: ArrayLike,
    n_neighbors: int,
    *,
    symmetrize: str = "mean",
    sigma: float | str | None = None,
    epsilon: float | None = None,
) -> Matrix:
    """Join each point to its n_neighbors nearest others by directed edges, then symmetrize.

    An edge weighs 1, or with sigma (a width, or "local") a Gaussian of its entry in `distances`.
    With epsilon, longer edges are left out. Ties between distances go to the lower index.
    symmetrize="or" and "and" join the same points as von Luxburg (2007), section 2.2. The
    default "mean" gives half the weight to a one-way edge, and "none" keeps the directions.

    >>> knn_graph([[0, 1, 3], [1, 0, 2], [3, 2, 0]], 1)[1]
    array([1. , 0. , 0.5])
    """
    distances = as_floats(distances)
    neighbors = nearest_neighbors(distances, n_neighbors)  # (n, n_neighbors)
    lengths = np.take_along_axis(distances, neighbors, axis=1)
    weights = neighbor_weights(neighbors, lengths, sigma, epsilon)
    return neighbor_graph(neighbors, weights, symmetrize)


def nearest_neighbors(distances: Matrix, n_neighbors: int) -> Labels:
    """Row i lists the nodes nearest to node i, nearest first. Ties go to the lower index."""
    if not 1 <= n_neighbors < len(distances):
        raise ValueError(
            f"n_neighbors must be from 1 to {len(distances) - 1} for {len(distances)} points, "
            f"not {n_neighbors}: a point is never its own neighbour."
        )
    remaining = np.minimum(distances, np.finfo(float).max)  # a copy, in which inf marks "taken"
    # A point is not its own neighbour. With equal points, distance 0 would not tell which it is.
    np.fill_diagonal(remaining, np.inf)
    neighbors = np.empty((len(distances), n_neighbors), dtype=np.intp)
    for place in range(n_neighbors):
        neighbors[:, place] = remaining.argmin(axis=1)  # the first of equal minima
        remaining[np.arange(len(distances)), neighbors[:, place]] = np.inf
    return neighbors


def neighbor_weights(
    neighbors: Labels, lengths: Matrix, sigma: float | str | None, epsilon: float | None = None
) -> Matrix:
    """The weight of each directed edge i -> neighbors[i], given its length."""
    if epsilon is not None:
        return np.where(lengths <= epsilon, neighbor_weights(neighbors, lengths, sigma), 0)
    if sigma is None:
        return np.ones(neighbors.shape, dtype=np.int64)
    if sigma == "local":
        scales = local_scales(lengths)
        return gaussian_weights(lengths, local_sigma(scales[:, None], scales[neighbors]))
    return gaussian_weights(lengths, float(sigma))


def neighbor_graph(neighbors: Labels, weights: Matrix, how: str) -> Matrix:
    """Write the directed edges i -> neighbors[i] into a matrix A, and symmetrize it."""
    A = np.zeros((len(neighbors), len(neighbors)), dtype=weights.dtype)
    np.put_along_axis(A, neighbors, weights, axis=1)
    return symmetrize(A, how)


def symmetrize(W: ArrayLike, how: str) -> Matrix:
    """Give W[i, j] and W[j, i] one weight. `how` is "mean", "or" (the larger) or "and" (smaller).

    "none" gives a copy. "or" and "and" give the kNN graphs of von Luxburg (2007), section 2.2.

    >>> symmetrize([[0, 4], [2, 0]], "mean").tolist()
    [[0.0, 3.0], [3.0, 0.0]]
    """
    A = widen(W)
    if how == "mean":
        return (A + A.T) / 2
    if how == "or":
        return np.maximum(A, A.T)
    if how == "and":
        return np.minimum(A, A.T)
    if how == "none":
        return A.copy()
    raise ValueError(f"symmetrize must be 'mean', 'or', 'and' or 'none', not {how!r}.")


def gaussian_graph(distances: ArrayLike, sigma: float | str | Vector) -> Matrix:
    """Join every two different points with weight exp(-(distances[i, j] / sigma)^2 / 2).

    Von Luxburg (2007), section 2.2. With sigma="local", or a scale s for each point, the weight is
    exp(-distances[i, j]^2 / (s[i] s[j])), as in Zelnik-Manor and Perona (2004).

    >>> gaussian_graph([[0, 2], [2, 0]], 2)[0].round(3)
    array([0.   , 0.607])
    """
    distances = as_floats(distances)
    if isinstance(sigma, str) and sigma == "local":
        neighbors = nearest_neighbors(distances, min(SCALE_NEIGHBORS, len(distances) - 1))
        sigma = local_scales(np.take_along_axis(distances, neighbors, axis=1))
    width = as_floats(sigma)
    if width.ndim == 1:
        width = local_sigma(width[:, None], width)
    return _without_loops(gaussian_weights(distances, width))


def local_sigma(scale: Matrix, other_scale: Matrix) -> Matrix:
    """The width that makes the Gaussian weight exp(-distance^2 / (s[i] s[j]))."""
    return np.sqrt(scale) * np.sqrt(other_scale) * np.sqrt(0.5)


def gaussian_weights(distances: Matrix, sigma: float | Matrix) -> Matrix:
    """The Gaussian, entry by entry. sigma is one width, or a width for each entry."""
    if not np.all(np.greater(sigma, 0)):
        raise ValueError(f"sigma is a width, so it must be above 0, not {np.min(sigma)}.")
    with np.errstate(over="ignore"):  # a huge ratio rightly gives weight 0
        return np.exp(-0.5 * (distances / sigma) ** 2)


def threshold_graph(S: ArrayLike, threshold: float, *, inclusive: bool = False) -> Matrix:
    """Keep the similarities S that are above the threshold, or if `inclusive`, also equal to it.

    No node is joined to itself. Compare the epsilon graph of von Luxburg (2007), section 2.2.

    >>> threshold_graph([[9, 5, 1], [5, 9, 2], [1, 2, 9]], 1).tolist()
    [[0, 5, 0], [5, 0, 2], [0, 2, 0]]
    """
    S = widen(S)
    kept = threshold <= S if inclusive else threshold < S
    return _without_loops(np.where(kept, S, S - S))  # S - S: zeros of the same type


def _without_loops(W: Matrix) -> Matrix:
    np.fill_diagonal(W, W.diagonal() - W.diagonal())  # zeros of the same type
    return W
