"""Where to draw points that do not lie in a plane. Pictures use this; clustering does not.

Principal component analysis (PCA) finds the two directions in which the points spread most. It
needs only their inner products, so one method serves dense rows, sparse rows and a kernel.
"""

import numpy as np

from ..large.rows import Rows
from ..large.wide.forms import as_array, largest
from ..stages.arrays import Labels, Matrix, as_floats, divide_or_zero
from ..stages.eigen import fix_signs
from .selection import sample

AXES_FROM = 500  # the axes are found from this many points, and all are then projected onto them
COLUMNS_AT_ONCE = 2500  # very wide rows are written out a part at a time, to save memory


def in_plane(X: Rows) -> Matrix:
    """Points of one or two columns as they are, and any others along their principal axes.

    >>> in_plane(np.array([[0, 1, 7], [2, 1, 7], [4, 1, 7]])).round(9) + 0
    array([[-2.,  0.],
           [ 0.,  0.],
           [ 2.,  0.]])
    """
    if X.shape[1] <= 2:
        return as_floats(as_array(X))
    some = X.take(sample(len(X), AXES_FROM), axis=0)
    varying = np.flatnonzero(some.max(axis=0) > some.min(axis=0))
    columns = some.T.take(varying, axis=0)
    parts = np.array_split(np.arange(len(varying)), 1 + len(varying) // COLUMNS_AT_ONCE)
    unit = largest(columns) or 1.0  # in this unit, no product can overflow

    def centered(part: Labels) -> Matrix:
        block = as_floats(as_array(columns.take(part, axis=0))) / unit
        return block - block.mean(axis=1, keepdims=True)

    products = sum((block.T @ block for block in map(centered, parts)), np.zeros(1))
    weights = _axis_weights(products)
    axes = np.zeros((X.shape[1], 2))
    axes[varying] = np.vstack([centered(part) @ weights for part in parts])
    axes = fix_signs(axes)
    return X @ axes - (some @ axes).mean(axis=0)


def kernel_plane(K: Matrix) -> Matrix:
    """The same for points that are known only by their inner products K: kernel PCA.

    It is a projection, so the mean of some points is drawn at the mean of their places.

    >>> X = np.array([[0], [1], [5]])
    >>> kernel_plane(X @ X.T).round(9) + 0
    array([[-2.,  0.],
           [-1.,  0.],
           [ 3.,  0.]])
    """
    some = sample(len(K), AXES_FROM)
    products = as_floats(K[some]).T  # (n, len(some))
    products = products - products[some].mean(axis=0)  # this and the next line centre the points
    products -= products.mean(axis=1, keepdims=True)
    return products @ _axis_weights(products[some])


def _axis_weights(products: Matrix) -> Matrix:
    """From the inner products of centred points: each axis, as a weighted sum of those points."""
    values, vectors = np.linalg.eigh(products)
    first_two = [-1, -min(2, len(values))]  # a single point has only one
    values, vectors = values[first_two], fix_signs(vectors[:, first_two])
    is_spread = values > 1e-9 * max(values[0], 0)  # any less is round-off
    return divide_or_zero(vectors * is_spread, np.sqrt(np.abs(values)))
