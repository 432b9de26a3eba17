"""The graph: W as it was given or as it was built from distances, and its components."""

from functools import partial

import numpy as np

from ...stages.arrays import Number, as_floats
from ...support.phrases import count, listing
from ..arithmetic import Put, Term, work
from ..digits import number
from ..document import Section, Table, Worked
from . import default_graph
from .points import distance
from .tables import node_matrix, node_row
from .view import View

GIVEN = "$W[i,j]$ is the weight of the edge between $i$ and $j$, and 0 where there is none."
SYMMETRIZED = {
    "mean": ("({} + {}) / 2", "the mean of its two arrows"),
    "or": ("max({}, {})", "the larger of its two arrows, so one arrow is enough"),
    "and": ("min({}, {})", "the smaller of its two arrows, so it needs both"),
}


def weight_section(view: View) -> Section:
    if view.asked == "components":
        by_node = node_row(view, "component", lambda i: str(view.steps["components"][i]))
        meaning = "Two nodes share a component if a path of edges, however light, joins them."
        return Section("Components", "", [by_node, f"{meaning} {_description(view)}"])
    i, j = view.focus, view.partner
    formula, recipe = _recipe(view)
    blocks = [
        matrix(view),
        entry(view, i, j, view.weight(i, j)),
        recipe,
        *(default_graph.special_rules(view) if view.setting("graph") == "auto" else []),
        _description(view),
    ]
    return Section("Weights", formula, blocks)


def matrix(view: View) -> Table:
    return node_matrix(view, "W", partial(entry, view))


def _recipe(view: View) -> tuple[str, str]:
    graph, sigma = view.setting("graph"), view.setting("sigma")
    if graph is None:
        return "", GIVEN
    if graph == "auto":
        return default_graph.recipe(view)
    curve = default_graph.LOCAL_GAUSSIAN if sigma == "local" else "exp(-(distance / sigma)^2 / 2)"
    width = "" if sigma in (None, "local") else f" with {_length(view, 'sigma')}"
    if graph == "gaussian":
        return (
            f"W[i,j] = {curve}",
            f"Every pair gets this Gaussian weight{width}. The diagonal is 0.",
        )
    weight = "1" if sigma is None else f"${curve}${width}"
    if graph == "epsilon":
        rule = f"Points strictly closer than {_length(view, 'epsilon')} are joined"
        return "", f"{rule}, with weight {weight}. No point is joined to itself."
    formula, rule = SYMMETRIZED[view.setting("symmetrize")]
    near = f" and no farther than {_length(view, 'epsilon')}" if view.setting("epsilon") else ""
    return f"W = {formula.format('A', 'A^T')}", (
        f"$A[i,j]$ is an arrow of weight {weight} if $j$ is among the neighbours of $i${near}, and "
        f'0 if not. An edge weighs {rule} (`symmetrize="{view.setting("symmetrize")}"`).'
    )


def _length(view: View, option: str) -> str:
    how = (
        " (read from the distances to near neighbours)" if option in view.setting("chosen") else ""
    )
    return f"${option} = {number(view.setting(option))}${how}"


def entry(view: View, i: int, j: int, value: Number) -> Worked | None:
    """Where one weight comes from."""
    graph, a, b = view.setting("graph"), view.name(i), view.name(j)
    name = f"W[{a},{b}]"
    if i == j and value and graph == "auto":
        return default_graph.loop_entry(view, i, value)
    if i == j or graph is None:
        loop = f"{'a' if value else 'no'} self-loop at node {a}"
        edge = f"nodes {a} and {b} are {'joined' if value else 'not joined'}"
        return Worked(name, "", "", number(value), loop if i == j else edge)
    if graph == "auto":
        return default_graph.entry(view, i, j, value)
    if graph == "epsilon":
        near = bool(value) or distance(view, i, j) < view.setting("epsilon")  # it may underflow
        remark = _against_epsilon(view, i, j, "below" if near else "not below")
        if near and view.setting("sigma"):
            return work(name, "", partial(_gaussian, view, i, j), value, remark)
        return Worked(name, "", "", number(value), remark)
    if graph == "gaussian":
        return work(name, "", partial(_gaussian, view, i, j), value)
    return _neighbor_entry(view, i, j, value)


