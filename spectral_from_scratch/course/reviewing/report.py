"""`review`, and its report."""

import inspect
from collections import ChainMap
from dataclasses import dataclass, field

from ...stages.arrays import Matrix
from ...support.limits import one_of
from ..answers import Function
from ..printing import argument_lines, paragraph
from ..slips.calls import changes_argument
from .analysis import STAGES, Analysis, Slip
from .plan import ALTERATION_NOTES, run_plan
from .runner import ProgramRunner
from .session import protected_session
from .stage_by_stage import slip_from_error

FIRST_ARGUMENT = {"points": "X", "graph": "W"}
MAX_ENTRIES_PRINTED = 81
DATASET_WORDS = {
    "copies": "three equal groups far apart, where eigenvalues repeat",
    "rings": "two rings",
    "three columns": "points with 3 columns",
}
NOT_SEEN = {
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
    eigensolvers and k-means of numpy, scipy and scikit-learn. The runs are seeded, print nothing,
    open no window, and take place in an empty folder. A debugger's breakpoints do not fire in them.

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
        "embedding" and "labels"; `.cause`, if the evidence fits only one; and `.counterexample`,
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
    result = review_with(ProgramRunner(program), takes)
    print(result)
    return result


def review_with(runner: ProgramRunner, takes: str) -> Review:
    _require_program(runner.program, takes)
    with protected_session():
        analyses, found = run_plan(runner, takes)
    slip = found.slip if found else None
    verdict = _slip_lines(found, slip) if found and slip else ["No slip was found."]
    text = "\n".join([*_variant_lines(analyses, slip), *verdict, *_note_lines(analyses, slip)])
    if not found or not slip:
        return Review(None, None, None, text)
    return Review(slip.stage, slip.cause, (found.run.dataset.data, found.run.dataset.k), text)


def _require_program(program: Function, takes: str) -> None:
    one_of("takes", takes, FIRST_ARGUMENT)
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


def _stages_before(slip: Slip | None) -> tuple[str, ...]:
    return STAGES[: STAGES.index(slip.stage)] if slip else STAGES


def _variant_lines(analyses: list[Analysis], slip: Slip | None) -> list[str]:
    """The run with k = 3 takes priority, since several variants look alike with k = 2."""
    seen = ChainMap(*(analysis.variant for analysis in (analyses[1], *analyses)))
    too_usual_to_mention = (None, "Euclidean", "the row sums of W")
    parts = [seen[s] for s in _stages_before(slip) if seen.get(s) not in too_usual_to_mention]
    opening = "Up to its slip, it builds" if slip else "It builds"
    return [paragraph(f"{opening}: {'; '.join(parts)}.")] if parts else []


def _slip_lines(found: Analysis, slip: Slip) -> list[str]:
    dataset = found.run.dataset
    name = FIRST_ARGUMENT[dataset.takes]
    lines = [f"The first wrong stage is {slip.stage}."]
    if slip.cause:
        lines.append(paragraph(f"Likely cause: {slip.cause}"))
    if dataset.data.size <= MAX_ENTRIES_PRINTED:
        lines += ["", f"With k = {dataset.k} and", *argument_lines(name, dataset.data)]
    else:
        size = f"{dataset.n} {'points' if dataset.takes == 'points' else 'nodes'}"
        lines += ["", f"With k = {dataset.k} and {size} (in Python, the result's .counterexample):"]
    note = ALTERATION_NOTES.get(found.run.alteration, "") if slip.stage == "eigenvectors" else ""
    first, *rest = (slip.evidence + note).split("\n")
    return [*lines, paragraph(first), *rest]


def _note_lines(analyses: list[Analysis], slip: Slip | None) -> list[str]:
    first_two = analyses[:2]
    remarks = [
        words
        for a in first_two
        for words, stage in a.remarks.items()
        if stage in _stages_before(slip)
    ]
    unseen = [part for analysis in first_two for part in analysis.not_seen]
    if any(analysis.run.changed_input for analysis in first_two):
        remarks.append(changes_argument(FIRST_ARGUMENT[first_two[0].run.dataset.takes]))
    seen = {stage for analysis in analyses for stage in analysis.variant}
    if "W" in seen or not unseen:
        unseen += [
            NOT_SEEN[stage] for stage in _stages_before(slip) if stage in NOT_SEEN.keys() - seen
        ]
    if not slip and not any(analysis.run.solver_calls for analysis in analyses):
        unseen.append("any call of an eigensolver of numpy or scipy on an n x n matrix")
    if not slip:
        remarks += _remark_on_error(analyses)
    lines = [f"Remark: {remark}" for remark in remarks] + [f"Not seen: {part}." for part in unseen]
    return [paragraph(line) for line in dict.fromkeys(lines)]


def _remark_on_error(analyses: list[Analysis]) -> list[str]:
    """A remark on the first error that did not count as a slip."""
    for analysis in analyses:
        if error := analysis.run.error:
            where = DATASET_WORDS.get(analysis.run.dataset.kind, f"{analysis.run.dataset.k} groups")
            words = slip_from_error(analysis, error).evidence.replace("\n ", ",", 1)
            return [f"One run failed, on {where}. {words}"]
    return []
