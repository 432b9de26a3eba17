"""The scores of the partition, with RatioCut and Ncut in all three conventions."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate

from ...stages.arrays import Number, Vector
from ..arithmetic import Put, Term, ratio, work
from ..digits import as_fraction, decimals_remark, number, with_decimals
from ..document import Block, Pointer, Section, Table, Worked
from .gain import gain
from .tables import cluster_axis, table_of_lines
from .view import View

OBJECTIVES = {"ratio_cut": "RatioCut", "ncut": "Ncut"}
CONVENTIONS = {"sum": "plain sums", "half": "half the sums", "mean": "the sums divided by $k$"}


def sums_of_others(values: list[Number]) -> list[Number]:
    """For each value, the sum of the others. Subtracting from the total would lose a tiny sum.

    >>> sums_of_others([1, 2, 4])
    [6, 5, 3]
    """
    before, after = accumulate([0, *values[:-1]]), accumulate([0, *values[:0:-1]])
    return [early + late for early, late in zip(before, reversed(list(after)), strict=True)]


def denominators(view: View, aim: str) -> Sequence[Number]:
    """What each cluster's cut is divided by: |A| for RatioCut, and vol(A) for Ncut."""
    return view.sizes if aim == "ratio_cut" else view.volumes


def terms(view: View, aim: str) -> list[Number]:
    """Each cluster's term in RatioCut or Ncut: Fractions, if the weights are exact."""
    return list(map(ratio, view.cuts, denominators(view, aim)))


def objectives(view: View) -> list[str]:
    """Both, beginning with the one that the run is judged by."""
    judge = view.setting("method") and view.method.objective
    return sorted(OBJECTIVES, key=lambda aim: aim != judge)


def judged_by(view: View) -> list[str]:
    """The method's objective. A partition that was given is judged by both RatioCut and Ncut."""
    return list(OBJECTIVES) if view.only_scores else [view.method.objective]


def divisor(view: View, convention: str | None = None, k: int | None = None) -> int:
    """What a convention, or else the one in force, divides the sum of k terms by."""
    return {"sum": 1, "half": 2, "mean": k or view.k}[convention or view.setting("convention")]


def score(view: View, aim: str) -> Number:
    """The recorded value of an objective, as a fraction if there is one."""
    if aim == "modularity":
        return gain(view)
    return as_fraction(view.steps[aim], sum(terms(view, aim)) / divisor(view))


def score_name(view: View, aim: str) -> str:
    return (
        "gain in modularity" if aim == "modularity" and view.is_part else OBJECTIVES.get(aim, aim)
    )


def worked_sum(
    name: str,
    formula: str,
    values: Sequence[Number] | Vector,
    by: int,
    recorded: Number,
    term: Callable[[Put, int], Term] | None = None,
    by_name: str = "",
) -> Worked | None:
    """A sum, divided by `by` unless that is 1. `term` writes out the value at a position."""

    def added(put: Put) -> Term:
        total = put.total(values, term and partial(term, put))
        return total / put(by) if by > 1 else total

    formula = f"({formula}) / {by_name or by}" if by > 1 else formula
    return work(name, formula, added, recorded, decimals_remark(recorded))


def score_section(view: View) -> Section:
    blocks: list[Block] = [cluster_table(view)]
    if view.wants("cut"):
        cut = as_fraction(view.steps["cut"], sum(view.cuts) / 2)
        halved = "The sum is halved because each cut edge leaves two clusters."
        blocks += [worked_sum("cut", "sum_A W(A, rest)", view.cuts, 2, cut), halved]
    blocks += [_worked(view, aim) for aim in objectives(view) if view.wants(aim, f"{aim}_terms")]
    if view.asked != "cut":
        meaning = (
            "Lower is better. Dividing by size or by volume favours balanced clusters."
            if any(view.cuts)
            else "No edge runs between clusters, so these scores are 0, the least possible."
        )
        empty = "" if all(view.volumes) else " In Ncut, 0/0 counts as 0."
        blocks += [meaning + empty, _convention_table(view)]
    return Section("Scores", "", blocks)


