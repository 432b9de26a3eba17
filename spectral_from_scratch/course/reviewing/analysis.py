"""What was made of one run: the variant, remarks, what stayed hidden, and the first slip."""

from dataclasses import dataclass, field

import numpy as np

from ...stages.arrays import Labels, Matrix, Vector
from .recording import Run
from .solver_calls import Tamper

STAGES = ("distances", "W", "D", "L", "eigenvectors", "embedding", "labels")
CLOSE = 1e-3  # wide enough for float32, and for a small number added to avoid dividing by 0


@dataclass(frozen=True)
class Slip:
    stage: str
    evidence: str  # what this run shows, with its numbers
    cause: str | None = None  # only where the evidence singles it out


@dataclass
class Reading:
    run: Run
    variant: dict[str, str] = field(default_factory=dict)  # for each stage that was seen
    remarks: dict[str, str] = field(default_factory=dict)  # each with its stage
    unseen: list[str] = field(default_factory=list)
    slip: Slip | None = None
    W: Matrix | None = None
    is_textbook_graph: bool = False
    has_broken_matrix: bool = False  # the solver's: not finite, or with nothing off the diagonal
    embedding: Matrix | None = None
    tamper: Tamper | None = None  # what was done to the solver's answer

    def remark(self, stage: str, words: str) -> None:
        self.remarks[words] = stage

    @property
    def suits(self) -> bool:
        """If not, the input may be at fault, and the run proves nothing beside one that suits."""
        return not self.has_broken_matrix and not self.has_lone_node

    @property
    def has_lone_node(self) -> bool:
        """Then a right program may divide by 0, so nothing after W is judged."""
        if self.W is None:
            return False
        weights = np.abs(off_diagonal(self.W))
        return bool(np.maximum(weights, weights.T).max(axis=1).min() <= 1e-9 * np.abs(self.W).max())


def off_diagonal(M: Matrix) -> Matrix:
    return np.where(np.eye(len(M), dtype=bool), 0, M)


def close(expected: Matrix, actual: Matrix, tolerance: float = CLOSE) -> bool:
    return bool(np.abs(actual - expected).max() <= tolerance * np.abs(expected).max())


def is_symmetric(M: Matrix) -> bool:
    return close(M, M.T, 1e-5)


def is_multiple(expected: Matrix, actual: Matrix) -> bool:
    expected = expected / np.abs(expected).max()  # or its square may underflow
    factor = np.vdot(expected, actual) / np.vdot(expected, expected)
    return bool(factor != 0) and close(factor * expected, actual)


def worst_entry(expected: Matrix, actual: Matrix) -> tuple[int, ...]:
    gaps = np.nan_to_num(np.abs(actual - expected), nan=np.inf)
    return tuple(map(int, np.unravel_index(gaps.argmax(), gaps.shape)))


def is_row_plus_column(values: Matrix, where: Labels) -> bool:
    """Is values[i, j] = a[i] + b[j] on these entries? For logarithms: is it a scaling?"""
    values, n = np.where(where, values, 0), len(where)
    counts: Vector = np.concatenate([where.sum(axis=1), where.sum(axis=0)])
    normal = np.diag(counts + 1e-9)
    normal[:n, n:], normal[n:, :n] = where, where.T
    terms = np.linalg.solve(normal, np.concatenate([values.sum(axis=1), values.sum(axis=0)]))
    return bool((np.abs(terms[:n, None] + terms[n:] - values)[where] < 10 * CLOSE).all())
