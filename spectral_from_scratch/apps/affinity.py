"""scikit-learn's `affinity` and `gamma`, put into our own terms."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..inputs.arrays import Square, Table, require_finite, require_square
from ..inputs.distances import check_distances
from ..inputs.graphs import symmetric_mean, unpack_square
from ..inputs.points import check_points
from ..large.sparse import SparseMatrix
from ..run.api import cluster_distances, cluster_graph, cluster_points
from ..stages.arrays import widen
from ..support.limits import positive_number, whole_number
from ..support.types import Settings
from ..support.warning import warn
from ..trace import Trace

GAMMA, N_NEIGHBORS = 1.0, 10  # scikit-learn's defaults. Copied code often spells them out
WITHOUT_AFFINITY = "leave `affinity` and `gamma` out"
# What each affinity uses, of the options that say how points are joined.
USES = {
    "rbf": ("gamma", "metric", "standardize"),
    "nearest_neighbors": ("n_neighbors", "metric", "standardize"),
    "precomputed": (),
    "precomputed_nearest_neighbors": ("n_neighbors",),
}
UNSET = {
    "gamma": (None, GAMMA),
    "n_neighbors": (None, N_NEIGHBORS),
    "graph": ("auto",),
    "metric": ("euclidean",),
    "standardize": (False,),
    **dict.fromkeys(("symmetrize", "sigma", "epsilon"), (None,)),
}


def translate(
    X: object, given: Settings
) -> tuple[Callable[..., Trace], Table | Square, dict[str, Any]]:
    """The function to call, its data and its options, for the estimator's arguments."""
    options = dict(given)
    affinity = options.pop("affinity")
    if affinity is None and given["gamma"] is None:
        del options["gamma"]
        return cluster_points, check_points(X), options
    affinity = _checked_affinity("rbf" if affinity is None else affinity, given)
    for name in UNSET.keys() - {"metric", "standardize"}.intersection(USES[affinity]):
        del options[name]
    if affinity == "precomputed":
        translation = (
            'With affinity="precomputed" the diagonal of W is ignored, as in scikit-learn.'
        )
        return cluster_graph, _with_translation(translation, _weights(X)), options
    by_distances = affinity == "precomputed_nearest_neighbors"
    data = check_distances(X) if by_distances else check_points(X)
    if affinity == "rbf":
        gamma = positive_number("gamma", GAMMA if given["gamma"] is None else given["gamma"])
        options |= {"graph": "gaussian", "sigma": (2 * gamma) ** -0.5}
        translation = (
            f'gamma={gamma:g} stands for graph="gaussian" with sigma={options["sigma"]:.4g}. '
            "Since gamma is 1 / (2 sigma^2), a larger sigma is a smaller `gamma`."
        )
    else:
        count = N_NEIGHBORS if given["n_neighbors"] is None else given["n_neighbors"]
        count = whole_number(
            "n_neighbors, which counts the point itself,", count, 2, len(data.values)
        )
        options |= {"graph": "knn", "n_neighbors": count - 1}
        translation = (
            f'n_neighbors={count} counts the point itself, so it stands for graph="knn" with '
            f"n_neighbors={count - 1}."
        )
    # Without `affinity`, the rows of a precomputed matrix would be taken for points.
    way = "give the matrix to cluster_distances" if by_distances else WITHOUT_AFFINITY
    translation = f'With affinity="{affinity}", {translation} To choose a `graph`, {way}.'
    return (
        cluster_distances if by_distances else cluster_points,
        _with_translation(translation, data),
        options,
    )


def _with_translation(translation: str, data: Table | Square) -> Table | Square:
    return data._replace(origin={**data.origin, "translation": translation})


def _checked_affinity(affinity: object, given: Settings) -> str:
    if not isinstance(affinity, str) or affinity not in USES:
        nearest = 'give its matrix to fit, with affinity="precomputed"'
        if affinity == "cosine":
            nearest = f'leave it out and use metric="cosine", or {nearest}'
        raise ValueError(
            f"There is no affinity {affinity!r} here, only {', '.join(USES)}. For another kernel, "
            f"{nearest}. sklearn.metrics.pairwise_kernels makes such matrices."
        )
    for name, unset in UNSET.items():
        if name not in USES[affinity] and given[name] not in unset:
            other = (
                "" if "precomputed" in affinity else f", or {WITHOUT_AFFINITY} and choose a `graph`"
            )
            raise ValueError(
                f'{name} would be ignored with affinity="{affinity}". Leave it out{other}.'
            )
    return affinity


def _weights(X: object) -> Square:
    """As in scikit-learn, the diagonal is dropped, and the two directions are averaged."""
    square = unpack_square(X, "W")
    require_square(square.values.shape, "W")
    if isinstance(W := square.values, SparseMatrix):
        rows, cols, weights = W.edges()
        W = SparseMatrix.from_edges(len(W), rows, cols, np.where(rows == cols, 0, weights))
    else:
        np.fill_diagonal(W, 0)
        W = widen(W)  # Fractions stay Fractions
    require_finite(W, "W")
    W, fault = symmetric_mean(W, "W")
    if fault:
        warn(f"{fault} The two directions were averaged, as in scikit-learn.")
    return square._replace(values=W)
