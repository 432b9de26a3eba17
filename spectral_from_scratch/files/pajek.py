"""Pajek's .net files. networkx would misread a *Matrix, and take other sections for edges."""

import re
from collections.abc import Sequence

import numpy as np

from ..support.phrases import quoted
from .merge import graph_from_edges
from .names import as_name, distinct_names
from .numbers import looks_numeric, parse_numbers
from .opening import check_claimed_shape
from .results import GraphFile
from .text import Layout, split_lines

PAJEK_START = re.compile(r"(?i)(%.*\n|\s)*\*(network|vertices)\b")
Rows = list[tuple[int, list[str]]]  # each with its line number


def read_pajek(text: str, repeats: str | None) -> GraphFile:
    """One network: *Vertices, and then any of *Edges, *Arcs and *Matrix."""
    sections: list[tuple[str, Rows]] = []
    for line, cells in split_lines(text, Layout(separator=" ", comments="%")).rows():
        if cells[0].startswith("*") or not sections:
            sections.append((" ".join(cells).lower(), []))
        else:
            sections[-1][1].append((line, cells))
    (top, vertices), *others = [s for s in sections if not s[0].startswith("*network")] or sections
    sizes = re.fullmatch(r"\*vertices (\d+)(?: (\d+))?", top)
    unknown = [name for name, _ in others if not re.match(r"\*(edges|arcs|matrix)\b", name)]
    if unknown or not sizes:
        raise ValueError(
            f"this Pajek file has the section {quoted([*unknown, top][0])}, which is not read. "
            "Save one network: *Vertices and their number, and then one edge a line under *Edges "
            "or *Arcs."
        )
    n, n_first = int(sizes[1]), int(sizes[2] or 0)
    check_claimed_shape((n, n))
    labels = {int(row[0]): row[:2][-1] for _, row in vertices if row[0].isdecimal()}
    if vertices and not len(vertices) == len(set(labels.values())) == n:
        raise ValueError(
            f"this Pajek file declares {n:,} vertices, and its lines name others, or name two "
            "alike. List each once, under a name of its own."
        )
    numbers = sorted(labels) or range(1, n + 1)
    texts = [labels[number].replace("&#34;", '"') for number in sorted(labels)]
    edges: Rows = []
    for name, rows in others:
        edges += _matrix_edges(rows, numbers, n_first) if name.startswith("*matrix") else rows
    directed = not n_first and any(rows and not name.startswith("*edges") for name, rows in others)
    # An end may go by its label. The weight may be left out, and words on drawing may follow.
    number_of = {label: str(number) for number, label in labels.items() if not label.isdecimal()}
    pairs = [[number_of.get(cell, cell) for cell in [*row, ""][:2]] for _, row in edges]
    given = [[*filter(looks_numeric, row[2:3])] or ["1"] for _, row in edges]
    triples = [pair + weight for pair, weight in zip(pairs, given, strict=True)]
    table = parse_numbers([cell.replace(",", "?") for row in triples for cell in row], ".")
    ends, weights = table.reshape(-1, 3)[:, :2], table[2::3]
    for at in np.flatnonzero(~np.isin(ends, numbers).all(axis=1) | np.isnan(weights))[:1]:
        raise ValueError(
            f"line {edges[at][0]} gives the edge {quoted(' '.join(edges[at][1]))}. Give the "
            "numbers of two vertices, and perhaps a weight. Write a point as the decimal mark."
        )
    names = distinct_names(texts) or texts or numbers
    places = np.searchsorted(numbers, ends)
    return graph_from_edges(
        names, places, weights, repeats, lambda at: f"line {edges[at][0]}", directed=directed
    )


def _matrix_edges(rows: Rows, numbers: Sequence[int], n_first: int) -> Rows:
    """A two-mode network has a row for each of its first vertices, and a column for each other."""
    is_two_mode = n_first and len(rows) != len(numbers)
    down, across = (numbers[:n_first], numbers[n_first:]) if is_two_mode else (numbers, numbers)
    if len(rows) != len(down) or any(len(cells) != len(across) for _, cells in rows):
        raise ValueError(
            f"by the line *Vertices, the *Matrix should have {len(down):,} lines of "
            f"{len(across):,} numbers. Mend one of the two."
        )
    return [
        (line, [str(a), str(b), cell if looks_numeric(cell) else "?"])
        for a, (line, cells) in zip(down, rows, strict=True)
        for b, cell in zip(across, cells, strict=True)
        if as_name(cell) != 0
    ]
