"""What a run by modularity gains: its score, the most that it could be, and one node's move."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np

from ...stages.arrays import Labels, Number, as_floats
from ...support.phrases import count, listing
from ...theory import can_enumerate, partition_count
from ...theory.optimum import BATCH, all_partitions
from ..arithmetic import Put, Term, subtotal_remark, total, work
from ..digits import number, with_decimals
from ..document import Block, Section, Table
from ..picture import Bars
from .modularity import is_part, share, whole
from .thresholds import sizes_caveat
from .view import View

TIE = 1e-12  # modularity lies between -1 and 1, so round-off is far below this


def _name(view: View) -> str:
    return "gain in modularity" if is_part(view) else "modularity"


def _volumes(view: View, labels: Labels) -> list[Number]:
    return [view.value(whole(view)[0][labels == c].sum()) for c in range(view.k)]


def _gain(view: View, leaving: Number, volumes: Sequence[Number]) -> Number:
    """The weight expected between the clusters, less the weight found, over vol(V)."""
    volume = whole(view)[1]
    expected = sum(each * share(sum(volumes) - each, volume) for each in volumes)
    return share(expected - leaving, volume)


def gain(view: View) -> Number:
    """The recorded modularity, or for a part the recorded gain, as a fraction if there is one."""
    recorded = view.steps["gain" if is_part(view) else "modularity"]
    exact = _gain(view, sum(cut for cut, _, _ in view.totals), _volumes(view, view.labels))
    return exact if isinstance(exact, Fraction) and abs(exact - recorded) <= TIE else recorded


def result(view: View) -> str:
    if is_part(view):
        return (
            "These nodes are a part of a larger graph, whose modularity changes by "
            f"${with_decimals(gain(view))}$."
        )
    return f"The answer has $modularity = {with_decimals(gain(view))}$."


def gain_section(view: View) -> Section:
    volumes, volume = _volumes(view, view.labels), whole(view)[1]
    expected = [each * share(sum(volumes) - each, volume) for each in volumes]

    def gained(put: Put) -> Term:
        def term(a: int) -> Term:
            return put(volumes[a]) * put(sum(volumes) - volumes[a]) / put(volume)

        leaving = sum(cut for cut, _, _ in view.totals)
        return (total(put, expected, term) - put(leaving)) / put(volume)

    formula = "(sum_A e(A) e(rest) / vol(V) - 2 cut) / vol(V)"
    meaning = (
        "Here $e(A)$ adds up the degrees that the nodes of $A$ have in the whole graph. The scores "
        "above treat the part as a graph of its own. This one is what the split adds to the "
        "modularity of the whole graph."
    )
    worked = work("gain", formula, gained, gain(view), subtotal_remark(view.k))
    return Section("Gain in modularity", "gain = Tr(H^T B H) / vol(V)", [worked, meaning])


def bound_section(view: View, most_partitions: int) -> Section | None:
    """With each column's mean taken off, the squares of H add up to at most n (k - 1) / k."""
    n, k, volume, name = view.n, view.k, whole(view)[1], _name(view)
    report, top = view.steps.get("solver_report"), float(view.steps["eigenvalues"][0])
    if k == 1 or not volume or (report and not report.converged):
        return None
    bound = top / float(volume) * n * (k - 1) / k
    worked = work(
        "bound",
        "lambda_1 n (k - 1) / (k vol(V))",
        lambda put: put(top) * put(n) * put(k - 1) / (put(k) * put(volume)),
        bound,
    )
    within = ", to within the solver's error" if report else ""
    about = (
        "The leading eigenvector solves an easier problem, in which the indicators may hold any "
        f"real numbers. So no partition into {k} clusters has a higher {name} than the "
        f"bound{within}."
    )
    if bound >= 1:
        about += " That says nothing here, since modularity is always below 1."
    columns = {"our answer": with_decimals(gain(view))}
    verdict = "There are too many partitions to try them all, but the optimum lies between the two."
    best = None
    if can_enumerate(n, k) and partition_count(n, k) <= most_partitions:
        best, verdict = _optimum(view)
        columns["true optimum"] = with_decimals(best)
    columns["upper bound"] = number(bound)
    table = Table(list(columns), [name], [list(columns.values())])
    sides = {"upper bound": bound, "true optimum": best, "our answer": gain(view)}
    bars = side_by_side(f"The {name}: higher is better.", sides)
    blocks = [table, worked, about, verdict, sizes_caveat(view)]
    return Section("How good is the answer?", "", blocks, lambda: [bars])


