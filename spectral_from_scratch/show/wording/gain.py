"""The score of a run by modularity: as it is, at its highest, and after one node's move.

For a part of a larger graph, the score is the gain: what the split adds to that graph's modularity.
"""

from collections.abc import Sequence

import numpy as np

from ...stages.arrays import Labels, Number, as_floats
from ...stages.modularity_method import modularity_gain
from ...theory import Optimum
from ...theory.optimum import all_partitions, cluster_terms
from ..arithmetic import Put, Term, ratio, work
from ..digits import as_fraction
from ..document import Section
from .view import View

TIE = 1e-12  # modularity lies between -1 and 1, so round-off is far below this


def _volumes(view: View, labels: Labels) -> list[Number]:
    """The volume that each cluster has in the whole graph."""
    return [view.value(view.whole_degrees[labels == c].sum()) for c in range(view.k)]


def _gain(view: View, labels: Labels, cuts: Sequence[Number]) -> Number:
    return modularity_gain(np.array(cuts), np.array(_volumes(view, labels)), view.whole_volume)


def gain(view: View) -> Number:
    """The recorded modularity, or for a part the recorded gain, as a fraction if there is one."""
    recorded = view.steps["gain" if view.is_part else "modularity"]
    return as_fraction(recorded, _gain(view, view.labels, view.cuts))


def gain_section(view: View) -> Section:
    volumes, volume = _volumes(view, view.labels), view.whole_volume

    def gained(put: Put) -> Term:
        first, *others = (put(e) * put(sum(volumes) - e) / put(volume) for e in volumes)
        return (sum(others, first) - put(sum(view.cuts))) / put(volume)

    meaning = (
        "Here $e(A)$ adds up the degrees that the nodes of $A$ have in the whole graph. The scores "
        "above treat the part as a graph of its own. This one is what the split adds to the "
        "modularity of the whole graph."
    )
    worked = work("gain", "(sum_A e(A) e(rest) / vol(V) - 2 cut) / vol(V)", gained, gain(view))
    return Section("Gain in modularity", "gain = Tr(H^T B H) / vol(V)", [worked, meaning])


def highest_gain(view: View) -> Optimum:
    """Try every partition into k clusters. If ours ties with the best, the value is ours."""
    B = as_floats(view.steps["B"]) / float(view.whole_volume)
    partitions = all_partitions(view.n, view.k)
    # The rows of B sum to 0, so what lies inside the clusters is minus what lies between them.
    scores = -np.concatenate([cuts.sum(axis=1) for cuts, _ in cluster_terms(B, partitions, "cut")])
    best = partitions[scores >= scores.max() - TIE]
    W, labels = np.asarray(view.steps["W"]), best[0]
    cuts = [view.value(W[labels == c][:, labels != c].sum()) for c in range(view.k)]
    value = gain(view) if gain(view) >= scores.max() - TIE else _gain(view, labels, cuts)
    return Optimum(value, best, len(partitions))


def gains_after_moves(view: View, node: int, weights: Sequence[Number]) -> list[Number]:
    """The score with the node in each cluster in turn, given its weight to the nodes of each."""
    home, volume, now = int(view.labels[node]), view.whole_volume, gain(view)
    degree, volumes = view.value(view.whole_degrees[node]), _volumes(view, view.labels)
    volumes[home] -= degree
    surplus = [weights[c] - degree * ratio(volumes[c], volume) for c in range(view.k)]
    return [now + 2 * ratio(each - surplus[home], volume) for each in surplus]
