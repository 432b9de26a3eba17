"""What a picture of an embedding shows: which columns, under which names, and the centres.

The HTML page, matplotlib and the playground all ask here, so that they show the same.
"""

import numpy as np

from ..methods import METHODS
from ..stages.arrays import Matrix, as_floats
from ..stages.k_means_result import Round
from ..stages.kernel_kmeans import KernelRound, mean_shares
from ..support.types import Settings, Steps


def coordinate(settings: Settings, column: int) -> str:
    """The name of a column of the embedding, numbered after the eigenvector that it comes from."""
    is_scaled = METHODS[settings["method"]].unit_rows
    letter = "y" if is_scaled else "f" if settings.get("diffusion_time") else "u"
    return f"{letter}_{column + (2 if settings.get('drop_first') else 1)}"


def varying_columns(Y: Matrix) -> list[int]:
    """The columns of an embedding that are worth drawing. A constant one tells nothing.

    >>> varying_columns(np.array([[1.0, 2, 3], [1, 5, 4]]))
    [1, 2]
    """
    return np.flatnonzero(np.ptp(Y, axis=0) > 1e-7 * np.abs(Y).max(axis=0)).tolist() or [0]


def columns_to_draw(Y: Matrix, settings: Settings) -> list[int]:
    """Up to two of those. A Laplacian's first eigenvector is drawn only if no other is left."""
    if settings.get("assign") in ("sign", "sweep", "median"):
        return [Y.shape[1] - 1]  # these read the last column only
    varying, method = varying_columns(Y), METHODS.get(settings.get("method", ""))
    first_is_trivial = method and not method.leading and not settings.get("drop_first")
    return varying[1:3] if first_is_trivial and varying[0] == 0 and varying[2:] else varying[:2]


def centers_of(this: Round | KernelRound, steps: Steps, Y: Matrix) -> tuple[Matrix, Matrix]:
    """The centres before and after a round. Those of a kernel are weighted means of Y's rows."""
    if not isinstance(this, KernelRound):
        return this.centers, this.new_centers
    moved = mean_shares(this.labels, steps["weights"], this.shares.shape[1])
    return as_floats(this.shares).T @ Y, as_floats(moved).T @ Y
