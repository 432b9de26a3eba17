"""Connected components of a large graph, in a few passes over its edges."""

import numpy as np

from ..stages.arrays import Labels, Matrix
from .sparse import SparseMatrix, Weights
from .strips import by_strips

ROWS_AT_ONCE = 64


def connected_components(W: Weights, labels: Labels | None = None) -> Labels:
    """Label each node of a symmetric W with its component, in order of first appearance.

    With `labels`, only an edge between two nodes of one label counts.

    >>> connected_components(SparseMatrix.from_edges(3, [0, 2], [2, 0], [1, 1]))
    array([0, 1, 0])
    """
    labels = np.zeros(len(W), dtype=np.int8) if labels is None else labels
    return _by_merging(W, labels) if isinstance(W, SparseMatrix) else _by_search(W, labels)


def groups_by_root(parents: Labels) -> Labels:
    """Each node points to a parent, and a root to itself. Number the trees by their roots."""
    while not np.array_equal(parents, grandparents := parents.take(parents)):
        parents = grandparents  # each pass halves the way to the root
    return np.take(np.cumsum(parents == np.arange(len(parents))) - 1, parents)


def _by_merging(W: SparseMatrix, labels: Labels) -> Labels:
    """Each piece joins its lowest-numbered neighbour, until no edge runs between two pieces."""
    parents, lengths = np.arange(len(W)), W.lengths
    linked = np.flatnonzero(lengths)
    lowest, highest = (W.indices.take(ends[linked]) for ends in (W.indptr, W.indptr[1:] - 1))
    parents[linked] = np.where(labels[linked] == labels[lowest], np.minimum(linked, lowest), linked)
    # Two edges of each node join most of the graph, so few of the other edges remain to be checked.
    components = _joined(groups_by_root(parents), labels, linked, highest)
    narrow = components.astype(np.min_scalar_type(components.max(initial=0)))
    here, members = np.repeat(narrow, lengths), np.empty_like(components)
    between = np.flatnonzero(by_strips(lambda a, j: a > narrow.take(j), here, W.indices))
    members[components] = np.arange(len(W))  # any node of a piece can stand for it
    return _joined(components, labels, members.take(here.take(between)), W.indices.take(between))


def _joined(components: Labels, labels: Labels, rows: Labels, cols: Labels) -> Labels:
    """The components after these edges are added."""
    high, low = components.take(rows), components.take(cols)
    between = np.flatnonzero((high != low) & (labels.take(rows) == labels.take(cols)))
    while len(between):
        high, low = high.take(between), low.take(between)
        parents = np.arange(components.max() + 1)
        np.minimum.at(parents, np.maximum(high, low), np.minimum(high, low))
        merged = groups_by_root(parents)
        components, high, low = merged.take(components), merged.take(high), merged.take(low)
        between = np.flatnonzero(high != low)
    return components


def _by_search(W: Matrix, labels: Labels) -> Labels:
    """Breadth-first search that stops once every node is reached, often after a single row."""
    components, count = np.full(len(W), -1), 0
    while (unreached := components < 0).any():
        queue = np.array([unreached.argmax()])
        unreached &= labels == labels[queue]
        components[queue], unreached[queue] = count, False
        while len(queue) and unreached.any():
            found = np.flatnonzero(W[queue[:ROWS_AT_ONCE]].any(axis=0) & unreached)
            components[found], unreached[found] = count, False
            queue = np.concatenate([queue[ROWS_AT_ONCE:], found])
        count += 1
    return components
