"""The scores of the partition, with RatioCut and Ncut in all three conventions."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from ...stages.arrays import Number
from ..arithmetic import Put, Term, ratio, work
from ..digits import as_fraction, decimals_remark, number, with_decimals
from ..document import Block, Pointer, Section, Table, Worked
from .gain import gain
from .tables import cluster_axis, table_of_lines
from .view import Totals, View

OBJECTIVES = {"ratio_cut": "RatioCut", "ncut": "Ncut"}
CONVENTIONS = {"sum": "plain sums", "half": "half the sums", "mean": "the sums divided by $k$"}


FORMULAS = {
    "cut": "sum_A W(A, rest)",
    "ratio_cut": "sum_A W(A, rest) / |A|",
    "ncut": "sum_A W(A, rest) / vol(A)",
    "modularity": "sum_A W(A, A) / vol(V) - sum_A (vol(A) / vol(V))^2",
}


def sums_of_others(values: list[Number]) -> list[Number]:
    """For each value, the sum of the others. Subtracting from the total would lose a tiny sum.

    >>> sums_of_others([1, 2, 4])
    [6, 5, 3]
    """
    before, after = accumulate([0, *values[:-1]]), accumulate([0, *values[:0:-1]])
    return [early + late for early, late in zip(before, reversed(list(after)), strict=True)]


def term(aim: str, cluster: Totals, whole: Number) -> Number:
    """What one cluster adds to a score, in a graph whose volume is `whole`."""
    cut, size, volume = cluster
    if aim == "modularity":
        return ratio(volume - cut, whole) - ratio(volume, whole) ** 2
    return cut if aim == "cut" else ratio(cut, size if aim == "ratio_cut" else volume)


def terms(view: View, aim: str) -> list[Number]:
    """Each cluster's term in a score: Fractions, if the weights are exact."""
    return list(map(partial(term, aim, whole=sum(view.volumes)), view.totals))


def objectives(view: View) -> list[str]:
    """Both, beginning with the one that the run is judged by."""
    judge = view.setting("method") and view.method.objective
    return sorted(OBJECTIVES, key=lambda aim: aim != judge)


def judged_by(view: View) -> list[str]:
    """The method's objective. A partition that was given is judged by both RatioCut and Ncut."""
    return list(OBJECTIVES) if view.only_scores else [view.method.objective]


def divisor(view: View, aim: str, k: int | None = None, convention: str | None = None) -> int:
    """What the sum of k terms is divided by. For RatioCut and Ncut, the convention decides."""
    by = {"sum": 1, "half": 2, "mean": k or view.k}[convention or view.setting("convention")]
    return {"cut": 2, "modularity": 1}.get(aim, by)


def score(view: View, aim: str) -> Number:
    """The recorded value of an objective, as a fraction if there is one."""
    if aim == "modularity":
        return gain(view)
    return as_fraction(view.steps[aim], sum(terms(view, aim)) / divisor(view, aim))


def score_name(view: View, aim: str) -> str:
    return (
        "gain in modularity" if aim == "modularity" and view.is_part else OBJECTIVES.get(aim, aim)
    )


def worked_score(
    view: View, aim: str, recorded: Number, clusters: Sequence[Totals], letter: str = "A"
) -> Worked | None:
    """A score, worked out for these clusters. The formula calls each of them by the letter."""
    cuts, sizes, volumes = zip(*clusters, strict=True)
    whole, by = sum(volumes), divisor(view, aim, len(clusters))
    values = [term(aim, cluster, whole) for cluster in clusters]

    def added(put: Put) -> Term:
        if aim == "modularity":
            squares = [ratio(volume, whole) ** 2 for volume in volumes]
            expected = put.total(squares, lambda a: put.ratio(volumes[a], whole).squared())
            return put.ratio(whole - sum(cuts), whole) - expected
        below = sizes if aim == "ratio_cut" else volumes
        total = put.total(values, None if aim == "cut" else lambda a: put.ratio(cuts[a], below[a]))
        return total / put(by) if by > 1 else total

    is_by_k = aim in OBJECTIVES and view.setting("convention") == "mean" and by == view.k
    formula = f"({FORMULAS[aim]}) / {'k' if is_by_k else by}" if by > 1 else FORMULAS[aim]
    value = as_fraction(recorded, sum(values) / by)
    name = OBJECTIVES.get(aim, aim)
    return work(name, formula.replace("A", letter), added, value, decimals_remark(value))


def _worked(view: View, aim: str) -> Worked | None:
    return worked_score(view, aim, view.steps[aim], view.totals)


def score_section(view: View) -> Section:
    blocks: list[Block] = [_cluster_table(view)]
    if view.wants("cut"):
        halved = "The sum is halved because each cut edge leaves two clusters."
        blocks += [_worked(view, "cut"), halved]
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


def _cluster_table(view: View) -> Table:
    columns = ["$|A|$", "$vol(A)$", "$W(A, rest)$", "$W(A, rest) / |A|$", "$W(A, rest) / vol(A)$"]

    def line(a: int) -> list[str]:
        cut, size, vol = view.totals[a]
        return [number(each) for each in (size, vol, cut, ratio(cut, size), ratio(cut, vol))]

    def pointer(a: int, column: int) -> Pointer:
        said = f"Cluster {view.cluster(a)} has {columns[column][:-1]} = {line(a)[column]}$."
        return Pointer(said, view.named_among(view.members(a)))

    rows = cluster_axis(view)
    return table_of_lines(rows, columns, line, pointer, corner="cluster $A$")


def _convention_table(view: View) -> Table:
    force = view.setting("convention")
    cells = [
        [
            with_decimals(
                score(view, step) * divisor(view, step) / divisor(view, step, convention=c)
            )
            for c in CONVENTIONS
        ]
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
    meaning = (
        "Modularity is the share of the weight inside clusters, minus the share expected if the "
        "edges fell at random and kept the degrees. Higher is better."
    )
    blocks += [_worked(view, "modularity"), meaning] if view.wants("modularity") else []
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
