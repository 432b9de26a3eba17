"""Whether a table holds points, edges, weights or distances, as far as its content shows."""

import numpy as np

from ..stages.arrays import Vector
from ..support.phrases import count
from .edges import named_ends
from .headings import is_heading_for
from .table import Table, without


def possible_kinds(table: Table) -> list[str]:
    """The kinds that fit the table, among "points", "edges", "matrix" and "distances"."""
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
    could_be_ids = all(c in text or _could_be_ids(table.numbers_if_any(c)) for c in ends)
    has_coordinates = (
        sum(is_heading_for(table.heading(c), "coordinate") for c in table.numeric) >= 2
    )
    could_be_ids |= any(is_heading_for(table.heading(c), "source") for c in ends)
    is_narrow = 2 <= len(table.filled) <= 4
    return ["points", "edges"] if could_be_ids and is_narrow and not has_coordinates else ["points"]


def _share_names(table: Table, text: list[int]) -> bool:
    return len(text) > 1 and not set(table.texts(text[0])).isdisjoint(table.texts(text[1]))


def _could_be_ids(values: Vector | None) -> bool:
    """Nine in ten whole numbers are enough, so that a few typing errors do not change the kind."""
    return values is None or bool(np.mean(values == np.rint(values)) >= 0.9)


def _square_kinds(table: Table) -> list[str]:
    """The kinds that fit a square of numbers. The list is empty if the table is not one."""
    n = table.n_rows
    if n < 2 or len(table.numeric) not in (n, n + 1) or len(table.filled) > n + 1:
        return []
    if any(table.numbers_if_any(c) is None for c in table.numeric[-n:]):
        return ["points", "edges", "matrix"]
    entries = table.matrix(table.numeric[-n:])
    has_names = table.header is not None and len(table.filled) == n + 1
    has_names = has_names and set(table.texts(table.filled[0])) <= set(table.header or ())
    narrow = ["edges"] if len(table.filled) <= 3 and not has_names else []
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
    raise ValueError(
        f"its {count(table.n_rows, 'row')} of {count(len(table.filled), 'column')}, from "
        f"{table.place(0)}, do not show what they stand for. Say which it is: {options}."
    )
