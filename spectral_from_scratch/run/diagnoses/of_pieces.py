"""A cluster that holds two groups with little or nothing between them."""

import numpy as np

from ... import large, stages
from ...stages.arrays import Labels, Vector, as_floats, divide_or_zero
from ...stages.degree import root_degrees
from .checked_run import CheckedRun, Finding, join_advice

SUBSTANTIAL = 0.1  # a part counts if it has this share of its cluster's nodes, and at least 2
WEAK_LINK = 0.1  # times the largest W(A, rest) / vol(A) among the clusters


def cluster_in_pieces(run: CheckedRun) -> Finding | None:
    if run.decided_by_components or run.k in (1, run.n):
        return None
    if parts := _disconnected(run):
        found = "is in pieces: no path inside it leads from {} to {}."
    elif parts := _weakly_joined(run):
        found = (
            "is barely held together: {} are tied to {} far more weakly than some of the "
            "clusters are to each other."
        )
    else:
        return None
    named = found.format(*(run.nodes(part) for part in parts))
    remedy = "Treat the two parts as clusters of their own."
    if "candidates" not in run.steps:
        remedy = join_advice(run.advise_auto_method())
    return Finding(f"Cluster {run.labels[parts[0][0]]} {named} {remedy}")


def _disconnected(run: CheckedRun) -> tuple[Labels, Labels] | None:
    """Two pieces of one cluster that only other clusters connect."""
    labels, W = run.labels, run.steps["W"]
    if run.settings["solver"] == "dense":
        pieces = stages.connected_components((W != 0) & (labels[:, None] == labels))
    else:
        pieces = large.connected_components(W, labels)
    if pieces.max() == labels.max():
        return None
    sizes, seen = np.bincount(pieces), dict[tuple[int, int], int]()
    members = np.unique(pieces, return_index=True)[1]  # one of each piece
    for piece in np.flatnonzero(
        _is_substantial(sizes, np.bincount(labels)[labels[members]])
    ).tolist():
        place = labels[members[piece]], run.steps["components"][members[piece]]
        if seen.setdefault(place, piece) != piece:
            return np.flatnonzero(pieces == seen[place]), np.flatnonzero(pieces == piece)
    return None


def _weakly_joined(run: CheckedRun) -> tuple[Labels, Labels] | None:
    """Two parts of one cluster with very little weight between them.

    Such parts give a low eigenvalue, whose eigenvector varies mostly inside that cluster.
    """
    d, labels, W = as_floats(run.steps["degrees"]), run.labels, run.steps["W"]
    volumes = np.bincount(labels, d)
    largest_term = divide_or_zero(as_floats(run.steps["HtLH"].diagonal()), volumes).max()
    for u in run.steps["U"].T[1 : run.k]:
        f = u if run.method.constant_first else u / root_degrees(d)
        offsets = f - divide_or_zero(np.bincount(labels, d * f), volumes)[labels]
        inside = np.bincount(labels, (np.sqrt(d) * offsets) ** 2)
        # Over half of the variance of f must lie inside one cluster.
        if inside.max() <= ((np.sqrt(d) * f) ** 2).sum() / 2:
            continue
        cluster = labels == inside.argmax()
        high, low = cluster & (offsets > 0), cluster & (offsets <= 0)
        if _is_substantial(np.array([high.sum(), low.sum()]), cluster.sum()).all():
            between = float((W @ low.astype(float))[high].sum())
            if 0 < between < WEAK_LINK * largest_term * min(d[high].sum(), d[low].sum()):
                first, second = sorted(map(np.flatnonzero, (high, low)), key=min)
                return first, second
    return None


def _is_substantial(sizes: Vector, cluster_sizes: Vector) -> Vector:
    return sizes >= np.maximum(2, SUBSTANTIAL * cluster_sizes)
