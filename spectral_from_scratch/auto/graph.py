"""graph="auto", the default graph: an edge is heavy if its ends share neighbours and density.

    W[i,j] = exp(-distance^2 / (s[i] s[j])) * overlap^4 * balance

for mutual neighbours, and for the edges of a minimum spanning tree, which keep thin shapes whole.
s[i] is the local scale of point i. `overlap` is the share of their neighbours that the two have in
common, which is small across a gap. `balance` is the smaller scale over the larger, which is small
where the density changes.

No pair of neighbours weighs less than a small floor (floors.py), and a one-way pair outside the
tree weighs just that. If the graph is then in pieces, light edges called bridges join them.
"""

from math import isqrt, log2

import numpy as np

from ..large.neighbors.lists import neighbor_pairs, overlaps
from ..large.sparse import SparseMatrix
from ..large.strips import by_strips
from ..stages.arrays import Matrix, Vector
from .floors import (
    BRIDGE_POWER,
    FAR,
    NeighborLists,
    bridge_weights,
    floors,
    mutual_floors,
    noisiness,
    tree_edge_floors,
)
from .scales import SCALE_CAP, capped_scales, scale_neighbor
from .spanning_tree import Search, bridges, spanning_forest

NEIGHBORS_PER_DOUBLING = 1.4
MOST_NEIGHBORS = 15
OVERLAP_POWER = 4
TINY_SAMPLE = 25  # a sample is tiny if it has fewer rows than this
LEAST_DEGREE = 0.5  # in a tiny sample, as a share of the mean degree


def affinity(distance: Vector, s_i: Vector, s_j: Vector, overlap: Vector) -> Vector:
    """The formula above. It uses only ratios of lengths, so the unit of length cannot matter."""
    with np.errstate(over="ignore"):  # a huge ratio rightly gives weight 0
        gaussian = np.exp(-((distance / np.sqrt(s_i) / np.sqrt(s_j)) ** 2))
    balance = np.minimum(s_i, s_j) / np.maximum(s_i, s_j)
    return gaussian * overlap**OVERLAP_POWER * balance


def default_graph(
    neighbors: Matrix, neighbor_distances: Matrix, search: Search, counts: Vector
) -> tuple[SparseMatrix, dict[str, Matrix], dict[str, float]]:
    """W, with the steps and the numbers that explain it. Node i stands for counts[i] equal rows."""
    n, n_neighbors = neighbors.shape
    s = capped_scales(neighbors, neighbor_distances)
    # Edge e joins the nodes i[e] < j[e], of which at least one has the other as a neighbour.
    (i, j, distance), mutual = neighbor_pairs(neighbors, neighbor_distances)
    in_tree, pieces = spanning_forest(n, (i, j, distance))

    # The formula, for mutual neighbours and for the edges of the tree.
    weights, e = np.zeros(len(i)), np.flatnonzero(mutual | in_tree)
    overlap = overlaps(neighbors, i[e], j[e])
    weights[e] = by_strips(affinity, distance[e], s[i[e]], s[j[e]], overlap)

    # The floors. The edges of the tree have a higher one.
    one_way_share, mean_overlap = float(1 - mutual.mean()), float(overlap.mean())
    floor, tree_floor = floors(one_way_share, mean_overlap)
    lists, e = NeighborLists(neighbors, neighbor_distances, s, counts > 1), np.flatnonzero(in_tree)
    tree_floors = tree_edge_floors(lists, (i[e], j[e], distance[e]), floor, tree_floor)
    np.maximum(weights, floor, out=weights)
    weights[e] = np.maximum(weights[e], tree_floors)
    if noise := noisiness(mean_overlap, one_way_share):
        least = mutual_floors(neighbors, i[mutual], j[mutual], floor, noise)
        weights[mutual] = np.maximum(weights[mutual], least)

    # The bridges between the pieces, which complete the tree.
    starts, ends, lengths = bridges(pieces, search)
    tree = np.column_stack([np.r_[i[e], starts], np.r_[j[e], ends]])
    if len(lengths):
        i, j = np.r_[i, starts], np.r_[j, ends]
        weights = np.r_[weights, bridge_weights(lengths, floor)]

    settings = {
        "scale_neighbor": scale_neighbor(n_neighbors),
        "scale_cap": SCALE_CAP,
        "overlap_power": OVERLAP_POWER,
        "one_way_share": one_way_share,
        "mean_overlap": mean_overlap,
        "noisiness": noise,
        "floor": floor,
        "tree_floor": tree_floor,
        "far_ratio": FAR,
        "n_far_links": int((tree_floors < tree_floor).sum()),
        "n_bridges": len(lengths),
        "bridge_power": BRIDGE_POWER,
    }
    W, further_settings = _with_counts_and_loops(i, j, weights, counts)
    return W, {"scales": s, "spanning_tree": tree}, settings | further_settings


def _with_counts_and_loops(
    i: Vector, j: Vector, weights: Vector, counts: Vector
) -> tuple[SparseMatrix, dict[str, float]]:
    """Write the edges into W, with two rules for special data: repeated rows, and tiny samples."""
    n, settings = len(counts), dict[str, float]()
    # Where rows repeat, the counts tell where the data is dense. Only their square roots are used,
    # or the edge between two nodes of many rows each could outweigh a whole cluster.
    if counts.sum() > n:
        weights *= np.sqrt(counts[i]) * np.sqrt(counts[j])
        settings["weighted_by_counts"] = True
    loops = counts - 1.0  # each row is joined to its copies, so they can be a cluster on their own
    # In a tiny sample, one of the first eigenvectors may be near 0 except on a node of degree d.
    # If d is low, that entry of 1 / sqrt(d) matters more to k-means than the gap between groups.
    if counts.sum() < TINY_SAMPLE:
        to_others = np.bincount(i, weights, n) + np.bincount(j, weights, n)
        settings["least_degree"] = LEAST_DEGREE * float((to_others + loops).mean())
        loops = np.maximum(loops, settings["least_degree"] - to_others)
    return SparseMatrix.from_edges(n, i, j, weights).mirrored().with_loops(loops), settings


def neighbor_count(n: int) -> int:
    """Grows like log n, as noisy data needs many, but is at most sqrt(n), for tiny groups.

    >>> [neighbor_count(n) for n in (2, 6, 30, 300, 100_000)]
    [1, 2, 5, 11, 15]
    """
    return min(isqrt(n), int(NEIGHBORS_PER_DOUBLING * log2(n)), MOST_NEIGHBORS)
