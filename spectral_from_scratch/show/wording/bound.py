"""How good is the answer? The relaxation's lower bound, the true optimum and ours, side by side."""

from fractions import Fraction

import numpy as np

from ...stages.arrays import Number
from ...support.phrases import count, listing
from ...theory import Optimum, best_partition, can_enumerate, partition_count
from ..arithmetic import Put, Term, subtotal_remark, total, work
from ..digits import number, with_decimals
from ..document import Section, Table, Worked
from . import gain
from .labels import OBJECTIVES
from .scores import divisor, score
from .thresholds import sizes_caveat
from .view import View

MOST_PARTITIONS = 600_000  # about half a second: 20 nodes in two clusters, or 13 in three


def bound_section(view: View) -> Section | None:
    given = view.setting("source") == "partition"
    if not given and view.method.leading:
        return gain.bound_section(view, MOST_PARTITIONS)
    aims = list(OBJECTIVES) if given else [view.method.objective]
    bound, optima = None if given else _bound(view), [_optimum(view, aim) for aim in aims]
    if bound is None and optima[0] is None:
        return None
    columns: dict[str, list[str]] = {} if bound is None else {"lower bound": [number(bound)]}
    if optima[0]:
        columns["true optimum"] = [with_decimals(best.value) for best in optima if best]
    columns["this partition" if given else "our answer"] = [
        with_decimals(score(view, aim)) for aim in aims
    ]
    rows = [OBJECTIVES[aim] for aim in aims]
    corner = f'`convention="{view.setting("convention")}"`'
    blocks = [
        Table(list(columns), rows, list(zip(*columns.values(), strict=True)), corner=corner),
        None if bound is None else _worked_bound(view, bound),
        None if given else _about_bound(view, bound),
        *(_verdict(view, aim, best) for aim, best in zip(aims, optima, strict=True)),
        sizes_caveat(view),
    ]
    sides = {"lower bound": bound, "true optimum": optima[0].value if optima[0] else None}
    sides["this partition" if given else "our answer"] = score(view, aims[0])
    bars = gain.side_by_side(f"{rows[0]}: lower is better.", sides)
    title = f"How good is {'this partition' if given else 'the answer'}?"
    return Section(title, "", blocks, lambda: [bars])


def _bound(view: View) -> float | None:
    report = view.steps.get("solver_report")
    if not view.method.relaxes or (report and not report.converged):
        return None
    bound = float(view.steps["eigenvalues"][: view.k].sum()) / divisor(view)
    # Above our own score, it can only be the solver's error.
    return bound if bound <= score(view, view.method.objective) * (1 + 1e-6) else None


def _optimum(view: View, aim: str) -> Optimum | None:
    if not can_enumerate(view.n, view.k) or partition_count(view.n, view.k) > MOST_PARTITIONS:
        return None
    W = np.asarray(view.steps["W"])
    if view.exact and W.dtype.kind == "f":  # twice W is whole, which makes the search exact
        best = best_partition(
            (2 * W).astype(int), view.k, aim, convention=view.setting("convention")
        )
        value = best.value / (2 if aim == "ratio_cut" else 1)
        return Optimum(value, best.labels, best.n_partitions)
    return best_partition(W, view.k, aim, convention=view.setting("convention"))


def _worked_bound(view: View, bound: float) -> Worked | None:
    values, by = view.steps["eigenvalues"][: view.k], divisor(view)
    names = [f"lambda_{j}" for j in range(1, view.k + 1)]
    formula = " + ".join(names if view.k <= 3 else [names[0], "...", names[-1]])

    def added(put: Put) -> Term:
        return total(put, values) / put(by) if by > 1 else total(put, values)

    formula = f"({formula}) / {by}" if by > 1 else formula
    return work("bound", formula, added, bound, subtotal_remark(view.k))


def _about_bound(view: View, bound: float | None) -> str:
    if not view.method.relaxes:
        name = view.method.matrix_name
        return f"The eigenvalues of ${name}$ belong to another problem, and give no bound on Ncut."
    if bound is None:
        return "The computed eigenvalues are not accurate enough to give a bound here."
    within = ", to within the solver's error" if "solver_report" in view.steps else ""
    return (
        "The eigenvectors solve an easier problem, in which the scaled indicators may hold any "
        f"real numbers. So no partition into {count(view.k, 'cluster')} has a lower "
        f"{OBJECTIVES[view.method.objective]} than the bound{within}."
    )


def _verdict(view: View, aim: str, best: Optimum | None) -> str:
    ours, name = score(view, aim), OBJECTIVES[aim]
    subject = "this one" if view.setting("source") == "partition" else "ours"
    if best is None:
        if ours == 0:
            return "Ours is 0, so it is optimal."
        return (
            "There are too many partitions to try them all, but the optimum lies between the two."
        )
    if best.n_partitions == 1:
        return f"There is only one partition into {count(view.k, 'cluster')}, so its {name} wins."
    tried, ties = f"Of all {best.n_partitions:,} partitions", len(best.labels)
    if _same(ours, best.value):
        alone = "is the only one" if ties == 1 else f"is one of {ties:,}"
        return f"{tried}, {subject} {alone} with the least {name}."
    groups = [np.flatnonzero(best.labels[0] == cluster).tolist() for cluster in range(view.k)]
    winner = listing(groups, lambda nodes: f"[{', '.join(map(view.name, nodes))}]", view.k)
    others = "" if ties == 1 else f", and from {count(ties - 1, 'other partition')}"
    return f"{tried}, {subject} is not the best. The least {name} comes from {winner}{others}."


def _same(ours: Number, least: Number) -> bool:
    if isinstance(ours, Fraction) and isinstance(least, Fraction):
        return ours == least
    return bool(ours <= least * (1 + 1e-13))
