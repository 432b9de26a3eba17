"""Stage 7: k-means. Assign each row to its nearest centre, move each centre to its mean, repeat."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

import numpy as np

from .arrays import ArrayLike, Labels, Matrix, as_rows
from .k_means_result import KMeansResult, Round, best_run
from .k_means_starts import squared_distances, starts


def assign_clusters(Y: ArrayLike, centers: ArrayLike) -> Labels:
    """Label each row of Y with the nearest of the centers. A tie goes to the first. Lloyd (1982).

    >>> assign_clusters([[0], [1], [5]], [[4], [0]])
    array([1, 1, 0])
    """
    return squared_distances(as_rows(Y), as_rows(centers)).argmin(axis=1)


def update_centers(Y: ArrayLike, labels: ArrayLike, k: int) -> Matrix:
    """Centre j is the mean of the rows of Y with label j, for labels 0 to k - 1. Lloyd (1982).

    >>> update_centers([[0], [1], [5]], [1, 1, 0], 2).tolist()
    [[5.0], [0.5]]
    """
    members = np.arange(k)[:, None] == np.asarray(labels)  # (k, n)
    sizes = members.sum(axis=1)
    if sizes.sum() < members.shape[1]:
        stray = np.asarray(labels)[members.any(axis=0).argmin()]
        raise ValueError(f"With k = {k}, a label cannot be {stray}. Number them 0 to {k - 1}.")
    if not sizes.all():
        raise ValueError(f"Cluster {sizes.argmin()} has no rows, so it has no mean. Give it a row.")
    return members @ as_rows(Y) / sizes[:, None]


def fill_empty_clusters(Y: Matrix, centers: Matrix, labels: Labels) -> tuple[int, ...]:
    """Move the row farthest from its centre into each empty cluster. Return the rows moved."""
    moved = []
    for empty in np.flatnonzero(np.bincount(labels, minlength=len(centers)) == 0):
        squares = ((Y - centers[labels]) ** 2).sum(axis=1)
        squares[np.bincount(labels)[labels] == 1] = -1  # never take the only row of a cluster
        moved.append(int(squares.argmax()))
        labels[moved[-1]] = empty
    return tuple(moved)


def lloyd_rounds(Y: Matrix, centers: Matrix) -> Iterator[Round]:
    """Yield each round of Lloyd's algorithm, up to the first that changes no label."""
    previous = None
    while True:
        labels = assign_clusters(Y, centers)
        repaired = fill_empty_clusters(Y, centers, labels)
        new_centers = update_centers(Y, labels, len(centers))
        inertia = float(((Y - new_centers[labels]) ** 2).sum())
        yield Round(centers, labels, new_centers, inertia, repaired)
        if previous is not None and (labels == previous).all():
            return
        centers, previous = new_centers, labels


def kmeans(
    Y: ArrayLike,
    k: int,
    *,
    init: str | ArrayLike = "k-means++",
    n_init: int = 10,
    max_iter: int = 300,
    seed: int | None = 0,
) -> KMeansResult:
    """Group the rows of Y into k clusters of small inertia: the sum of squared distances.

    It tries n_init starts, each for at most max_iter rounds of Lloyd (1982), and keeps the best.
    `init` is "k-means++" (Arthur and Vassilvitskii, 2007), "random", k row numbers or k centres.
    The same seed gives the same result, and None gives new random starts each time.
    The result has `.labels`, `.centers`, `.inertia`, `.converged`, and each of the `.rounds`.

    >>> kmeans([0, 1, 2, 10, 11, 12], 2).labels
    array([0, 0, 0, 1, 1, 1])
    """
    Y = as_rows(Y)
    check_counts(len(Y), k, n_init, max_iter)
    if not np.isfinite(Y).all():
        row, column = np.argwhere(~np.isfinite(Y))[0]
        raise ValueError(f"Y has {Y[row, column]} at row {row}, column {column}. Drop or fill it.")
    runs = (
        (tuple(islice(lloyd_rounds(Y, centers), max_iter)), rows)
        for centers, rows in starts(Y, k, init, n_init, seed)
    )
    return best_run(runs, rename=isinstance(init, str))


def check_counts(n: int, k: int, n_init: int, max_iter: int) -> None:
    if not 1 <= k <= n:
        raise ValueError(f"k must be from 1 to {n}, the number of rows, not {k}.")
    if min(n_init, max_iter) < 1:
        raise ValueError(f"n_init and max_iter must be at least 1, not {n_init} and {max_iter}.")
