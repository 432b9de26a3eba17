"""Mistakes on the way from points to a graph."""

from collections.abc import Callable
from functools import partial
from typing import cast

import numpy as np

from ...stages.arrays import Matrix
from ...stages.distances import pairwise_distances
from ...stages.similarity import gaussian_graph, gaussian_weights, knn_graph, neighbor_graph
from ..checking.exercises import JOINS
from .slip import Mistake, gives

ONES = (
    'Your diagonal is 1, as the formula gives at distance 0 (gaussian_diagonal="one"). Here it is '
    "0: no point is joined to itself. L is the same either way, but D, L_sym and L_rw are not."
)
ZEROS = (
    'Your diagonal is 0, so that no point is joined to itself (gaussian_diagonal="zero"). Here it '
    "is 1, as the formula gives at distance 0."
)


def manhattan(A: Matrix, B: Matrix) -> Matrix:
    return cast(Matrix, sum(np.abs(a[:, None] - b) for a, b in zip(A.T, B.T, strict=True)))


def distance_mistakes() -> list[Mistake]:
    return [
        gives(
            lambda X: pairwise_distances(X) ** 2, "The distances are squared: a root is missing."
        ),
        gives(
            lambda X: manhattan(X, X),
            "These are Manhattan distances: the differences are added up without being squared.",
        ),
        gives(
            lambda X: np.triu(pairwise_distances(X)),
            "Only the upper triangle is filled. From j to i is as far as from i to j.",
        ),
        gives(
            lambda X: np.tril(pairwise_distances(X)),
            "Only the lower triangle is filled. From j to i is as far as from i to j.",
        ),
        gives(
            lambda X: np.floor(pairwise_distances(X)),
            "The distances are cut down to whole numbers, as in an array of integers.",
        ),
    ]


def knn_mistakes(how: str) -> list[Mistake]:
    def choosing(first: int, more: int, how: str, sign: int = 1) -> Callable[..., Matrix]:
        """Take the places from first up to n_neighbors + more in each row's sorted order."""

        def graph(distances: Matrix, n_neighbors: int) -> Matrix:
            order = np.argsort(sign * distances, axis=1, kind="stable")
            chosen = order[:, first : n_neighbors + more]
            return neighbor_graph(chosen, np.ones(chosen.shape), how)

        return graph

    directed = (
        "The graph is left directed: i may choose j without j choosing i, so W is not symmetric."
    )
    itself = "Each point counts itself as a neighbour, since its distance to itself is 0."
    return [
        *(
            gives(
                partial(knn_graph, symmetrize=other),
                f'Your W[i, j] is {JOINS[other]} (symmetrize="{other}"). Here it is {JOINS[how]}.',
                is_convention=True,
            )
            for other in JOINS
            if other != how
        ),
        gives(partial(knn_graph, symmetrize="none"), directed),
        gives(lambda d, m: knn_graph(d, m, symmetrize="none").T, directed),
        *(gives(choosing(0, more, join), itself) for more in (0, 1) for join in JOINS),
        gives(choosing(0, 0, "none"), f"{itself} Also, the graph is left directed."),
        *(
            gives(
                choosing(1, 0, join),
                "Each point has one neighbour too few, as when it counts itself as a neighbour "
                "and is then dropped.",
            )
            for join in JOINS
        ),
        gives(choosing(1, 2, how), "Each point has one neighbour too many."),
        gives(choosing(0, 0, how, -1), "The farthest points are chosen, not the nearest."),
        gives(
            lambda d, m: 2 * knn_graph(d, m),
            "The two directions of an edge are added, so a mutual choice weighs 2.",
        ),
        gives(
            lambda d, m: d * knn_graph(d, m, symmetrize=how),
            "The edges are weighted by distance, so far neighbours count as the most alike.",
        ),
    ]


def gaussian_mistakes(diagonal: str) -> list[Mistake]:
    slips: list[tuple[Callable[..., Matrix], str]] = [
        (
            lambda d, sigma: gaussian_weights(d, sigma / np.sqrt(2)),
            "The exponent is divided by sigma^2, not by 2 sigma^2: the factor 2 is missing. Some "
            "books use that convention, but here it makes the bell too narrow.",
        ),
        (
            lambda d, sigma: gaussian_weights(np.sqrt(d), sigma),
            "The distance in the exponent is not squared.",
        ),
        (lambda d, sigma: gaussian_weights(d, np.sqrt(sigma)), "sigma is not squared."),
        (
            lambda d, sigma: gaussian_weights(d, np.sqrt(2) * sigma),
            "The 2 is squared along with sigma.",
        ),
        (
            lambda d, sigma: gaussian_weights(d, 1 / sigma),
            "The exponent is multiplied by sigma^2, not divided by it. Look at the brackets.",
        ),
        (
            lambda d, sigma: 1 / gaussian_weights(d, sigma),
            "The exponent has lost its minus sign, so far points get the heaviest edges.",
        ),
    ]
    # A slip is the same slip with either diagonal.
    mistakes = [
        gives(weights, cause)
        for slip, cause in slips
        for weights in (slip, partial(_less_diagonal, slip))
    ]
    if diagonal == "zero":
        mistakes.append(gives(gaussian_weights, ONES, is_convention=True))
    if diagonal == "one":
        mistakes.append(gives(gaussian_graph, ZEROS, is_convention=True))
    return mistakes


def _less_diagonal(weights: Callable[..., Matrix], distances: Matrix, sigma: float) -> Matrix:
    return weights(distances, sigma) - np.eye(len(distances))
