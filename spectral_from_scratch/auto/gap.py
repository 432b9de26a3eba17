"""Is the gap after the k-th eigenvalue clear? Every verdict in a run comes from this rule.

Any spectrum has gaps, so a gap is judged against those nearby: the gaps at the three values of k
on either side. The gap at k = 1 is left out, as it is wide wherever many edges join the clusters.
"""

from typing import NamedTuple

import numpy as np

from ..methods import Method
from ..stages.arrays import Labels, Vector
from ..support.types import Steps
from .symptoms import are_tiny

NEARBY = 3
CLEAR_RATIO = 5  # above the 4 of a path, whose eigenvalues rise like the squares 1, 4, 9, ...
FEW_POINTS = 100  # see least_jump
CLEAR_LEAD = 2.5  # a gap stands out if it is this many times as wide as any nearby
# A gap may also stand out by chance, but then it is narrow by both of these measures.
LEAST_RATIO, LEAST_DROP = 3, 0.15

EIGH_ERROR = 1e-13  # the round-off in an eigenvalue, as a share of the largest
DENSE_TIE, ITERATIVE_TIE = 1e-9, 1e-4  # eigenvalues count as equal within this share of their size


class Gap(NamedTuple):
    """The step from lambda_k to lambda_(k+1)."""

    ratio: float  # (lambda_(k+1) - lambda_1) / (lambda_k - lambda_1)
    is_jump: bool  # the ratio is large, and no gap nearby has a larger one
    times_wider: float  # lambda_(k+1) - lambda_k, over the largest such difference nearby
    widest_k: int | None  # the k of that difference
    drop: float  # the share by which 1 - lambda falls. It is 0 if lambda_k is 1 or more

    @property
    def is_clear(self) -> bool:
        """Nearly separate clusters give a large ratio, and others only a large difference."""
        is_wide = self.ratio >= LEAST_RATIO or self.drop >= LEAST_DROP
        return self.is_jump or (self.times_wider >= CLEAR_LEAD and is_wide)


def is_default_graph(steps: Steps) -> bool:
    """Only graph="auto" records a spanning tree."""
    return "spanning_tree" in steps


def least_jump(steps: Steps) -> float:
    """The ratio that a jump needs. With graph="auto" it is 5 (1 + 100 / n).

    A few random points often form groups by chance, and that graph widens the gaps between them.
    """
    few = FEW_POINTS / len(steps["degrees"]) if is_default_graph(steps) else 0
    return CLEAR_RATIO * (1 + few)


def gap_in(values: Vector, k: int, jump: float = CLEAR_RATIO) -> Gap:
    """The gap at k among ascending eigenvalues, in units in which they average 1, as for L_sym.

    >>> gap_in(np.array([0, 0.2, 0.25, 0.7, 0.75, 0.8]), 3).is_clear
    True
    >>> gap_in(np.array([0, 0.2, 0.4, 0.7, 0.9, 1.2]), 3).is_clear
    False
    """
    above_first = np.maximum(values - values[0], EIGH_ERROR)
    near = range(max(2, k - NEARBY), min(k + NEARBY + 1, len(values)))
    ratios = {j: float(above_first[j] / above_first[j - 1]) for j in near}
    widths = {j: float(values[j] - values[j - 1]) for j in near}
    widest = max((j for j in near if j != k), key=widths.__getitem__, default=None)
    times_wider = widths[k] / max(widths[widest] if widest else 0, EIGH_ERROR)
    below_one = 1 - float(values[k - 1])
    drop = widths[k] / below_one if below_one > DENSE_TIE else 0.0
    return Gap(ratios[k], ratios[k] >= max(jump, *ratios.values()), times_wider, widest, drop)


def gap_after(k: int, steps: Steps, method: Method) -> Gap | None:
    """The gap that decides on k clusters in a run, or None if the run does not know it."""
    values, mean_degree = estimated_spectrum(steps), float(steps["degrees"].mean()) or 1.0
    if method.leading:
        # Where all degrees equal d, these are the eigenvalues of L_sym. B lacks its first one.
        values = np.append(0, 1 - values / max(mean_degree, values[0]))
    elif method.relaxes == "RatioCut":
        values = values / mean_degree
    if not 1 < k < len(values):
        return None
    gap = gap_in(values, k, least_jump(steps))
    return gap._replace(ratio=1.0, is_jump=False) if method.leading else gap


def has_clear_gap(k: int, steps: Steps, method: Method) -> bool:
    """Components give a gap, but a tiny one is no sign of clusters."""
    sizes = np.bincount(steps["components"])
    if method.counts_components and len(sizes) >= k > 1:
        return len(sizes) == k and not are_tiny(sizes).any()
    gap = gap_after(k, steps, method)
    return gap is not None and gap.is_clear


def known_spectrum(steps: Steps) -> Vector:
    """The eigenvalues, and the iterative solver's estimate of the next one."""
    following = getattr(steps.get("solver_report"), "next_eigenvalue", None)
    return np.append(steps["eigenvalues"], [] if following is None else following)


def estimated_spectrum(steps: Steps) -> Vector:
    """The same, and its rougher estimates of a few more."""
    later = getattr(steps.get("solver_report"), "later_eigenvalues", ())
    return np.append(known_spectrum(steps), later)


def round_off(steps: Steps, method: Method) -> float:
    """How far round-off may move an eigenvalue. Those of L and of B grow with the weights."""
    grows = method.leading or method.relaxes == "RatioCut"
    return EIGH_ERROR * (float(steps["degrees"].max()) if grows else 1.0)


def tie_after(used: int, steps: Steps, method: Method) -> Labels:
    """The indices of the eigenvalues that equal the last one used. Empty if the next differs."""
    values, report = known_spectrum(steps), steps.get("solver_report")
    error = (ITERATIVE_TIE if report else DENSE_TIE) * abs(values[used - 1])
    if report and not method.counts_components:
        # Different eigenvalues of B lie close together near 0, and those of L_tau near 1.
        crowded_at = 0 if method.leading else 1
        error = min(report.tolerance, ITERATIVE_TIE * abs(values[used - 1] - crowded_at))
    equal = np.flatnonzero(np.abs(values - values[used - 1]) <= error + round_off(steps, method))
    return equal if equal[-1] >= used else equal[:0]
