"""Mistakes on the way from eigenvectors to labels."""

from collections.abc import Callable

import numpy as np

from ...stages.arrays import ArrayLike, Labels, Matrix, Vector
from ...stages.components import connected_components
from ...stages.embedding import normalize_rows
from ...stages.k_means import assign_clusters, update_centers
from ...stages.k_means_starts import squared_distances
from ..answers import agree, as_partition
from ..checking.cases import Case
from .graphs import manhattan
from .slip import Mistake, gives


def row_mistakes() -> list[Mistake]:
    def divided(by: Callable[[Matrix], ArrayLike], cause: str) -> Mistake:
        return gives(lambda U: U / np.reshape(by(U), (-1, 1)), cause)

    return [
        divided(lambda U: U.sum(axis=1), "Each row is divided by its sum, not by its length."),
        divided(
            lambda U: np.abs(U).sum(axis=1),
            "Each row is divided by the sum of its absolute values, not by its Euclidean length.",
        ),
        divided(lambda U: (U**2).sum(axis=1), "Each row is divided by the square of its length."),
        divided(
            np.linalg.norm, "Every row is divided by one number, the norm of the whole matrix."
        ),
        gives(lambda U: normalize_rows(U.T).T, "The columns are scaled to length 1, not the rows."),
        gives(
            lambda U: U / np.linalg.norm(U, axis=1) if len(U) in (1, U.shape[1]) else np.nan,
            "The rows' lengths divide the columns: numpy lines a flat array up with the last axis.",
        ),
    ]


def assignment_mistakes() -> list[Mistake]:
    return [
        gives(
            lambda Y, centers: assign_clusters(Y, centers) + 1,
            "Your centres are numbered from 1. Here they are numbered from 0.",
            is_convention=True,
        ),
        gives(
            lambda Y, centers: squared_distances(Y, centers).argmax(axis=1),
            "Each row is given its farthest centre, not its nearest.",
        ),
        gives(
            lambda Y, centers: assign_clusters(centers, Y),
            "Each centre is given its nearest row, instead of each row its nearest centre.",
        ),
        gives(
            lambda Y, centers: manhattan(Y, centers).argmin(axis=1),
            "Nearness is measured by Manhattan distance, not Euclidean.",
        ),
        gives(
            lambda Y, centers: np.sqrt(squared_distances(Y, centers).min(axis=1)),
            "These are the distances to the nearest centres, not the numbers of those centres.",
        ),
    ]


def center_mistakes() -> list[Mistake]:
    def sums(Y: Matrix, labels: Labels, k: int) -> Matrix:
        return update_centers(Y, labels, k) * np.bincount(labels)[:, None]

    def one_mean(Y: Matrix, labels: Labels, k: int) -> Vector:
        return update_centers(Y, labels, k).mean(axis=1)

    mixed = "Each cluster is averaged into one number. Each column needs a mean of its own."
    return [
        gives(sums, "The rows of each cluster are added up, but not divided by their number."),
        gives(
            lambda Y, labels, k: sums(Y, labels, k) / len(Y),
            "Each cluster's sum is divided by the number of all rows, not of its own.",
        ),
        gives(one_mean, mixed),
        gives(lambda Y, labels, k: np.outer(one_mean(Y, labels, k), np.ones(Y.shape[1])), mixed),
        gives(lambda *case: update_centers(*case).T, "The centres are in columns, not in rows."),
        gives(
            lambda Y, labels, k: [np.median(Y[labels == j], axis=0) for j in range(k)],
            "Each centre is the median of its rows, not the mean.",
        ),
    ]


def clustering_mistakes() -> list[Mistake]:
    def is_components(case: Case, answer: object, tolerance: float) -> bool:
        return agree(connected_components(case[0]), as_partition(answer, len(case[0])))

    def has_clusters(count: Callable[[int], int], cause: str) -> Mistake:
        def fits(case: Case, answer: object, tolerance: float) -> bool:
            labels = as_partition(answer, len(case[0]))
            return labels is not None and bool(labels.max() + 1 == count(case[1]))

        return Mistake(cause, fits)

    def always(fixed: int) -> Mistake:
        return has_clusters(lambda k: fixed, f"There are always {fixed} clusters, whatever k is.")

    return [
        Mistake(
            "These are the connected components. A connected graph must be split too, at the "
            "place that its eigenvectors show.",
            is_components,
        ),
        has_clusters(lambda k: k + 1, "There is always one cluster more than k."),
        *map(always, range(2, 11)),
    ]
