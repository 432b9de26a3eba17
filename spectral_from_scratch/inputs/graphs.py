"""The weights of a graph, or another square matrix, from any container."""

from typing import Any

import numpy as np

from ..large.sparse import ImplicitMatrix, SparseMatrix, Weights
from ..stages.arrays import as_floats, pair_keys
from ..support import limits
from .arrays import (
    Square,
    file_notes,
    frame_numbers,
    from_entries,
    numbers,
    place_of_entry,
    require_finite,
    require_square,
    stored_entries,
)
from .containers import (
    array_first,
    columns_like_rows,
    index_names,
    is_file_result,
    is_network,
    is_pandas,
    is_scipy,
    names_of,
)
from .networks import weighted_edges

LARGEST_WEIGHT = 1e280  # leaves room to add the weights up
RELATIVE_ASYMMETRY = 1e-5  # float32 round-off passes
NEGLIGIBLE = 1e-12  # as a share of the largest entry
NAMES_LOST = (
    " The result is a plain matrix, so pass the nodes' names on as `names`, or put it in a frame "
    "that has them."
)


def check_graph(given: object, dense_up_to: float | None = None) -> Square:
    """Square, finite, non-negative and symmetric weights, and the names that came with them."""
    square = finite_square(given, "W", dense_up_to)
    W, entries = square.values, stored_entries(square.values)
    largest = entries.max(initial=0)
    if largest > LARGEST_WEIGHT:
        raise ValueError(
            f"W has an entry of {largest:.3g}, so its sums could overflow. "
            "Divide W by its largest entry: the clusters do not depend on the scale."
        )
    if entries.min(initial=0) < 0:
        W = _without_negatives(square, NEGLIGIBLE * largest, given)
    W, fault = symmetric_mean(W, "W")
    if fault:
        raise ValueError(
            f'{fault} If the edges have directions, make them two-way first: symmetrize(W, "mean") '
            'averages the two weights, and symmetrize(W, "or") keeps the larger.'
            + (NAMES_LOST if square.names else "")
        )
    return square._replace(values=W)


def finite_square(matrix: object, what: str, dense_up_to: float | None) -> Square:
    square = unpack_square(matrix, what, dense_up_to)
    require_square(square.values.shape, what)
    require_finite(square.values, what)
    return square


def _without_negatives(square: Square, round_off: float, given: object) -> Weights:
    W = square.values
    entries, diagonal = stored_entries(W), as_floats(W.diagonal())
    if entries.min() >= -round_off and W.dtype != object:
        if isinstance(W, SparseMatrix):
            return SparseMatrix.from_edges(len(W), *W.edges()[:2], np.maximum(entries, 0))
        return np.maximum(W, 0)
    i, j = place_of_entry(W, entries.argmin())
    found = f"W has a negative entry: W[{i}, {j}] = {entries.min():g}."
    weights = "np.diag(np.diag(L)) - L."
    remedy = "threshold_graph(W, 0), which drops the diagonal too, or shift or square them."
    if is_scipy(given):  # np.diag and a shift fail on these, and W**2 may be the matrix product
        weights = "scipy.sparse.diags(L.diagonal(), dtype=float) - L."
        remedy = "W.maximum(0), or square each with W.multiply(W)."
    elif not is_pandas(given):
        weights, remedy = weights + array_first(given, "L"), remedy + array_first(given, "W")
    if diagonal.min() >= 0 and 0 < (entries > 0).sum() == (diagonal > 0).sum():
        raise ValueError(
            f"{found} It looks like a Laplacian, positive on the diagonal only. "
            f"Give the weights: for L = D - W they are {weights}"
        )
    raise ValueError(
        f"{found} Weights are similarities, 0 or more. Drop the negative ones with {remedy}"
        + (NAMES_LOST if square.names else "")
    )


def symmetric_mean(matrix: Weights, what: str) -> tuple[Weights, str | None]:
    """The mean with the transpose, and in words any entry that is off by more than round-off."""
    if isinstance(matrix, SparseMatrix):
        if _equals_its_transpose(matrix):
            return matrix, None
        rows, cols, weights = matrix.edges()
        mean: Weights = matrix.symmetrized("mean")
        tolerated = RELATIVE_ASYMMETRY * abs(weights) + NEGLIGIBLE * weights.max()
        both = len(matrix), np.r_[rows, cols], np.r_[cols, rows]
        excess: Weights = SparseMatrix.from_edges(*both, np.r_[weights - tolerated, -weights])
    else:
        if np.array_equal(matrix, matrix.T):
            return matrix, None
        mean = (matrix + matrix.T) / 2
        tolerated = RELATIVE_ASYMMETRY * abs(matrix) + NEGLIGIBLE * matrix.max()
        excess = matrix - matrix.T - (0 if matrix.dtype == object else tolerated)
    if not stored_entries(excess).max() > 0:
        return mean, None
    i, j = place_of_entry(excess, stored_entries(excess).argmax())
    there, back = (f"{what}[{a}, {b}] = {matrix[a, b]}" for a, b in ((i, j), (j, i)))
    return mean, f"{what} is not symmetric: {there} but {back}."