def side_by_side(caption: str, scores: Mapping[str, Number | None]) -> Bars:
    """The scores that are known. The last is ours."""
    known = {name: float(score) for name, score in scores.items() if score is not None}
    return Bars(caption, list(known), list(known.values()), chosen=len(known) - 1)


def _optimum(view: View) -> tuple[Number, str]:
    """The best score of all partitions into k clusters, and how ours stands to it."""
    B, partitions = as_floats(view.steps["B"]), all_partitions(view.n, view.k)
    B, scores = B / float(whole(view)[1]), np.zeros(len(partitions))
    for start in range(0, len(partitions), BATCH):
        for cluster in range(view.k):
            inside = as_floats(partitions[start : start + BATCH] == cluster)
            scores[start : start + BATCH] += ((inside @ B) * inside).sum(axis=1)
    labels, ties = partitions[scores.argmax()], int((scores >= scores.max() - TIE).sum())
    tried, name = f"Of all {len(partitions):,} partitions", _name(view)
    if len(partitions) == 1:
        return gain(view), f"There is only one partition into {view.k} clusters."
    if gain(view) >= scores.max() - TIE:
        alone = "is the only one" if ties == 1 else f"is one of {ties:,}"
        return gain(view), f"{tried}, ours {alone} with the highest {name}."
    leaving = view.value(np.asarray(view.steps["W"])[labels[:, None] != labels].sum())
    groups = [np.flatnonzero(labels == cluster).tolist() for cluster in range(view.k)]
    winner = listing(groups, lambda nodes: f"[{', '.join(map(view.name, nodes))}]", view.k)
    others = "" if ties == 1 else f", and from {count(ties - 1, 'other partition')}"
    said = f"{tried}, ours is not the best. The highest {name} comes from {winner}{others}."
    return _gain(view, leaving, _volumes(view, labels)), said


def moves(view: View, node: int, pull: Sequence[Number], most_rows: int) -> list[Block | None]:
    """The score with the node in each cluster. `pull` is its weight to each, less any self-loop."""
    home, (d, volume), name = int(view.labels[node]), whole(view), _name(view)
    degree, volumes = view.value(d[node]), _volumes(view, view.labels)
    volumes[home] -= degree
    surplus = [pull[c] - degree * share(volumes[c], volume) for c in range(view.k)]
    changes = [2 * share(each - surplus[home], volume) for each in surplus]
    others = sorted((c for c in range(view.k) if c != home), key=lambda c: -changes[c])
    shown, now = [home, *others[: most_rows - 1]], gain(view)
    labels = [f"{view.cluster(home)} (now)", *map(view.cluster, shown[1:])]
    where = f"its own cluster and the {len(shown) - 1} best others"
    caption = f"The score with this node in {where if len(shown) < view.k else 'each cluster'}:"
    cells = [[with_decimals(now + changes[c])] for c in shown]
    change, move = changes[others[0]], f"Moving it to cluster {view.cluster(others[0])}"
    if abs(change) <= TIE:
        said = f"{move} would leave the modularity as it is, and no move would raise it."
    elif change > 0:
        said = (
            f"{move} would raise the modularity by {number(change)}: spectral clustering does not "
            "promise the optimum."
        )
    else:
        least = "at least " if view.k > 2 else ""
        said = (
            f"A move would lower the modularity by {least}{number(-change)}, so moving it alone "
            "cannot help."
        )
    return [Table([name], labels, cells, caption, "cluster"), said]
