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
        self.panels: list[tuple[slice, Matrix]] = []
        for rows in strips(len(W), entries=PANEL_ROWS):
            scaled = W[rows, rows.start :] * right[rows.start :]
            scaled *= left[rows, None]
            self.panels.append((rows, scaled.astype(np.float32) + np.float32(LEAST_ENTRY)))

    def __matmul__(self, X: Matrix) -> Matrix:
        product = np.zeros_like(X)
        for rows, panel in self.panels:
            product[rows] += panel @ X[rows.start :]
            product[rows.stop :] += panel[:, len(panel) :].T @ X[rows]
        return product
