"""What other libraries' objects hold, read by their methods, so that none has to be imported."""

from typing import Any

import numpy as np

from ..large.matrix import LargeMatrix
from ..support.types import GivenNames, Names


def is_pandas(value: object) -> bool:
    return hasattr(type(value), "iloc")


def is_scipy(value: object) -> bool:
    return hasattr(type(value), "tocoo")


def is_network(value: object) -> bool:
    """A graph of networkx or of igraph."""
    return hasattr(type(value), "is_directed")


def is_file_result(value: object, attribute: str) -> bool:
    """What read_graph returns has a "W", and what read_points returns an "X". So may a trace."""
    return not is_pandas(value) and hasattr(value, attribute) and hasattr(value, "names")


def array_first(value: object, what: str) -> str:
    """What to add to a remedy that is written for an array, if the caller holds something else."""
    if isinstance(value, np.ndarray | LargeMatrix):
        return ""
    if is_file_result(value, "W"):
        return f" In Python, that needs the array {what}.W."
    return f' That needs an array, which symmetrize({what}, "none") makes of it.'


def names_of(value: Any) -> Names | None:
    """The names that the user gave to the rows of a frame, a graph, a file or a trace, if any."""
    if is_pandas(value):
        return index_names(value.index)
    if is_network(value):
        if hasattr(value, "nodes"):
            return GivenNames(value.nodes)
        return GivenNames(value.vs["name"]) if "name" in value.vs.attributes() else None
    names = getattr(value, "names", None)
    if names is None or isinstance(names, GivenNames):
        return names
    are_ids = getattr(value, "from_edges", False) or tuple(names) != tuple(range(len(names)))
    return GivenNames(names) if are_ids else None


def index_names(index: Any) -> Names | None:
    """None for the index that pandas makes when it is given none."""
    is_default = getattr(index, "start", None) == 0 and index.step == 1 and index.name is None
    return None if is_default else GivenNames(index)


def columns_like_rows(frame: Any, what: str) -> Any:
    """A square frame with its columns in the order of its rows, if both carry the same names."""
    if frame.ndim != 2 or frame.shape[0] != frame.shape[1]:
        return frame
    # A CSV file gives the numbers of its header back as text.
    rows, columns = ([str(name) for name in axis] for axis in (frame.index, frame.columns))
    place = {name: j for j, name in enumerate(columns)}
    if len(place) == len(rows) and place.keys() == set(rows):
        # Before pandas 3, picking columns would make default headings look like given names.
        return frame if rows == columns else frame.iloc[:, [place[name] for name in rows]]
    moved = [a for a, b in zip(rows, columns, strict=True) if a != b and a in place]
    if (
        moved
        and len(place) == len(rows)
        and index_names(frame.index)
        and index_names(frame.columns)
    ):
        stray = next(name for name in columns if name not in rows)
        raise ValueError(
            f"The rows and columns of {what} name different nodes: there is a column {stray} but "
            f"no such row. {_same_nodes(frame, what if what.isidentifier() else 'M')}"
        )
    return frame


def _same_nodes(frame: Any, what: str) -> str:
    # To reindex, "1" is not 1: it would find no column, and fill them all with 0.
    kind = type(frame.index.tolist()[0]).__name__
    alike = what if set(frame.index) & set(frame.columns) else f"{what}.rename(columns={kind})"
    remedy = f"Give both the same nodes, as in {alike}.reindex(index=nodes, columns=nodes, "
    remedy += "fill_value=0)"
    if what == "distances":  # where a 0 would make two points one
        remedy = f"Keep only the nodes that both have, as in {alike}.loc[nodes, nodes]"
    return f"{remedy}, or pass {what}.to_numpy() to go by position."
