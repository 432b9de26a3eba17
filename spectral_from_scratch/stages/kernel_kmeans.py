"""k-means on points phi[i] that are known only by their products K[i, j] = phi[i] . phi[j].

A centre is a weighted mean of the points, c = sum_j a[j] phi[j], so it is kept as the shares a:
the coefficients of that mean, which add up to 1.
Source: Dhillon, Guan and Kulis (2004).
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .arrays import Labels, Matrix, Number, Vector
from .k_means_starts import spread


class KernelRound(NamedTuple):
    """One assignment and one update."""

    shares: Matrix  # (n, k): where the centres stood, a column for each
    squared_distances: Matrix  # (n, k): from each point to each of them
    labels: Labels  # the nearest of them to each point, except for the points in `repaired`
    misfits: Vector  # the squared distance from each point to the mean of its new cluster
    inertia: Number  # the sum of those, each times its point's weight
    repaired: tuple[int, ...]  # points that were moved into empty clusters


def mean_shares(labels: Labels, weights: Vector, k: int) -> Matrix:
    """The centre of each cluster. A point's share is its weight over the weight of its cluster.

    >>> mean_shares(np.array([0, 0, 1]), np.array([1, 3, 2]), 2).tolist()
    [[0.25, 0.0], [0.75, 0.0], [0.0, 1.0]]
    """
    inside = (labels[:, None] == np.arange(k)) * weights[:, None]
    return inside / inside.sum(axis=0)


def center_distances(K: Matrix, shares: Matrix, products: Matrix) -> Matrix:
    """|phi[i] - c|^2 = phi[i] . phi[i] - 2 phi[i] . c + c . c, where products = K @ shares."""
    squares = K.diagonal()[:, None] + (shares * products).sum(axis=0)
    distances = squares - 2 * products
    if K.dtype != object:  # the terms cancel for a point on its centre, and leave round-off
        distances[np.abs(distances) <= 1e-14 * np.abs(squares)] = 0
    return distances


def kernel_rounds(K: Matrix, weights: Vector, shares: Matrix) -> Iterator[KernelRound]:
    """Yield each round of Lloyd's algorithm, up to the first that changes no label."""
    products, previous = K @ shares, None  # (n, k): phi[i] . c
    distances = center_distances(K, shares, products)
    while True:
        labels = distances.argmin(axis=1)
        repaired = _fill_empty_clusters(distances, labels)
        new_shares = mean_shares(labels, weights, shares.shape[1])
        products = _next_products(K, weights, products, shares, new_shares)
        new_distances = center_distances(K, new_shares, products)
        misfits = new_distances[np.arange(len(K)), labels]
        inertia = np.asarray(weights @ misfits).item()  # a float, or a Fraction
        yield KernelRound(shares, distances, labels, misfits, inertia, repaired)
        if previous is not None and (labels == previous).all():
            return
        shares, distances, previous = new_shares, new_distances, labels


def _next_products(
    K: Matrix, weights: Vector, products: Matrix, old: Matrix, new: Matrix
) -> Matrix:
    """K @ new. That costs n^2, so if few points moved, only their rows of K are read."""
    before, after = weights @ (old > 0), weights @ (new > 0)  # the weight of each cluster
    change = ((new > 0) * 1 - (old > 0)) * weights[:, None]
    moved = np.flatnonzero((change != 0).any(axis=1))
    if 4 * len(moved) > len(K) or (abs(change).sum(axis=0) > after).any():  # slow, or inaccurate
        return K @ new
    return (products * before + K[moved].T @ change[moved]) / after


def _fill_empty_clusters(distances: Matrix, labels: Labels) -> tuple[int, ...]:
    """As in k-means: each takes the farthest point that is not alone in its cluster."""
    moved = []
    for empty in np.flatnonzero(np.bincount(labels, minlength=distances.shape[1]) == 0):
        free = np.flatnonzero(np.bincount(labels)[labels] > 1)
        moved.append(int(free[distances[free, labels[free]].argmax()]))
        labels[moved[-1]] = empty
    return tuple(moved)


def shares_of_rows(rows: Labels, weights: Vector) -> Matrix:
    """Centres that each stand on one point."""
    ones = weights / weights  # Fractions, if the weights are
    return (np.arange(len(weights))[:, None] == rows) * ones[:, None]


def spread_points(K: Matrix, weights: Vector, k: int, rng: "np.random.Generator") -> Labels:
    """k-means++, in which a point counts by its weight."""

    def costs(rows: Labels) -> Matrix:
        squares = K.diagonal()[:, None] - 2 * K[rows].T + K.diagonal()[rows]
        return np.maximum((weights[:, None] * squares).astype(float), 0)

    return spread(costs, len(K), k, rng)
