"""Repair of the eigenvector entries that are smaller than their round-off error.

The embedding divides rows by sqrt(degree) or by their length, which magnifies the error in a row
that should be nearly or exactly 0.
"""

import numpy as np

from .arrays import Labels, Matrix, Vector, as_floats

LOW_DEGREE = 1e-6  # as a share of the neighbours' degrees
NOISE = 1e-4  # an entry of a unit eigenvector that is smaller may be mostly error


def recompute_low_degree_rows(V: Matrix, values: Vector, W: Matrix, root: Vector) -> Matrix:
    """Recompute the rows of nodes with very light edges, such as outliers in a Gaussian graph.

    V holds eigenvectors of L_sym, and `root` is sqrt(d). For u = v / sqrt(d), row i of the
    eigenvalue equation says that u[i] = (sum over j of W[i, j] u[j]) / (d[i] (1 - lambda)).
    """
    d = root**2
    if d.min() > LOW_DEGREE * d.max():
        return V
    W = as_floats(W) if isinstance(W, np.ndarray) else W
    relative = d / d.max()
    low = relative < LOW_DEGREE * (W @ relative) / d
    doubtful = low[:, None] & (np.abs(V) < NOISE) & (values > 0) & (np.abs(1 - values) > 0.01)
    U = np.where(doubtful, 0, V / root[:, None])
    for _ in range(min(low.sum(), 10)):  # its neighbours may need this too, so repeat
        np.divide(W @ U / d[:, None], 1 - values, out=U, where=doubtful)
    return np.where(doubtful, U * root[:, None], V)


def zero_on_other_components(V: Matrix, components: Labels) -> Matrix:
    """Set each eigenvector to exactly 0 on the components where it is only round-off."""
    if not components.any():
        return V
    lengths = np.sqrt(np.column_stack([np.bincount(components, v**2) for v in V.T]))
    return np.where(lengths[components] < NOISE, 0.0, V)
