"""Exact arithmetic: matrices of Fractions, and their characteristic polynomials."""

from __future__ import annotations

import math
from decimal import Decimal
from fractions import Fraction
from typing import cast

import numpy as np

from ..inputs.containers import is_file_result, is_network
from ..inputs.graphs import entries, unpack_square
from ..stages.arrays import ArrayLike, Matrix
from ..support.types import GraphLike

MAX_EXACT_NODES = 100
MAX_EXACT_WORK = 5 * 10**12  # multiplications of one bit by one bit; this takes some seconds
SIMPLE_DENOMINATOR = 10**6


def as_fractions(W: GraphLike) -> Matrix:
    """Return the same numbers as Fractions, which D, L, L_rw and the scores then keep exact.

    A float becomes a fraction that rounds back to it. That is one with a denominator of up to a
    million if there is one, and otherwise the float's shortest decimal. Text such as "2/7" is read
    too.

    Parameters
    ----------
    W : numbers, in an array or nested lists of any shape

    Returns
    -------
    array of Fractions

    Examples
    --------
    >>> as_fractions([2, 0.1, 1 / 3]).tolist()
    [Fraction(2, 1), Fraction(1, 10), Fraction(1, 3)]
    """
    W = entries(W, "W")
    # As objects, the long integers in a list that also has floats keep all their digits.
    array = np.array(W, dtype=object) if isinstance(W, list | tuple) else np.asarray(W)
    exact = np.empty(array.shape, dtype=object)
    for place, entry in np.ndenumerate(array):
        try:
            exact[place] = _fraction(entry)
        except (ValueError, TypeError, ArithmeticError):
            raise ValueError(
                f"Entry {list(place)} is {entry!s:.40}, which is not a fraction. "
                "Give finite real numbers, in rows of equal length."
            ) from None
    return exact


def _fraction(entry: float | np.generic | str) -> Fraction:
    if isinstance(entry, float | np.floating):
        decimal = Fraction(Decimal(str(entry)))
        simple = decimal.limit_denominator(SIMPLE_DENOMINATOR)
        return simple if float(simple) == float(decimal) else decimal
    return Fraction(entry.item() if isinstance(entry, np.generic) else entry)


def over_common_denominator(exact: Matrix) -> tuple[Matrix, int]:
    """Write Fractions as (Python integers, denominator). Integers are many times faster."""
    denominator = math.lcm(*{entry.denominator for entry in exact.flat})
    whole = [entry.numerator * (denominator // entry.denominator) for entry in exact.flat]
    return np.array(whole, dtype=object).reshape(exact.shape), denominator


def exact_square(L: GraphLike) -> Matrix:
    """Return L as Fractions. It must be square, and small enough for exact arithmetic."""
    if is_network(L) or is_file_result(L, "W"):
        L = unpack_square(L, "L").values
    shape = np.shape(cast(ArrayLike, L))
    if len(shape) != 2 or shape[0] != shape[1] or shape[0] == 0:
        raise ValueError(f"Give a square matrix with at least one row; this has shape {shape}.")
    if shape[0] > MAX_EXACT_NODES:
        raise ValueError(
            f"Exact eigenvalue work is limited to {MAX_EXACT_NODES} nodes, and this matrix has "
            f"{shape[0]:,}. Use a smaller graph, or smallest_eigenpairs for floats."
        )
    return as_fractions(L)


def characteristic_polynomial(L: ArrayLike) -> list[Fraction]:
    """The coefficients of det(xI - L), highest power first. Its roots are the eigenvalues.

    Parameters
    ----------
    L : (n, n) array, of up to 100 rows

    Returns
    -------
    list of n + 1 Fractions

    Examples
    --------
    The path of three nodes has x^3 - 4x^2 + 3x = x (x - 1) (x - 3):

    >>> print(*characteristic_polynomial([[1, -1, 0], [-1, 2, -1], [0, -1, 1]]))
    1 -4 3 0
    """
    whole, denominator = over_common_denominator(exact_square(L))
    n, bits = len(whole), max(entry.bit_length() for entry in whole.flat)
    if n**5 * bits**2 / 8 > MAX_EXACT_WORK:  # n^4 / 4 products, of bits by n * bits / 2
        raise ValueError(
            f"Over a common denominator these {n} x {n} entries have up to {bits * 3 // 10:,} "
            "digits, too many for exact arithmetic. Round the weights if this is L = D - W, as in "
            "laplacian(as_fractions(W.astype(float).round(3))) for an array W. Or use a smaller "
            "graph."
        )
    return [Fraction(c, denominator**power) for power, c in enumerate(_berkowitz(whole))]


def _berkowitz(A: Matrix) -> list[int]:
    """Berkowitz's algorithm: take in one more row and column of A at a time, and never divide."""
    polynomial = np.array([1], dtype=object)
    for m in range(len(A)):
        corner, row, column = A[:m, :m], A[m, :m], A[:m, m]
        factor = [1, -A[m, m]]
        for _ in range(m):
            factor.append(-(row @ column))
            column = corner @ column
        polynomial = np.convolve(np.array(factor, dtype=object), polynomial)[: m + 2]
    return list(polynomial)
