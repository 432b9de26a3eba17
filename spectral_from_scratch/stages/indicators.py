"""A partition as a matrix H, and the small products of H that every score is read from."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple, cast

import numpy as np

from .arrays import ArrayLike, Matrix, widen
from .degree import diagonal_matrix


def indicator_matrix(labels: ArrayLike) -> Matrix:
    """H[i, j] = 1 if node i is in cluster j. The columns follow the labels in sorted order.

    In von Luxburg (2007), section 5.2, the columns are also scaled to length 1.

    >>> indicator_matrix([1, 0, 1]).tolist()
    [[0, 1], [1, 0], [0, 1]]
    """
    labels = np.asarray(labels)
    return np.asarray(labels[:, None] == np.unique(labels), dtype=np.int64)


class IndicatorProducts(NamedTuple):
    """Here A and B are clusters, and "Ht" is H transposed."""

    HtD: Matrix  # row A: the degrees of the nodes of A
    HtDH: Matrix  # diagonal: vol(A)
    HtWH: Matrix  # entry A, B: W(A, B)
    HtLH: Matrix  # diagonal: W(A, rest), the weight that leaves A
    HtH: Matrix  # diagonal: |A|


def indicator_products(W: ArrayLike, H: Matrix) -> IndicatorProducts:
    """Multiply out the five products. W is used only in W @ H, so it may be sparse."""
    W = cast(Matrix, W) if hasattr(W, "toarray") else widen(W)
    if W.shape != (len(H), len(H)):
        raise ValueError(
            f"W has shape {W.shape}, but there are {len(H)} labels. Give one for each."
        )
    if W.dtype == object:
        H = H * np.array(Fraction(1))
    elif W.dtype.kind == "f":
        H = H.astype(float)
    WH = W @ H  # (n, k): the weight from each node to each cluster
    HtD = H.T * (WH @ np.ones(H.shape[1], dtype=H.dtype))
    HtWH = H.T @ WH
    # HtLH = HtDH - HtWH, but subtracting would lose a tiny cut beside a large volume.
    between = HtWH - diagonal_matrix(HtWH.diagonal())
    HtLH = diagonal_matrix(between.sum(axis=1)) - between
    return IndicatorProducts(HtD, HtD @ H, HtWH, HtLH, H.T @ H)
