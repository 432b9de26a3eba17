"""Slips on the way from points to a graph."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ...stages.arrays import Matrix
from ...stages.distances import pairwise_distances
from ...stages.similarity import gaussian_graph, gaussian_weights, knn_graph, neighbor_graph
from ..conventions import SYMMETRIZATIONS
from .slip import KnownSlip

DIRECTED = "The graph is left directed: W is never made symmetric."
COUNTS_ITSELF = "Each point counts itself as a neighbour, since its distance to itself is 0."
TOO_FEW_NEIGHBORS = (
    "Each point has one neighbour too few, as when it counts itself as a neighbour and is then "
    "dropped."
)
TOO_MANY_NEIGHBORS = "Each point has one neighbour too many."
FARTHEST = "The farthest points are chosen, not the nearest."
DISTANCES_AS_WEIGHTS = "The distances are used as weights, so far points count as the most alike."
NOT_SQUARED = "The distance in the exponent of the Gaussian is not squared."
NO_MINUS_SIGN = "The exponent has lost its minus sign, so far points get the heaviest edges."


def manhattan(A: Matrix, B: Matrix) -> Matrix:
    total = np.zeros((len(A), len(B)))
    return sum((np.abs(a[:, None] - b) for a, b in zip(A.T, B.T, strict=True)), total)


MANHATTAN = KnownSlip(
    "These are Manhattan distances: the differences are added up without being squared.",
    lambda X: manhattan(X, X),
)
# Each distance is computed correctly, but is not stored correctly.
BADLY_STORED_DISTANCES = [
    KnownSlip(
        "Only the upper triangle is filled. From j to i is as far as from i to j.",
        lambda X: np.triu(pairwise_distances(X)),
    ),
    KnownSlip(
        "Only the lower triangle is filled. From j to i is as far as from i to j.",
        lambda X: np.tril(pairwise_distances(X)),
    ),
    KnownSlip(
        "The distances are cut down to whole numbers, as in an array of integers.",
        lambda X: np.floor(pairwise_distances(X)),
    ),
]
DISTANCE_SLIPS = [
    KnownSlip(
        "The distances are squared: a root is missing.", lambda X: pairwise_distances(X) ** 2
    ),
    MANHATTAN,
    *BADLY_STORED_DISTANCES,
]
EPSILON_SLIPS = [
    KnownSlip(
        "You join points at a distance of exactly epsilon. Here they must be strictly closer.",
        lambda d, epsilon: (d <= epsilon) - np.eye(len(d)),
        is_convention=True,
    ),
    KnownSlip("Each point is joined to itself.", lambda d, epsilon: d < epsilon),
]
ONES_ON_DIAGONAL = KnownSlip(
    'Your diagonal is 1, as the formula gives at distance 0 (gaussian_diagonal="one"). Here it is '
    "0: no point is joined to itself. L is the same either way, but D, L_sym and L_rw are not.",
    gaussian_weights,
    is_convention=True,
)
ZEROS_ON_DIAGONAL = KnownSlip(
    'Your diagonal is 0, so that no point is joined to itself (gaussian_diagonal="zero"). Here it '
    "is 1, as the formula gives at distance 0.",
    gaussian_graph,
    is_convention=True,
)


def knn_slips(how: str) -> list[KnownSlip]:
    """`how` is the symmetrization that was asked for. m is the number of neighbours."""
    directed = f"{DIRECTED} Point i may choose j without j choosing i."
    return [
        *(
            KnownSlip(
                f'Your W[i, j] is {rule} (symmetrize="{other}"). '
                f"Here it is {SYMMETRIZATIONS[how]}.",
                partial(knn_graph, symmetrize=other),
                is_convention=True,
            )
            for other, rule in SYMMETRIZATIONS.items()
            if other != how
        ),
        KnownSlip(directed, partial(knn_graph, symmetrize="none")),
        KnownSlip(directed, lambda d, m: knn_graph(d, m, symmetrize="none").T),
        *(KnownSlip(COUNTS_ITSELF, _from_sorted_rows(0, 0, way)) for way in SYMMETRIZATIONS),
        *(KnownSlip(COUNTS_ITSELF, _from_sorted_rows(0, 1, way)) for way in SYMMETRIZATIONS),
        KnownSlip(
            f"{COUNTS_ITSELF} Also, the graph is left directed.", _from_sorted_rows(0, 0, "none")
        ),
        *(KnownSlip(TOO_FEW_NEIGHBORS, _from_sorted_rows(1, 0, way)) for way in SYMMETRIZATIONS),
        KnownSlip(TOO_MANY_NEIGHBORS, _from_sorted_rows(1, 2, how)),
        KnownSlip(FARTHEST, lambda d, m: _from_sorted_rows(0, 0, how)(-d, m)),
        KnownSlip(
            "The two directions of an edge are added, so a mutual choice weighs 2.",
            lambda d, m: 2 * knn_graph(d, m),
        ),
        KnownSlip(DISTANCES_AS_WEIGHTS, lambda d, m: d * knn_graph(d, m, symmetrize=how)),
    ]


def _from_sorted_rows(start: int, extra: int, how: str) -> Callable[[Matrix, int], Matrix]:
    """The graph whose neighbours are argsort(row)[start : m + extra]. [1 : m + 1] is right."""

    def graph(distances: Matrix, m: int) -> Matrix:
        chosen = np.argsort(distances, axis=1, kind="stable")[:, start : m + extra]
        return neighbor_graph(chosen, np.ones(chosen.shape), how)

    return graph


def gaussian_slips(diagonal: str) -> list[KnownSlip]:
    """`diagonal` is the one that was asked for. A slip is recognised with either diagonal."""
    with_ones = [
        KnownSlip(
            "The exponent is divided by sigma^2, not by 2 sigma^2: the factor 2 is missing. Some "
            "books use that convention, but here it makes the Gaussian too narrow.",
            lambda d, sigma: gaussian_weights(d, sigma / np.sqrt(2)),
        ),
        KnownSlip(NOT_SQUARED, lambda d, sigma: gaussian_weights(np.sqrt(d), sigma)),
        KnownSlip("sigma is not squared.", lambda d, sigma: gaussian_weights(d, np.sqrt(sigma))),
        KnownSlip(
            "The 2 is squared along with sigma.",
            lambda d, sigma: gaussian_weights(d, np.sqrt(2) * sigma),
        ),
        KnownSlip(
            "The exponent is multiplied by sigma^2, not divided by it. Look at the brackets.",
            lambda d, sigma: gaussian_weights(d, 1 / sigma),
        ),
        KnownSlip(NO_MINUS_SIGN, lambda d, sigma: 1 / gaussian_weights(d, sigma)),
    ]
    other_diagonal = {"zero": [ONES_ON_DIAGONAL], "one": [ZEROS_ON_DIAGONAL], "either": []}
    return [*with_ones, *map(_with_zero_diagonal, with_ones), *other_diagonal[diagonal]]


def _with_zero_diagonal(slip: KnownSlip) -> KnownSlip:
    return KnownSlip(slip.cause, lambda d, sigma: slip.formula(d, sigma) - np.eye(len(d)))
