"""Stage 7 for two clusters: split the nodes by one eigenvector f, without k-means.

This is called rounding, because the real entries of f become the labels 0 and 1.
"""

from __future__ import annotations

import numpy as np

from .arrays import ArrayLike, Labels, Vector, as_floats, divide_or_zero, relabel

ZERO_ENTRY = 1e-10  # an entry below this share of the largest is taken to be 0


def without_round_off(f: ArrayLike) -> Vector:
    """f, with 0 in place of the entries that are only round-off."""
    f = as_floats(f).ravel()
    return np.where(np.abs(f) <= ZERO_ENTRY * np.abs(f).max(), 0.0, f)


def sign_split(f: ArrayLike) -> Labels:
    """Put the nodes with f >= 0 on one side. If that is all of them, the zeros form the other.

    f is usually the second eigenvector. Node 0 gets the label 0. Von Luxburg (2007), section 5.1.

    >>> sign_split([0.5, -1e-17, -0.5])
    array([0, 0, 1])
    """
    f = without_round_off(f)
    return relabel(f >= 0 if (f < 0).any() else f > 0)


def median_split(f: ArrayLike) -> Labels:
    """The n // 2 nodes with the lowest f against the rest. Equal entries go in the nodes' order.

    >>> median_split([9, 1, 8, 2, 7])
    array([0, 1, 0, 1, 0])
    """
    order = np.argsort(as_floats(f).ravel(), kind="stable")
    return relabel(np.argsort(order) < len(order) // 2)


def sweep_cut(W: ArrayLike, f: ArrayLike, *, objective: str = "ncut", min_size: int = 1) -> Labels:
    """Sort the nodes of W by f, try all n - 1 places to cut that list, and keep the best.

    `objective` is "ncut", "ratio_cut", "conductance" or "cut", where lower is better, or
    "modularity". Each side gets at least min_size nodes, and node 0 gets the label 0.
    Shi and Malik (2000) do this with evenly spaced thresholds.

    >>> sweep_cut([[0, 5, 0], [5, 0, 1], [0, 1, 0]], [-2, 1, 3], objective="ratio_cut")
    array([0, 0, 1])
    """
    W = as_floats(W)
    order = np.argsort(as_floats(f).ravel(), kind="stable")
    if len(order) != len(W) or len(W) < 2:
        raise ValueError(f"f needs one entry for each of 2 or more nodes: {len(order)}, {len(W)}.")
    return best_sweep(order, cut_weights(W, order), W.sum(axis=1), objective, min_size)


def cut_weights(W: ArrayLike, order: Labels) -> Vector:
    """Entry t is the weight between the nodes order[:t + 1] and all later ones."""
    in_order = as_floats(W)[np.ix_(order, order)]
    from_first = np.cumsum(in_order, axis=0)  # [t, j]: the weight from nodes 0..t to node j
    return np.triu(from_first, 1).sum(axis=1)[:-1]


def best_sweep(
    order: Labels, cuts: Vector, d: Vector, objective: str, min_size: int = 1, volume: float = 0
) -> Labels:
    """Choose among the cuts, where cuts[t] separates order[:t + 1] from the rest.

    Modularity needs the `volume` of the whole graph, if these nodes are only a part of it.
    """
    n = len(order)
    if not isinstance(min_size, int | np.integer) or not 1 <= min_size <= n // 2:
        raise ValueError(
            f"min_size must be a whole number from 1 to {n // 2}, half of the {n} nodes; "
            f"it is {min_size!r}."
        )
    mass = np.ones(len(order)) if objective == "ratio_cut" else d[order]  # |A| or vol(A), by node
    before, after = np.cumsum(mass)[:-1], np.cumsum(mass[::-1])[::-1][1:]
    if objective in ("ncut", "ratio_cut"):
        scores = divide_or_zero(cuts, before) + divide_or_zero(cuts, after)
    elif objective == "conductance":
        scores = divide_or_zero(cuts, np.minimum(before, after))
    elif objective == "cut":
        scores = cuts
    elif objective == "modularity":  # it is highest where the cut minus the expected cut is lowest
        scores = cuts - before * divide_or_zero(after, volume or d.sum())
    else:
        raise ValueError(
            "objective must be 'modularity', 'ncut', 'ratio_cut', 'conductance' or 'cut', "
            f"not {objective!r}."
        )
    return relabel(np.argsort(order) < min_size + scores[min_size - 1 : n - min_size].argmin())
