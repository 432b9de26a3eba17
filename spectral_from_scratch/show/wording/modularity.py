"""Newman's method: the modularity matrix B, and what its leading eigenpairs say."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

import numpy as np

from ...auto.gap import gap_after, known_spectrum, tied_in_b
from ...stages.arrays import Matrix, Number, Vector, as_floats
from ...stages.rounding import without_round_off
from ..arithmetic import Put, Term, subtotal_remark, total, work
from ..digits import number
from ..document import Block, Section, Worked
from .repeated import equal_pair
from .tables import node_matrix, node_row
from .view import View, block


def is_part(view: View) -> bool:
    """Is this a later split of recursive_cut, which keeps the degrees of the whole graph?"""
    return "whole_degrees" in view.steps


def whole(view: View) -> tuple[Vector, Number]:
    """The degrees and the volume that the expected weights come from."""
    if is_part(view):
        return view.steps["whole_degrees"], view.value(view.steps["whole_volume"])
    return view.degrees, view.value(view.degrees.sum())


def share(top: Number, volume: Number) -> Number:
    return top / volume if volume else top * 0


def _row_sum(view: View, i: int) -> Number:
    """What a part's B takes off its diagonal."""
    d, volume = whole(view)
    return view.value(view.degrees[i]) - view.value(d[i]) * share(view.value(d.sum()), volume)


def matrix_section(view: View) -> Section:
    i, j, (d, volume) = view.focus, view.partner, whole(view)
    places = [j] if (view.abridged and not is_part(view)) or i == j else [i, j]
    values = block(view.steps["B"], [i], places)[0]
    worked = [_entry(view, i, place, value) for place, value in zip(places, values, strict=True)]
    table = node_matrix(view, "B", partial(_entry, view), partial(_exact, view), number)
    meaning = (
        "Each entry is a weight, less the weight expected there if the edges fell at random and "
        f"kept the degrees. The whole graph has $vol(V) = {number(volume)}$. Every row sums to 0."
    )
    blocks: list[Block | None] = [table, *worked, meaning]
    if not volume:
        blocks.append("There are no edges, so none are expected: 0/0 counts as 0.")
    if not isinstance(view.steps["B"], np.ndarray):
        blocks.append("$B$ is not written out: the product $B x$ needs only $W x$ and $d^T x$.")
    if not is_part(view):
        blocks.append(
            "Adding up $B$ within the clusters, and dividing by $vol(V)$, gives the modularity. "
            "This method solves $B$, and uses $L$ only for the scores."
        )
        return Section("Modularity matrix", "B = W - d d^T / vol(V)", blocks)
    degrees = node_row(view, "$e$", lambda node: view.text(d[node]))
    part = (
        "These nodes are a part $P$ of a larger graph $V$. Chance is still that of the whole "
        f"graph, so we use their degrees $e$ there, with the sum $vol(P) = {view.text(d.sum())}$:"
    )
    blocks.append(
        "Taking $r[i] = d[i] - e[i] vol(P) / vol(V)$ off the diagonal is what makes the rows sum "
        "to 0. Adding up $B$ within the clusters, and dividing by $vol(V)$, then gives what the "
        "split adds to the modularity of the whole graph."
    )
    formula = "B = W - e e^T / vol(V) - diag(r)"
    return Section("Modularity matrix of a part", formula, [part, degrees, *blocks])


def _exact(view: View, i: int, value: Number) -> Number:
    """With whole and half weights, 4 vol(V) times an entry is whole, which undoes the round-off."""
    d, volume = whole(view)
    if isinstance(value, float) and isinstance(volume, Fraction) and 0 < volume < 1e4:
        fraction = Fraction(round(value * 4 * volume), 1) / (4 * volume)
        return fraction if abs(fraction - value) <= 1e-13 * float(d[i]) else value
    return value


def _entry(view: View, i: int, j: int, value: Number) -> Worked | None:
    a, b, (d, volume) = view.name(i), view.name(j), whole(view)
    letter, lowered = "e" if is_part(view) else "d", is_part(view) and i == j

    def difference(put: Put) -> Term:
        expected = put(view.value(d[i])) * put(view.value(d[j])) / put(volume)
        entry = put(view.weight(i, j)) - expected
        return entry - put(_row_sum(view, i)) if lowered else entry

    formula = f"W[{a},{b}] - {letter}[{a}] * {letter}[{b}] / vol(V)"
    formula += f" - r[{a}]" if lowered else ""
    return work(f"B[{a},{b}]", formula, difference, _exact(view, i, value))


