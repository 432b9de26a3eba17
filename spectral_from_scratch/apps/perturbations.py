"""The data of a run, again and again, with another tenth of its rows or edges left out."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ..inputs.arrays import Square, Table
from ..large.components import connected_components
from ..large.sparse import SparseMatrix, Weights
from ..run.graphs.build import original_data
from ..stages.arrays import Labels, Vector, as_floats
from ..trace import Trace

PARTS = 10

Perturbed = tuple[Labels, Table | Square, int]  # the rows kept, their data, and how much is missing


def perturbed(trace: Trace, rng: np.random.Generator) -> Iterator[Perturbed]:
    data = original_data(trace)
    if isinstance(data, Square) and trace.settings["source"] == "graph":
        yield from _without_edges(data.values, rng)
    for out in _tenths(len(data.values), rng):
        rows = np.flatnonzero(~out)
        if isinstance(data, Table):
            yield rows, data._replace(values=data.values.take(rows, axis=0)), int(out.sum())
        else:
            yield rows, data._replace(values=data.values[np.ix_(rows, rows)]), int(out.sum())


def _tenths(count: int, rng: np.random.Generator) -> Iterator[Vector]:
    """Masks that do not overlap within a round of ten, so that no item is always left out."""
    parts = min(PARTS, max(count, 1))
    while True:
        part_of = rng.permutation(count) % parts
        yield from (part_of == part for part in range(parts))


def _without_edges(W: Weights, rng: np.random.Generator) -> Iterator[Perturbed]:
    """An edge is put back if its ends fell apart: a new component would use up a cluster."""
    whole = W if isinstance(W, SparseMatrix) else SparseMatrix.from_dense(as_floats(W))
    rows, cols, weights = whole.edges()
    upper = np.flatnonzero(rows < cols)

    def keeping(edges: Labels) -> SparseMatrix:
        kept = SparseMatrix.from_edges(len(W), rows[edges], cols[edges], weights[edges])
        return kept.mirrored().with_loops(whole.diagonal())

    for out in _tenths(len(upper), rng):
        pieces = connected_components(keeping(upper[~out]))
        out &= pieces[rows[upper]] == pieces[cols[upper]]
        yield np.arange(len(W)), Square(keeping(upper[~out])), int(out.sum())
