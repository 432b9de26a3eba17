"""What k-means returns: its answer, and every round on the way there."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from .arrays import Labels, Matrix


class Round(NamedTuple):
    """One assignment and one update."""

    centers: Matrix  # where the centres stood
    labels: Labels  # the nearest of them to each row, except for the rows in `repaired`
    new_centers: Matrix  # the mean of each cluster
    inertia: float  # the sum of squared distances to the new centres
    repaired: tuple[int, ...]  # rows that were moved into empty clusters


class KMeansResult(NamedTuple):
    """The best of the runs."""

    labels: Labels
    centers: Matrix
    inertia: float
    rounds: tuple[Round, ...]
    converged: bool  # False if max_iter stopped it first
    start_rows: Labels | None  # the rows that were its first centres; None if centres were given
    inertias: tuple[float, ...]  # the last inertia of each start


def best_run(
    runs: Iterable[tuple[tuple[Round, ...], Labels | None]], *, rename: bool
) -> KMeansResult:
    """Keep the run of least inertia. With `rename`, number its clusters by their first rows."""
    inertias: list[float] = []
    for rounds, rows in runs:
        inertias.append(rounds[-1].inertia)
        # Of runs that are equal except for round-off, the earliest is kept.
        if len(inertias) == 1 or inertias[-1] < min(inertias[:-1]) * (1 - 1e-12):
            best, start_rows = rounds, rows
        if inertias[-1] <= 1e-24 * (rounds[-1].new_centers ** 2).sum():
            break  # every row sits on its centre, so no other start can do better
    if rename:
        order = np.argsort(np.unique(best[-1].labels, return_index=True)[1])
        best = tuple(_renamed(each, order) for each in best)
        start_rows = None if start_rows is None else start_rows[order]
    last = best[-1]
    converged = len(best) > 1 and bool((last.labels == best[-2].labels).all())
    return KMeansResult(
        last.labels, last.new_centers, last.inertia, best, converged, start_rows, tuple(inertias)
    )


def _renamed(old: Round, order: Labels) -> Round:
    new_name = np.argsort(order).astype(old.labels.dtype)
    return old._replace(
        centers=old.centers[order], labels=new_name[old.labels], new_centers=old.new_centers[order]
    )
