"""The stages that have a quicker way for wide or sparse rows, when a user calls them."""

from collections.abc import Callable

import numpy as np

from ..large.k_means import many_columns
from ..large.rows import Rows
from ..large.wide.forms import working_form
from ..stages import k_means as plain
from ..stages.arrays import Labels, Matrix, as_rows
from ..stages.k_means_result import KMeansResult
from .arrays import require_finite


def _kmeans(Y: Rows, k: int, **given: object) -> KMeansResult:
    options = {**(plain.kmeans.__kwdefaults__ or {}), **given}  # the defaults are the stage's own
    plain.check_counts(len(Y), k, options["n_init"], options["max_iter"])
    return many_columns.kmeans(_checked(Y), k, **options)


def _assign_clusters(Y: Rows, centers: Matrix) -> Labels:
    return many_columns.assign_clusters(_checked(Y), as_rows(centers))


def _checked(Y: Rows) -> Rows:
    """Finite floats, sparse if they are mostly zeros."""
    Y = as_rows(Y) if isinstance(Y, np.ndarray) else Y
    require_finite(Y, "Y", "Drop or fill it.")
    return working_form(Y)


FOR_WIDE_ROWS: dict[str, Callable[..., object]] = {
    "kmeans": _kmeans,
    "assign_clusters": _assign_clusters,
}
