"""The eigenvalues: what was solved, how well, and what they say about k."""

import numpy as np

from ...auto.eigengap import LATE_BONUS, Trial
from ...auto.valleys import DEEP_VALLEY, VALLEY_POWER
from ...stages.arrays import Vector
from ...support.phrases import count
from ..arithmetic import Put, Term, subtotal_remark, total, work
from ..digits import fixed, number
from ..document import Block, Section, Table, Worked
from ..markup import literal
from .certificate import exact_check
from .modularity import eigenvalue_meaning
from .repeated import equal_pair, round_off
from .tables import MORE, Axis, named_axis, table
from .view import SMALL, View


def eigenvalue_section(view: View) -> Section:
    leading = view.method.leading
    meaning = eigenvalue_meaning(view) if leading else f"{_zeros(view)} {_gap(view)}".strip()
    blocks: list[Block | None] = [_table(view), _sum(view), _solver(view), meaning]
    if view.asked == "solver_report":
        blocks.append(_history(view))
    problem = f"{view.method.matrix_name} u = lambda u"
    if view.method.random_walk:
        problem = "(D - W) u = lambda D u"
    return Section("Eigenvalues", problem, blocks + exact_check(view))


def _sum(view: View) -> Worked | None:
    """A check that can be made by hand: all the eigenvalues add up to the diagonal's sum."""
    values, step = view.steps["eigenvalues"], view.method.vectors_of
    if len(values) < view.n or view.n > SMALL:
        return None
    remark = subtotal_remark(view.n, f"the diagonal of ${step}$ has this sum too")
    diagonal = float(view.steps[step].diagonal().sum())
    return work("sum_j lambda_j", "", lambda put: total(put, values), diagonal, remark)


def eigenvalue_text(view: View, value: float) -> str:
    if view.n <= SMALL and 1e-4 <= abs(value) < 1e4:
        return fixed(value, 8)
    return number(value)


def tied(view: View, low: float, high: float) -> bool:
    """Are two eigenvalues equal, as far as the solver can tell?"""
    return bool(abs(high - low) <= max(1e-9 * abs(high), round_off(view)))


def _table(view: View) -> Table:
    values, report = view.steps["eigenvalues"], view.steps.get("solver_report")
    places = _places(view, len(values))
    columns = ["eigenvalue", "kept"] if report is None else ["eigenvalue", "residual", "kept"]

    def cell(place: int, column: int) -> str:
        if place < 0:
            return ""
        if report and columns[column] == "residual":
            return number(report.residuals[place], 2)
        if columns[column] == "kept":
            return "yes" if place < view.n_vectors else ""
        return eigenvalue_text(view, values[place])

    labels = [MORE if place < 0 else f"$lambda_{place + 1}$" for place in places]
    more = places[-1] + 1 < len(values)
    return table(Axis(places, labels, len(places) + more), named_axis(*columns), cell)


def _places(view: View, n_values: int) -> list[int]:
    """The first eigenvalues and those around the last one kept, with -1 where some are left out."""
    if n_values <= view.room and not (view.abridged and view.room == SMALL):
        return list(range(n_values))
    most = max(5, min(view.n_vectors + 2, 7)) if view.room == SMALL else 21
    end = min(n_values, max(view.n_vectors + 2, most))
    return list(range(end)) if end <= most else [0, 1, -1, *range(end - most + 2, end)]


def _solver(view: View) -> str:
    report, found = view.steps.get("solver_report"), len(view.steps["eigenvalues"])
    same = " It worked on $L_sym$, whose eigenvalues are the same."
    through = same if view.method.random_walk else ""
    pairs = f"all {found:,} eigenpairs" if found == view.n > 1 else count(found, "eigenpair")
    if report is None:
        return f"The dense solver, `numpy.linalg.eigh`, gave {pairs}.{through}"
    verdict = "it converged" if report.iterations else "it could find them directly"
    if not report.converged:
        verdict = "it did NOT converge, so this step and all that follow are approximate"
    return (
        f"The iterative solver ({literal(report.name)}) took "
        f"{count(report.iterations, 'iteration')} for {pairs}: {verdict}.{through} The largest "
        "residual, $|M v - lambda v|$ for its matrix $M$ and an eigenvector $v$ of length 1, is "
        f"{number(np.max(report.residuals), 2)}."
    )


