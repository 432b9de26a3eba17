"""Kernel k-means: the kernel, the rounds and the inertia."""

from functools import cache, partial

import numpy as np

from ...stages.arrays import Vector
from ...stages.kernel_kmeans import KernelRound
from ...support.phrases import listing
from ..arithmetic import Put, Term, work
from ..digits import number
from ..document import Block, Section, Table, Worked
from . import rounds
from .tables import node_matrix, node_row
from .view import SMALL, View


def kernel_section(view: View) -> Section:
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
    return Section("Kernel", "K[i,j] = phi[i]^T phi[j]", [node_matrix(view, "K"), meaning, apart])


def weight_section(view: View) -> Section:
    title, w = "Weights of the nodes", view.steps["weights"]
    if (w == 1).all():
        return Section(title, "", ["Every node has the weight $w[i] = 1$."])
    meaning = "A node counts by its weight $w[i]$, in the mean of its cluster and in the inertia."
    return Section(title, "", [node_row(view, "$w$", lambda i: number(w[i])), meaning])


def round_section(view: View) -> Section:
    blocks: list[Block] = [
        f"{rounds.EACH_ROUND} A centre is stored as a weighted mean of the points, "
        "$c = sum_j a[j] phi[j]$: in the mean of a cluster, $a[j]$ is $w[j]$ divided by the "
        "cluster's total weight, and 0 outside the cluster. Then "
        "$phi[i]^T c = sum_j a[j] K[i,j]$, and $|c|^2 = sum_j a[j] phi[j]^T c$.",
        rounds.start(view),
        *rounds.all_rounds(view, partial(_round, view)),
        f"In round {len(view.steps['rounds'])}, for node {view.name(view.focus)} and the centre "
        "that it joins:",
        *_distance_in_steps(view, view.focus),
        rounds.ending(view),
    ]
    return Section("Rounds", "|phi[i] - c|^2 = K[i,i] - 2 phi[i]^T c + |c|^2", blocks)


def _round(view: View, index: int) -> list[Block]:
    this = view.steps["rounds"][index]
    products = cache(partial(_products, view, this))
    joins = rounds.assignment(
        view,
        index,
        "squared distance",
        lambda node, center: number(this.squared_distances[node, center]),
        lambda node, center: _distance(view, this, node, center, products(center)),
    )
    inertia = f"Measured from the new centres, the inertia is {number(this.inertia)}."
    return [joins, " ".join([*rounds.changes(view, index), inertia])]


def _products(view: View, this: KernelRound, center: int) -> Vector:
    """phi[i] . c for every node: the operands of a worked entry, which no round keeps."""
    return view.steps["K"] @ this.shares[:, center]


def _distance(
    view: View, this: KernelRound, node: int, center: int, products: Vector
) -> Worked | None:
    own, square, i = view.steps["K"][node, node], this.shares[:, center] @ products, view.name(node)
    return work(
        f"|phi[{i}] - c[{center}]|^2",
        f"K[{i},{i}] - 2 * phi[{i}]^T c[{center}] + |c[{center}]|^2",
        lambda put: put(own) - put(2) * put(products[node]) + put(square),
        this.squared_distances[node, center],
    )


def _distance_in_steps(view: View, node: int) -> list[Block]:
    """A node's squared distance to its centre in the last round, after the two sums it needs."""
    last, center = view.steps["rounds"][-1], int(view.labels[node])
    members, products = np.flatnonzero(last.shares[:, center]), _products(view, last, center)
    a, row, c = last.shares[members, center], view.steps["K"][node, members], f"c[{center}]"
    over = f"over {'node' if len(a) == 1 else 'nodes'} {listing(members, view.name, 6)}"
    return [
        work(
            f"phi[{view.name(node)}]^T {c}", "", lambda put: put.dot(a, row), products[node], over
        ),
        work(f"|{c}|^2", "", lambda put: put.dot(a, products[members]), a @ products[members]),
        _distance(view, last, node, center, products),
    ]


def inertia_section(view: View) -> Section:
    w, squares = view.steps["weights"], view.steps["rounds"][-1].misfits

    def added(put: Put) -> Term:
        return put.total(squares) if (w == 1).all() else put.dot(w, squares)

    blocks: list[Block] = [
        node_row(view, "squared distance", lambda i: number(squares[i])),
        work("inertia", "", added, view.steps["inertia"]),
        "These are the squared distances to the means of the final clusters. In general, kernel "
        "k-means can miss the partition of least inertia.",
    ]
    return Section("Inertia", "inertia = sum_i w[i] |phi[i] - c[label[i]]|^2", blocks)


def kernel_why(view: View, node: int) -> list[Section]:
    """One node's distance to each centre of the last round."""
    last = view.steps["rounds"][-1]
    reason = "It was moved there to fill it." if node in last.repaired else "No centre is nearer."
    nearest = np.argsort(last.squared_distances[node], kind="stable")[:SMALL]
    cells = [[number(last.squared_distances[node, center])] for center in nearest]
    centers = Table(["squared distance"], [f"$c[{center}]$" for center in nearest], cells)
    return [
        Section("", "", [f"Node {view.name(node)} is in cluster {view.labels[node]}. {reason}"]),
        Section(
            "The nearest centres in the last round", "", [centers, *_distance_in_steps(view, node)]
        ),
    ]
