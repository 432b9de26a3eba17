"""Judge the distances and W."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...stages.arrays import Matrix
from ...stages.distances import pairwise_distances
from ..slips.graphs import manhattan
from .analysis import Reading, Slip, close, is_multiple, is_symmetric, off_diagonal, worst_entry
from .graph_kinds import EVERY_PAIR, Pattern, Weights, pattern_of, weights_of
from .neighbor_count import miscounted
from .recording import Run

MANHATTAN_BY_NAME = re.compile(r"(?i).*(manhattan|cityblock|minkowski)|l1")


@dataclass(frozen=True)
class Metric:
    words: str
    distances: Matrix
    cause: str | None = None  # if it is a slip


@dataclass(frozen=True)
class Kind:
    metric: Metric
    pattern: Pattern
    weights: Weights | None


def kind_of(W: Matrix, run: Run) -> Kind | None:
    """The textbook graph or the known slip that W is, under the first metric that explains it."""
    partly = None
    for metric in _metrics(run):
        if pattern := pattern_of(W, metric.distances):
            kind = Kind(metric, pattern, weights_of(W, metric.distances, pattern.arrows))
            if kind.weights:
                return kind
            if pattern.words != EVERY_PAIR:
                partly = partly or kind
    return partly


def _metrics(run: Run) -> Iterator[Metric]:
    X = run.probe.data
    yield Metric("Euclidean", pairwise_distances(X))
    held = [P for P in run.held[1:] if P.shape == X.shape and _rescales(X, P.real)]
    for P in (X / X.std(axis=0), X / np.ptp(X, axis=0), *held[-2:]):
        yield Metric("distances after rescaling the columns", pairwise_distances(P.real))
    yield Metric("cosine distances", pairwise_distances(X, metric="cosine"))
    is_meant = any(map(MANHATTAN_BY_NAME.match, run.words))
    unsquared = "These are Manhattan distances: the differences are added up without being squared."
    yield Metric("Manhattan distances", manhattan(X, X), None if is_meant else unsquared)
    for columns, cause in (
        (2, "Only the first two coordinates are used."),
        (1, "A coordinate is left out: of these, only the first is used."),
    ):
        if X.shape[1] > columns:
            yield Metric("", pairwise_distances(X[:, :columns]), cause)


def _rescales(X: Matrix, P: Matrix) -> bool:
    return all(map(is_multiple, (X - X.mean(axis=0)).T, (P - P.mean(axis=0)).T))


def judge_graph(reading: Reading, W: Matrix) -> Slip | None:
    if reading.run.probe.takes == "graph":
        return _given_graph(reading, W)
    slip = _built_graph(reading, W)
    return slip and (spoiled_distances(reading.run) or slip)


def _given_graph(reading: Reading, W: Matrix) -> Slip | None:
    given = reading.run.probe.data
    reading.is_textbook_graph = is_multiple(given, off_diagonal(W))
    if reading.is_textbook_graph:
        reading.variant["W"] = "W as given" + ", with self-loops added" * bool(W.diagonal().any())
        return None
    if is_multiple((given > 0) / 1, off_diagonal(W)):
        i, j = worst_entry(given, W)
        evidence = f"W[{i}, {j}] is given as {given[i, j]:g}, and is used as {W[i, j]:g}."
        return Slip("W", evidence, "The weights are thrown away: every edge counts the same.")
    reading.unseen.append(
        "how the graph that it uses comes from the W that it is given. If it expects points, "
        "review it as one that takes points"
    )
    reading.variant["W"] = "a graph of its own making"
    return _no_graph(W)


def _built_graph(reading: Reading, W: Matrix) -> Slip | None:
    run = reading.run
    distances = pairwise_distances(run.probe.data)
    if not np.isfinite(W).all() or not (kind := kind_of(W, run)):
        reading.variant["W"] = "a graph that is none of the textbook's"
        reading.unseen.append("which rule gives W, so only its general properties were tested")
        return _no_graph(W) or _far_pairs_favored(W, distances)
    if kind.metric.cause:
        i, j = worst_entry(distances, kind.metric.distances)
        evidence = (
            f"Points {i} and {j} are {distances[i, j]:.4g} apart, but W is the graph of distances "
            f"in which they are {kind.metric.distances[i, j]:.4g} apart."
        )
        return Slip("distances", evidence, kind.metric.cause)
    reading.variant |= {"distances": kind.metric.words, "W": _in_words(kind, W)}
    reading.is_textbook_graph = kind.weights is not None
    if kind.pattern.cause:
        return Slip("W", _passed_over(W, kind.metric.distances), kind.pattern.cause)
    if kind.weights and kind.weights.cause:
        return Slip("W", _three_edges(W, kind.metric.distances), kind.weights.cause)
    if slip := _no_graph(W):
        return slip
    if not kind.weights:
        reading.unseen.append("which formula gives the weights")
    if kind.pattern.arrows is not None and (slip := miscounted(reading, W, kind.pattern.arrows)):
        return slip
    return None if kind.weights else _far_pairs_favored(W, kind.metric.distances)


def _in_words(kind: Kind, W: Matrix) -> str:
    parts = [kind.pattern.words]
    if kind.weights and kind.weights.is_averaged:
        parts = [parts[0].partition(",")[0], "made symmetric by averaging"]
    parts.append(kind.weights.words if kind.weights else "weights of its own")
    if W.diagonal().any():
        parts.append("ones on the diagonal" if np.allclose(W.diagonal(), 1) else "self-loops")
    return ", ".join(filter(None, parts))


def _no_graph(W: Matrix) -> Slip | None:
    if not np.isfinite(W).all():
        i, j = np.argwhere(~np.isfinite(W))[0]
        return Slip("W", f"W[{i}, {j}] is {W[i, j]}.")
    if not off_diagonal(W).any():
        return Slip("W", "W has no edge.")
    if not is_symmetric(W):
        i, j = worst_entry(W, W.T)
        evidence = f"W[{i}, {j}] is {W[i, j]:.4g}, but W[{j}, {i}] is {W[j, i]:.4g}."
        return Slip("W", evidence, "The graph is left directed: W is never made symmetric.")
    return None


def _far_pairs_favored(W: Matrix, distances: Matrix) -> Slip | None:
    """Whatever the rule, near pairs should weigh more: among all pairs, and among the edges."""
    pairs = ~np.eye(len(W), dtype=bool)
    for among, limit in ((pairs, 0.0), (pairs & (W != 0), 0.5)):
        if np.ptp(W[among]) > 0 and np.corrcoef(W[among], distances[among])[0, 1] > limit:
            cause = "The weights grow with distance, so far points count as the most alike."
            return Slip("W", _three_edges(W, distances), cause)
    return None


def _three_edges(W: Matrix, distances: Matrix) -> str:
    weights = np.abs(off_diagonal(W))
    edges = np.argwhere(weights > 1e-6 * weights.max())
    edges = edges[np.argsort(distances[tuple(edges.T)])][[0, len(edges) // 2, -1]]
    entries = [f"W[{i}, {j}] is {W[i, j]:.4g} at distance {distances[i, j]:.4g}" for i, j in edges]
    return f"{entries[0]}, {entries[1]}, and {entries[2]}."


def _passed_over(W: Matrix, distances: Matrix) -> str:
    """The point that is joined to a far one, and not to a much nearer one."""
    joined = off_diagonal(W) != 0
    far = np.where(joined, distances, 0)
    near = np.where(joined | np.eye(len(W), dtype=bool), np.inf, distances)
    i = int((far.max(axis=1) / near.min(axis=1)).argmax())
    return (
        f"Point {i} is joined to point {far[i].argmax()}, at distance {far[i].max():.4g}, but not "
        f"to point {near[i].argmin()}, at distance {near[i].min():.4g}."
    )


def holds_distances(run: Run, distances: Matrix) -> bool:
    squares = (M for M in run.held if M.shape == distances.shape)
    return any(close(distances**power, off_diagonal(M), 1e-6) for M in squares for power in (1, 2))


def spoiled_distances(run: Run) -> Slip | None:
    """A wrong matrix of distances is to blame for a wrong W, if the right one is never held."""
    distances = pairwise_distances(run.probe.data)
    if holds_distances(run, distances):
        return None
    half = "Only one triangle is filled. From j to i is as far as from i to j."
    whole = "The distances are cut down to whole numbers, as in an array of integers."
    for wrong, cause in (
        (np.triu(distances), half),
        (np.tril(distances), half),
        (np.floor(distances), whole),
    ):
        if wrong.any() and holds_distances(run, wrong):
            i, j = worst_entry(distances, wrong)
            evidence = f"Points {i} and {j} are {distances[i, j]:.4g} apart, not {wrong[i, j]:g}."
            return Slip("distances", evidence, cause)
    return None
