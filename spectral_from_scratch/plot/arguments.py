"""Get what a picture needs from its arguments, which may be arrays or a trace."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeGuard

import numpy as np

from ..inputs.arrays import require_finite
from ..inputs.containers import is_pandas, is_scipy, names_of
from ..inputs.graphs import unpack_square
from ..inputs.labels import check_labels, in_row_order
from ..inputs.points import unpack_points, written_out
from ..large.matrix import LargeMatrix
from ..large.rows import Rows
from ..methods import METHODS, Method
from ..stages.arrays import ArrayLike, Labels, Matrix, as_rows, first_rows, widen
from ..support.types import Steps


class Clusters(NamedTuple):
    """Item i is in the cluster called names[codes[i]]."""

    codes: Labels
    names: Sequence[object]


def is_trace(source: object) -> TypeGuard[Steps]:
    """A plain dict of steps will do too. One of scipy's formats is a dict, but holds a matrix."""
    return isinstance(source, Mapping) and not is_scipy(source)


def has_step(source: object, name: str) -> TypeGuard[Steps]:
    return is_trace(source) and name in source


def step(source: object, name: str) -> Any:
    """That step of a trace. Anything else is taken to be the value itself."""
    if not is_trace(source):
        return source
    if name not in source:
        raise ValueError(f"This picture needs the step {name!r}. The trace has {list(source)}.")
    return source[name]


def setting(source: object, name: str) -> Any:
    return getattr(source, "settings", {}).get(name)


def method_of(source: object) -> Method | None:
    """The row of the method that made a trace, if it is one of ours."""
    return METHODS.get(setting(source, "method"))


def by_node(source: object, values: Any, n: int) -> Any:
    """Of values listed by row, those of each node's first row, if the run merged equal points."""
    if len(values) == n or not has_step(source, "node_of_row"):
        return values
    rows = first_rows(source["node_of_row"])
    return values[rows] if isinstance(values, np.ndarray) else [values[i] for i in rows]


def read_clusters(
    source: object, labels: object, n: int, names: Sequence[object] | None = None
) -> Clusters | None:
    """The labels given, or else the trace's own, for n items that may go by these names."""
    if labels is None and not has_step(source, "labels"):
        return None
    labels = source if labels is None else labels
    values = by_row(source, labels, n, "labels", names)
    codes, distinct = check_labels(by_node(source, values, n) if np.iterable(values) else values, n)
    return Clusters(codes, setting(labels, "cluster_names") or distinct)


def by_row(
    source: object, given: object, n: int, what: str, names: Sequence[object] | None = None
) -> Any:
    """A dict, a Series or a frame in the order of the source's rows."""
    rows = len(getattr(source, "names", range(n)))  # more than n, if a run merged equal points
    asked = None if names is None else tuple(names)
    values = in_row_order(given, rows, what, asked, names_of(source))
    return values.to_numpy() if is_pandas(values) else values


def read_names(source: object, names: Sequence[object] | None, n: int) -> Sequence[object]:
    """The names given, or else the trace's own, or else the numbers from 0."""
    if names is not None:
        if len(names) != n:
            raise ValueError(f"Give one name for each of the {n:,} nodes; got {len(names):,}.")
        return list(names)
    own = by_node(source, names_of(source) or getattr(source, "names", ()), n)
    return own if len(own) == n else range(n)


def read_matrix(M: object) -> tuple[Any, Sequence[object] | None]:
    """A plain array or a large matrix, and the node names that came with it."""
    names = None
    if not isinstance(M, np.ndarray | LargeMatrix):
        M, names, _ = unpack_square(M, "The matrix")
    if isinstance(M, LargeMatrix):
        return M, names
    shape = read_rows(M, "The matrix").shape
    return widen(M).reshape(shape), names


def read_rows(values: ArrayLike, what: str) -> Matrix:
    return written_out(read_points(values, what), what)


def read_points(values: Any, what: str) -> Rows:
    """A table of finite numbers. Very many sparse rows stay sparse."""
    plain = isinstance(values, np.ndarray) and values.dtype.kind in "biuf"
    rows = values if plain else unpack_points(values, what).values
    rows = as_rows(rows) if isinstance(rows, np.ndarray) else rows
    if rows.ndim != 2 or rows.size == 0:
        raise ValueError(f"{what} must be a table with at least one entry; got shape {rows.shape}.")
    require_finite(rows, what, "Drop or fill it.")
    return rows


def is_kernel_trace(source: object) -> bool:
    return bool(setting(source, "source") == "kernel")


def read_columns(columns: Sequence[int], width: int) -> list[int]:
    chosen = np.ravel(columns).tolist()
    if not chosen or any(column not in range(width) for column in chosen):
        raise ValueError(f"columns must list numbers from 0 to {width - 1}; got {columns!r}.")
    return [int(column) for column in chosen]