def _equals_its_transpose(matrix: SparseMatrix) -> bool:
    rows, cols, weights = matrix.edges()
    places, mirrored = pair_keys(rows, cols, len(matrix)), pair_keys(cols, rows, len(matrix))
    if (weights == weights[:1]).all():  # only the places can differ, and sort beats argsort
        return np.array_equal(places, np.sort(mirrored))
    order = np.argsort(mirrored)
    return np.array_equal(places, mirrored[order]) and np.array_equal(weights, weights[order])


def unpack_square(matrix: Any, what: str, dense_up_to: float | None = None) -> Square:
    """Read a matrix, a frame, a graph, what read_graph returns, or a trace's W, of any shape.

    A sparse one is written out up to so many nodes: by default, if it is small and not our own.
    """
    most = dense_up_to or limits.AUTO_DENSE_NODES
    if isinstance(matrix, Square):
        return matrix
    if is_file_result(matrix, "W"):
        W = unpack_square(matrix.W, what, dense_up_to).values
        merged = len(W) != len(matrix.names)  # a trace names its rows, and W its nodes
        return Square(W, None if merged else names_of(matrix), file_notes(matrix))
    if is_file_result(matrix, "X"):
        raise ValueError(f"{what} holds points, not a square matrix. Pass it to cluster_points.")
    if is_network(matrix):
        return _from_network(matrix, what, most)
    if is_pandas(matrix):
        frame = columns_like_rows(matrix.to_frame() if matrix.ndim == 1 else matrix, what)
        names = names_of(frame)
        if list(frame.index) == list(range(frame.shape[1])):  # then the header has the names
            as_text = [str(name) for name in frame.columns] == [str(i) for i in frame.index]
            names = names if names and as_text else index_names(frame.columns)
        return Square(frame_numbers(frame, what), names)
    if isinstance(matrix, SparseMatrix | ImplicitMatrix) and len(matrix) > (dense_up_to or 0):
        return Square(matrix if isinstance(matrix, SparseMatrix) else matrix.tosparse())
    if is_scipy(matrix) and matrix.shape[0] > most:
        return Square(_from_scipy(matrix, what))
    return Square(numbers(matrix, what))


def entries(value: Any, what: str) -> object:
    """For code that reads text or complex numbers too: something that np.array takes rightly."""
    if is_pandas(value):
        return columns_like_rows(value, what)
    if is_network(value) or is_file_result(value, "W") or hasattr(value, "toarray"):
        return unpack_square(value, what, np.inf).values
    return value.X if is_file_result(value, "X") else value


def _from_network(graph: Any, what: str, dense_up_to: float) -> Square:
    ends, weights, notes = weighted_edges(graph)
    n = len(graph.nodes if hasattr(graph, "nodes") else graph.vs)
    values = numbers(weights, "The edges' weight attribute")
    two_way = (ends[:, 0] != ends[:, 1]) & (not graph.is_directed())
    (rows, cols), values = np.r_[ends, ends[two_way, ::-1]].T, np.r_[values, values[two_way]]
    origin = {"input_notes": tuple(notes)} if notes else {}
    if n <= dense_up_to or values.dtype == object:
        return Square(from_entries((n, n), (rows, cols), values, what), names_of(graph), origin)
    return Square(SparseMatrix.from_edges(n, rows, cols, values), names_of(graph), origin)


def _from_scipy(matrix: Any, what: str) -> SparseMatrix:
    require_square(matrix.shape, what)
    if matrix.format == "csr" and matrix.has_canonical_format and matrix.data.all():
        return SparseMatrix(matrix.indptr.copy(), matrix.indices.copy(), numbers(matrix.data, what))
    coo = matrix.tocoo()
    return SparseMatrix.from_edges(coo.shape[0], coo.row, coo.col, numbers(coo.data, what))
