"""Newman's method: the modularity matrix B, and one row of its eigenvalue equation."""

from functools import partial

import numpy as np

from ...stages.arrays import Matrix, Number, as_floats
from ...stages.rounding import without_round_off
from ..arithmetic import Put, Term, ratio, work
from ..digits import number
from ..document import Section, Worked
from .tables import node_row, worked_matrix
from .view import View


def _row_sum(view: View, i: int) -> Number:
    """r[i], which a part's B subtracts from its diagonal."""
    d, volume = view.whole_degrees, view.whole_volume
    return view.value(view.degrees[i]) - view.value(d[i]) * ratio(view.value(d.sum()), volume)


def matrix_section(view: View) -> Section:
    d, volume = view.whole_degrees, view.whole_volume
    blocks = worked_matrix(view, "B", partial(_entry, view))
    blocks.append(
        "Each entry is a weight, minus the weight expected there if the edges fell at random and "
        f"kept the degrees. The whole graph has $vol(V) = {number(volume)}$. Every row sums to 0."
    )
    if not volume:
        blocks.append("There are no edges, so none are expected: 0/0 counts as 0.")
    if not isinstance(view.steps["B"], np.ndarray):
        blocks.append("$B$ is not written out: the product $B x$ needs only $W x$ and $d^T x$.")
    if not view.is_part:
        blocks.append(
            "Adding up $B$ within the clusters, and dividing by $vol(V)$, gives the modularity. "
            "This method solves $B$, and uses $L$ only for the scores."
        )
        return Section("Modularity matrix", "B = W - d d^T / vol(V)", blocks)
    degrees = node_row(view, "$e$", lambda node: view.text(d[node]))
    part = (
        "These nodes are a part $P$ of a larger graph $V$. The expected weights are still those "
        "of the whole graph, so we use their degrees $e$ there, with the sum "
        f"$vol(P) = {view.text(d.sum())}$:"
    )
    blocks.append(
        "Subtracting $r[i] = d[i] - e[i] vol(P) / vol(V)$ from the diagonal makes the rows sum "
        "to 0. Adding up $B$ within the clusters, and dividing by $vol(V)$, then gives what the "
        "split adds to the modularity of the whole graph."
    )
    formula = "B = W - e e^T / vol(V) - diag(r)"
    return Section("Modularity matrix of a part", formula, [part, degrees, *blocks])


def _entry(view: View, i: int, j: int, value: Number) -> Worked | None:
    a, b, d, volume = view.name(i), view.name(j), view.whole_degrees, view.whole_volume
    letter, has_r = "e" if view.is_part else "d", view.is_part and i == j

    def difference(put: Put) -> Term:
        expected = put(view.value(d[i])) * put(view.value(d[j])) / put(volume)
        entry = put(view.weight(i, j)) - expected
        return entry - put(_row_sum(view, i)) if has_r else entry

    formula = f"W[{a},{b}] - {letter}[{a}] * {letter}[{b}] / vol(V)"
    formula += f" - r[{a}]" if has_r else ""
    return work(f"B[{a},{b}]", formula, difference, value)


def vector_entry(view: View, vectors: Matrix, node: int, column: int) -> Worked | None:
    """One row of B u = lambda u, solved for the node's own entry."""
    value, u = view.steps["eigenvalues"][column], without_round_off(vectors[:, column])
    d, volume, (others, weights) = view.whole_degrees, view.whole_volume, view.edges_of(node)
    r = _row_sum(view, node) if view.is_part else 0
    if abs(value + r) <= 1e-6 * float(d[node]) or not u[node] or not d[node]:
        return None  # the equation then reads 0 = 0
    dot = float(as_floats(d) @ u)
    dot *= abs(dot) > 1e-12 * float(volume)

    def solved(put: Put) -> Term:
        terms = as_floats(weights) * u[others]
        added = put.total(terms, lambda j: put(view.value(weights[j])) * put(u[others[j]]))
        rest = added - put(view.value(d[node])) * put(dot) / put(volume)
        return rest / (put(value) + put(r) if view.is_part else put(value))

    i, c, letter = view.name(node), column + 1, "e" if view.is_part else "d"
    bottom = f"(lambda_{c} + r[{i}])" if view.is_part else f"lambda_{c}"
    formula = f"(sum_j W[{i},j] u_{c}[j] - {letter}[{i}] ({letter}^T u_{c}) / vol(V)) / {bottom}"
    return work(f"u_{c}[{i}]", formula, solved, u[node])
