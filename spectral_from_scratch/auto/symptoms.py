"""Two signs that a method has failed on a graph. method="auto" and the diagnoses both read them."""

import numpy as np

from ..stages.arrays import Matrix, Vector

TINY = 0.1  # as a share of the mean size
FEW_NODES = 5
LOCALIZED = 0.05  # a quarter of the rows of U are shorter than this share of their root mean square


def are_tiny(sizes: Vector) -> Vector:
    """Which of these clusters or components have far fewer nodes than the mean.

    Those of at most 5 nodes are left out of the mean, or they could lower it until none is tiny.

    >>> are_tiny(np.array([50, 2, 2, 2, 10]))
    array([False,  True,  True,  True, False])
    """
    counted = sizes[sizes > FEW_NODES] if sizes.max() > FEW_NODES else sizes
    return sizes < TINY * counted.mean()


def is_localized(U: Matrix) -> bool:
    """Whether the eigenvectors are large on a few nodes, and near 0 on many others.

    Rows of zeros, which lie in other components, do not count.

    >>> is_localized(np.ones((4, 2))), is_localized(np.array([[1], [1e-3], [1e-3], [1e-3]]))
    (False, True)
    """
    squares = (U**2).sum(axis=1)[U.any(axis=1)]
    return bool(np.quantile(squares, 0.25) < LOCALIZED**2 * squares.mean())
