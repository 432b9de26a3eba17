"""Stage 0: preparing the points, before any distance is measured."""

import numpy as np

from .arrays import Matrix, divide_or_zero


def standardize(X: Matrix, *, like: Matrix | None = None) -> Matrix:
    """Give each column mean 0 and standard deviation 1. A constant column becomes 0.

    With `like`, X is shifted and scaled by the means and deviations of those other points.

    >>> standardize(np.array([[1.0, 100, 7], [3, 500, 7]]))
    array([[-1., -1.,  0.],
           [ 1.,  1.,  0.]])
    """
    like = X if like is None else like
    # Divide by each column's range first, so no square overflows and a constant gives exactly 0.
    origin, unit = like[0], np.ptp(like, axis=0)
    X, like = (divide_or_zero((rows - origin) * (unit > 0), unit) for rows in (X, like))
    return divide_or_zero(X - like.mean(axis=0), like.std(axis=0))
