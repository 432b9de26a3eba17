"""The degrees, and the four Laplacians."""

from functools import partial

import numpy as np

from ...stages.arrays import Number
from ...support.phrases import count, listing
from ..arithmetic import Put, Term, work
from ..digits import number
from ..document import Block, Section, Worked
from .tables import node_row, worked_matrix
from .view import View

FORMULAS = {
    "D": "D[i,i] = d[i] = sum_j W[i,j]",
    "L": "L = D - W",
    "L_sym": "L_sym = D^(-1/2) (D - W) D^(-1/2)",
    "L_rw": "L_rw = D^(-1) (D - W)",
    "L_tau": "L_tau = I - (D + tau I)^(-1/2) W (D + tau I)^(-1/2)",
}
NORMALIZED = {
    "L_sym": (
        "Symmetric Laplacian",
        "Each weight is now divided by the square root of the product of the two degrees at its "
        "ends. The matrix is symmetric, and its eigenvalues lie between 0 and 2.",
    ),
    "L_rw": (
        "Random-walk Laplacian",
        "Off the diagonal, $-L_rw[i,j]$ is the chance that a walker at $i$, choosing an edge in "
        "proportion to its weight, steps to $j$. $L_rw$ has the same eigenvalues as $L_sym$.",
    ),
}


def degree_section(view: View) -> Section:
    meaning = "A node's degree is the total weight of its edges; $D$ is 0 off its diagonal. "
    meaning += view.spread("degrees", view.degrees, view.text)
    isolated = np.flatnonzero(view.degrees == 0)
    if 0 < len(isolated) < view.n:
        meaning += (
            f" No edge touches {count(len(isolated), 'node')}: {listing(isolated, view.name)}."
        )
    as_row = view.asked == "degrees" or (view.abridged and not view.asked)
    row = node_row(view, "$d$", lambda i: view.text(view.degrees[i]), "")
    shown = row if as_row else _entries(view, "D")[0]
    return Section("Degrees", FORMULAS["D"], [shown, degree(view, view.focus), meaning])


def degree(view: View, i: int) -> Worked | None:
    return work(
        f"d[{view.name(i)}]",
        f"sum_j W[{view.name(i)},j]",
        lambda put: put.total(view.edges_of(i)[1], exact=view.value),
        view.value(view.degrees[i]),
    )


def laplacian_section(view: View) -> Section:
    meaning = "Every row sums to 0, so the constant vector has eigenvalue 0."
    if view.steps["W"].diagonal().any():
        meaning += " A self-loop adds to $D$ and to $W$ alike, so it leaves $L$ unchanged."
    why = (
        "For any vector $f$, $f^T L f$ adds up $W[i,j] (f[i] - f[j])^2$ over the edges: "
        "it is small when joined nodes have similar values."
    )
    return Section("Laplacian", FORMULAS["L"], [*_entries(view, "L"), meaning, why])


def normalized_section(view: View, step: str) -> Section:
    title, meaning = NORMALIZED[step]
    zeros = "" if view.degrees.all() else " By convention a node of degree 0 has a row of zeros."
    return Section(title, FORMULAS[step], [*_entries(view, step), meaning + zeros])


def regularized_section(view: View) -> Section:
    tau, mean = float(view.setting("tau")), float(view.degrees.sum()) / view.n
    share = ", a quarter of the mean degree" if abs(4 * tau - mean) <= 1e-12 * mean else ""
    meaning = (
        f"Every degree is raised by $tau = {number(tau)}${share}. That changes small degrees most, "
        "which discourages cutting off a few weakly joined nodes."
    )
    return Section("Regularized Laplacian", FORMULAS["L_tau"], [*_entries(view, "L_tau"), meaning])


def _entries(view: View, step: str) -> list[Block]:
    return worked_matrix(view, step, partial(entry, view, step))


def entry(view: View, step: str, i: int, j: int, value: Number) -> Worked | None:
    """The arithmetic behind one entry of D or of a Laplacian."""
    a, b = view.name(i), view.name(j)
    name, w = f"{step}[{a},{b}]", view.weight(i, j)
    d_i, d_j = view.value(view.degrees[i]), view.value(view.degrees[j])
    if step == "D":
        return degree(view, i) if i == j else Worked(name, "", "", "0", "off the diagonal")
    if step == "L_tau":
        tau = view.setting("tau")
        if i == j:
            formula = f"1 - W[{a},{a}] / (d[{a}] + tau)"
            return work(name, formula, lambda put: put(1) - put(w) / (put(d_i) + put(tau)), value)
        return work(
            name,
            f"-W[{a},{b}] / sqrt((d[{a}] + tau) * (d[{b}] + tau))",
            lambda put: -put(w) / ((put(d_i) + put(tau)) * (put(d_j) + put(tau))).sqrt(),
            value,
        )

    def difference(put: Put) -> Term:
        return put(d_i) - put(w) if i == j else -put(w)

    formula = f"d[{a}] - W[{a},{a}]" if i == j else f"-W[{a},{b}]"
    if step == "L":
        return work(name, formula, difference, value)
    if not (d_i and d_j):
        return Worked(name, "", "", "0", "a node of degree 0")
    if step == "L_rw" or i == j:
        formula = f"({formula}) / d[{a}]" if i == j else f"{formula} / d[{a}]"
        return work(name, formula, lambda put: difference(put) / put(d_i), value)
    formula += f" / sqrt(d[{a}] * d[{b}])"
    return work(name, formula, lambda put: -put(w) / (put(d_i) * put(d_j)).sqrt(), value)
