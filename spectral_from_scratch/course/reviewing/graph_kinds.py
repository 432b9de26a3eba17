"""Identify a graph: which distances it uses, which pairs it joins, and how it weighs them.

Each of the three parts has words for the report, and a cause if it is a known slip.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...stages.arrays import Matrix
from ...stages.distances import pairwise_distances
from ...stages.similarity import nearest_neighbors, neighbor_graph
from ...support.phrases import count
from ..slips.graphs import DISTANCES_AS_WEIGHTS, FARTHEST, MANHATTAN, NO_MINUS_SIGN, NOT_SQUARED
from .closeness import is_multiple, is_outer_product, off_diagonal
from .recording import Run

EVERY_PAIR = "every pair joined"
# The cause, for each power of the distance that may be found in the exponent of a Gaussian.
POWERS = {2: None, 1: NOT_SQUARED, 4: "The distance in the Gaussian's exponent is squared twice."}


class Metric(NamedTuple):
    words: str
    distances: Matrix
    cause: str | None = None


class EdgeRule(NamedTuple):
    words: str
    cause: str | None = None
    choices: Matrix | None = None  # in a neighbour graph, true at [i, j] if point i chose point j


class WeightRule(NamedTuple):
    words: str
    cause: str | None = None
    is_averaged: bool = False  # an edge that only one end chose has half its weight


class GraphKind(NamedTuple):
    metric: Metric
    edges: EdgeRule
    weights: WeightRule | None  # None for a formula that we do not know


def identify_graph(W: Matrix, run: Run) -> GraphKind | None:
    """Take the first metric that explains edges and weights, or else the first for edges alone."""
    edges_only = None
    for metric in _metrics(run):
        if edges := _edge_rule(W, metric.distances):
            kind = GraphKind(metric, edges, _weight_rule(W, metric.distances, edges.choices))
            if kind.weights:
                return kind
            if edges.words != EVERY_PAIR:
                edges_only = edges_only or kind
    return edges_only


def _metrics(run: Run) -> Iterator[Metric]:
    X = run.dataset.data
    yield Metric("Euclidean", pairwise_distances(X))
    rescaled = [P for P in run.arrays[1:] if P.shape == X.shape and _is_rescaled(X, P.real)]
    for P in (X / X.std(axis=0), X / np.ptp(X, axis=0), *rescaled[-2:]):
        yield Metric("distances after rescaling the columns", pairwise_distances(P.real))
    yield Metric("cosine distances", pairwise_distances(X, metric="cosine"))
    is_named_in_code = any(
        re.match(r"(?i).*(manhattan|cityblock|minkowski)|l1", w) for w in run.names_and_strings
    )
    yield Metric(
        "Manhattan distances", MANHATTAN.formula(X), None if is_named_in_code else MANHATTAN.cause
    )
    if X.shape[1] > 2:
        yield Metric("", pairwise_distances(X[:, :2]), "Only the first two coordinates are used.")
    only_first = "A coordinate is left out: of these, only the first is used."
    yield Metric("", pairwise_distances(X[:, :1]), only_first)


def _is_rescaled(X: Matrix, P: Matrix) -> bool:
    """Is each column of P that of X, shifted and multiplied by some number?"""
    return all(map(is_multiple, (X - X.mean(axis=0)).T, (P - P.mean(axis=0)).T))


def _edge_rule(W: Matrix, distances: Matrix) -> EdgeRule | None:
    joined = off_diagonal(W) != 0
    apart = ~joined & ~np.eye(len(W), dtype=bool)
    if not joined.any():
        return None
    if not apart.any():
        return EdgeRule(EVERY_PAIR)
    if distances[joined].max() < distances[apart].min():
        # In a full Gaussian graph, the weights of far pairs can underflow to 0.
        underflows = np.abs(W[joined]).min() < 1e-30 * np.abs(W).max()
        return EdgeRule(EVERY_PAIR if underflows else "pairs within a distance epsilon")
    if distances[joined].min() > distances[apart].max():
        return EdgeRule("far pairs", "The pairs beyond the threshold are joined, not those within.")
    candidates = _neighbor_graphs(distances, mean_degree=joined.sum() / len(W))
    return next((rule for rule, edges in candidates if (joined == edges).all()), None)


def _neighbor_graphs(distances: Matrix, mean_degree: float) -> Iterator[tuple[EdgeRule, Matrix]]:
    """The right and wrong neighbour graphs that could have about this many edges at a node."""
    n = len(distances)
    nearest = nearest_neighbors(distances, n - 1)
    # The indices that the neighbours of point i would have, if i were deleted from its row.
    without_self = nearest - (nearest > np.arange(n)[:, None])
    one_sided = (
        "Of two points, only the choice of the earlier one counts, or only that of the later. So "
        "the graph depends on the order of the rows."
    )
    not_shifted_back = (
        "The neighbours of point i are found in a list from which i is deleted, and the indices "
        "after i are not shifted back."
    )
    for m in range(max(1, int(mean_degree / 2)), min(n - 1, int(2 * mean_degree) + 3)):
        words = count(m, "neighbour")
        A, shifted, farthest = (
            off_diagonal(neighbor_graph(chosen, np.ones((n, m), dtype=bool), "none")) > 0
            for chosen in (nearest[:, :m], without_self[:, :m], nearest[:, -m:])
        )
        yield EdgeRule(f"{words}, joined if either chose the other", choices=A), A | A.T
        yield EdgeRule(f"{words}, joined if each chose the other", choices=A), A & A.T
        for directed in (A, A.T):
            yield EdgeRule(f"{words}, left directed", choices=A), directed
        for half in (np.triu(A), np.tril(A)):
            yield EdgeRule(words, one_sided), half | half.T
        for wrong, cause in ((shifted, not_shifted_back), (farthest, FARTHEST)):
            for edges in (wrong, wrong | wrong.T, wrong & wrong.T):
                yield EdgeRule(words, cause), edges


def _weight_rule(W: Matrix, distances: Matrix, choices: Matrix | None) -> WeightRule | None:
    if (rule := _weight_formula(W, distances)) or choices is None:
        return rule
    rule = _weight_formula(W / np.where(choices & choices.T, 2, 1), distances)
    return rule and rule._replace(is_averaged=True)


def _weight_formula(W: Matrix, distances: Matrix) -> WeightRule | None:
    edges = (off_diagonal(W) > 1e-30 * W.max()) & (distances > 0)
    w, d = W[edges], distances[edges]
    if len(w) < 3 or W.min() < 0:
        return None
    if np.ptp(w) <= 1e-12 * w.max():
        return WeightRule("")  # all edges weigh the same
    if is_multiple(d, w) or is_multiple(d**2, w):
        return WeightRule("distances as weights", DISTANCES_AS_WEIGHTS)
    for power, cause in POWERS.items():
        # For a Gaussian, log(w) against d^2 is a straight line that falls.
        x, y = d**power - (d**power).mean(), np.log(w) - np.log(w).mean()
        if is_multiple(x, y):
            return WeightRule("Gaussian weights", NO_MINUS_SIGN if x @ y > 0 else cause)
    # With too few edges, a scale for each point would fit any weights.
    if w.max() < 1 and len(w) > 4 * len(W):
        for power in (2, 1):
            if is_outer_product(distances**power / -np.log(W), edges):
                return WeightRule("Gaussian weights with local scales", POWERS[power])
    return None
