"""The score of a run by modularity: as it is, at its highest, and after one node's move.

For a part of a larger graph, the score is the gain: what the split adds to that graph's modularity.
"""

from collections.abc import Sequence

import numpy as np

from ...stages.arrays import Labels, Number, as_floats
from ...theory import Optimum
from ...theory.optimum import BATCH, all_partitions
from ..arithmetic import Put, Term, ratio, work
from ..digits import as_fraction
from ..document import Section
from .modularity import whole
from .view import View

TIE = 1e-12  # modularity lies between -1 and 1, so round-off is far below this


def _volumes(view: View, labels: Labels) -> list[Number]:
    return [view.value(whole(view)[0][labels == c].sum()) for c in range(view.k)]


def _expected(view: View, volumes: Sequence[Number]) -> list[Number]:
    """The weight that would leave each cluster if the edges fell at random."""
    return [each * ratio(sum(volumes) - each, whole(view)[1]) for each in volumes]


def _gain(view: View, labels: Labels, leaving: Number) -> Number:
    """The weight expected between the clusters, minus the weight found, divided by vol(V)."""
    return ratio(sum(_expected(view, _volumes(view, labels))) - leaving, whole(view)[1])


def gain(view: View) -> Number:
    """The recorded modularity, or for a part the recorded gain, as a fraction if there is one."""
    recorded = view.steps["gain" if view.is_part else "modularity"]
    return as_fraction(recorded, _gain(view, view.labels, sum(view.cuts)))


def gain_section(view: View) -> Section:
    volumes, volume = _volumes(view, view.labels), whole(view)[1]

    def gained(put: Put) -> Term:
        expected = put.total(
            _expected(view, volumes),
            lambda a: put(volumes[a]) * put(sum(volumes) - volumes[a]) / put(volume),
        )
        return (expected - put(sum(view.cuts))) / put(volume)

    meaning = (
        "Here $e(A)$ adds up the degrees that the nodes of $A$ have in the whole graph. The scores "
        "above treat the part as a graph of its own. This one is what the split adds to the "
        "modularity of the whole graph."
    )
    worked = work("gain", "(sum_A e(A) e(rest) / vol(V) - 2 cut) / vol(V)", gained, gain(view))
    return Section("Gain in modularity", "gain = Tr(H^T B H) / vol(V)", [worked, meaning])


def highest_gain(view: View) -> Optimum:
    """Try every partition into k clusters. If ours ties with the best, the value is ours."""
    B = as_floats(view.steps["B"]) / float(whole(view)[1])
    partitions = all_partitions(view.n, view.k)
    scores = np.zeros(len(partitions))
    for start in range(0, len(partitions), BATCH):
        for cluster in range(view.k):
            inside = as_floats(partitions[start : start + BATCH] == cluster)
            scores[start : start + BATCH] += ((inside @ B) * inside).sum(axis=1)
    best = partitions[scores >= scores.max() - TIE]
    leaving = view.value(np.asarray(view.steps["W"])[best[0][:, None] != best[0]].sum())
    value = gain(view) if gain(view) >= scores.max() - TIE else _gain(view, best[0], leaving)
    return Optimum(value, best, len(partitions))


def gains_after_moves(view: View, node: int, weights: Sequence[Number]) -> list[Number]:
    """The score with the node in each cluster in turn, given its weight to the nodes of each."""
    home, (d, volume), now = int(view.labels[node]), whole(view), gain(view)
    degree, volumes = view.value(d[node]), _volumes(view, view.labels)
    volumes[home] -= degree
    surplus = [weights[c] - degree * ratio(volumes[c], volume) for c in range(view.k)]
    return [now + 2 * ratio(each - surplus[home], volume) for each in surplus]
