"""A dense symmetric matrix in single precision, for quick and rough products.

A product with a few vectors is mostly the time to read the matrix. Half the entries at half the
size are a quarter of the memory.
"""

import numpy as np

from ..stages.arrays import Matrix, Vector
from .strips import strips

PANEL_ROWS = 128
LEAST_ENTRY = 1e-20  # processors may be very slow on numbers that are about to underflow


class Panels:
    """diag(left) W diag(right), which must be symmetric, with no entry much larger than 1.

    Each panel is some rows, from the diagonal rightwards.
    """

    def __init__(self, left: Vector, W: Matrix, right: Vector) -> None:
        self.panels = []
        for rows in strips(len(W), entries=PANEL_ROWS):
            scaled = W[rows, rows.start :] * right[rows.start :]
            scaled *= left[rows, None]
            self.panels.append(scaled.astype(np.float32))
            self.panels[-1] += LEAST_ENTRY

    def __matmul__(self, X: Matrix) -> Matrix:
        product, top = np.zeros_like(X), 0
        for panel in self.panels:
            bottom = top + len(panel)
            product[top:bottom] += panel @ X[top:]
            product[bottom:] += panel[:, len(panel) :].T @ X[top:bottom]
            top = bottom
        return product
