"""A known mistake: how to recognise it from an answer, and what to tell the student."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...stages.arrays import Matrix
from ..answers import agree, as_numbers
from ..checking.cases import Case, Function


@dataclass(frozen=True)
class Mistake:
    cause: str
    fits: Callable[[Case, object, float], bool | None]  # None: this case cannot tell
    is_convention: bool = False


def gives(output: Function, cause: str, *, is_convention: bool = False) -> Mistake:
    """The mistake of returning output(*case)."""

    def fits(case: Case, answer: object, tolerance: float) -> bool | None:
        with np.errstate(all="ignore"):
            predicted = np.asarray(output(*case), dtype=float)
        if not np.isfinite(predicted).all():
            return None  # the mistake divides by 0 here, and people guard that in many ways
        if not agree(predicted, as_numbers(answer), tolerance):
            return False
        return True if predicted.any() else None  # any number of slips leave nothing but zeros

    return Mistake(cause, fits, is_convention)


def unweighted(W: Matrix) -> Matrix:
    return np.asarray(W != 0, dtype=float)
