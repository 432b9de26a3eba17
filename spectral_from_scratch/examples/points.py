"""Seeded points. Each generator in the plane returns (X, labels), ordered by group."""

import numpy as np

from ..stages.arrays import Labels, Matrix, Vector
from ..support.limits import whole_number
from .arguments import even_groups, require_non_negative


def moons(n: int = 300, noise: float = 0.05, *, seed: int | None = 0) -> tuple[Matrix, Labels]:
    """Two interlocking half circles of radius 1, which no straight line separates.

    Parameters
    ----------
    n : int
    noise : float
        The standard deviation of the Gaussian noise on each coordinate.
    seed : int or None
        The same seed gives the same result. None draws afresh.

    Returns
    -------
    X : (n, 2) array
    labels : (n,) array of each point's group

    Examples
    --------
    >>> X, labels = moons(6)
    >>> X.shape, labels
    ((6, 2), array([0, 0, 0, 1, 1, 1]))
    """
    labels = even_groups(n, 2)
    arcs = _on_circle(np.pi * _place_in_group(labels))
    X = np.where(labels[:, None] == 0, arcs, [1.0, 0.5] - arcs)
    return _with_noise(X, noise, seed), labels


def rings(
    n: int = 300, noise: float = 0.05, *, k: int = 2, seed: int | None = 0
) -> tuple[Matrix, Labels]:
    """k circles around the origin, of radius 1, 2, ..., k, with equally many points on each.

    Parameters
    ----------
    n : int
    noise : float
        The standard deviation of the Gaussian noise on each coordinate.
    k : int
    seed : int or None
        The same seed gives the same result. None draws afresh.

    Returns
    -------
    X : (n, 2) array
    labels : (n,) array of each point's group

    Examples
    --------
    >>> X, labels = rings(6, k=3)
    >>> X.shape, labels
    ((6, 2), array([0, 0, 1, 1, 2, 2]))
    """
    labels = even_groups(n, k)
    X = (labels[:, None] + 1) * _on_circle(2 * np.pi * _place_in_group(labels))
    return _with_noise(X, noise, seed), labels


def blobs(
    n: int = 300, noise: float = 1.0, *, k: int = 3, seed: int | None = 0
) -> tuple[Matrix, Labels]:
    """k round Gaussian clouds on a circle, each centre 8 away from the next.

    Parameters
    ----------
    n : int
    noise : float
        Each cloud's standard deviation. At about 2 they run into each other.
    k : int
    seed : int or None
        The same seed gives the same result. None draws afresh.

    Returns
    -------
    X : (n, 2) array
    labels : (n,) array of each point's group

    Examples
    --------
    >>> X, labels = blobs(6)
    >>> X.shape, labels
    ((6, 2), array([0, 0, 1, 1, 2, 2]))
    """
    labels = even_groups(n, k)
    radius = 4 / np.sin(np.pi / k) if k > 1 else 0.0
    return _with_noise(radius * _on_circle(2 * np.pi * labels / k), noise, seed), labels


def swiss_roll(
    n: int = 1000, noise: float = 0.05, *, seed: int | None = 0
) -> tuple[Matrix, Vector]:
    """A sheet rolled up in space: the points (t cos t, h, t sin t), with h from 0 to 21.

    Parameters
    ----------
    n : int
    noise : float
        The standard deviation of the Gaussian noise on each coordinate.
    seed : int or None
        The same seed gives the same result. None draws afresh.

    Returns
    -------
    X : (n, 3) array
    t : (n,) array
        Each point's position along the roll: its angle, rising evenly from 1.5 pi to 4.5 pi.

    Examples
    --------
    >>> X, t = swiss_roll(3)
    >>> X.shape, t / np.pi
    ((3, 3), array([2., 3., 4.]))
    """
    n, rng = whole_number("n", n, 1), np.random.default_rng(seed)
    t = np.pi * (1.5 + 3 * (np.arange(n) + 0.5) / n)
    sheet = np.column_stack([t * np.cos(t), 21 * rng.random(n), t * np.sin(t)])
    return _with_noise(sheet, noise, rng), t


def _place_in_group(labels: Labels) -> Vector:
    """Spread each group's points evenly between 0 and 1."""
    rank = np.arange(len(labels)) - np.searchsorted(labels, labels)
    return (rank + 0.5) / np.bincount(labels)[labels]


def _on_circle(angles: Vector) -> Matrix:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _with_noise(X: Matrix, noise: float, seed: "int | np.random.Generator | None") -> Matrix:
    require_non_negative("noise", noise)
    return X + np.random.default_rng(seed).normal(scale=noise, size=X.shape)