def cluster_table(view: View, caption: str = "") -> Table:
    columns = ["$|A|$", "$vol(A)$", "$W(A, rest)$", "$W(A, rest) / |A|$", "$W(A, rest) / vol(A)$"]

    def line(a: int) -> list[str]:
        cut, size, vol = view.cuts[a], view.sizes[a], view.volumes[a]
        return [number(each) for each in (size, vol, cut, ratio(cut, size), ratio(cut, vol))]

    def pointer(a: int, column: int) -> Pointer:
        said = f"Cluster {view.cluster(a)} has {columns[column][:-1]} = {line(a)[column]}$."
        return Pointer(said, view.named_among(view.members(a)))

    rows = cluster_axis(view)
    return table_of_lines(rows, columns, line, pointer, caption=caption, corner="cluster $A$")


def _worked(view: View, aim: str) -> Worked | None:
    return worked_sum(
        OBJECTIVES[aim],
        f"sum_A W(A, rest) / {'|A|' if aim == 'ratio_cut' else 'vol(A)'}",
        terms(view, aim),
        divisor(view),
        score(view, aim),
        lambda put, a: put.ratio(view.cuts[a], denominators(view, aim)[a]),
        by_name="k" if view.setting("convention") == "mean" else "",
    )


def _convention_table(view: View) -> Table:
    force = view.setting("convention")
    cells = [
        [with_decimals(score(view, step) * divisor(view) / divisor(view, c)) for c in CONVENTIONS]
        for step in objectives(view)
    ]
    columns = [f"`{name}` (in force)" if name == force else f"`{name}`" for name in CONVENTIONS]
    caption = (
        "Some books halve these sums, or divide them by $k$. The best partition stays the same:"
    )
    return Table(
        columns, [OBJECTIVES[aim] for aim in objectives(view)], cells, caption, "convention"
    )


def other_score_section(view: View) -> Section:
    blocks = _conductance(view) if view.wants("conductance") else []
    blocks += _modularity(view) if view.wants("modularity") else []
    return Section(view.asked.capitalize() if view.asked else "Two other scores", "", blocks)


def conductances(cuts: list[Number], volumes: list[Number]) -> list[Number]:
    """W(A, rest) / min(vol(A), vol(rest)) for each cluster A."""
    return list(map(ratio, cuts, map(min, volumes, sums_of_others(volumes))))


def _conductance(view: View) -> list[Block]:
    by_cluster = conductances(view.cuts, view.volumes)
    worst = by_cluster.index(max(by_cluster))
    value = as_fraction(view.steps["conductance"], by_cluster[worst])
    smaller_volume = min(view.volumes[worst], sums_of_others(view.volumes)[worst])
    worked = work(
        "conductance",
        "max_A W(A, rest) / min(vol(A), vol(rest))",
        lambda put: put.ratio(view.cuts[worst], smaller_volume),
        value,
        decimals_remark(value),
    )
    which = f", here cluster {view.cluster(worst)}" if value else ""
    return [worked, f"Conductance judges by the worst cluster{which}. Lower is better."]


def _modularity(view: View) -> list[Block]:
    whole, inside = sum(view.volumes), sum(map(view.value, view.steps["HtWH"].diagonal()))
    squares = [ratio(volume, whole) ** 2 for volume in view.volumes]

    def difference(put: Put) -> Term:
        if not whole:
            return put(0)
        expected = put.total(squares, lambda a: put.ratio(view.volumes[a], whole).squared())
        return put.ratio(inside, whole) - expected

    value = as_fraction(view.steps["modularity"], ratio(inside, whole) - sum(squares))
    meaning = (
        "Modularity is the share of the weight inside clusters, minus the share expected if the "
        "edges fell at random and kept the degrees. Higher is better."
    )
    return [work("modularity", "", difference, value, decimals_remark(value)), meaning]
