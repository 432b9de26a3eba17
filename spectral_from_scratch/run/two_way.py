"""The ways to make two clusters from one eigenvector f, without k-means."""

import numpy as np

from .. import large, pipeline
from ..methods import METHODS
from ..stages.arrays import Labels, Vector, as_floats
from ..stages.components import size_ranks
from ..stages.protocols import StageOptions, Stages
from ..stages.rounding import best_sweep
from ..tracer import Tracer
from .options import Options


def split_in_two(f: Vector, tracer: Tracer, stages: Stages, options: Options) -> Labels:
    """Cut f at 0, at its median, or where the method's objective is best."""
    steps, method, min_size = tracer.steps, METHODS[options.method], options.min_size or 1
    if options.assign == "sign":
        return stages.sign_split(f)
    if options.sizes_are_fixed and method.counts_components and steps["components"].any():
        order = tracer.record("order", _order_by_component(tracer, stages, options))
        f = np.argsort(order)  # each node's place in that order
    if options.assign == "median":
        return stages.median_split(f)
    if "whole_degrees" not in steps:
        return stages.sweep_cut(steps["W"], f, objective=method.objective, min_size=min_size)
    # W is one part of a graph, and the split is judged by the modularity of the whole graph.
    order = np.argsort(f, kind="stable")
    cuts, d = stages.cut_weights(steps["W"], order), as_floats(steps["whole_degrees"])
    return best_sweep(order, cuts, d, method.objective, min_size, float(steps["whole_volume"]))


def _order_by_component(tracer: Tracer, stages: Stages, options: Options) -> Labels:
    """List the nodes, one component after another. Merged points count as one node.

    With several components, f only tells them apart, but the prescribed sizes may force a cut
    through one. Whole components come first, as long as they fill at most n / 2 places. Only the
    next one may be cut, so its nodes are sorted by a second eigenvector of its own.
    """
    ranks = size_ranks(tracer.steps["components"])
    room, fits = len(ranks) // 2, []
    for size in np.bincount(ranks).tolist():
        fits.append(size <= room)
        room -= size * fits[-1]
    middle = np.flatnonzero(ranks == fits.index(False))
    own_f = np.zeros(len(ranks))
    if len(middle) > 1:
        W, method = stages.subgraph(tracer.steps["W"], middle), METHODS[options.method]
        solver = StageOptions(eigensolver={"seed": options.seed} if stages is large else {})
        own_f[middle] = pipeline.embed(W, 2, method, Tracer().record, stages, solver)[:, -1]
    return np.lexsort((own_f, ranks, ~np.array(fits)[ranks]))
