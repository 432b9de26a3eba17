"""Decide whether an answer is right. Each judge returns None, or the fact that shows it wrong."""

import numpy as np

from ..inputs.graphs import entries
from ..inputs.labels import in_row_order
from ..stages.arrays import ArrayLike, Labels, Matrix, Vector, relabel
from .checking.cases import Case

PRECISION = 1e-6  # as a share of the largest entry: wide enough for any order of arithmetic


def as_numbers(answer: object, *, allow_complex: bool = False) -> Matrix | None:
    """The answer as a new array of floats, or None if it is not made of real numbers."""
    try:
        array = np.array(entries(answer, "The answer"))
        if array.dtype.kind in "US" or (array.dtype == object and None in array):
            return None
        if array.dtype.kind != "c":
            return array.astype(float)
    except (TypeError, ValueError, OverflowError):
        return None
    if np.abs(array.imag).max(initial=0) < 1e-12:
        return array.real
    return array if allow_complex else None


def as_eigenpairs(answer: object) -> tuple[Vector, Matrix] | None:
    """At a repeated eigenvalue a general solver may return a complex basis, and that is a basis."""
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        return None
    values, vectors = as_numbers(answer[0]), as_numbers(answer[1], allow_complex=True)
    return None if values is None or vectors is None else (values, vectors)


def as_partition(answer: object, n: int) -> Labels | None:
    """The answer as labels 0, 1, 2, ..., or None if it is not one label for each of n nodes."""
    try:
        labels = np.asarray(in_row_order(answer, n, "labels"))
        return relabel(labels) if labels.shape == (n,) else None
    except (TypeError, ValueError):
        return None


def differences(expected: Matrix, actual: Matrix, tolerance: float = 0.0) -> Matrix:
    """True wherever the two differ by more than round-off plus the tolerance."""
    allowed = tolerance + PRECISION * np.abs(expected).max(initial=0) + 1e-300
    return ~(np.abs(actual - expected) <= allowed)


def agree(expected: ArrayLike, actual: Matrix | None, tolerance: float = 0.0) -> bool:
    expected = np.asarray(expected, dtype=float)
    if actual is None or actual.shape != expected.shape:
        return False
    return not differences(expected, actual, tolerance).any()


def shape_in_words(shape: tuple[int, ...]) -> str:
    """
    >>> [shape_in_words(shape) for shape in [(), (3,), (3, 2)]]
    ['one number', 'a flat array of length 3', 'a 3 x 2 array']
    """
    if len(shape) < 2:
        return f"a flat array of length {shape[0]}" if shape else "one number"
    return f"a {' x '.join(map(str, shape))} array"


def entry_fault(expected: Matrix, actual: Matrix, tolerance: float) -> str | None:
    if actual.shape != expected.shape:
        return f"It is {shape_in_words(actual.shape)}, not {shape_in_words(expected.shape)}."
    wrong = differences(expected, actual, tolerance)
    if not wrong.any():
        return None
    where = tuple(map(int, np.argwhere(wrong)[0]))
    subject = f"Entry {list(where)}" if where else "It"
    return f"{subject} is {actual[where] + 0:.7g}, and should be {expected[where] + 0:.7g}."


def array_fault(case: Case, expected: ArrayLike, answer: object) -> str | None:
    if (actual := as_numbers(answer)) is None:
        return "It is not a real number, or an array of them."
    return entry_fault(np.asarray(expected, dtype=float), actual, 1e-9)


def either_diagonal_fault(case: Case, expected: Matrix, answer: object) -> str | None:
    """`expected` has a diagonal of 0. The answer's first entry tells which one it means to have."""
    actual = as_numbers(answer)
    has_ones = actual is not None and actual.size > 0 and actual.flat[0] > 0.5
    return array_fault(case, expected + has_ones * np.eye(len(expected)), answer)


def misfits(L: Matrix, values: Vector, vectors: Matrix) -> Matrix:
    """True for each column that is not an eigenvector for its value."""
    allowed = PRECISION * np.abs(L).max() * np.linalg.norm(vectors, axis=0)
    return ~(np.linalg.norm(L @ vectors - vectors * values, axis=0) < 10 * allowed)


def eigenpairs_fault(case: Case, expected: tuple[Vector, Matrix], answer: object) -> str | None:
    """Test the definition, not our own vectors, so that any signs and any basis pass."""
    L, k = case
    if (pairs := as_eigenpairs(answer)) is None:
        return "It is not a pair (values, vectors) of arrays of numbers."
    values, vectors = pairs
    if fault := entry_fault(expected[0], values, PRECISION * np.abs(L).max()):
        return f"Look at values. {fault}"
    if vectors.shape != (len(L), k):
        return f"vectors is {shape_in_words(vectors.shape)}, not {shape_in_words((len(L), k))}."
    if (wrong := misfits(L, values, vectors)).any():
        return f"Column {wrong.argmax()} is not an eigenvector for values[{wrong.argmax()}]."
    lengths = np.linalg.norm(vectors, axis=0)
    if (wrong := differences(np.ones(k), lengths)).any():
        return f"Column {wrong.argmax()} has length {lengths[wrong.argmax()]:.7g}, not 1."
    if np.linalg.matrix_rank(vectors, tol=PRECISION) < k:
        return "The columns are not independent: one is a combination of the others."
    return None


def partition_fault(case: Case, expected: Labels, answer: object) -> str | None:
    if (labels := as_partition(answer, len(expected))) is None:
        return f"It is not a flat array of {len(expected)} labels, one for each node."
    groups = relabel(expected)
    if (groups == labels).all():
        return None
    # Both are named by first appearance, so at the first mismatch one of them has an older cluster.
    j = int((groups != labels).argmax())
    i = int((groups == min(groups[j], labels[j])).argmax())
    place = "one cluster" if groups[i] == groups[j] else "different clusters"
    return f"Nodes {i} and {j} belong in {place}."


def rounding_allowance(values: Matrix, decimals: int | None, scale: float) -> float:
    """Just under one unit in the last decimal written, since hand work rounds along the way.

    With one decimal, only true rounding passes. A lone 0.5 is read as 0.50, and 2 as 2.00.

    >>> [rounding_allowance(np.array(x), None, 1.0) for x in (0.583, 0.5, [0.5, 0.3], 1 / 3)]
    [0.00099, 0.0099, 0.05, 0.0]
    """
    if decimals is not None:
        return _allowance(decimals)
    for written in range(9):
        if np.abs(values - values.round(written)).max(initial=0) < 1e-13:
            if written == 0 or (written == 1 and values.size == 1):
                written = 2
            return min(_allowance(written), scale / 10)  # zeros are no answer for tiny numbers
    return 0.0


def _allowance(decimals: int) -> float:
    return float(f"{0.99 if decimals >= 2 else 0.5}e{-decimals}")
