"""Compare numbers that a student may have rounded by hand."""

from collections.abc import Sequence

import numpy as np

from ...stages.arrays import ArrayLike, Matrix, as_floats
from ..answers import NOT_NUMBERS, Case, as_numbers, entry_fault
from ..slips.slip import KnownSlip, recognize
from .finding import RIGHT, Finding, from_slip, wrong


def rounding_tolerance(values: Matrix, decimals: int | None, scale: float) -> float:
    """Allow just under one unit in the last decimal, since students also round earlier steps.

    With one decimal, only exact rounding passes. A single 0.5 is read as 0.50, and 2 as 2.00.
    The tolerance stays below a tenth of `scale`, so that zeros do not pass for tiny numbers.

    >>> [rounding_tolerance(np.array(x), None, 1.0) for x in (0.583, 0.5, [0.5, 0.3], 1 / 3)]
    [0.00099, 0.0099, 0.05, 0.0]
    """
    if decimals is not None:
        return _tolerance_for(decimals)
    for shown in range(9):
        if np.abs(values - values.round(shown)).max(initial=0) < 1e-13:
            may_lack_final_zeros = shown == 0 or (shown == 1 and values.size == 1)
            return min(_tolerance_for(2 if may_lack_final_zeros else shown), scale / 10)
    return 0.0


def _tolerance_for(decimals: int) -> float:
    return float(f"{0.99 if decimals >= 2 else 0.5}e{-decimals}")


def compare_numbers(
    expected: ArrayLike,
    value: object,
    decimals: int | None,
    slips: Sequence[KnownSlip] = (),
    case: Case = (),
) -> Finding:
    """`case` holds the arguments for the formulas of the slips."""
    if (actual := as_numbers(value)) is None:
        return wrong(NOT_NUMBERS)
    scale = np.abs(expected := as_floats(expected)).max(initial=0)
    tolerance = rounding_tolerance(actual, decimals, scale or 1.0) + (0 if scale else 1e-12)
    if (fault := entry_fault(expected, actual, tolerance)) is None:
        return Finding(RIGHT)
    return from_slip(fault, recognize(slips, [(case, actual, True)], tolerance))


def as_matrix(value: object) -> Matrix | None:
    """The value as a finite matrix that is not empty, or None. A flat list is one column."""
    Y = as_numbers(value)
    if Y is None or not 0 < Y.ndim < 3 or not Y.size or not np.isfinite(Y).all():
        return None
    return Y.reshape(len(Y), -1)
