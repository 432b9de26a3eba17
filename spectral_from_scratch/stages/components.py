"""Connected components: the connected parts of a graph, with no edge from one to another."""

from __future__ import annotations

import numpy as np

from .arrays import ArrayLike, Labels, Matrix, relabel, widen


def connected_components(W: ArrayLike) -> Labels:
    """Label each node with its component, by breadth-first search.

    >>> connected_components([[0, 0, 1], [0, 0, 0], [1, 0, 0]])
    array([0, 1, 0])
    """
    linked = widen(W) != 0
    linked = linked | linked.T  # an edge in either direction joins its two ends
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


def connecting_epsilon(distances: ArrayLike) -> float:
    """The least float epsilon for which epsilon_graph(distances, epsilon) is connected.

    It is just above the longest edge of a minimum spanning tree.
    The graph is that of von Luxburg (2007), section 2.2.

    >>> connecting_epsilon([[0, 1, 3], [1, 0, 2], [3, 2, 0]])
    2.0000000000000004
    """
    distances = widen(distances)
    outside, newest, longest = np.arange(1, len(distances)), 0, 0
    gaps = np.full(len(outside), np.inf)  # from the tree to each point outside it
    while len(outside):  # Prim's method: the nearest point joins the tree
        gaps = np.fmin(gaps, np.fmin(distances[newest, outside], distances[outside, newest]))
        nearest = gaps.argmin()
        newest, longest = outside[nearest], max(longest, gaps[nearest])
        if longest == np.inf:
            raise ValueError(
                f"No epsilon connects these points: no path of finite distances leads from row 0 "
                f"to row {newest}. Fill in the distances that are missing or infinite."
            )
        outside, gaps = np.delete(outside, nearest), np.delete(gaps, nearest)
    epsilon = float(longest)  # a Fraction may round up, and then that is the answer
    return epsilon if epsilon > longest else float(np.nextafter(epsilon, np.inf))
