"""The inputs that the exercises are tried on: smallest first, with numbers that read easily.

They keep the handout's promises: no ties, no empty cluster, no zero row, no node without an edge.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.random import Generator

from ...methods import METHODS
from ...run.clustering import embedding_steps
from ...stages.arrays import Labels, Matrix
from ...stages.distances import pairwise_distances
from ...stages.indicators import indicator_matrix, indicator_products
from ...stages.k_means_starts import squared_distances
from ...stages.laplacians import laplacian, symmetric_laplacian

Case = tuple[Any, ...]  # the arguments of one call
Function = Callable[..., object]  # a student's, which may return anything

COMPONENT_SIZES = ((2,), (3,), (4,), (3, 2), (6,), (4, 3, 2), (11,), (9, 7))


def points(rng: Generator, n: int, d: int) -> Matrix:
    """Whole numbers for a few points, and quarters for more: both square exactly."""
    while True:
        X = rng.integers(-6, 7, (n, d)) / 1 if n <= 4 else rng.integers(-80, 81, (n, d)) / 4
        if len(np.unique(X, axis=0)) == n and X.all():
            return X


def graph(rng: Generator, sizes: Sequence[int]) -> Matrix:
    """A weighted graph with components of these sizes, in shuffled node order."""
    n = sum(sizes)
    component = np.repeat(np.arange(len(sizes)), sizes)
    joined = (rng.random((n, n)) < 0.35) | np.eye(n, k=1, dtype=bool)
    weights = rng.integers(2, 7, (n, n)) / 1 if n <= 5 else rng.integers(1, 17, (n, n)) / 4
    W = np.triu(weights * joined * (component[:, None] == component), 1)
    order = rng.permutation(n)
    return (W + W.T)[np.ix_(order, order)]


def partition(rng: Generator, n: int, k: int) -> Labels:
    """Labels that use each of 0..k-1, in no particular order."""
    return rng.permutation(np.concatenate([np.arange(k), rng.integers(k, size=n - k)]))


def has_ties(distances: Matrix) -> bool:
    return bool((np.diff(np.sort(distances, axis=1), axis=1) < 1e-3).any())


def for_distances(rng: Generator) -> Iterator[Case]:
    for n, d in ((2, 2), (3, 1), (3, 2), (4, 4), (5, 3), (12, 5)):
        yield (points(rng, n, d),)


def for_knn(rng: Generator) -> Iterator[Case]:
    for n, n_neighbors in ((3, 1), (4, 1), (5, 2), (6, 4), (8, 3), (14, 4)):
        distances = np.zeros((n, n))
        while has_ties(distances):
            distances = pairwise_distances(points(rng, n, 1 if n <= 4 else 2))
        yield distances, n_neighbors


def for_gaussian(rng: Generator) -> Iterator[Case]:
    for n in (2, 3, 4, 6, 12):
        distances = pairwise_distances(points(rng, n, 1 if n <= 4 else 2))
        yield distances, float(np.ceil(distances.max() / 2) + rng.choice([1.5, 2.0, 3.0]))


def for_weights(rng: Generator) -> Iterator[Case]:
    for sizes in COMPONENT_SIZES:
        yield (graph(rng, sizes),)


def for_eigenpairs(rng: Generator) -> Iterator[Case]:
    yield laplacian(graph(rng, (3,))), 1
    yield laplacian(graph(rng, (4,))), 2
    # Here k stops inside a repeated eigenvalue.
    yield _for_any_solver(lambda: laplacian((1 - np.eye(5)) * rng.integers(1, 10))), 2
    yield _for_any_solver(lambda: symmetric_laplacian(graph(rng, (6,)))), 3
    yield _for_any_solver(lambda: laplacian(graph(rng, (4, 3)))), 3
    yield _for_any_solver(lambda: symmetric_laplacian(graph(rng, (4, 3, 3)))), 4
    yield laplacian(graph(rng, (14,))), 5


def _for_any_solver(draw: Callable[[], Matrix]) -> Matrix:
    """At a repeated eigenvalue, round-off decides whether eig returns a real basis.

    Draw again if it does not, so that work which passes the self-check passes with any seed.
    """
    for _ in range(50):
        vectors = np.linalg.eig(L := draw())[1]
        if not vectors.imag.any() and np.linalg.matrix_rank(vectors, tol=1e-3) == len(L):
            break
    return L


def for_rows(rng: Generator) -> Iterator[Case]:
    for n, d in ((1, 2), (2, 2), (3, 2), (4, 1), (5, 3), (12, 4)):
        yield (points(rng, n, d),)


def for_assignment(rng: Generator) -> Iterator[Case]:
    for n, d, k in ((3, 1, 2), (4, 2, 2), (6, 2, 3), (9, 3, 4), (40, 2, 6), (60, 5, 7)):
        while True:
            Y, centers = points(rng, n, d), points(rng, k, d)
            if not has_ties(squared_distances(Y, centers)):
                break
        yield Y, centers


def for_update(rng: Generator) -> Iterator[Case]:
    for n, d, k in ((2, 2, 1), (3, 2, 2), (5, 1, 2), (6, 2, 3), (9, 3, 2), (20, 4, 5)):
        yield points(rng, n, d), partition(rng, n, k), k


def for_scores(rng: Generator) -> Iterator[Case]:
    for sizes, k in zip(COMPONENT_SIZES[1:], (2, 2, 2, 3, 3, 2, 4), strict=True):
        while True:  # edges inside and between the clusters, so that every term matters
            W, labels = graph(rng, sizes), partition(rng, sum(sizes), k)
            between = indicator_products(W, indicator_matrix(labels)).HtWH
            if len(W) == 3 or (between.diagonal().all() and np.triu(between, 1).any()):
                break
        yield W, labels


def for_clustering(rng: Generator) -> Iterator[Case]:
    """Graphs that every method splits alike, and that each usual shortcut gets wrong somewhere."""
    yield _evident(rng, (3, 3), bridge=0.5)
    yield _evident(rng, (4, 3, 3), bridge=0.0)
    yield _evident(rng, (5, 7), bridge=3.0)  # dropping light edges does not find this bridge
    yield _evident(rng, (6, 6, 5), bridge=1.0, fork=True)  # the second eigenvector is not enough
    yield _evident(rng, (9, 13), bridge=0.125, rings=True)  # rows of W do not show these groups
    yield _evident(rng, (7, 8, 9), bridge=3.0)


def _evident(
    rng: Generator, sizes: Sequence[int], bridge: float, rings: bool = False, fork: bool = False
) -> Case:
    """Cliques or rings, each joined to the next by one edge, and tight in every embedding.

    With `fork`, the last group hangs from the first as firmly as from the one before it.
    If the graph is connected, no two rows are equal: centres on both would leave a cluster empty.
    """
    n, k = sum(sizes), len(sizes)
    while True:
        groups = np.split(rng.permutation(n), np.cumsum(sizes)[:-1])
        W, labels = np.zeros((n, n)), np.zeros(n, dtype=int)
        for label, nodes in enumerate(groups):
            labels[nodes] = label
            W[(nodes, np.roll(nodes, 1)) if rings else np.ix_(nodes, nodes)] = 1
        W = np.triu(np.maximum(W, W.T) * rng.integers(2, 4, (n, n)), 1)
        for place, (left, right) in enumerate(pairwise(groups)):
            W[left[0], right[-1]] = bridge / 4**place  # if equal, bisection would halve a group
        if fork:
            W[groups[0][1], groups[-1][0]] = bridge / 4 ** (k - 2)
        W = W + W.T
        gaps = (
            pairwise_distances(embedding_steps(W, k, each)["embedding"])
            for each in standard_methods()
        )
        if all(_is_tight(d, labels) and not (bridge and np.triu(d < 1e-7, 1).any()) for d in gaps):
            return W, k


def loose_pair(rng: Generator) -> tuple[Matrix, Labels]:
    """Two paths that a lighter edge joins, and its groups. Their rows are well spread out."""
    size = int(rng.integers(9, 12))
    weights = rng.integers(2, 4, 2 * size - 1) / 1
    weights[size - 1] = 0.5
    return np.diag(weights, 1) + np.diag(weights, -1), np.repeat([0, 1], size)


def standard_methods() -> list[str]:
    """Those that the textbooks derive from a cut. A student may follow any of them."""
    return [name for name, method in METHODS.items() if method.relaxes]


def _is_tight(distances: Matrix, labels: Labels) -> bool:
    together = labels[:, None] == labels
    return bool(distances[together].max() < distances[~together].min() / 2)
