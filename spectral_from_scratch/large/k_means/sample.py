"""Many k-means runs side by side on one small weighted sample, so that they share each numpy call.

The m points are the columns of a (d + 1, m) array whose last row is all ones. Then one matrix
product gives the distances to the centres, and another the clusters' sums and sizes.
"""

from collections.abc import Iterator

import numpy as np

from ...stages.arrays import Labels, Matrix, Vector

BATCH_ENTRIES = 2**20  # runs x centres x points in one table
LEAST_PROGRESS = 1e-3  # a run stops when a round lowers its inertia by less than this share


def center_scores(centers: Matrix, columns: Matrix) -> Matrix:
    """|c|^2 - 2 c.y, which is the squared distance |y - c|^2 minus a term that is free of c."""
    squares = np.einsum("...d,...d->...", centers, centers)[..., None]
    factors = np.concatenate([-2 * centers, squares], axis=-1)
    scores = factors.reshape(-1, len(columns)) @ columns
    return scores.reshape(*centers.shape[:-1], -1)


def _squared_lengths(columns: Matrix) -> Vector:
    """Slightly too low, so that the distance from a point to itself never rounds to above 0."""
    return np.einsum("dm,dm->m", columns[:-1], columns[:-1]) * (1 - 1e-14)


def spread_rows(
    columns: Matrix, weights: Vector, k: int, runs: int, draws: int, rng: "np.random.Generator"
) -> Labels:
    """k-means++ for several runs at once, (runs, k). Each centre is the best of some draws."""
    points, squares, each = columns[:-1].T, _squared_lengths(columns), np.arange(runs)
    rows, nearest = np.empty((runs, k), dtype=np.intp), np.full((runs, len(weights)), np.inf)
    for j in range(k):
        cumulative = np.cumsum(weights * (nearest if j else np.ones((runs, 1))), axis=1)
        targets = rng.random((runs, draws if j else 1)) * cumulative[:, -1:]
        drawn = (cumulative[:, None, :] >= targets[:, :, None]).argmax(axis=2)
        after = center_scores(points[drawn], columns)  # (runs, draws, m)
        after += squares
        np.minimum(np.maximum(after, 0, out=after), nearest[:, None, :], out=after)
        best = (after @ weights).argmin(axis=1)
        rows[:, j], nearest = drawn[each, best], after[each, best]
    return rows


def converged_centers(
    columns: Matrix,
    weights: Vector,
    k: int,
    init: str,
    n_init: int,
    max_iter: int,
    rng: "np.random.Generator",
) -> Iterator[tuple[Matrix, float]]:
    """Yield the last centres of each run and their inertia. Stop early if that reaches 0."""
    m = len(weights)
    batch = max(1, BATCH_ENTRIES // (k * m))
    for done in range(0, n_init, batch):
        runs = min(batch, n_init - done)
        if init == "random":
            chances = weights / weights.sum()
            rows = np.array([rng.choice(m, k, replace=False, p=chances) for _ in range(runs)])
        else:
            rows = spread_rows(columns, weights, k, runs, 2 + int(np.log(k)), rng)
        centers, inertias = _converge(columns, weights, columns[:-1].T[rows], max_iter)
        for run in range(runs):
            yield centers[run], float(inertias[run])
            if inertias[run] == 0:
                return


def _converge(
    columns: Matrix, weights: Vector, centers: Matrix, max_iter: int
) -> tuple[Matrix, Vector]:
    """Lloyd's rounds on centres of shape (runs, k, d). A centre with no points does not move."""
    weighted, squares = (columns * weights).T, _squared_lengths(columns)
    inertias, moving = np.full(len(centers), np.inf), np.arange(len(centers))
    for _ in range(max_iter):
        scores = center_scores(centers[moving], columns)  # (runs, k, m)
        lowest = scores.min(axis=1, keepdims=True)
        sums = (scores == lowest).astype(float) @ weighted  # (runs, k, d + 1)
        sizes = sums[..., -1:]
        centers[moving] = np.divide(sums[..., :-1], sizes, out=centers[moving], where=sizes > 0)
        before, inertias[moving] = inertias[moving], np.maximum(lowest[:, 0] + squares, 0) @ weights
        moving = moving[inertias[moving] < before * (1 - LEAST_PROGRESS)]
        if not len(moving):
            break
    return centers, inertias