def eigenvalue_meaning(view: View) -> str:
    values, kept = known_spectrum(view.steps), view.n_vectors
    said = (
        "The eigenvalues run from the largest down, since only an eigenvector with a positive one "
        "can add to the modularity. The constant vector has eigenvalue 0."
    )
    if values[0] <= 0:
        return f"{said} No eigenvalue is positive here, so no division raises the modularity."
    k = None if view.only_embeds else view.k
    if k == 1 and not view.setting("n_vectors"):
        return f"{said} One cluster needs no eigenvector, and we keep the first only to show it."
    if kept + 1 == k:
        said += f" For {view.k} clusters we keep $k - 1 = {kept}$."
    if kept >= len(values):
        return said
    this, after = f"$lambda_{kept}$", f"$lambda_{kept + 1}$"
    if tied_in_b(view.steps, values[kept - 1], values[kept]):
        return f"{said} {equal_pair(view, kept)} Other eigenvectors would serve as well."
    if kept >= len(view.steps["eigenvalues"]):
        return f"{said} The next one, {after}, is by a rough estimate {number(values[kept])}."
    return (
        f"{said} We stop at {this}, and {after} is lower by "
        f"{number(values[kept - 1] - values[kept])}. The wider that gap, the less a small change "
        "in the graph can move the eigenvectors kept."
    )


def gap_verdict(view: View) -> str | None:
    gap = gap_after(view.n_vectors + 1, view.steps, view.method)
    values, kept = view.steps["eigenvalues"], view.n_vectors
    if gap is None or values[kept - 1] <= 0:  # then a note says what is wrong
        return None
    after = f"$lambda_{kept + 1}$"
    after = after if kept < len(values) else f"the solver's estimate of {after}"
    unit = "$lambda_1$" if values[0] >= view.degrees.mean() else "the mean degree"
    by = f"is lower by {gap.difference:.2g} times {unit}"
    by = "all but equals it" if gap.difference < 1e-3 else by
    said = (
        f"The gap after $lambda_{kept}$, the last eigenvalue used, is {gap.clarity}: {after} {by}"
    )
    testable = gap.clarity == "weak" and not is_part(view)
    return said + (", so test the clusters with `sfs.stability(trace)`." if testable else ".")


def vector_entry(view: View, vectors: Matrix, node: int, column: int) -> Worked | None:
    """One row of B u = lambda u, solved for the node's own entry."""
    value, u = view.steps["eigenvalues"][column], without_round_off(vectors[:, column])
    (d, volume), (others, weights) = whole(view), view.edges_of(node)
    lowered = _row_sum(view, node) if is_part(view) else 0
    if abs(value + lowered) <= 1e-6 * float(d[node]) or not u[node] or not d[node]:
        return None  # the equation then reads 0 = 0
    dot = float(as_floats(d) @ u)
    dot *= abs(dot) > 1e-12 * float(volume)

    def solved(put: Put) -> Term:
        terms = as_floats(weights) * u[others]
        pulled = total(put, terms, lambda j: put(view.value(weights[j])) * put(u[others[j]]))
        rest = pulled - put(view.value(d[node])) * put(dot) / put(volume)
        return rest / (put(value) + put(lowered) if is_part(view) else put(value))

    i, c, letter = view.name(node), column + 1, "e" if is_part(view) else "d"
    bottom = f"(lambda_{c} + r[{i}])" if is_part(view) else f"lambda_{c}"
    formula = f"(sum_j W[{i},j] u_{c}[j] - {letter}[{i}] ({letter}^T u_{c}) / vol(V)) / {bottom}"
    return work(f"u_{c}[{i}]", formula, solved, u[node], subtotal_remark(len(others)))


def vector_meaning(view: View, text: Callable[[float], str]) -> str:
    values, u = view.steps["eigenvalues"], view.steps["U"][:, 0]
    low, high = int(u.argmin()), int(u.argmax())
    said = (
        f"$u_1$, the leading eigenvector, lines the nodes up from node {view.name(low)} "
        f"({text(u[low])}) to node {view.name(high)} ({text(u[high])})."
    )
    if values[0] == 0:
        said = "$u_1$ is constant, so it tells no two nodes apart."
    for j in range(min(view.n_vectors, len(values) - 1)):
        if tied_in_b(view.steps, values[j], values[j + 1]):
            return (
                f"{said} As $lambda_{j + 1}$ and $lambda_{j + 2}$ agree, any mix of their "
                "eigenvectors is one too: these columns are one choice among many."
            )
    return said
