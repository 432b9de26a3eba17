"""What one run of a program showed: its arrays, its numbers, and what it handed on."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from ...stages.arrays import Labels, Matrix, relabel
from .probes import Probe

MOST_CELLS = 10**6


@dataclass
class Solve:
    """A call of an eigensolver."""

    name: str
    matrix: Matrix
    right_side: Matrix | None  # the B of A u = lambda B u
    place: int  # how many arrays had been held before it
    vectors: Matrix | None = None  # as columns; None if it raised

    @property
    def problem(self) -> Matrix:
        """The one matrix whose eigenvectors were asked for."""
        if self.right_side is None:
            return self.matrix
        try:
            return np.linalg.solve(self.right_side, self.matrix)
        except np.linalg.LinAlgError:
            return self.matrix * np.nan

    @property
    def went_complex(self) -> bool:
        """Round-off can do this to `eig` at a repeated eigenvalue, in a right program too."""
        return self.name == "eig" and self.vectors is not None and bool(self.vectors.imag.any())


@dataclass
class Rounding:
    """A call of k-means, or of another library's way from rows to labels."""

    name: str
    rows: Matrix
    is_own: bool
    only_assigns: bool = False  # predict and vq, which take their centres from an earlier call
    k: int | None = None  # as asked of a library
    labels: Labels | None = None


@dataclass
class Run:
    probe: Probe
    held: list[Matrix] = field(default_factory=list)  # in the order in which they appeared
    numbers: dict[str, set[float]] = field(default_factory=lambda: defaultdict(set))  # by name
    words: set[str] = field(default_factory=set)  # the names and strings in the code that ran
    solves: list[Solve] = field(default_factory=list)  # of n x n matrices
    solves_parts: bool = False
    roundings: list[Rounding] = field(default_factory=list)
    answer: object = None
    error: BaseException | None = None
    changed_input: bool = False

    @property
    def labels(self) -> Labels | None:
        return as_labels(self.answer, self.probe.n)

    @property
    def stated(self) -> set[float]:
        return set().union(*self.numbers.values())


def as_array(value: object) -> Matrix | None:
    """A copy of an array, a list, a frame or a sparse matrix, if it is a table of numbers."""
    if not isinstance(value, list | tuple | np.ndarray) and not any(
        hasattr(type(value), method) for method in ("toarray", "to_numpy")
    ):
        return None
    with suppress(Exception):  # a program's variables can be anything
        if np.prod(getattr(value, "shape", 1)) <= MOST_CELLS:
            array = np.array(value.toarray() if hasattr(value, "toarray") else value)
            if array.dtype.kind in "biufc" and array.ndim in (1, 2):
                return array if array.dtype.kind == "c" else array.astype(float)
    return None


def as_labels(answer: object, n: int) -> Labels | None:
    """n labels, from a row or column of them, from lists of members, or among other results."""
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
