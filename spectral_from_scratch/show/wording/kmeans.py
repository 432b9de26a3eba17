"""k-means, round by round."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from ...stages.arrays import Labels, Matrix, Number, Vector
from ...stages.k_means_result import Round
from ...stages.kernel_kmeans import KernelRound
from ...stages.rounding import without_round_off
from ...support.phrases import count, listing
from ..arithmetic import Put, Term, subtotal_remark, total, work
from ..digits import column_format, number
from ..document import Block, Frame, Pointer, Rounds, Section, Table, Worked
from .drawings import round_drawing
from .embedding import coordinate, coordinate_axis
from .labels import DRAWN_STARTS
from .tables import MORE, Axis, node_axis, numbered_axis, table, words
from .view import SMALL, View

MOST_FRAMES = 24


def kmeans_section(view: View) -> Section:
    rounds = view.steps["kmeans"].rounds
    in_full = view.n <= SMALL or (view.asked is not None and not view.abridged)
    how = (
        "Each round sends every node to its nearest centre, then moves each centre to the mean of "
        "its nodes. The inertia adds up the squared distances to the moved centres."
    )
    frames = [
        Frame(_round(view, index), partial(round_drawing, view, index))
        for index in kept_rounds(len(rounds), MOST_FRAMES)
        if index >= 0
    ]
    blocks: list[Block | None] = [
        f"{how} {_start(view)}",
        _centers(view, 0, "The first centres:", moved=False) if in_full else _summary(view),
        Rounds(frames, printed=in_full),
        _summary(view) if in_full and len(rounds) > MOST_FRAMES else None,
        None if in_full else _distance(view, rounds[-1], view.focus),
        _ending(view),
    ]
    return Section("k-means", "inertia = sum_i |Y[i] - c[label[i]]|^2", blocks)


def kept_rounds(total: int, most: int) -> list[int]:
    """All of so many rounds, or the first and the last ones with -1 between them."""
    return list(range(total)) if total <= most else [*range(most - 3), -1, total - 2, total - 1]


def _start(view: View) -> str:
    result, init = view.steps["kmeans"], view.setting("init")
    rows = () if result.start_rows is None else result.start_rows
    nodes = f"{'nodes' if view.k > 1 else 'node'} {listing(rows, view.name)}"
    if init not in DRAWN_STARTS:
        return f"`init` puts the first centres on {nodes if len(rows) else 'points of its own'}."
    drawn = "at random" if init == "random" else "by k-means++ (which favours rows far apart)"
    tried = len(result.inertias)
    starts = f"We drew {count(tried, 'start')} {drawn}"
    which = "it" if tried == 1 else "the best"
    if len(rows):
        return f"{starts}; {which} puts the first centres on {nodes}."
    return f"{starts}, to settle on a sample of the rows (all, if few); {which} goes on from there."


def _inertia(view: View, value: float) -> float:
    """The inertia, or 0 if it is nothing but round-off."""
    centers = view.steps["kmeans"].centers
    return 0.0 if value <= 1e-24 * view.n * float((centers**2).sum()) else value


def _changed(view: View, index: int) -> Labels:
    rounds = view.steps["kmeans"].rounds
    return np.flatnonzero(rounds[index].labels != rounds[index - 1].labels)


def _summary(view: View) -> Table:
    rounds = view.steps["kmeans"].rounds
    return round_table(view, rounds, [_inertia(view, each.inertia) for each in rounds])


def round_table(
    view: View, rounds: Sequence[Round | KernelRound], inertias: Sequence[Number]
) -> Table:
    kept = kept_rounds(len(rounds), 300 if view.asked else 8)

    def line(index: int) -> list[str]:
        if index < 0:
            return [""] * 3
        sizes = np.bincount(rounds[index].labels, minlength=view.k).tolist()
        moved = np.count_nonzero(rounds[index].labels != rounds[index - 1].labels)
        return [
            f"{moved:,}" if index else "-",
            number(inertias[index], 6),
            " ".join(map(str, sizes if len(sizes) <= 6 else [*sizes[:6], MORE])),
        ]

    labels = [MORE if index < 0 else str(index + 1) for index in kept]
    columns = ["nodes that moved", "inertia", "cluster sizes"]
    return Table(columns, labels, [line(index) for index in kept], corner="round")


def _round(view: View, index: int) -> list[Block]:
    this: Round = view.steps["kmeans"].rounds[index]
    inertia, changed = number(_inertia(view, this.inertia)), _changed(view, index)
    happened = [repairs(view, this.repaired, this.labels)]
    if index and len(changed):
        noun, verb = ("Node", "changes") if len(changed) == 1 else ("Nodes", "change")
        happened.append(f"{noun} {listing(changed, view.name)} {verb} cluster.")
    worked = _distance(view, this, view.focus) if index == 0 else None
    blocks: list[Block | None] = [_assignment(view, index), worked]
    if index and not len(changed):
        happened.append(f"No node changes cluster, so the centres stay. The inertia is {inertia}.")
        blocks.append(" ".join(happened).strip())
    else:
        caption = " ".join([*happened, "The centres move to:"]).strip()
        mean = _mean(view, this, this.labels[view.focus]) if index == 0 else None
        blocks += [_centers(view, index, caption, moved=True), mean, f"The inertia is {inertia}."]
    return [block for block in blocks if block]


def repairs(view: View, repaired: Sequence[int], labels: Labels) -> str:
    if not repaired:
        return ""
    moves = listing(repaired, lambda i: f"node {view.name(i)} to cluster {labels[i]}")
    return (
        "A cluster left empty takes the node farthest from its own centre, "
        f"among those that are not alone: {moves}."
    )


def center_distances(row: Vector, centers: Matrix) -> Vector:
    """The distance from one embedded row to each centre. Round-off counts as 0."""
    distances = np.sqrt(((centers - row) ** 2).sum(axis=1))
    return np.where(distances > 1e-12 * np.abs(centers).max(), distances, 0.0)


def distance_format(distances: Matrix) -> Callable[[float], str]:
    """Four decimals, unless that would show a small distance as 0."""
    return number if ((distances > 0) & (distances < 1e-3)).any() else column_format(distances, 4)


def _center_axis(view: View) -> Axis:
    return numbered_axis(view, view.k, "$c[{}]$".format)


def _assignment(view: View, index: int) -> Table:
    this, Y = view.steps["kmeans"].rounds[index], view.steps["embedding"]
    distances = {node: center_distances(Y[node], this.centers) for node in view.shown}
    text, centers = distance_format(np.array(list(distances.values()))), _center_axis(view)
    rows = Axis([-1, *centers.indices], ["joins", *centers.labels], centers.total + 1)

    def cell(center: int, node: int) -> str:
        return str(this.labels[node]) if center < 0 else text(distances[node][center])

    def pointer(center: int, node: int) -> Pointer:
        joins = f"Node {view.name(node)} joins cluster {this.labels[node]}."
        said = "" if center < 0 else words(_distance(view, this, node, center))
        return Pointer(said or joins, [node])

    caption = (
        f"Round {index + 1}. The cluster that each node joins, and its distance to each centre:"
    )
    return table(rows, node_axis(view), cell, pointer, caption=caption, corner="node")


def _distance(view: View, this: Round, node: int, center: int | None = None) -> Worked | None:
    """The distance to a centre: unless one is named, the nearest that is not on the node."""
    row = view.steps["embedding"][node]
    distances = center_distances(row, this.centers)
    if center is None:
        center = int(np.where(distances > 0, distances, np.inf).argmin())
    row, place = np.split(without_round_off([row, this.centers[center]]), 2)

    def length(put: Put) -> Term:
        squares = (row - place) ** 2
        return total(put, squares, lambda j: (put(row[j]) - put(place[j])).squared()).sqrt()

    name = f"|Y[{view.name(node)}] - c[{center}]|"
    return work(name, "", length, distances[center], subtotal_remark(len(row)))


def _centers(view: View, index: int, caption: str, *, moved: bool) -> Table:
    this = view.steps["kmeans"].rounds[index]
    centers = this.new_centers if moved else this.centers
    text = column_format(centers, 4)

    def pointer(center: int, column: int) -> Pointer:
        said = words(_mean(view, this, center, column)) or f"The mean of cluster {center}."
        return Pointer(said, view.named_among(np.flatnonzero(this.labels == center)))

    axes = _center_axis(view), coordinate_axis(view)
    return table(
        *axes, lambda i, j: text(centers[i, j]), pointer if moved else None, caption=caption
    )


def _mean(view: View, this: Round, center: int, column: int | None = None) -> Worked | None:
    """One coordinate of a moved centre: unless one is named, the last that is not 0."""
    centers = without_round_off(this.new_centers).reshape(this.centers.shape)
    if column is None:
        column = int(max(np.flatnonzero(centers[center]), default=0))
    values = without_round_off(view.steps["embedding"][:, column])[this.labels == center]
    return work(
        f"c[{center}][{coordinate(view, column)}]",
        "",
        lambda put: total(put, values) / put(len(values)),
        centers[center, column],
        subtotal_remark(len(values), f"the mean of cluster {center}"),
    )


def _ending(view: View) -> str:
    result = view.steps["kmeans"]
    ends = np.array([_inertia(view, inertia) for inertia in result.inertias])
    repaired = [index + 1 for index, each in enumerate(result.rounds) if each.repaired]
    said = [
        f"Round {len(result.rounds)} changed no label, so k-means has converged."
        if result.converged
        else f"`max_iter` stopped it after {count(len(result.rounds), 'round')}, before any round "
        "left the labels unchanged: it has NOT been seen to converge."
    ]
    if repaired and view.n > SMALL:
        said.append(f"An empty cluster was refilled in round {listing(repaired)}.")
    as_good = int((ends <= ends.min() * (1 + 1e-9)).sum())
    if ends.min() == 0:
        said.append("Every node sits on its centre, so no start could do better.")
    elif result.start_rows is None:
        pass  # the other starts, if any, were not run to their end on all the rows
    elif as_good < len(ends):
        worst = number(ends.max())
        said.append(f"Of {len(ends)} starts, {as_good} ended this low; the worst at {worst}.")
    elif len(ends) > 1:
        said.append(f"All {len(ends)} starts ended at this inertia.")
    if view.setting("labels_from") == "components":
        said.append("The components overrule this result in the next step.")
    return " ".join(said)
