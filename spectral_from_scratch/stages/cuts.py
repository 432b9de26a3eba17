"""Stage 8: how good is a partition? Each score takes the weights W, and a label for each node.

W(A, B) is the weight from A to B, |A| counts the nodes of A, and vol(A) sums their degrees.
A score is a float, or a Fraction if W holds Fractions.
"""

from __future__ import annotations

from fractions import Fraction

import numpy as np

from .arrays import ArrayLike, Number, Vector, divide_or_zero
from .indicators import indicator_matrix, indicator_products


def cut(W: ArrayLike, labels: ArrayLike) -> Number:
    """The weight in W between nodes with different labels. Von Luxburg (2007), section 5.

    >>> cut([[0, 1, 0], [1, 0, 2], [0, 2, 0]], [0, 1, 1])
    1.0
    """
    leaving, _, _ = _cluster_totals(W, labels)
    return _score(leaving.sum() / 2)  # each edge leaves two clusters


def ratio_cut(W: ArrayLike, labels: ArrayLike, *, convention: str = "sum") -> Number:
    """The sum of W(A, rest) / |A| over the clusters A that the labels give.

    `convention` is "sum", "half" as in von Luxburg (2007), section 5, or "mean" of the terms.

    >>> ratio_cut([[0, 1, 0], [1, 0, 2], [0, 2, 0]], [0, 1, 1])
    1.5
    """
    leaving, sizes, _ = _cluster_totals(W, labels)
    return add_terms(leaving / sizes, convention)


def ncut(W: ArrayLike, labels: ArrayLike, *, convention: str = "sum") -> Number:
    """The sum of W(A, rest) / vol(A) over the clusters A that the labels give. 0/0 counts as 0.

    `convention` is "sum" as in Shi and Malik (2000), "half" of that, or "mean" of the terms.

    >>> ncut([[0, 1, 0], [1, 0, 2], [0, 2, 0]], [0, 1, 1])
    1.2
    """
    leaving, _, volumes = _cluster_totals(W, labels)
    return add_terms(divide_or_zero(leaving, volumes), convention)


def conductance(W: ArrayLike, labels: ArrayLike) -> Number:
    """The largest W(A, rest) / min(vol(A), vol(rest)) among the clusters A that the labels give.

    For two clusters this is the ratio in Cheeger's inequality: see theory.cheeger.

    >>> conductance([[0, 1, 0], [1, 0, 2], [0, 2, 0]], [0, 1, 1])
    1.0
    """
    leaving, _, volumes = _cluster_totals(W, labels)
    rest = (1 - np.eye(len(volumes), dtype=np.int64)) @ volumes
    return _score(divide_or_zero(leaving, np.minimum(volumes, rest)).max())


def modularity(W: ArrayLike, labels: ArrayLike) -> Number:
    """The share of W between nodes with equal labels, minus the share expected by chance.

    By chance means that edges are placed at random, and each node keeps its degree. Newman (2006).

    >>> modularity([[0, 1, 0, 0], [1, 0, 0, 0], [0, 0, 0, 1], [0, 0, 1, 0]], [0, 0, 1, 1])
    0.5
    """
    leaving, _, volumes = _cluster_totals(W, labels)
    inside = divide_or_zero(volumes - leaving, volumes.sum())
    by_chance = divide_or_zero(volumes, volumes.sum()) ** 2
    return _score((inside - by_chance).sum())


def add_terms(terms: Vector, convention: str) -> Number:
    """Combine one term for each cluster. Only the sum equals Tr(H^T L H) for the scaled H."""
    divisors = {"sum": 1, "half": 2, "mean": len(terms)}
    if convention not in divisors:
        raise ValueError(f"convention must be 'sum', 'half' or 'mean', not {convention!r}.")
    return _score(terms.sum() / divisors[convention])


def _cluster_totals(W: ArrayLike, labels: ArrayLike) -> tuple[Vector, Vector, Vector]:
    """W(A, rest), |A| and vol(A), for each cluster A."""
    products = indicator_products(W, indicator_matrix(labels))
    return products.HtLH.diagonal(), products.HtH.diagonal(), products.HtDH.diagonal()


def _score(value: Number) -> Number:
    return value if isinstance(value, Fraction) else float(value)
