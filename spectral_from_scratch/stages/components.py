"""Connected components: the pieces of a graph that no edge joins."""

import numpy as np

from .arrays import ArrayLike, Labels, Matrix, relabel, widen


def connected_components(W: ArrayLike) -> Labels:
    """Label each node with its component, by breadth-first search.

    >>> connected_components([[0, 0, 1], [0, 0, 0], [1, 0, 0]])
    array([0, 1, 0])
    """
    linked = widen(W) != 0
    linked = linked | linked.T  # an arrow in either direction joins its two ends
    components = np.full(len(linked), -1)
    count = 0
    while (components < 0).any():
        frontier = np.flatnonzero(components < 0)[:1]
        while len(frontier):
            components[frontier] = count
            frontier = np.flatnonzero(linked[frontier].any(axis=0) & (components < 0))
        count += 1
    return components


def size_ranks(components: Labels) -> Labels:
    """For each node: 0 if it is in the largest component, 1 if in the next, and so on.

    Of two components of one size, the one that appears first comes first.
    """
    largest_first = np.argsort(-np.bincount(components), kind="stable")
    return np.argsort(largest_first)[components]


def group_components(components: Labels, k: int) -> Labels:
    """k clusters that split no component: the k - 1 largest, and all the others together.

    >>> group_components(np.array([0, 1, 1, 2, 3]), 2)
    array([0, 1, 1, 0, 0])
    """
    return relabel(np.minimum(size_ranks(components), k - 1))


def subgraph(W: Matrix, nodes: Labels) -> Matrix:
    """The weights among these nodes alone."""
    return W[np.ix_(nodes, nodes)]
