"""Where k-means begins. Different starts can lead to different local minima of the inertia."""

from collections.abc import Callable, Iterator

import numpy as np

from .arrays import ArrayLike, Labels, Matrix, as_rows


def squared_distances(Y: Matrix, centers: Matrix) -> Matrix:
    """Entry [i, j] is the squared distance from row i to centre j."""
    differences = Y[:, None, :] - centers[None, :, :]  # (n, k, d)
    return np.einsum("ijd,ijd->ij", differences, differences)


def starts(
    Y: Matrix, k: int, init: str | ArrayLike, n_init: int, seed: int | None
) -> Iterator[tuple[Matrix, Labels | None]]:
    """Yield the first centres of each run, and the rows of Y that they were taken from."""
    if not isinstance(init, str):
        yield given_start(Y, k, init)
        return
    if init not in ("k-means++", "random"):
        raise ValueError(
            f"init must be 'k-means++', 'random', k row numbers or k centres, not {init!r}."
        )
    rng = np.random.default_rng(seed)
    for _ in range(n_init):
        rows = rng.choice(len(Y), k, replace=False) if init == "random" else spread_rows(Y, k, rng)
        yield Y[rows], rows


def spread_rows(Y: Matrix, k: int, rng: "np.random.Generator") -> Labels:
    """k rows of Y that lie far apart, chosen by k-means++."""
    return spread(lambda rows: squared_distances(Y, Y[rows]), len(Y), k, rng)


def spread(
    squares_to: Callable[[Labels], Matrix], n: int, k: int, rng: "np.random.Generator"
) -> Labels:
    """Greedy k-means++: for each centre, draw a few rows and keep the one of least inertia.

    A row's chance is in proportion to its squared distance from the nearest chosen row.
    `squares_to(rows)` gives the squared distance from each of the n rows to each of those.
    """
    rows = [rng.integers(n)]
    nearest = squares_to(np.array(rows))[:, 0]
    for _ in range(k - 1):
        cumulative = np.cumsum(nearest)
        draws = np.searchsorted(cumulative, rng.random(2 + int(np.log(k))) * cumulative[-1])
        nearest_after = np.minimum(nearest[:, None], squares_to(draws))
        best = nearest_after.sum(axis=0).argmin()
        rows.append(draws[best])
        nearest = nearest_after[:, best]
    return np.array(rows, dtype=np.intp)


def given_start(Y: Matrix, k: int, init: ArrayLike) -> tuple[Matrix, Labels | None]:
    """A flat list of k integers names rows of Y. Anything else is the centres themselves."""
    given = np.array(init)
    if given.shape == (k,) and given.dtype.kind in "iu":
        if given.min() < 0 or given.max() >= len(Y):
            raise ValueError(f"init must name rows from 0 to {len(Y) - 1}, not {given.tolist()}.")
        return Y[given], given
    centers = as_rows(given)
    if centers.shape != (k, Y.shape[1]) or not np.isfinite(centers).all():
        raise ValueError(
            f"init must be {k} row numbers, or a {k} x {Y.shape[1]} matrix of finite centres; "
            f"it has shape {given.shape}."
        )
    return centers, None
