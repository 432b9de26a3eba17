"""The minimum cut into two parts. The parts need not be balanced, so n^3 steps are enough."""

from dataclasses import dataclass

import numpy as np

from ..stages.arrays import Labels, Matrix, Number, relabel
from ..support.types import GraphLike
from .arguments import dense_weights
from .exact import as_fractions, over_common_denominator


@dataclass(frozen=True, eq=False)
class MinCut:
    """The weight of the lightest cut, and the labels of one partition that has it."""

    value: Number
    labels: Labels


def min_cut(W: GraphLike) -> MinCut:
    """Stoer and Wagner's algorithm. Integer and Fraction weights give an exact Fraction.

    Each phase finds the lightest cut that separates two nodes s and t. Any lighter cut keeps
    them together, so the next phase may merge them.
    Source: Stoer and Wagner (1997).

    Parameters
    ----------
    W : (n, n) weights, in any form that cluster_graph takes

    Returns
    -------
    MinCut
        The `.value` of the lightest cut in two, and the `.labels` of one such cut.

    Examples
    --------
    >>> min_cut([[0, 3, 1], [3, 0, 1], [1, 1, 0]])
    MinCut(value=Fraction(2, 1), labels=array([0, 0, 1]))
    """
    W = dense_weights(W)
    if len(W) < 2:
        raise ValueError("A cut needs at least 2 nodes, and this graph has 1. Give a larger W.")
    merged = over_common_denominator(W)[0] if W.dtype == object else W.copy()
    group = np.arange(len(W))  # the row of `merged` that each node is now part of
    cuts = []
    for last in range(len(W) - 1, 0, -1):
        s, t, weight = _phase(merged)
        cuts.append((weight, group == t))
        merged[s] += merged[t]
        merged[:, s] += merged[:, t]
        group[group == t] = s
        merged[t], group[group == last] = merged[last], t  # the last row fills the gap
        merged[:, t] = merged[:, last]
        merged = merged[:last, :last]
    side = min(cuts, key=lambda found: found[0])[1]
    value = W[np.ix_(side, ~side)].sum()
    return MinCut(
        float(value) if W.dtype.kind == "f" else as_fractions(value).item(), relabel(side)
    )


def _phase(W: Matrix) -> tuple[int, int, Number]:
    """Grow a set from node 0, always adding the node with the most weight to the set.

    Return the last two nodes that were added, and the weight from the last one to all the others.
    """
    to_set, outside = W[0].copy(), np.ones(len(W), dtype=bool)
    s = t = 0
    for _ in range(len(W) - 1):
        outside[t] = False
        s, t = t, int(np.where(outside, to_set, -1).argmax())
        weight = to_set[t]
        to_set += W[t]
    return s, t, weight
