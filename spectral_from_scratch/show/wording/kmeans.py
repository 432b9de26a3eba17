"""k-means, round by round."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ...stages.arrays import Matrix, Vector
from ...stages.k_means_result import Round
from ...stages.rounding import without_round_off
from ..arithmetic import work
from ..digits import column_format, number
from ..document import Block, Pointer, Section, Table, Worked
from . import rounds
from .embedding import coordinate_axis
from .tables import numbered_axis, table, words
from .view import View


def kmeans_section(view: View) -> Section:
    first, last = (view.steps["kmeans"].rounds[index] for index in (0, -1))
    blocks: list[Block] = [
        f"{rounds.EACH_ROUND} The inertia adds up the squared distances to the moved centres. "
        f"{rounds.start(view)}",
        _centers(view, first.centers, "The first centres:") if rounds.in_full(view) else None,
        *rounds.all_rounds(view, partial(_round, view)),
        None if rounds.in_full(view) else _distance(view, last, view.focus),
        rounds.ending(view),
    ]
    return Section("k-means", "inertia = sum_i |Y[i] - c[label[i]]|^2", blocks)


def _round(view: View, index: int) -> list[Block]:
    this, Y = view.steps["kmeans"].rounds[index], view.steps["embedding"]
    distances = {node: center_distances(Y[node], this.centers) for node in view.shown}
    text, worked = (
        distance_format(np.array(list(distances.values()))),
        partial(_distance, view, this),
    )
    joins = rounds.assignment(view, index, "distance", lambda i, c: text(distances[i][c]), worked)
    changes = rounds.changes(view, index)
    inertia = f"The inertia is {number(rounds.inertia(view, this.inertia))}."
    if index and not len(rounds.moved(view, index)):
        return [joins, " ".join([*changes, inertia])]

    def pointer(center: int, column: int) -> Pointer:
        said = words(_mean(view, this, center, column)) or f"The mean of cluster {center}."
        return Pointer(said, view.named_among(np.flatnonzero(this.labels == center)))

    return [
        joins,
        None if index else worked(view.focus),
        _centers(view, this.new_centers, " ".join([*changes, "The centres move to:"]), pointer),
        None if index else _mean(view, this, this.labels[view.focus]),
        inertia,
    ]


def center_distances(row: Vector, centers: Matrix) -> Vector:
    """The distance from one embedded row to each centre. Round-off counts as 0."""
    distances = np.sqrt(((centers - row) ** 2).sum(axis=1))
    return np.where(distances > 1e-12 * np.abs(centers).max(), distances, 0.0)


def distance_format(distances: Matrix) -> Callable[[float], str]:
    """Four decimals, unless that would show a small distance as 0."""
    return number if ((distances > 0) & (distances < 1e-3)).any() else column_format(distances, 4)


def _distance(view: View, this: Round, node: int, center: int | None = None) -> Worked | None:
    """The distance to a centre: unless one is named, the nearest that is not on the node."""
    row = view.steps["embedding"][node]
    distances = center_distances(row, this.centers)
    if center is None:
        center = int(np.where(distances > 0, distances, np.inf).argmin())
    row, place = np.split(without_round_off([row, this.centers[center]]), 2)
    name = f"|Y[{view.name(node)}] - c[{center}]|"
    return work(name, "", lambda put: put.distance(row, place), distances[center])


def _centers(
    view: View, centers: Matrix, caption: str, pointer: Callable[[int, int], Pointer] | None = None
) -> Table:
    rows, text = numbered_axis(view, view.k, "$c[{}]$".format), column_format(centers, 4)
    return table(
        rows, coordinate_axis(view), lambda i, j: text(centers[i, j]), pointer, caption=caption
    )


def _mean(view: View, this: Round, center: int, column: int | None = None) -> Worked | None:
    """One coordinate of a moved centre: unless one is named, the last that is not 0."""
    centers = without_round_off(this.new_centers).reshape(this.centers.shape)
    if column is None:
        column = int(max(np.flatnonzero(centers[center]), default=0))
    values = without_round_off(view.steps["embedding"][:, column])[this.labels == center]
    return work(
        f"c[{center}][{view.coordinate(column)}]",
        "",
        lambda put: put.total(values) / put(len(values)),
        centers[center, column],
        f"the mean of cluster {center}",
    )
