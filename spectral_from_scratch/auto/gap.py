"""How clear the gap after the k-th eigenvalue is. The explanation and stability both read it."""

from typing import Literal, NamedTuple

import numpy as np

from ..methods import Method
from ..stages.arrays import Labels, Vector
from ..support.types import Steps

WEAK_RATIO, CLEAR_RATIO = 2, 5
# In real networks many edges leave even good clusters, so the ratio is low. Use the difference too.
CLEAR_DIFFERENCE = 0.15
EIGH_ERROR = 1e-13  # the round-off in an eigenvalue, as a share of the largest
DENSE_TIE, ITERATIVE_TIE = 1e-9, 1e-4  # eigenvalues count as equal within this share of their size


class Gap(NamedTuple):
    ratio: float  # of lambda_(k+1) to lambda_k, after lambda_1 is subtracted from both
    difference: float  # over the mean degree for L, whose eigenvalues grow with the weights

    @property
    def clarity(self) -> Literal["weak", "moderate", "clear"]:
        if self.ratio >= CLEAR_RATIO or self.difference >= CLEAR_DIFFERENCE:
            return "clear"
        return "weak" if self.ratio < WEAK_RATIO else "moderate"


def known_spectrum(steps: Steps) -> Vector:
    """The eigenvalues, and the iterative solver's estimate of the next one."""
    following = getattr(steps.get("solver_report"), "next_eigenvalue", None)
    return np.append(steps["eigenvalues"], [] if following is None else following)


def round_off(steps: Steps, method: Method) -> float:
    """How far round-off may move an eigenvalue. Those of L and of B grow with the weights."""
    grows = method.leading or method.relaxes == "RatioCut"
    return EIGH_ERROR * (float(steps["degrees"].max()) if grows else 1.0)


def tie_after(used: int, steps: Steps, method: Method) -> Labels:
    """The places, from 0, of all eigenvalues that equal both the last one used and the next."""
    values, report = known_spectrum(steps), steps.get("solver_report")
    error = (ITERATIVE_TIE if report else DENSE_TIE) * abs(values[used - 1])
    if report and method.leading:  # the error in an eigenvalue of B does not depend on its size
        error = report.tolerance
    equal = np.flatnonzero(np.abs(values - values[used - 1]) <= error + round_off(steps, method))
    return equal if equal[-1] >= used else equal[:0]


def tied_in_b(steps: Steps, high: float, low: float) -> bool:
    """Are two eigenvalues of a modularity matrix equal, as far as the solver can tell?"""
    error = steps["solver_report"].tolerance if "solver_report" in steps else 1e-9 * abs(high)
    return bool(high - low <= error + EIGH_ERROR * float(steps["degrees"].max()))


def gap_after(k: int, steps: Steps, method: Method) -> Gap | None:
    """None if the run knows no further eigenvalue."""
    values = known_spectrum(steps)
    if method.leading:
        return _leading_gap(values, steps)
    if k >= len(values):
        return None
    scale = float(steps["degrees"].mean()) if method.relaxes == "RatioCut" else 1.0
    low, high = (float(value - values[0]) / (scale or 1) for value in values[k - 1 : k + 1])
    if high <= EIGH_ERROR:
        return Gap(1.0, 0.0)
    return Gap(high / max(low, EIGH_ERROR), high - low)


def _leading_gap(values: Vector, steps: Steps) -> Gap | None:
    """The eigenvalues of B do not start at 0, so only their difference has a meaning.

    Where all degrees are equal, the difference over the degree is that of L_sym.
    """
    used = steps["U"].shape[1]
    if used >= len(values):
        return None
    scale = max(float(steps["degrees"].mean()), float(values[0]))
    return Gap(1.0, float(values[used - 1] - values[used]) / (scale or 1))
