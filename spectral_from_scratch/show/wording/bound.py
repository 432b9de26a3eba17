"""How good is the answer? The relaxation's bound, the true optimum and ours, side by side."""

from fractions import Fraction

import numpy as np

from ...stages.arrays import Number
from ...support.phrases import count, listing
from ...theory import Optimum, as_fractions, best_partition, can_enumerate, partition_count
from ..arithmetic import work
from ..digits import with_decimals
from ..document import Block, Section, Table, Worked
from ..markup import subscripted
from ..picture import Bars
from .gain import highest_gain
from .scores import divisor, judged_by, score, score_name
from .thresholds import sizes_caveat
from .view import View

MOST_PARTITIONS = 600_000  # about half a second: 20 nodes in two clusters, or 13 in three


def bound_section(view: View) -> Section | None:
    """Modularity has an upper bound, RatioCut and Ncut a lower one, and a given partition none."""
    aims, report = judged_by(view), view.steps.get("solver_report")
    upper, bound, worked = aims == ["modularity"], None, None
    if not view.only_scores and (report is None or report.converged):
        bound, worked = _upper_bound(view) if upper else _lower_bound(view)
    searched = can_enumerate(view.n, view.k) and partition_count(view.n, view.k) <= MOST_PARTITIONS
    if bound is None and (upper or not searched):
        return None
    optima = [_optimum(view, aim) for aim in aims if searched]
    scores = {
        "upper bound" if upper else "lower bound": [] if bound is None else [bound],
        "true optimum": [best.value for best in optima],
        "this partition" if view.only_scores else "our answer": [score(view, aim) for aim in aims],
    }
    known, names = [each for each in scores if scores[each]], [score_name(view, a) for a in aims]
    columns = known[::-1] if upper else known  # from the lowest value to the highest
    cells = [[with_decimals(scores[each][row]) for each in columns] for row in range(len(aims))]
    corner = "" if upper else f'`convention="{view.setting("convention")}"`'
    verdicts = [_verdict(view, aim, best) for aim, best in zip(aims, optima, strict=False)]
    blocks: list[Block] = [
        Table(columns, names, cells, corner=corner),
        worked,
        None if view.only_scores else _about_bound(view, bound),
        *(verdicts or [_without_search(view)]),
        sizes_caveat(view),
    ]
    caption = f"The {names[0]}: higher is better." if upper else f"{names[0]}: lower is better."
    bars = Bars(caption, known, [float(scores[each][0]) for each in known], chosen=len(known) - 1)
    title = f"How good is {'this partition' if view.only_scores else 'the answer'}?"
    return Section(title, "", blocks, lambda: [bars])


def _lower_bound(view: View) -> tuple[Number | None, Worked | None]:
    values, by = view.steps["eigenvalues"][: view.k], divisor(view, view.method.objective)
    bound = float(values.sum()) / by
    # Only the solver's error can put the bound above our own score.
    if not view.method.relaxes or bound > score(view, view.method.objective) * (1 + 1e-6):
        return None, None
    formula = " + ".join(subscripted("lambda", 1, view.k))
    return bound, work(
        "bound",
        f"({formula}) / {by}" if by > 1 else formula,
        lambda put: put.total(values) / put(by) if by > 1 else put.total(values),
        bound,
    )


def _upper_bound(view: View) -> tuple[Number | None, Worked | None]:
    """With each column's mean subtracted, the squares of H add up to at most n (k - 1) / k."""
    n, k, volume, top = view.n, view.k, view.whole_volume, float(view.steps["eigenvalues"][0])
    if k == 1 or not volume:
        return None, None
    bound = top / float(volume) * n * (k - 1) / k
    return bound, work(
        "bound",
        "lambda_1 n (k - 1) / (k vol(V))",
        lambda put: put(top) * put(n) * put(k - 1) / (put(k) * put(volume)),
        bound,
    )


def _about_bound(view: View, bound: Number | None) -> str:
    method = view.method
    if not method.relaxes and not method.leading:
        return (
            f"The eigenvalues of ${method.matrix_name}$ belong to another problem, and give no "
            "bound on Ncut."
        )
    if bound is None:
        return "The computed eigenvalues are not accurate enough to give a bound here."
    within = ", to within the solver's error" if "solver_report" in view.steps else ""
    useless = " That says nothing here, since modularity is always below 1."
    return (
        "The eigenvectors solve an easier problem, in which the "
        f"{'' if method.leading else 'scaled '}indicators may hold any real numbers. "
        f"So no partition into {count(view.k, 'cluster')} has "
        f"a {'higher' if method.leading else 'lower'} {score_name(view, method.objective)} than "
        f"the bound{within}.{useless if method.leading and bound >= 1 else ''}"
    )


def _optimum(view: View, aim: str) -> Optimum:
    if aim == "modularity":
        return highest_gain(view)
    W, convention = np.asarray(view.steps["W"]), view.setting("convention")
    return best_partition(as_fractions(W) if view.exact else W, view.k, aim, convention=convention)


def _without_search(view: View) -> str:
    if not view.method.leading and score(view, view.method.objective) == 0:
        return "Ours is 0, so it is optimal."
    return "There are too many partitions to try them all, but the optimum lies between the two."


def _verdict(view: View, aim: str, best: Optimum) -> str:
    if best.n_partitions == 1:
        return f"There is only one partition into {count(view.k, 'cluster')}."
    ours, ties = score(view, aim), len(best.labels)
    subject = (
        f"Of all {best.n_partitions:,} partitions, {'this one' if view.only_scores else 'ours'}"
    )
    extreme = f"{'highest' if aim == 'modularity' else 'least'} {score_name(view, aim)}"
    exact = aim == "modularity" or (isinstance(ours, Fraction) and isinstance(best.value, Fraction))
    if ours == best.value or (not exact and ours <= best.value * (1 + 1e-13)):
        alone = "is the only one" if ties == 1 else f"is one of {ties:,}"
        return f"{subject} {alone} with the {extreme}."
    groups = [np.flatnonzero(best.labels[0] == cluster).tolist() for cluster in range(view.k)]
    winner = listing(groups, lambda nodes: f"[{', '.join(map(view.name, nodes))}]", view.k)
    others = "" if ties == 1 else f", and from {count(ties - 1, 'other partition')}"
    return f"{subject} is not the best. The {extreme} comes from {winner}{others}."
