"""Two sides of prescribed sizes, on a graph that falls into components.

Its second eigenvector only tells the components apart, and the sizes may force a cut through one.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from .. import pipeline
from ..large.sparse import Weights, among
from ..methods import METHODS
from ..stages import Stages
from ..stages.arrays import Labels, Vector
from ..stages.components import size_ranks
from ..support.progress import reporter
from ..tracer import Tracer
from .back_ends import stages_for
from .options import Options


def across_components(stages: Stages, options: Options, tracer: Tracer) -> Stages:
    """These stages, with the median and the sweep reading an order that suits such a graph."""
    if not (options.has_sizes and METHODS[options.method].counts_components):
        return stages
    line_up = partial(_line_up, options, tracer)
    return stages._replace(
        median_split=lambda f: stages.median_split(line_up(f)),
        sweep_cut=lambda W, f, **rule: stages.sweep_cut(W, line_up(f), **rule),
    )


def _line_up(options: Options, tracer: Tracer, f: Vector) -> Vector:
    """Each node's place in a row of whole components. Those that fit in half the row come first.

    The one across the middle is the only one that may need cutting, so it alone is solved.
    """
    if not tracer.steps["components"].any():
        return f
    ranks = size_ranks(tracer.steps["components"])
    room, fits = len(f) // 2, []
    for size in np.bincount(ranks).tolist():
        fits.append(size <= room)
        room -= size * fits[-1]
    middle = np.flatnonzero(ranks == fits.index(False))
    within = np.zeros(len(f))
    if len(middle) > 1:
        within[middle] = _second_vector(tracer.steps["W"], middle, options)
    order = tracer.record("order", np.lexsort((within, ranks, ~np.array(fits)[ranks])))
    return np.argsort(order)


def _second_vector(W: Weights, nodes: Labels, options: Options) -> Vector:
    tracer, options = Tracer(), replace(options, n_eigenpairs=None)
    stages = stages_for(options, None, tracer, reporter(False))
    part = tracer.record("W", among(W, nodes))
    return pipeline.embed(part, 2, METHODS[options.method], stages, tracer.record)[0][:, -1]
