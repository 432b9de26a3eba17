"""Kernel k-means: the kernel, the rounds, the clusters and their inertia."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cache, partial

import numpy as np

from ...stages.arrays import Vector, as_floats
from ...stages.kernel_kmeans import KernelRound
from ...support.phrases import count, listing
from ..arithmetic import Put, Term, subtotal_remark, total, work
from ..digits import number, with_decimals
from ..document import (
    Block,
    Bullets,
    Frame,
    Part,
    Pictures,
    Pointer,
    Rounds,
    Run,
    Section,
    Table,
    Worked,
)
from . import kernel_view
from .kernel_view import KernelView
from .kmeans import MOST_FRAMES, kept_rounds, repairs, round_table
from .opening import answer, contents, note_section, shortened
from .tables import Axis, node_axis, node_matrix, node_row, numbered_axis, table, words
from .view import SMALL, View
from .why import find_row


def is_kernel_run(run: Run) -> bool:
    return run.settings.get("source") == "kernel" and "rounds" in run.steps


def kernel_part(of: View, title: str) -> Part:
    view = KernelView(of.run, of.room, of.asked)
    row, misfits = view.steps["K"][view.shown[0]], view.steps["rounds"][-1].misfits
    painted = partial(kernel_view.painted, view)
    plan: list[tuple[tuple[str, ...], Callable[[KernelView], Section], Pictures]] = [
        (("K",), _kernel_section, partial(painted, f"Row {view.name(view.shown[0])} of $K$", row)),
        (("weights",), _weight_section, partial(painted, "The weights", view.steps["weights"])),
        (("rounds", "start_rows", "start_labels", "converged", "inertias"), _round_section, tuple),
        (("labels",), _label_section, partial(kernel_view.clusters, view)),
        (("inertia",), _inertia_section, partial(painted, "The squared distances", misfits)),
    ]
    sections = []
    for position, (steps, write, draw) in enumerate(plan, start=1):
        if view.asked is None or view.asked in steps:
            section = write(view)
            heading = f"Step {position}. {section.title}"
            sections.append(replace(section, title=heading, pictures=draw))
    if view.asked is None:
        listed = contents(sections, [steps[0] for steps, _, _ in plan])
        start = Section("", "", [_summary(view), answer(view), shortened(view), listed])
        sections = [*filter(None, [start, note_section(view)]), *sections]
    return Part(title, sections)


def kernel_brief(of: View) -> list[Section | None]:
    view = KernelView(of.run)
    rounds = view.steps["rounds"]
    K = node_matrix(view, "K", lambda *_: None, lambda _, value: value, number)
    K = replace(K, caption="$K[i,j]$ is the inner product of two points, and gives their distance.")
    how = "Each node joins its nearest centre, then each centre moves to the mean of its nodes."
    progress = replace(round_table(view, rounds, [each.inertia for each in rounds]), caption=how)
    row = f"Row {view.name(view.shown[0])} of $K$", view.steps["K"][view.shown[0]]
    return [
        Section("", "", [_summary(view), shortened(view)]),
        note_section(view),
        Section("Kernel", "", [K], partial(kernel_view.painted, view, *row)),
        Section(
            "Rounds", "", [progress], lambda: [kernel_view.round_drawing(view, len(rounds) - 1)]
        ),
        Section("Clusters", "", [_members(view)], partial(kernel_view.clusters, view)),
    ]


def _summary(view: KernelView) -> str:
    return (
        f"We divide {count(view.n, 'node')} into {count(view.k, 'cluster')} by kernel k-means "
        "(Dhillon, Guan and Kulis, 2004). Node $i$ stands for a point $phi[i]$ whose coordinates "
        "we never see. But k-means needs only distances to means, and those follow from the inner "
        f"products in $K$. The answer has $inertia = {with_decimals(view.steps['inertia'])}$."
    )


def _kernel_section(view: KernelView) -> Section:
    K, i, j = view.steps["K"], view.shown[0], view.shown[-1]
    a, b = view.name(i), view.name(j)
    apart = work(
        f"|phi[{a}] - phi[{b}]|^2",
        f"K[{a},{a}] - 2 * K[{a},{b}] + K[{b},{b}]",
        lambda put: put(K[i, i]) - put(2) * put(K[i, j]) + put(K[j, j]),
        K[i, i] - 2 * K[i, j] + K[j, j],
    )
    meaning = (
        "$K$ was given. Such points exist if it has no negative eigenvalue. Multiplying out a "
        "square gives the distance between any two of them:"
    )
    matrix = node_matrix(view, "K", lambda *_: None, lambda _, value: value, number)
    return Section("Kernel", "K[i,j] = phi[i]^T phi[j]", [matrix, meaning, apart])


def _weight_section(view: KernelView) -> Section:
    w = view.steps["weights"]
    if (w == 1).all():
        return Section("Weights of the nodes", "", ["Every node has the weight $w[i] = 1$."])
    meaning = "A node counts by its weight $w[i]$, in the mean of its cluster and in the inertia."
    return Section(
        "Weights of the nodes", "", [node_row(view, "$w$", lambda i: number(w[i])), meaning]
    )


def _round_section(view: KernelView) -> Section:
    rounds = view.steps["rounds"]
    in_full = view.n <= SMALL or (view.asked is not None and not view.abridged)
    how = (
        "Each round sends every node to its nearest centre, then moves each centre to the mean of "
        "its nodes. A centre is kept as shares, $c = sum_j a[j] phi[j]$: in a mean, $a[j]$ is "
        "$w[j]$ over the cluster's total weight, and 0 outside the cluster. Then "
        "$phi[i]^T c = sum_j a[j] K[i,j]$, and $|c|^2 = sum_j a[j] phi[j]^T c$."
    )
    frames = [
        Frame(_round(view, index), partial(kernel_view.round_drawing, view, index))
        for index in kept_rounds(len(rounds), MOST_FRAMES)
        if index >= 0
    ]
    summary = round_table(view, rounds, [each.inertia for each in rounds])
    blocks: list[Block | None] = [
        how,
        _start(view),
        Rounds(frames, printed=in_full),
        summary if not in_full or len(rounds) > MOST_FRAMES else None,
        f"In round {len(rounds)}, for node {view.name(view.focus)} and the centre that it joins:",
        *_worked(view, rounds[-1], view.focus, int(view.labels[view.focus])),
        _ending(view),
    ]
    return Section("Rounds", "|phi[i] - c|^2 = K[i,i] - 2 phi[i]^T c + |c|^2", blocks)


def _start(view: KernelView) -> str:
    if "start_labels" in view.steps:
        return "`init` gives a partition, and the first centres are the means of its clusters."
    nodes = f"{'nodes' if view.k > 1 else 'node'} {listing(view.steps['start_rows'], view.name)}"
    if view.setting("init") == "given":
        return f"`init` puts the first centres on {nodes}."
    at_random, tried = view.setting("init") == "random", len(view.steps["inertias"])
    drawn = "at random" if at_random else "by k-means++ (which favours nodes far apart)"
    which = "it" if tried == 1 else "the best"
    return f"We drew {count(tried, 'start')} {drawn}; {which} puts the first centres on {nodes}."


def _round(view: KernelView, index: int) -> list[Block]:
    this, before = view.steps["rounds"][index], view.steps["rounds"][index - 1]
    changed = np.flatnonzero(this.labels != before.labels)
    happened = [repairs(view, this.repaired, this.labels)]
    if index and len(changed):
        noun, verb = ("Node", "changes") if len(changed) == 1 else ("Nodes", "change")
        happened.append(f"{noun} {listing(changed, view.name)} {verb} cluster.")
    elif index:
        happened.append("No node changes cluster.")
    happened.append(f"About the means of these clusters, the inertia is {number(this.inertia)}.")
    return [_assignment(view, index), " ".join(filter(None, happened))]


def _assignment(view: KernelView, index: int) -> Table:
    this, centers = view.steps["rounds"][index], numbered_axis(view, view.k, "$c[{}]$".format)
    rows = Axis([-1, *centers.indices], ["joins", *centers.labels], centers.total + 1)
    products = cache(partial(_products, view, this))

    def cell(center: int, node: int) -> str:
        return (
            str(this.labels[node]) if center < 0 else number(this.squared_distances[node, center])
        )

    def pointer(center: int, node: int) -> Pointer:
        said = "" if center < 0 else words(_distance(view, this, node, center, products(center)))
        return Pointer(said or f"Node {view.name(node)} joins cluster {this.labels[node]}.", [node])

    caption = (
        f"Round {index + 1}. The cluster that each node joins, and its squared distance to each "
        "centre:"
    )
    return table(rows, node_axis(view), cell, pointer, caption=caption, corner="node")


def _products(view: KernelView, this: KernelRound, center: int) -> Vector:
    """phi[i] . c for every node: the operands of a worked entry, which no round keeps."""
    return view.steps["K"] @ this.shares[:, center]


def _distance(
    view: KernelView, this: KernelRound, node: int, center: int, products: Vector
) -> Worked | None:
    own, square, i = view.steps["K"][node, node], this.shares[:, center] @ products, view.name(node)
    return work(
        f"|phi[{i}] - c[{center}]|^2",
        f"K[{i},{i}] - 2 * phi[{i}]^T c[{center}] + |c[{center}]|^2",
        lambda put: put(own) - put(2) * put(products[node]) + put(square),
        this.squared_distances[node, center],
    )


def _worked(view: KernelView, this: KernelRound, node: int, center: int) -> list[Block | None]:
    """One squared distance, after the two sums that it needs."""
    members, products = np.flatnonzero(this.shares[:, center]), _products(view, this, center)
    a, name = this.shares[members, center], f"c[{center}]"
    over = f"over {'node' if len(a) == 1 else 'nodes'} {listing(members, view.name, 6)}"
    product, square = (
        partial(_dot, a, view.steps["K"][node, members]),
        partial(_dot, a, products[members]),
    )
    return [
        work(
            f"phi[{view.name(node)}]^T {name}",
            "",
            product,
            products[node],
            subtotal_remark(len(a), over),
        ),
        work(f"|{name}|^2", "", square, a @ products[members], subtotal_remark(len(a))),
        _distance(view, this, node, center, products),
    ]


def _dot(left: Vector, right: Vector, put: Put) -> Term:
    return total(put, left * right, lambda j: put(left[j]) * put(right[j]))


def _ending(view: KernelView) -> str:
    rounds, ends = view.steps["rounds"], as_floats(view.steps["inertias"])
    said = [
        f"Round {len(rounds)} changed no label, so it has converged."
        if view.steps["converged"]
        else f"`max_iter` stopped it after {count(len(rounds), 'round')}, before any round left "
        "the labels unchanged: it has NOT been seen to converge."
    ]
    repaired = [index + 1 for index, each in enumerate(rounds) if each.repaired]
    if repaired and view.n > SMALL:
        said.append(f"An empty cluster was refilled in round {listing(repaired)}.")
    as_good = int((ends <= ends.min() + 1e-9 * abs(ends.min())).sum())
    if as_good < len(ends):
        worst = number(max(view.steps["inertias"]))
        said.append(f"Of {len(ends)} starts, {as_good} ended this low; the worst at {worst}.")
    elif len(ends) > 1:
        said.append(f"All {len(ends)} starts ended at this inertia.")
    return " ".join(said)


def _members(view: KernelView) -> Bullets:
    items = []
    for cluster in view.first(view.k):
        nodes = view.members(cluster)
        names = listing(nodes, view.name, 8 if view.abridged else view.n)
        items.append(f"Cluster {cluster} has {count(len(nodes), 'node')}: {names}.")
    if rest := np.bincount(view.labels)[len(items) :].tolist():
        items.append(f"The sizes of the other {len(rest):,} clusters are {listing(rest, str, 12)}.")
    return Bullets(items)


def _label_section(view: KernelView) -> Section:
    order = "`init`" if view.setting("init") == "given" else "first appearance"
    blocks: list[Block | None] = [
        "Each node keeps its label from the last round.",
        _members(view),
        f"Cluster numbers are only names. Here they follow the order of {order}.",
    ]
    return Section("Clusters", "", blocks)


def _inertia_section(view: KernelView) -> Section:
    w, misfits = view.steps["weights"], view.steps["rounds"][-1].misfits
    terms = partial(total, values=misfits) if (w == 1).all() else partial(_dot, w, misfits)
    blocks: list[Block | None] = [
        node_row(view, "squared distance", lambda i: number(misfits[i])),
        work("inertia", "", terms, view.steps["inertia"], subtotal_remark(view.n)),
        "These are the squared distances to the means of the final clusters. In general, kernel "
        "k-means can miss the partition of least inertia.",
    ]
    return Section("Inertia", "inertia = sum_i w[i] |phi[i] - c[label[i]]|^2", blocks)


def kernel_why(run: Run, node: Hashable) -> list[Section]:
    """One node's distance to each centre of the last round."""
    view = KernelView(run)
    i, last = find_row(view, node), run.steps["rounds"][-1]
    home, distances = int(view.labels[i]), last.squared_distances[i]
    reason = "It was moved there to fill it." if i in last.repaired else "No centre is nearer."
    nearest = np.argsort(distances, kind="stable")[:SMALL]
    cells = [[number(distances[center])] for center in nearest]
    blocks: list[Block | None] = [
        Table(["squared distance"], [f"$c[{center}]$" for center in nearest], cells),
        *_worked(view, last, i, home),
    ]
    return [
        Section("", "", [f"Node {view.name(i)} is in cluster {home}. {reason}"]),
        Section("The nearest centres in the last round", "", blocks),
    ]
