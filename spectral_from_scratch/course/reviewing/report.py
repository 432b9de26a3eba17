"""`review`, and its report."""

import inspect
from dataclasses import dataclass, field

from ...stages.arrays import Matrix
from ..checking.cases import Function
from ..printing import paragraph, value_lines
from .analysis import STAGES, Reading, Slip
from .plan import examine
from .runner import Sitting
from .session import undisturbed
from .stages import failure

FIRST_ARGUMENT = {"points": "X", "graph": "W"}
PRINTED_CELLS = 81
PLACES = {"copies": "three equal groups far apart, where eigenvalues repeat", "rings": "two rings"}
HIDDEN = {
    "W": "W: no array that it holds is a graph that review knows",
    "L": "D and L: no matrix that it holds or hands to an eigensolver is a Laplacian of its W",
    "eigenvectors": "which eigenvectors are clustered",
    "embedding": "what is done to the eigenvectors before they are clustered",
}


@dataclass(frozen=True, repr=False)
class Review:
    """What review found. It prints as the report."""

    stage: str | None
    cause: str | None
    counterexample: tuple[Matrix, int] | None = field(compare=False)
    text: str

    @property
    def ok(self) -> bool:
        return self.stage is None

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return f"Review(ok={self.ok}, stage={self.stage!r})"

    def __str__(self) -> str:
        return self.text


def review(program: Function, *, takes: str) -> Review:
    """Run a whole program on small inputs, and print what it builds and its first wrong stage.

    It may be written in any style. review watches its variables, and what it hands to the
    eigensolvers and k-means of numpy, scipy and scikit-learn.

    Parameters
    ----------
    program : function
        program(X, k) or program(W, k), which returns n labels. Wrap anything else in a lambda.
    takes : "points" or "graph"
        Whether its first argument is X or W.

    Returns
    -------
    Review
        `.ok`; `.stage`, None or the first wrong one of "distances", "W", "D", "L", "eigenvectors",
        "embedding" and "labels"; `.cause`, if the evidence singles one out; and `.counterexample`,
        the two arguments that show the slip.

    Examples
    --------
    >>> import numpy as np
    >>> from spectral_from_scratch import kmeans
    >>> def mine(W, k):
    ...     values, vectors = np.linalg.eigh(np.diag(W.sum(axis=1)) - W)
    ...     return kmeans(vectors[:, :k], k).labels
    >>> review(mine, takes="graph")
    It builds: W as given; L; the first k eigenvectors; rows as they are; this package's k-means.
    No slip was found.
    Review(ok=True, stage=None)
    """
    result = reviewed(Sitting(program), takes)
    print(result)
    return result


def reviewed(sitting: Sitting, takes: str) -> Review:
    _require_program(sitting.program, takes)
    with undisturbed():
        readings, found = examine(sitting, takes)
    if not found or not (slip := found.slip):
        lines = [*_variant(readings, None), "No slip was found.", *_notes(readings, None)]
        return Review(None, None, None, "\n".join(lines))
    lines = [*_variant(readings, slip), *_slip(found, slip), *_notes(readings, slip)]
    probe = found.run.probe
    return Review(slip.stage, slip.cause, (probe.data, probe.k), "\n".join(lines))


def _require_program(program: Function, takes: str) -> None:
    if takes not in tuple(FIRST_ARGUMENT):
        raise ValueError(f'takes must be "points" or "graph", not {takes!r}.')
    first = FIRST_ARGUMENT[takes]
    if inspect.isclass(program):
        raise ValueError(
            f"review calls program({first}, k), and {program.__name__} is a class. Wrap it, as in "
            f"lambda {first}, k: {program.__name__}(k).fit_predict({first})."
        )
    if not callable(program):
        raise ValueError(
            f"review needs the function itself, as in review(mine, takes={takes!r}), but it was "
            f"given a value of type {type(program).__name__}."
        )
    try:
        inspect.signature(program).bind(None, None)
    except TypeError as error:
        name = getattr(program, "__name__", "program")
        raise ValueError(
            f"review calls program({first}, k), which {name} does not take ({error}). Wrap it, as "
            f"in lambda {first}, k: {name}({first}, k, 0.5)."
        ) from None


def _before(slip: Slip | None) -> tuple[str, ...]:
    return STAGES[: STAGES.index(slip.stage)] if slip else STAGES


def _variant(readings: list[Reading], slip: Slip | None) -> list[str]:
    """By the run with k = 3 first, since with k = 2 several variants look alike."""
    seen: dict[str, str] = {}
    for reading in (readings[1], *readings):
        seen = reading.variant | seen
    usual = ("Euclidean", "the row sums of W")
    parts = [seen[stage] for stage in _before(slip) if seen.get(stage, usual[0]) not in usual]
    opening = "Up to its slip, it builds" if slip else "It builds"
    return [paragraph(f"{opening}: {'; '.join(parts)}.")] if parts else []


def _slip(found: Reading, slip: Slip) -> list[str]:
    probe = found.run.probe
    name = FIRST_ARGUMENT[probe.takes]
    lines = [f"The first wrong stage is {slip.stage}."]
    if slip.cause:
        lines.append(paragraph(f"Likely cause: {slip.cause}"))
    if probe.data.size <= PRINTED_CELLS:
        first, *rest = value_lines(probe.data)
        lines += ["", f"With k = {probe.k} and", f"  {name} = {first}"]
        lines += [f"      {line}" for line in rest]
    else:
        size = f"{probe.n} {'points' if probe.takes == 'points' else 'nodes'}"
        lines += ["", f"With k = {probe.k} and {size} (in Python, the result's .counterexample):"]
    first, *rest = slip.evidence.split("\n")
    return [*lines, paragraph(first), *rest]


def _notes(readings: list[Reading], slip: Slip | None) -> list[str]:
    usual = readings[:2]
    remarks = [words for r in usual for words, stage in r.remarks.items() if stage in _before(slip)]
    unseen = [gap for reading in usual for gap in reading.unseen]
    if any(reading.run.changed_input for reading in usual):
        name = FIRST_ARGUMENT[usual[0].run.probe.takes]
        remarks.append(f"It changes its argument in place, so the caller's {name} is spoiled.")
    seen = {stage for reading in readings for stage in reading.variant}
    if "W" in seen or not unseen:
        unseen += [HIDDEN[stage] for stage in _before(slip) if stage in HIDDEN.keys() - seen]
    if not slip and not any(reading.run.solves for reading in readings):
        unseen.append("any call of an eigensolver of numpy or scipy on an n x n matrix")
    if not slip:
        remarks += _errors(readings)
    lines = [f"Remark: {remark}" for remark in remarks] + [f"Not seen: {gap}." for gap in unseen]
    return [paragraph(line) for line in dict.fromkeys(lines)]


def _errors(readings: list[Reading]) -> list[str]:
    """The first error that was not held against the program."""
    for reading in readings:
        if error := reading.run.error:
            probe = reading.run.probe
            where = PLACES.get(probe.shape)
            if probe.takes == "points" and probe.data.shape[1] == 3:
                where = "points with 3 columns"
            words = failure(reading, error).evidence.replace("\n ", ",", 1)
            return [f"One run failed, on {where or f'{probe.k} groups'}. {words}"]
    return []
