"""The record of one run of a program: its arrays, its numbers and its calls of solvers."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from ...stages.arrays import Labels, Matrix, Vector, relabel, same_partition
from .datasets import Dataset

MAX_ENTRIES = 10**6  # a larger array is not recorded

# Changes a solver's values and vectors in place, into another answer that is equally valid.
Alteration = Callable[[Vector, Matrix], None]


@dataclass
class SolverCall:
    """A call of an eigensolver."""

    name: str
    matrix: Matrix
    B: Matrix | None  # in the generalized problem A u = lambda B u
    arrays_before: int  # how many arrays had been recorded before this call
    vectors: Matrix | None = None  # as columns; None if the solver raised an error

    @property
    def equivalent_matrix(self) -> Matrix:
        """The M for which M u = lambda u is the same problem."""
        if self.B is None:
            return self.matrix
        try:
            return np.linalg.solve(self.B, self.matrix)
        except np.linalg.LinAlgError:
            return self.matrix * np.nan

    @property
    def is_complex(self) -> bool:
        """At a repeated eigenvalue, round-off can make `eig` complex even in a right program."""
        return self.name == "eig" and self.vectors is not None and bool(self.vectors.imag.any())


@dataclass
class KMeansCall:
    """A call of k-means, or of another method of a library that turns rows into labels."""

    name: str
    rows: Matrix
    is_library: bool
    only_assigns: bool = False  # predict and vq, which take their centres from an earlier call
    k: int | None = None  # the number of clusters that a library was asked for
    labels: Labels | None = None

    def has_labels(self, labels: Labels | None) -> bool:
        mine = self.labels
        return labels is not None and mine is not None and same_partition(mine, labels)


@dataclass
class Run:
    dataset: Dataset
    alteration: Alteration | None  # what review did to each answer of a solver
    arrays: list[Matrix] = field(default_factory=list)  # in the order in which they appeared
    # The numbers in each variable. Those written directly in the code have the name "".
    numbers: dict[str, set[float]] = field(default_factory=lambda: defaultdict(set))
    names_and_strings: set[str] = field(default_factory=set)  # those in the code that ran
    solver_calls: list[SolverCall] = field(default_factory=list)  # only of n x n matrices
    is_recursive: bool = False  # whether it went on to solve the matrix of a part of the graph
    kmeans_calls: list[KMeansCall] = field(default_factory=list)
    answer: object = None
    error: BaseException | None = None
    changed_input: bool = False

    @property
    def labels(self) -> Labels | None:
        return as_labels(self.answer, self.dataset.n)

    @property
    def all_numbers(self) -> set[float]:
        return set().union(*self.numbers.values())

    @property
    def main_kmeans(self) -> KMeansCall | None:
        """The call that the answer comes from. A library's call shows best what is clustered."""
        calls = [call for call in self.kmeans_calls if not call.only_assigns]
        calls = [call for call in calls if call.is_library] or calls
        return max(calls, key=lambda call: call.has_labels(self.labels), default=None)

    @property
    def clusters_made(self) -> int | None:
        if (call := self.main_kmeans) and call.k:
            return call.k
        return None if (labels := self.labels) is None else int(labels.max()) + 1


def as_array(value: object) -> Matrix | None:
    """A copy of an array, a list, a data frame or a sparse matrix, if it is a table of numbers."""
    if not isinstance(value, list | tuple | np.ndarray) and not any(
        hasattr(type(value), method) for method in ("toarray", "to_numpy")
    ):
        return None
    with suppress(Exception):  # a program's variables can be anything
        if np.prod(getattr(value, "shape", 1)) <= MAX_ENTRIES:
            array = np.array(value.toarray() if hasattr(value, "toarray") else value)
            if array.dtype.kind in "biufc" and array.ndim in (1, 2):
                return array if array.dtype.kind == "c" else array.astype(float)
    return None


def as_labels(answer: object, n: int) -> Labels | None:
    """Find n labels: as a row or a column, as lists of members, or among several results."""
    with suppress(TypeError, ValueError):
        flat = np.squeeze(np.asarray(answer))
        if flat.shape == (n,) and (flat.dtype.kind not in "fc" or (flat == flat.round()).all()):
            return relabel(flat)
    parts = list(answer.values()) if isinstance(answer, dict) else answer
    if not isinstance(parts, tuple | list):
        return None
    with suppress(TypeError, ValueError):
        members = [(node, label) for label, part in enumerate(parts) for node in part]
        if sorted(node for node, _ in members) == list(range(n)):
            return relabel([label for _, label in sorted(members)])
    found = (as_labels(part, n) for part in parts if hasattr(part, "__len__"))
    return next((labels for labels in found if labels is not None), None)
