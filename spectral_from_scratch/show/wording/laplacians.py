"""The degrees, and the four Laplacians."""

from fractions import Fraction
from functools import partial

import numpy as np

from ...stages.arrays import Number
from ...support.phrases import count, listing
from ..arithmetic import Put, Term, subtotal_remark, total, work
from ..digits import number
from ..document import Block, Section, Worked
from .tables import node_matrix, node_row
from .view import View, block

FORMULAS = {
    "D": "D[i,i] = d[i] = sum_j W[i,j]",
    "L": "L = D - W",
    "L_sym": "L_sym = D^(-1/2) (D - W) D^(-1/2)",
    "L_rw": "L_rw = D^(-1) (D - W)",
    "L_tau": "L_tau = I - (D + tau I)^(-1/2) W (D + tau I)^(-1/2)",
}


def degree_section(view: View) -> Section:
    d, i = view.degrees, view.focus
    low, high = int(np.argmin(d)), int(np.argmax(d))
    least, most = view.text(d[low]), view.text(d[high])
    span = f"from {least} (node {view.name(low)}) to {most} (node {view.name(high)})"
    spread = f"Every node has degree {least}." if least == most else f"The degrees run {span}."
    isolated = np.flatnonzero(d == 0)
    if 0 < len(isolated) < view.n:
        spread += (
            f" No edge touches {count(len(isolated), 'node')}: {listing(isolated, view.name)}."
        )
    as_row = view.asked == "degrees" or (view.abridged and not view.asked)
    shown = node_row(view, "$d$", lambda j: view.text(d[j]), "") if as_row else _matrix(view, "D")
    meaning = "A node's degree is the total weight of its edges; $D$ is 0 off its diagonal."
    return Section("Degrees", FORMULAS["D"], [shown, degree(view, i), f"{meaning} {spread}"])


def degree(view: View, i: int) -> Worked | None:
    weights = view.edges_of(i)[1]
    return work(
        f"d[{view.name(i)}]",
        f"sum_j W[{view.name(i)},j]",
        lambda put: total(lambda weight: put(view.value(weight)), weights),
        view.value(view.degrees[i]),
        subtotal_remark(len(weights)),
    )


def laplacian_section(view: View) -> Section:
    meaning = "Every row sums to 0, so the constant vector has eigenvalue 0."
    if view.n_loops:
        meaning += " A self-loop adds to $D$ and to $W$ alike, so it leaves $L$ unchanged."
    why = (
        "For any vector $f$, $f^T L f$ adds up $W[i,j] (f[i] - f[j])^2$ over the edges: "
        "it is small when joined nodes have similar values."
    )
    return Section("Laplacian", FORMULAS["L"], [*_entries(view, "L"), meaning, why])


def symmetric_section(view: View) -> Section:
    meaning = (
        "Each weight is now divided by the root of the product of the two degrees at its ends. "
        "The matrix is symmetric, and its eigenvalues lie between 0 and 2."
    )
    blocks = [*_entries(view, "L_sym"), meaning + _zero_rows(view)]
    return Section("Symmetric Laplacian", FORMULAS["L_sym"], blocks)


def random_walk_section(view: View) -> Section:
    meaning = (
        "Off the diagonal, $-L_rw[i,j]$ is the chance that a walker at $i$, choosing an edge in "
        "proportion to its weight, steps to $j$. $L_rw$ has the same eigenvalues as $L_sym$."
    )
    blocks = [*_entries(view, "L_rw"), meaning + _zero_rows(view)]
    return Section("Random-walk Laplacian", FORMULAS["L_rw"], blocks)


def regularized_section(view: View) -> Section:
    tau, mean = float(view.setting("tau")), float(view.degrees.sum()) / view.n
    share = ", a quarter of the mean degree" if abs(4 * tau - mean) <= 1e-12 * mean else ""
    meaning = (
        f"Every degree is raised by $tau = {number(tau)}${share}. That changes small degrees most, "
        "so a few dangling nodes stop being a cheap cut."
    )
    return Section("Regularized Laplacian", FORMULAS["L_tau"], [*_entries(view, "L_tau"), meaning])


def _zero_rows(view: View) -> str:
    return "" if view.degrees.all() else " By convention a node of degree 0 has a row of zeros."


def _entries(view: View, step: str) -> list[Block | None]:
    """The matrix, then one entry worked on its diagonal and one off it."""
    i, j = view.focus, view.partner
    places = [j] if view.abridged or i == j else [i, j]
    values = block(view.steps[step], [i], places)[0]
    worked = [
        entry(view, step, i, place, _exact(view, step, i, value))
        for place, value in zip(places, values, strict=True)
    ]
    return [_matrix(view, step), *worked]


def _matrix(view: View, step: str) -> Block:
    return node_matrix(view, step, partial(entry, view, step), partial(_exact, view, step), number)


def _exact(view: View, step: str, i: int, value: Number) -> Number:
    if step in ("D", "L"):
        return view.value(value)
    if step == "L_rw" and view.exact and isinstance(value, float) and 0 < view.degrees[i] < 1e6:
        return Fraction(value).limit_denominator(int(2 * view.degrees[i]))  # it is W[i,j] / d[i]
    return value


def entry(view: View, step: str, i: int, j: int, value: Number) -> Worked | None:
    """The arithmetic behind one entry of D or of a Laplacian."""
    a, b = view.name(i), view.name(j)
    name, w = f"{step}[{a},{b}]", view.weight(i, j)
    d_i, d_j = view.value(view.degrees[i]), view.value(view.degrees[j])
    if step == "D":
        return degree(view, i) if i == j else Worked(name, "", "", "0", "off the diagonal")
    if step == "L_tau":
        return _regularized_entry(view, i, j, value)
    if step != "L" and not (d_i and d_j):
        return Worked(name, "", "", "0", "a node of degree 0")

    def difference(put: Put) -> Term:
        return put(d_i) - put(w) if i == j else -put(w)

    formula = f"d[{a}] - W[{a},{a}]" if i == j else f"-W[{a},{b}]"
    if step == "L":
        return work(name, formula, difference, value)
    if step == "L_rw" or i == j:
        formula = f"({formula}) / d[{a}]" if i == j else f"{formula} / d[{a}]"
        return work(name, formula, lambda put: difference(put) / put(d_i), value)
    formula += f" / sqrt(d[{a}] * d[{b}])"
    return work(name, formula, lambda put: -put(w) / (put(d_i) * put(d_j)).sqrt(), value)


def _regularized_entry(view: View, i: int, j: int, value: Number) -> Worked | None:
    a, b, tau = view.name(i), view.name(j), view.setting("tau")
    name, w = f"L_tau[{a},{b}]", view.weight(i, j)

    def raised(put: Put, node: int) -> Term:
        return put(view.value(view.degrees[node])) + put(tau)

    if i == j:
        formula = f"1 - W[{a},{a}] / (d[{a}] + tau)"
        return work(name, formula, lambda put: put(1) - put(w) / raised(put, i), value)
    formula = f"-W[{a},{b}] / sqrt((d[{a}] + tau) * (d[{b}] + tau))"
    return work(
        name, formula, lambda put: -put(w) / (raised(put, i) * raised(put, j)).sqrt(), value
    )
