"""One step as CSV: its numbers and nothing else."""

from fractions import Fraction
from numbers import Real

import numpy as np

from ..large.matrix import LargeMatrix
from ..stages.arrays import Matrix, Number
from ..support import limits
from ..support.limits import whole_number
from ..support.types import Steps
from .digits import fixed
from .wording.own import as_array

BYTES_PER_ENTRY = 50  # its text, in a line and again in the whole
ENTRIES_AT_ONCE = 10**6


def to_csv(trace: Steps, step: str, decimals: int | None) -> str:
    """A line for each row of a matrix, or for each entry of a vector."""
    if decimals is not None:
        decimals = whole_number("decimals", decimals, 0, 17)
    M = _numbers(trace[step]) if step in trace else None
    if M is None:
        plain = ", ".join(str(name) for name in trace if _numbers(trace[name]) is not None)
        fault = "is no plain table of numbers" if step in trace else "is no step of this run"
        raise ValueError(f"{step!r} {fault}. The steps that go into CSV are: {plain or 'none'}.")
    what = f"{step} as CSV, with {M.shape[0]:,} x {M.shape[1]:,} entries,"
    remedy = "Write a part of it, such as np.savetxt(path, M[:100, :100])."
    limits.require_memory(BYTES_PER_ENTRY * M.shape[0] * M.shape[1], what, remedy)
    height = max(1, ENTRIES_AT_ONCE // max(1, M.shape[1]))
    rows = (row for top in range(0, len(M), height) for row in M[top : top + height].tolist())
    return "".join(",".join(_cell(x, decimals) for x in row) + "\n" for row in rows)


def _numbers(step: object) -> Matrix | LargeMatrix | None:
    """The step as rows of real numbers, if it is such."""
    value = as_array(step)
    if isinstance(value, LargeMatrix):
        return value
    if not isinstance(value, np.ndarray | Real) or np.ndim(array := np.asarray(value)) > 2:
        return None
    if array.dtype.kind not in "biuf" and not all(isinstance(x, Real) for x in array.flat):
        return None
    return array if array.ndim == 2 else array.reshape(-1, 1)


def _cell(value: Number, decimals: int | None) -> str:
    if decimals is None:
        return str(value + 0)  # it reads back as the same number; adding 0 turns -0.0 into 0.0
    # A Fraction is rounded first, since as a float it could fall on either side of a tie.
    return fixed(round(value, decimals) if isinstance(value, Fraction) else value, decimals)