def _against_epsilon(view: View, i: int, j: int, relation: str) -> str:
    """The two numbers get as many digits as it takes to tell them apart."""
    length, epsilon = distance(view, i, j), view.setting("epsilon")
    digits = next((d for d in range(4, 18) if number(length, d) != number(epsilon, d)), 4)
    return f"their distance, {number(length, digits)}, is {relation} {number(epsilon, digits)}"


def _neighbor_entry(view: View, i: int, j: int, value: Number) -> Worked | None:
    a, b, how = view.name(i), view.name(j), view.setting("symmetrize")
    arrows = [target in view.steps["neighbors"][source] for source, target in ((i, j), (j, i))]
    if not value and distance(view, i, j) > (view.setting("epsilon") or np.inf):
        return Worked(f"W[{a},{b}]", "", "", "0", _against_epsilon(view, i, j, "above"))

    def combined(put: Put) -> Term:
        weight = put(1) if view.setting("sigma") is None else _gaussian(view, i, j, put)
        there, back = (weight if arrow else put(0) for arrow in arrows)
        if how == "mean":
            return (there + back) / put(2)
        return there.larger(back) if how == "or" else there.smaller(back)

    formula = SYMMETRIZED[how][0].format(f"A[{a},{b}]", f"A[{b},{a}]")
    return work(f"W[{a},{b}]", formula, combined, value)


def _gaussian(view: View, i: int, j: int, put: Put) -> Term:
    if view.setting("sigma") == "local":
        return default_graph.local_gaussian(view, i, j, put)
    return (-(put(distance(view, i, j)) / put(view.setting("sigma"))).squared() / put(2)).exp()


def _description(view: View) -> str:
    entries, extremes, sizes = 0, [], view.component_sizes
    for batch in view.weight_batches():
        entries += len(batch)
        extremes += [batch.min(), batch.max()] if len(batch) else []
    pieces = " It is connected." if sizes else ""
    if len(sizes) > 1:
        pieces = (
            f" It falls into {len(sizes):,} components, of sizes {listing(sizes, '{:,}'.format)}."
        )
    if not entries:
        return f"The graph has {count(view.n, 'node')} and no edges.{pieces}"
    loops = int(np.count_nonzero(view.steps["W"].diagonal()))
    parts = [count(view.n, "node"), count((entries - loops) // 2, "edge")]
    if loops:
        parts.append(f"{count(loops, 'self-loop')} (a loop counts once in a degree)")
    low, high = view.text(min(extremes)), view.text(max(extremes))
    weights = f"of weight {low}" if low == high else f"with weights from {low} to {high}"
    return f"The graph has {listing(parts)}, {weights}.{pieces}"


def scale_section(view: View) -> Section:
    scales = as_floats(view.steps["scales"])
    by_node = node_row(view, "$s$", lambda i: number(scales[i]))
    is_default = view.setting("graph") == "auto"
    rule, worked = default_graph.scale_rule(view) if is_default else (_local_scale_rule(view), None)
    meaning = (
        f"Each node gets its own unit of length, short where the points are dense. {rule} "
        f"{view.spread('scales', scales, number)}"
    )
    return Section("Local scales", "", [by_node, worked, meaning])


def _local_scale_rule(view: View) -> str:
    known = view.steps["neighbors"].shape[1] if "neighbors" in view.steps else view.n - 1
    rule = f"It is the distance to neighbour number {min(7, known)}"
    if view.setting("n_distinct") < view.n:
        rule += ", or if that is 0, the least distance above 0 among neighbours"
    return f"{rule}."
