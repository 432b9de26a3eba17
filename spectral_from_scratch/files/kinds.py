"""Whether a table holds points, edges, weights or distances, as far as its content shows."""

import numpy as np

from ..inputs.headings import is_heading_for, name_two_kinds
from ..stages.arrays import Vector
from ..support.phrases import count
from .edges import named_ends
from .table import Table, without


def possible_kinds(table: Table) -> list[str]:
    """The kinds that fit the table, among those that read_file takes."""
    if table.konect or named_ends(table):
        return ["edges"]
    text = without(table.filled, table.numeric)
    if text[:2] == table.filled[:2] and len(table.filled) <= 3 and _share_names(table, text):
        return ["edges"]
    if square := _square_kinds(table):
        return square
    if not table.numeric:
        return ["edges"]
    ends = table.filled[:2]
    could_be_ids = all(c in text or _could_be_ids(table.floats(c)) for c in ends)
    has_coordinates = (
        sum(is_heading_for(table.heading(c), "coordinate") for c in table.numeric) >= 2
    )
    could_be_ids |= any(is_heading_for(table.heading(c), "source") for c in ends)
    is_narrow = 2 <= len(table.filled) <= 4
    if not (could_be_ids and is_narrow) or has_coordinates:
        return ["points"]
    return ["points", "edges"] + ["bipartite"] * name_two_kinds(*map(table.heading, ends))


def _share_names(table: Table, text: list[int]) -> bool:
    return len(text) > 1 and not set(table.texts(text[0])).isdisjoint(table.texts(text[1]))


def _could_be_ids(values: Vector) -> bool:
    """Nine in ten whole numbers are enough, so that a few typing errors do not change the kind."""
    return bool(np.isnan(values).any() or np.mean(values == np.rint(values)) >= 0.9)


def _square_kinds(table: Table) -> list[str]:
    """The kinds that fit a square of numbers. The list is empty if the table is not one."""
    n, first = table.n_rows, table.filled[0]
    has_names = n > 1 and table.header is not None and len(table.columns) == n + 1
    has_names = has_names and set(table.texts(first)) <= set(table.header or ())
    if not has_names and (
        n < 2 or len(table.numeric) not in (n, n + 1) or len(table.filled) > n + 1
    ):
        return []
    columns = (table.columns if has_names else table.numeric)[-n:]
    entries = np.column_stack([table.floats(c) for c in columns])
    narrow = ["edges"] if len(table.filled) <= 3 and not has_names else []
    if not np.isfinite(entries).all():  # an id may be 10A, but it may not be empty
        has_gap = any("" in table.texts(c) for c in columns)
        return ["matrix"] if has_names else ["points", "matrix", *narrow * (not has_gap)]
    if not (has_names or np.allclose(entries, entries.T, atol=0)):
        return [] if narrow else ["points", "matrix"]
    is_complete = np.count_nonzero(entries) == n * (n - 1) and not entries.diagonal().any()
    return ["matrix", *narrow] + ["distances"] * bool(is_complete and entries.max() != 1)


def decide_kind(table: Table, allowed: tuple[str, ...]) -> str:
    """The one allowed kind that fits, or an error that lists those that do."""
    kinds = [kind for kind in possible_kinds(table) if kind in allowed]
    if len(kinds) == 1:
        return kinds[0]
    if not kinds and len(table.filled) <= 4:
        return "edges"  # the edge reader then says what is wrong, and on which line
    options = " or ".join(f'kind="{kind}"' for kind in kinds or allowed)
    square = "" if kinds else " A matrix needs as many rows as columns of numbers."
    raise ValueError(
        f"its {count(table.n_rows, 'row')} of {count(len(table.filled), 'column')}, from "
        f"{table.place(0)}, do not show what they stand for.{square} Say which it is: {options}."
    )