def _history(view: View) -> Block | None:
    report = view.steps["solver_report"]
    if not len(report.history):
        return None
    places = np.unique(np.linspace(0, len(report.history) - 1, 8).astype(int)).tolist()
    return table(
        named_axis("largest residual"),
        Axis(places, [str(place + 1) for place in places], len(places)),
        lambda _, place: number(report.history[place], 2),
        caption=f"On the way to the solver's tolerance of {number(report.tolerance, 2)}:",
        corner="iteration",
    )


def _zeros(view: View) -> str:
    values, pieces = view.steps["eigenvalues"], len(view.component_sizes)
    if view.setting("tau"):
        return "With $tau$ added, zero eigenvalues no longer count the components."
    if not view.method.counts_components:
        return ""
    said = "The graph is connected, so exactly one eigenvalue is 0."
    if pieces > 1:
        said = f"The graph has {pieces:,} components, so exactly {pieces:,} eigenvalues are 0."
    if pieces < len(values) and values[pieces] <= round_off(view):
        said += f" The true $lambda_{pieces + 1}$ is above 0, but too small to tell from round-off."
    return said


def _gap(view: View) -> str:
    values: Vector = view.steps["eigenvalues"]
    k, report = view.n_vectors, view.steps.get("solver_report")
    following = values[k] if k < len(values) else report and report.next_eigenvalue
    if following is None or k == view.n:
        return ""
    stop = f"With $k = {k}$ we stop"
    if view.only_embeds or k != view.k:
        stop = f"With {count(k, 'eigenvector')} in $U$ we stop"
    last, this, after = values[k - 1], f"$lambda_{k}$", f"$lambda_{k + 1}$"
    if k >= len(values):
        return f"The next one, {after}, is by a rough estimate {number(following)}."
    if tied(view, last, following):
        return f"{stop} at {this}. {equal_pair(view, k)} Other eigenvectors would serve as well."
    size = f"higher by {number(following - last)}"
    if last > round_off(view) and following > 1.01 * last:
        size += f" ({number(float(f'{following / last:.3g}'))} times as large)"
    return (
        f"{stop} at {this}, and {after} is {size}. "
        "The wider that gap, the less a small change in the graph can move the eigenvectors kept."
    )


def suggestion_section(view: View) -> Section:
    suggestion = view.steps["k_suggestion"]
    read = f" from the eigenvalues of ${view.setting('k_from')}$" if view.setting("k_from") else ""
    chosen = f'`k="auto"` chose $k = {int(suggestion)}${read}. {literal(suggestion.reason)}'
    verdict = "The evidence is clear." if suggestion.confident else "Take this as a guess."
    if suggestion.runner_up is None:
        other = "There is no runner-up."
    else:
        other = (
            f"The runner-up is $k = {suggestion.runner_up}$: "
            f"`trace.with_k({suggestion.runner_up})` tries it on the same graph."
        )
    return Section("Choosing k", "", [*_trials(suggestion.trials), chosen, f"{verdict} {other}"])


def _trials(trials: tuple[Trial, ...]) -> list[Block | None]:
    """On the default graph, the widest gaps were tried out on the points."""
    if not trials:
        return []
    best = trials[0]

    def score(put: Put) -> Term:
        valley = put(best.valley).smaller(put(DEEP_VALLEY)).power(VALLEY_POWER)
        return put(best.gap) * valley * put(best.evenness).sqrt()

    formula = f"gap * min(valley, {DEEP_VALLEY})^{VALLEY_POWER} * sqrt(evenness)"
    meaning = (
        "The ratio is eigenvalue $k + 1$ over eigenvalue $k$, after adding a little to both, since "
        "a ratio of two near-zeros is noise. The gap is its natural logarithm times $k$ to the "
        f"power {LATE_BONUS}, since early ratios are large even without clusters. A quick k-means "
        "then split the points for each $k$ above. A point is on a border if it lists a neighbour "
        "in another cluster. The valley is the share of all points that lie in denser places than "
        "a border point, on average: about 0.5 if the borders cut through a cloud, and 1 if there "
        "is no border. Denser means with more equal rows, or else with nearer neighbours. The "
        "evenness is the mean number of points in a cluster over the largest."
    )
    return [
        table(
            named_axis(*(str(trial.k) for trial in trials)),
            named_axis(*Trial._fields[1:]),
            lambda row, column: number(trials[row][column + 1], 3),
            caption="The values of $k$ with the widest gaps, best score first:",
            corner="k",
        ),
        work("score", formula, score, best.score, f"for $k = {best.k}$"),
        meaning,
    ]
