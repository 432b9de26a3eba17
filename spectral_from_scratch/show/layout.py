"""Where to draw the nodes of a small graph. Pictures use this; clustering does not."""

import numpy as np

from ..stages.arrays import ArrayLike, Matrix, Vector, as_floats
from ..stages.components import connected_components
from ..stages.distances import pairwise_distances
from .projection import kernel_plane

FEW_EDGES = 200  # with more edges than this, no drawing keeps every node clear of them
CLEARANCE = 0.25  # between a node and another's edge, in lengths of the strongest edge


def graph_layout(W: ArrayLike) -> Matrix:
    """Return a position in the unit square for each node. The cost grows as n^3.

    Distances on the page imitate distances along the graph, and components stand apart.

    >>> graph_layout([[0, 1, 0], [1, 0, 1], [0, 1, 0]]).round(1)
    array([[0. , 0.5],
           [0.5, 0.5],
           [1. , 0.5]])
    """
    W = np.abs(as_floats(W))
    W = np.maximum(W, W.T)
    np.fill_diagonal(W, 0)
    components = connected_components(W)
    groups = [np.flatnonzero(components == c) for c in range(components.max() + 1)]
    groups.sort(key=len, reverse=True)
    drawings = _side_by_side([_draw_connected(W[np.ix_(nodes, nodes)]) for nodes in groups])
    positions = np.vstack(drawings)[np.argsort(np.concatenate(groups))]
    middle = (positions.min(axis=0) + positions.max(axis=0)) / 2
    width = max(np.ptp(positions, axis=0).max(), 1)
    return np.clip(0.5 + (positions - middle) / width, 0, 1)


def _draw_connected(W: Matrix) -> Matrix:
    n = len(W)
    if n <= 2:
        return np.column_stack([np.arange(n), np.zeros(n)])
    edges, linked = np.argwhere(np.triu(W)), as_floats(W > 0)
    is_small = len(edges) <= FEW_EDGES
    # In a crowded graph, edges that lie in many triangles pull harder, which untangles groups.
    targets = _path_lengths(W if is_small else W * (1 + linked @ linked) ** 6)
    starts = np.random.default_rng(0).normal(size=(12 if is_small else 1, n, 2))
    starts[0] = _classical_scaling(targets) + 0.01 * starts[0]  # the noise separates equal places
    drawings = [_reduce_stress(start, targets) for start in starts]
    costs = [
        _stress(each, targets) + (is_small and _crossings(each, edges) / 2) for each in drawings
    ]
    best = drawings[np.round(costs, 2).argmin()]  # round-off must not break a tie
    best = _classical_scaling(pairwise_distances(best))  # the same shape, wider than high
    return _clear_edges(best, edges) if is_small else best


def _path_lengths(W: Matrix) -> Matrix:
    """All shortest paths (Floyd and Warshall), where a weaker edge is a longer one."""
    lengths = np.full(W.shape, np.inf)
    lengths[W > 0] = np.sqrt(1 + np.log(W.max()) - np.log(W[W > 0]))
    np.fill_diagonal(lengths, 0)
    for via in range(len(W)):
        np.minimum(lengths, lengths[:, via, None] + lengths[via], out=lengths)
    return lengths


def _classical_scaling(distances: Matrix) -> Matrix:
    """The points in the plane that best keep these distances, with node 0 to the upper left."""
    points = kernel_plane(-(distances**2) / 2)  # once centred, these are the inner products
    return points * np.where(points[0] < 0, -1, 1) * [-1, 1]


def _stress(points: Matrix, targets: Matrix) -> float:
    return float((((pairwise_distances(points) - targets) / np.maximum(targets, 1)) ** 2).sum())


def _crossings(points: Matrix, edges: Matrix) -> int:
    """Two edges cross if each has the other's ends on opposite sides of it."""
    start, end = (points @ [1, 1j])[edges.T]
    sides = ((np.stack([start, end])[:, :, None] - start) * np.conj(end - start)).imag
    straddles = sides[0] * sides[1] < -1e-9
    return int((straddles & straddles.T).sum() // 2)


def _reduce_stress(points: Matrix, targets: Matrix) -> Matrix:
    """Stress majorization: each round solves a Laplacian system, and the stress never rises."""
    weights = (targets > 0) / np.maximum(targets, 1) ** 2
    solve = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1)  # L alone has no inverse
    for _ in range(80):
        push = weights * targets / np.maximum(pairwise_distances(points), 1e-9)
        np.fill_diagonal(push, 0)
        points = solve @ (push.sum(axis=1)[:, None] * points - push @ points)
    return points


def _clear_edges(points: Matrix, edges: Matrix) -> Matrix:
    """Move each node to the least crowded spot near it, until no node moves."""
    turns = np.exp(2j * np.pi * np.arange(12) / 12)
    steps = np.concatenate([[0], 0.1 * turns, 0.25 * turns, 0.5 * turns])
    places = points @ [1, 1j]  # complex numbers keep the plane geometry short
    for _ in range(6):
        before = places.copy()
        for node in range(len(places)):
            spots = places[node] + steps
            cost = _crowding(spots, node, places, edges) + 0.02 * np.abs(steps) ** 2
            places[node] = spots[cost.round(9).argmin()]
        if np.array_equal(places, before):
            break
    return np.column_stack([places.real, places.imag])


def _crowding(spots: Vector, node: int, places: Vector, edges: Matrix) -> Vector:
    """For each spot: how far the node there, and its edges, would intrude on the others."""
    own = (edges == node).any(axis=1)
    ends, others = edges[own].sum(axis=1) - node, np.delete(np.arange(len(places)), node)
    to_nodes = np.abs(spots[:, None] - places[others])
    to_edges = _to_segment(spots[:, None], places[edges[~own, 0]], places[edges[~own, 1]])
    from_own = _to_segment(places[others, None], spots[:, None, None], places[ends])
    from_own = from_own[:, others[:, None] != ends]
    room = np.hstack([to_nodes / 2.4, to_edges, from_own]) / CLEARANCE
    return (np.maximum(1 - room, 0) ** 3).sum(axis=1)


def _to_segment(point: Vector, start: Vector, end: Vector) -> Matrix:
    along = np.clip(((point - start) / (end - start + 1e-12)).real, 0, 1)
    return np.abs(point - start - along * (end - start))


def _side_by_side(drawings: list[Matrix]) -> list[Matrix]:
    """Place the components in rows, one edge length apart."""
    boxes = [np.ptp(drawing, axis=0) + 1 for drawing in drawings]
    page_width = 1.4 * np.sqrt(sum(width * height for width, height in boxes))
    placed, x, top, row_height = [], 0.0, 0.0, 0.0
    for drawing, (width, height) in zip(drawings, boxes, strict=True):
        if x > 0 and x + width > page_width:
            x, top, row_height = 0.0, top - row_height, 0.0
        placed.append(drawing - [drawing[:, 0].min() - x, drawing[:, 1].max() - top])
        x, row_height = x + width, max(row_height, height)
    return placed
