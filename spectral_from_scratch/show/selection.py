"""Which nodes and edges a picture shows, when there is no room for them all."""

from typing import NamedTuple

import numpy as np

from ..large.sparse import SparseMatrix, Weights
from ..stages.arrays import Labels, Matrix, Vector, as_floats

FAINTEST_EDGE = 0.01  # as a share of the heaviest; a Gaussian graph has very many fainter ones


def sample(n: int, most: int, labels: Labels | None = None) -> Labels:
    """All n items, or always the same `most` of them, and some more to keep small clusters in view.

    >>> sample(1000, 3, np.arange(1000) == 7).tolist().count(7)
    1
    """
    order = np.random.default_rng(0).permutation(n)
    chosen = [order[:most]]
    if n > most and labels is not None:
        sizes, shuffled = np.bincount(labels), labels[order]
        at_least = max(5, most // (10 * len(sizes)))
        chosen += [order[shuffled == cluster][:at_least] for cluster in np.argsort(sizes)[:50]]
    return np.unique(np.concatenate(chosen))


class Edges(NamedTuple):
    ends: Matrix  # (m, 2) nodes
    weights: Vector

    def only(self, which: Vector) -> "Edges":
        return Edges(self.ends[which], self.weights[which])

    def is_cut(self, labels: Labels) -> Vector:
        return labels[self.ends[:, 0]] != labels[self.ends[:, 1]]


def edges_of(W: Weights, *, loops: bool = False) -> Edges:
    """Each edge of a symmetric W once, with its lower node first."""
    i, j, weights = (
        W if isinstance(W, SparseMatrix) else SparseMatrix.from_dense(np.triu(W))
    ).edges()
    once = i <= j if loops else i < j
    return Edges(np.column_stack([i[once], j[once]]), weights[once])


def edges_to_draw(edges: Edges, n: int, most: int, labels: Labels | None = None) -> Edges:
    """Of more than 400 edges: the heaviest, up to 15 for each of the n nodes and `most` in all.

    With labels, the 50 heaviest cut edges are drawn too, however light they are.
    """
    kept = heaviest(edges.weights, min(max(15 * n, 400), most))
    if not kept.all():
        faint = min(FAINTEST_EDGE * edges.weights.max(), np.quantile(edges.weights[kept], 0.75))
        kept &= edges.weights >= faint
    if labels is not None:
        cut = edges.is_cut(labels)
        kept[cut] |= heaviest(edges.weights[cut], 50)
    return edges.only(kept)


def heaviest(weights: Vector, count: int) -> Vector:
    """Mark the `count` largest. Ties are broken at random, or the first nodes would get all."""
    kept = np.full(len(weights), len(weights) <= count)
    if len(weights) > count:
        jittered = as_floats(weights) * (1 + 1e-9 * np.random.default_rng(0).random(len(weights)))
        kept[np.argpartition(jittered, -count)[-count:]] = True
    return kept
