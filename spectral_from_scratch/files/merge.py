"""Merge a list of edges, from a file of any format, into a symmetric W."""

from collections.abc import Callable, Sequence

import numpy as np

from ..large.sorting import sort_with_order
from ..large.sparse import SparseMatrix
from ..stages.arrays import Matrix, Vector, pair_keys
from ..support.limits import one_of
from ..support.phrases import count
from .names import Name
from .results import GraphFile, simplest_form

REPEATS = ("sum", "mean", "max")
DIRECTIONS_DROPPED = "Not every edge has its equal the other way. The directions were dropped."


def graph_from_edges(
    names: Sequence[Name],
    ends: Matrix,
    weights: Vector | None,
    repeats: str | None,
    place: Callable[[int], str],
    *,
    directed: bool = False,
    notes: Sequence[str] = (),
) -> GraphFile:
    """Drop the edges' directions, and merge the rows that then join the same two nodes.

    `directed` says that the file declares directions, so that dropping them is worth a note.
    """
    if repeats is not None:
        one_of("repeats", repeats, REPEATS)
    n = len(names)
    given = np.ones(len(ends)) if weights is None else weights
    for row in np.flatnonzero(~(given >= 0) | np.isinf(given))[:1]:
        raise ValueError(
            f"{place(row)} has the weight {given[row]:g}. Weights are similarities, so they must "
            "be finite and not negative. Delete or rescale such edges."
        )
    if not given.any():
        raise ValueError("the graph has no edges, or every weight is 0. Save it with its edges.")
    pairs, order = sort_with_order(pair_keys(np.minimum(*ends.T), np.maximum(*ends.T), n))
    starts, ordered = np.flatnonzero(np.diff(pairs, prepend=-1)), given.take(order)
    has_repeats = len(starts) < len(pairs)
    merged = _merge(ordered, starts, repeats) if has_repeats else ordered
    if has_repeats and repeats is None:
        agreed = np.repeat(merged, np.diff(starts, append=len(order)))
        for at in np.flatnonzero(ordered < agreed * (1 - 1e-12))[:1]:
            other = order[(pairs == pairs[at]) & (ordered == agreed[at])][0]
            a, b = sorted((int(order[at]), int(other)))
            raise ValueError(
                f"{place(a)} and {place(b)} join the same nodes, with the weights {given[a]:g} and "
                f'{given[b]:g}. Say how to merge them: repeats="sum", repeats="mean" or '
                'repeats="max".'
            )

    low, high = np.divmod(pairs[starts], n)
    W = SparseMatrix.from_edges(n, low[low < high], high[low < high], merged[low < high]).mirrored()
    W = W.with_loops(np.bincount(low, merged * (low == high), n))
    summary = _notes_on_edges(n, low == high, merged, len(ends), repeats)
    if directed:
        forward = np.sign(ends[:, 1] - ends[:, 0]) * given
        if np.any(np.abs(np.add.reduceat(forward[order], starts)) > 1e-12 * merged):
            summary.append(DIRECTIONS_DROPPED)
    return GraphFile(simplest_form(W), tuple(names), (*summary, *notes))


def _merge(weights: Vector, starts: Vector, repeats: str | None) -> Vector:
    """One weight for each pair of nodes. The weights of a pair begin at its entry in `starts`."""
    if repeats in (None, "max"):
        return np.maximum.reduceat(weights, starts)
    sums = np.add.reduceat(weights, starts)
    return sums if repeats == "sum" else np.asarray(sums / np.diff(starts, append=len(weights)))


def _notes_on_edges(
    n: int, is_loop: Vector, weights: Vector, n_rows: int, repeats: str | None
) -> list[str]:
    n_edges, n_loops = int((~is_loop & (weights > 0)).sum()), int((is_loop & (weights > 0)).sum())
    loops = f", and kept {count(n_loops, 'self-loop')}" if n_loops else ""
    notes = [f"Read {count(n, 'node')} and {count(n_edges, 'edge')}{loops}."]
    if n_rows > len(weights):
        rule = f"Each pair has the {repeats} of its weights" if repeats else "Each pair counts once"
        notes.append(f"Merged {count(n_rows - len(weights), 'repeated or reversed edge')}. {rule}.")
    if n_zeros := len(weights) - n_edges - n_loops:
        notes.append(f"Left out {count(n_zeros, 'edge')} of weight 0.")
    return notes
