"""Matrix Market files: a banner, a line of sizes, and then the entries."""

import re

import numpy as np

from ..stages.arrays import Matrix
from .header import read_top
from .opening import check_claimed_shape
from .sparse import Entries
from .table import ArrayTable, Table
from .text import Layout, split_lines
from .text_table import TextTable

BANNER = re.compile(r"(?i)\s*%+\s*MatrixMarket(.*)")
REMEDY = "Put a plain number there."


def read_market(text: str) -> Entries | Table:
    """The coordinate form is a sparse matrix, with nodes from 1. The array form is a table."""
    banner = BANNER.match(text)
    words = set(banner[1].lower().split()) if banner else set()
    if refused := words & {"complex", "skew-symmetric", "hermitian"}:
        raise ValueError(
            f"line 1 declares a {min(refused)} matrix. Weights are real and symmetric, so save "
            "its absolute values."
        )
    layout = Layout(separator=" ", decimal=".", header=False, comments="%#")
    lines = split_lines(text, layout)
    sizes = re.fullmatch(
        r"\s+".join([r"(\d+)"] * (2 if "array" in words else 3)), lines.texts[0].strip()
    )
    if not sizes or len(lines.texts) < 2:
        raise ValueError(
            f"line {lines.numbers[0]} should give the numbers of rows, columns and entries, and "
            "the entries should follow. If this is a plain edge list, rename it to end in .txt."
        )
    entries = TextTable(read_top(lines.without_first(1), False), layout)
    n, width, *count = map(int, sizes.groups())
    symmetric = "symmetric" in words
    expected = count[0] if count else n * (n + 1) // 2 if symmetric else n * width
    if entries.n_rows != expected:
        raise ValueError(
            f"line {lines.numbers[0]} promises {expected:,} entries, and {entries.n_rows:,} "
            "follow. The file may have been cut short: get a whole copy, or mend that line."
        )
    if symmetric and n != width:
        raise ValueError(
            f"line 1 declares a symmetric matrix, and line {lines.numbers[0]} gives the size "
            f"{n:,} x {width:,}. Write general for symmetric, or mend the size."
        )
    if not count:
        return ArrayTable(_unfold(entries.numbers(0, REMEDY), n, symmetric))
    check_claimed_shape((n, width))
    return _coordinates(entries, (n, width), symmetric)


def _unfold(values: Matrix, n: int, symmetric: bool) -> Matrix:
    """The array form goes down each column, from the diagonal if the matrix is symmetric."""
    if not symmetric:
        return values.reshape(-1, n).T
    matrix = np.zeros((n, n))
    cols, rows = np.triu_indices(n)
    matrix[rows, cols] = matrix[cols, rows] = values
    return matrix


def _coordinates(entries: Table, shape: tuple[int, int], symmetric: bool) -> Entries:
    if entries.width not in (2, 3):
        raise ValueError(f"{entries.place(0)} should hold a row, a column and perhaps a value.")
    ends = np.column_stack([entries.floats(0), entries.floats(1)])
    outside = ((ends < 1) | (ends > shape) | (ends != np.rint(ends))).any(axis=1)
    if outside.any():
        place = entries.place(int(outside.argmax()))
        raise ValueError(
            f"{place} lies outside the rows 1 to {shape[0]} and the columns 1 to {shape[1]}. "
            "Number them from 1, or mend the size."
        )
    values = entries.numbers(2, REMEDY) if entries.width == 3 else np.ones(len(ends))
    places = ends.astype(np.int64) - 1
    return Entries(shape, places, values, entries.place, first_node=1, one_triangle=symmetric)
