"""The stages that take wide or sparse rows by a quicker way, when a user calls them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..large.rows import Rows
from ..large.wide import kmeans as wide
from ..large.wide.forms import working_form
from ..stages import k_means as plain
from ..stages.arrays import Labels, Matrix, as_rows
from ..stages.k_means_result import KMeansResult
from .arrays import require_finite


def _kmeans(Y: Rows, k: int, **options: Any) -> KMeansResult:
    options = {**(plain.kmeans.__kwdefaults__ or {}), **options}
    plain.check_counts(len(Y), k, options["n_init"], options["max_iter"])
    return wide.kmeans(_finite(Y), k, **options)


def _assign_clusters(Y: Rows, centers: Matrix) -> Labels:
    return wide.assign_clusters(_finite(Y), as_rows(centers))


def _finite(Y: Rows) -> Rows:
    Y = as_rows(Y) if isinstance(Y, np.ndarray) else Y
    require_finite(Y, "Y", "Drop or fill it.")
    return working_form(Y)


FOR_WIDE_ROWS: dict[str, Callable[..., object]] = {
    "kmeans": _kmeans,
    "assign_clusters": _assign_clusters,
}
