"""Recognise a graph: which pairs it joins, and how it weighs them, given the distances."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...stages.arrays import Matrix, Vector
from ...stages.similarity import nearest_neighbors, neighbor_graph
from ...support.phrases import count
from .analysis import is_multiple, is_row_plus_column, off_diagonal

EVERY_PAIR = "every pair joined"
NOT_SQUARED = "The distance in the Gaussian's exponent is not squared."
WRONG_POWERS = {
    1: NOT_SQUARED,
    4: "The distance in the Gaussian's exponent is squared twice.",
}


@dataclass(frozen=True)
class Pattern:
    words: str
    cause: str | None = None  # if it is a slip
    arrows: Matrix | None = None  # of a neighbour graph, before it is made symmetric


@dataclass(frozen=True)
class Weights:
    words: str
    cause: str | None = None
    is_averaged: bool = False  # an edge that only one end chose weighs half


def pattern_of(W: Matrix, distances: Matrix) -> Pattern | None:
    joined = off_diagonal(W) != 0
    apart = ~joined & ~np.eye(len(W), dtype=bool)
    if not joined.any():
        return None
    if not apart.any():
        return Pattern(EVERY_PAIR)
    if distances[joined].max() < distances[apart].min():
        underflows = np.abs(W[joined]).min() < 1e-30 * np.abs(W).max()
        return Pattern(EVERY_PAIR if underflows else "pairs within a distance epsilon")
    if distances[joined].min() > distances[apart].max():
        return Pattern("far pairs", "The pairs beyond the threshold are joined, not those within.")
    return next(
        (found for found, W in _neighbor_graphs(joined, distances) if (joined == W).all()), None
    )


def _neighbor_graphs(joined: Matrix, distances: Matrix) -> Iterator[tuple[Pattern, Matrix]]:
    n = len(joined)
    nearest = nearest_neighbors(distances, n - 1)
    unshifted = nearest - (nearest > np.arange(n)[:, None])
    mean = joined.sum() / n
    for m in range(max(1, int(mean / 2)), min(n - 1, int(2 * mean) + 3)):
        words = count(m, "neighbour")
        A, shifted, farthest = (
            off_diagonal(neighbor_graph(chosen, np.ones((n, m), dtype=bool), "none")) > 0
            for chosen in (nearest[:, :m], unshifted[:, :m], nearest[:, -m:])
        )
        yield Pattern(f"{words}, joined if either chose the other", arrows=A), A | A.T
        yield Pattern(f"{words}, joined if each chose the other", arrows=A), A & A.T
        for directed in (A, A.T):
            yield Pattern(f"{words}, left directed", arrows=A), directed
        for half in (np.triu(A), np.tril(A)):
            cause = (
                "Of two points, only the choice of the earlier one counts, or only that of the "
                "later. So the graph depends on the order of the rows."
            )
            yield Pattern(words, cause), half | half.T
        for wrong, cause in (
            (
                shifted,
                "The neighbours of point i are found in a list from which i is deleted, and the "
                "places after i are not shifted back.",
            ),
            (farthest, "The farthest points are chosen, not the nearest."),
        ):
            for W in (wrong, wrong | wrong.T, wrong & wrong.T):
                yield Pattern(words, cause), W


def weights_of(W: Matrix, distances: Matrix, arrows: Matrix | None) -> Weights | None:
    if found := _formula(W, distances):
        return found
    if arrows is not None and (found := _formula(W / np.where(arrows & arrows.T, 2, 1), distances)):
        return Weights(found.words, found.cause, is_averaged=True)
    return None


def _formula(W: Matrix, distances: Matrix) -> Weights | None:
    edges = (off_diagonal(W) > 1e-30 * W.max()) & (distances > 0)
    w, d = W[edges], distances[edges]
    if len(w) < 3 or W.min() < 0:
        return None
    if np.ptp(w) <= 1e-12 * w.max():
        return Weights("")
    if is_multiple(d, w) or is_multiple(d**2, w):
        cause = "The distances are used as weights, so far points count as the most alike."
        return Weights("distances as weights", cause)
    for power in (2, *WRONG_POWERS):
        if (slope := _slope(d**power, np.log(w))) is not None:
            sign = "The exponent has lost its minus sign, so far points get the heaviest edges."
            return Weights("Gaussian weights", sign if slope > 0 else WRONG_POWERS.get(power))
    # With too few edges, a scale for each point fits anything.
    if w.max() < 1 and len(w) > 4 * len(W):
        for power in (2, 1):
            if is_row_plus_column(np.log(distances**power / -np.log(W)), edges):
                return Weights("Gaussian weights with local scales", WRONG_POWERS.get(power))
    return None


def _slope(x: Vector, y: Vector) -> float | None:
    """That of the straight line through all the points, if there is one."""
    x, y = x - x.mean(), y - y.mean()
    return float(x @ y / (x @ x)) if is_multiple(x, y) else None
