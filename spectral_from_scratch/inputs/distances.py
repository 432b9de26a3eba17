"""A table of distances, checked. Each error names a cause and a remedy."""

from math import perm
from typing import Any

import numpy as np

from ..stages.arrays import Labels, Matrix, as_floats
from .arrays import Square, place_of_entry
from .containers import array_first, is_pandas, is_scipy
from .graphs import NAMES_LOST, finite_square, symmetric_mean

NEIGHBOR_LISTS = (
    "If it holds only the distances to each point's neighbours, join those: "
    'cluster_graph(symmetrize(distances > 0, "mean"), k).'
)


def check_distances(distances: object) -> Square:
    """Distances: square, finite, non-negative, symmetric, and 0 from each point to itself."""
    refuse_sparse_distances(distances)
    square = finite_square(distances, "distances", np.inf)
    matrix = as_floats(square.values)
    slack = 1e-6 * matrix.max()  # the round-off that x^2 + y^2 - 2xy leaves in place of 0
    if matrix.min() < -slack:
        i, j = place_of_entry(matrix, matrix.argmin())
        raise ValueError(f"distances[{i}, {j}] is {matrix[i, j]:g}. No distance can be negative.")
    if matrix.diagonal().max() > slack:
        i = int(matrix.diagonal().argmax())
        raise ValueError(
            f"distances[{i}, {i}] is {matrix[i, i]:g}, but a point is at distance 0 from itself. "
            "If these are similarities, use cluster_graph."
        )
    np.fill_diagonal(matrix, 0)
    mean, fault = symmetric_mean(np.maximum(matrix, 0, out=matrix), "distances")
    if fault:
        remedy = _remedy_for_asymmetry(as_floats(square.values), distances)
        raise ValueError(f"{fault} {remedy}{NAMES_LOST if square.names else ''}")
    return square._replace(values=mean)


def refuse_sparse_distances(distances: Any) -> None:
    """What a sparse matrix leaves out is far away, but written out it would be at distance 0."""
    stored = getattr(distances, "nnz", None)
    if isinstance(stored, int | np.integer) and 2 * stored < perm(distances.shape[0], 2):
        raise ValueError(
            "distances is sparse, so each missing entry would count as distance 0, and writing it "
            f"out would not help. {NEIGHBOR_LISTS}"
        )


def false_zeros(distances: Matrix) -> Labels:
    """The rows that are at distance 0 from an earlier one, but have other distances to the rest."""
    first_equal = (distances == 0).argmax(axis=1)
    rows = np.flatnonzero(first_equal != np.arange(len(first_equal)))
    own, other = distances[rows], distances[first_equal[rows]]
    reach = np.maximum(own, other).max(axis=1, initial=0)
    return rows[np.abs(own - other).max(axis=1, initial=0) > reach / 2]  # more than any rounding


def _remedy_for_asymmetry(distances: Matrix, given: object) -> str:
    if not (np.triu(distances, 1).any() and np.tril(distances, -1).any()):
        return 'Only one triangle is filled in. Mirror it: symmetrize(distances, "or").'
    if len(false_zeros(distances)):
        first = "" if is_pandas(given) or is_scipy(given) else array_first(given, "distances")
        return f"And each 0 in it would make two points one. {NEIGHBOR_LISTS}{first}"
    return 'Average the two directions first: symmetrize(distances, "mean").'


def equal_points(distances: Matrix) -> Labels:
    """For each row, the first that is the same point."""
    first_equal, not_equal = (distances == 0).argmax(axis=1), false_zeros(distances)
    first_equal[not_equal] = not_equal
    return first_equal
