"""What k-means and kernel k-means have in common: a start, some rounds and an end."""

from collections.abc import Callable
from math import isclose

import numpy as np

from ...stages.arrays import Labels, Number
from ...support.phrases import count, listing
from ..digits import number
from ..document import Block, Pointer, Rounds, Section, Table, Worked
from .drawings import round_drawing
from .tables import GAP, MORE, Axis, node_axis, table, table_of_lines, words
from .view import SMALL, View

MOST_FRAMES = 24
DRAWN_STARTS = ("k-means++", "random")
EACH_ROUND = (
    "Each round sends every node to its nearest centre, then moves each centre to the mean of "
    "its nodes."
)


def inertia(view: View, value: Number) -> Number:
    """The inertia, or 0 if it is nothing but round-off. Kernel k-means removes its own."""
    size = float((view.steps["kmeans"].centers ** 2).sum()) if "kmeans" in view.steps else 0
    return 0 if 0 <= value <= 1e-24 * view.n * size else value


def in_full(view: View) -> bool:
    """Do the printed forms show every round, and not only a table of them?"""
    return view.n <= SMALL or (view.asked is not None and not view.abridged)


def start(view: View) -> str:
    result, init = view.kmeans, view.setting("init")
    if "start_labels" in result:
        return "`init` gives a partition, and the first centres are the means of its clusters."
    rows, tried = result["start_rows"], len(result["inertias"])
    places = "points of its own"
    if rows is not None:
        places = f"{'nodes' if view.k > 1 else 'node'} {listing(rows, view.name)}"
    if init not in DRAWN_STARTS:
        return f"`init` puts the first centres on {places}."
    how = "at random" if init == "random" else "by k-means++ (which favours nodes far apart)"
    drew, which = f"We drew {count(tried, 'start')} {how}", "it" if tried == 1 else "the best"
    if rows is None:
        return (
            f"{drew}, and first ran k-means on a sample of the rows (all, if there are few); "
            f"{which} goes on from there."
        )
    return f"{drew}; {which} puts the first centres on {places}."


def all_rounds(view: View, write: Callable[[int], list[Block]]) -> list[Block]:
    """The frames to step through, after a table of the rounds if some will not be printed."""
    total = len(view.kmeans["rounds"])
    kept = [index for index in _kept(total, MOST_FRAMES) if index != GAP]

    def frame(index: int) -> Section:
        return Section("", "", write(index), lambda: [round_drawing(view, index)])

    complete = in_full(view) and len(kept) == total
    return [
        None if complete else round_table(view),
        Rounds([*map(frame, kept)], printed=in_full(view)),
    ]


def _kept(total: int, most: int) -> list[int]:
    """All of so many rounds, or the first and the last ones with a gap between them."""
    return list(range(total)) if total <= most else [*range(most - 3), GAP, total - 2, total - 1]


def moved(view: View, index: int) -> Labels:
    """The nodes that changed cluster in a round after the first."""
    rounds = view.kmeans["rounds"]
    return np.flatnonzero(rounds[index].labels != rounds[index - 1].labels)


def round_table(view: View, caption: str = "") -> Table:
    rounds = view.kmeans["rounds"]

    def line(index: int) -> list[str]:
        sizes = np.bincount(rounds[index].labels, minlength=view.k).tolist()
        return [
            f"{len(moved(view, index)):,}" if index else "-",
            number(inertia(view, rounds[index].inertia), 6),
            " ".join(map(str, sizes if len(sizes) <= 6 else [*sizes[:6], MORE])),
        ]

    kept = _kept(len(rounds), 300 if view.asked else 8)
    rows = Axis(kept, lambda index: str(index + 1), len(kept))
    columns = ["nodes that moved", "inertia", "nodes by cluster"]
    return table_of_lines(rows, columns, line, caption=caption, corner="round")


def assignment(
    view: View,
    index: int,
    measure: str,
    distance: Callable[[int, int], str],
    worked: Callable[[int, int], Worked | None],
) -> Table:
    """A row of labels, then a row for each centre. The two functions take a node and a centre."""
    labels = view.kmeans["rounds"][index].labels

    def cell(row: int, node: int) -> str:
        return distance(node, row - 1) if row else str(labels[node])

    def pointer(row: int, node: int) -> Pointer:
        said = words(worked(node, row - 1)) if row else ""
        return Pointer(said or f"Node {view.name(node)} joins cluster {labels[node]}.", [node])

    shown = range(1 + len(view.first(view.k)))
    rows = Axis(shown, lambda row: f"$c[{row - 1}]$" if row else "joins", 1 + view.k)
    caption = (
        f"Round {index + 1}. The cluster that each node joins, and its {measure} to each centre:"
    )
    return table(rows, node_axis(view), cell, pointer, caption=caption, corner="node")


def changes(view: View, index: int) -> list[str]:
    """The sentences on what a round did to the labels."""
    this, nodes, said = view.kmeans["rounds"][index], moved(view, index), []
    if this.repaired:
        moves = listing(this.repaired, lambda i: f"node {view.name(i)} to cluster {this.labels[i]}")
        said.append(
            "A cluster left empty takes the node farthest from its own centre, "
            f"among those that are not alone: {moves}."
        )
    if index and len(nodes):
        noun, verb = ("Node", "changes") if len(nodes) == 1 else ("Nodes", "change")
        said.append(f"{noun} {listing(nodes, view.name)} {verb} cluster.")
    elif index:
        said.append("No node changes cluster, so the centres stay.")
    return said


def ending(view: View) -> str:
    result = view.kmeans
    rounds, ends = result["rounds"], [inertia(view, each) for each in result["inertias"]]
    said = [
        f"Round {len(rounds)} changed no label, so k-means has converged."
        if result["converged"]
        else f"`max_iter` stopped it after {count(len(rounds), 'round')}, before any round "
        "left the labels unchanged: it has NOT been seen to converge."
    ]
    repaired = [index + 1 for index, each in enumerate(rounds) if each.repaired]
    if repaired and view.n > SMALL:
        said.append(f"An empty cluster was refilled in round {listing(repaired)}.")
    as_good = sum(isclose(end, min(ends), rel_tol=1e-9) for end in ends)
    # Without start rows, the other starts were not run to their end on all the rows.
    comparable = len(ends) > 1 and result["start_rows"] is not None
    if min(ends) == 0 and "kmeans" in view.steps:  # with some kernels, the inertia can be negative
        said.append("Every node lies on its centre, so no start could do better.")
    elif comparable and as_good < len(ends):
        worst = number(max(ends))
        said.append(f"Of {len(ends)} starts, {as_good} ended this low; the worst at {worst}.")
    elif comparable:
        said.append(f"All {len(ends)} starts ended at this inertia.")
    if view.setting("labels_from") == "components":
        said.append("The components overrule this result in the next step.")
    return " ".join(said)
