"""Go through a student's steps in the order of the algorithm, and give each a verdict."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...inputs.containers import is_pandas, is_scipy, names_of
from ...inputs.graphs import check_graph, unpack_square
from ...inputs.labels import in_row_order, named_values, places_by_name
from ...large.sparse import SparseMatrix
from ...stages.arrays import Labels
from ...support.limits import whole_number
from ...support.types import Names, Steps
from ...tracer import Tracer
from ..answers import agree, as_partition
from ..conventions import standard_methods
from ..printing import paragraph, spelling_hint
from . import partitions
from .finding import CONVENTION, NOT_COMPARED, RIGHT, VALID, WRONG, Finding
from .matrices import compare_matrix, compare_neighbors
from .partitions import FROM_H, SCORES
from .reference import Reference
from .rounded import as_matrix, rounding_tolerance
from .spectra import compare_eigenvalues, compare_embedding, compare_vectors

POINTS = ("X", "X_standardized", "distances")
FROM_GRAPH = ("degrees", "D", "L", "L_sym", "L_rw", "L_tau", "B")
SQUARE = ("distances", "W", *FROM_GRAPH[1:])
MATRICES = (*POINTS, "W", *FROM_GRAPH)
SPECTRAL = ("eigenvalues", "eigenvectors", "U", "embedding", "labels")
ONE_ROW_PER_NODE = ("X", "X_standardized", "degrees", *SPECTRAL[1:], "H", "H_scaled")
AFTER_W = (*FROM_GRAPH, *SPECTRAL, *FROM_H, *SCORES)
STEPS = (*POINTS, "neighbors", "W", *AFTER_W)


@dataclass(frozen=True, repr=False)
class Comparison:
    """What compare found. `steps` maps each step to its (verdict, detail)."""

    steps: Mapping[str, Finding]

    @property
    def first_difference(self) -> str | None:
        """The earliest step that is wrong. Another convention or another valid answer is not."""
        return next((step for step, found in self.steps.items() if found.verdict == WRONG), None)

    @property
    def ok(self) -> bool:
        return self.first_difference is None

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return f"Comparison(ok={self.ok}, first_difference={self.first_difference!r})"

    def __str__(self) -> str:
        width = max(map(len, self.steps)) + 2
        lines = []
        for step, (verdict, detail) in self.steps.items():
            lines.append(step.ljust(width) + verdict)
            lines += paragraph(detail, " " * (width + 2)).splitlines()
        if not self.ok:
            lines.append(f"The first wrong step is {self.first_difference}.")
        return "\n".join(lines)


def compare(
    trace: Steps | Tracer,
    own: Steps | Tracer | None = None,
    /,
    *,
    decimals: int | None = None,
    **steps: object,
) -> Comparison:
    """Compare each of your steps with that of a run. Print the verdicts, and return them.

    Scores and the products of H are worked out for your labels, if you give any. A step that
    is computed correctly from your own W gets the verdict of that W. Where two known slips give
    the same values, neither is named.

    Above 2,000 nodes, matrices stay sparse and are compared through products with random vectors.
    Few causes are then named, other methods are not tried, and eigenvectors must lie in the span
    of those that the run found.

    Parameters
    ----------
    trace : Trace
        The run to compare with. A Trace of your own alone is compared with what follows from its W.
    own : Trace, Tracer or dict, optional
        Your steps.
    decimals : int, optional
        How many decimals of your values must be right, to within one unit in the last. By default,
        as many as they show. One decimal must be rounded exactly, and a single 0.5 is read as 0.50.
    **steps : your steps by name, such as L=..., U=... or labels=...

    Returns
    -------
    Comparison
        `.ok`, the `.first_difference`, and a verdict for each of the `.steps`.

    Examples
    --------
    >>> result = compare({"W": [[0, 2], [2, 0]]}, D=[[2, 0], [0, 2]], eigenvalues=[0, 4])
    D            right
    eigenvalues  right
                   They belong to L.
    >>> result.ok
    True
    """
    reference, given = _reference_and_given(trace, own, steps)
    if decimals is not None:
        whole_number("decimals", decimals, 0, 15)
    findings: dict[str, Finding] = {}
    with np.errstate(all="ignore"):
        for step in sorted(
            given, key=lambda step: STEPS.index(step) if step in STEPS else len(STEPS)
        ):
            findings[step] = _judge(step, given, reference, decimals, findings)
            if findings[step].verdict == WRONG and step in AFTER_W and reference.is_small:
                findings[step] = (
                    _with_own_graph(step, given, reference, decimals, findings) or findings[step]
                )
    if all(finding.verdict == NOT_COMPARED for finding in findings.values()):
        raise ValueError(
            "There is nothing to compare. Give a run and your steps, as in compare(trace, L=L), "
            "or a Trace of your own that records W and some later step."
        )
    result = Comparison(findings)
    print(result)
    return result


def _reference_and_given(trace: object, own: object, steps: Steps) -> tuple[Reference, Steps]:
    trace, own = (side.trace() if isinstance(side, Tracer) else side for side in (trace, own))
    if not isinstance(trace, Mapping) or not isinstance(own, Mapping | None):
        raise ValueError(
            "compare takes a Trace, and then your steps by name, as in "
            "compare(cluster_graph(W, 2), L=L), or your own Trace."
        )
    for step in steps:
        if step not in STEPS and step not in trace:
            hint = spelling_hint(step, STEPS, "The steps are")
            raise ValueError(f"There is no step named {step!r}. {hint}")
    if _is_our_run(own) and not _is_our_run(trace):
        return _reference_and_given(own, trace, steps)  # the two were given in the other order
    settings, given = getattr(trace, "settings", {}), {**(own or {}), **steps}
    names = names_of(trace) or names_of(trace.get("W"))
    given = {step: _in_node_order(step, value, names) for step, value in given.items()}
    if _is_our_run(trace):
        return Reference(trace, settings), given
    # A student's trace alone is compared with what follows from its X and W.
    known = {step: trace[step] for step in trace if given or step in ("X", "W")}
    given = given or {
        step: _in_node_order(step, trace[step], names) for step in trace if step not in known
    }
    if "W" in known:
        known["W"] = check_graph(known["W"])[0]
    own_settings = {
        key: settings[key] for key in ("k", "convention", "drop_first") if key in settings
    }
    if settings.get("method") in standard_methods():
        own_settings["method"] = settings["method"]
    return Reference(known, own_settings), given


def _in_node_order(step: str, value: Any, names: Names | None) -> object:
    """If both the run and the student name the nodes, the student's rows may be in any order."""
    if (
        step in ONE_ROW_PER_NODE
        and (is_pandas(value) or isinstance(value, Mapping))
        and not is_scipy(value)
    ):
        return in_row_order(value, len(names or named_values(value)[0]), step, names)
    if step not in SQUARE or not (names and names_of(value)):
        return value
    matrix, own, _ = unpack_square(value, step)
    if matrix.shape != (len(names), len(names)):
        return value
    if not own or own == names:
        return matrix
    unnamed = f"{step}.to_numpy()" if is_pandas(value) else f'symmetrize({step}, "none")'
    order = places_by_name(own, names, step, unnamed)
    return matrix.submatrix(order) if isinstance(matrix, SparseMatrix) else matrix[order][:, order]


def _is_our_run(trace: object) -> bool:
    """True for a Trace that this package made, and False for one from a student's Tracer."""
    return "source" in getattr(trace, "settings", {})


def _judge(
    step: str,
    given: Steps,
    reference: Reference,
    decimals: int | None,
    earlier: Mapping[str, Finding],
) -> Finding:
    value = given[step]
    if step in MATRICES:
        return compare_matrix(step, value, reference, decimals)
    if step == "neighbors" and step in reference.steps:
        return compare_neighbors(value, reference)
    if step in ("eigenvectors", "U", "embedding") and _equals_the_run(
        step, value, reference, decimals
    ):
        return Finding(RIGHT)
    if step in SPECTRAL and step != "labels" and not reference.methods():
        return Finding(NOT_COMPARED, "The reference trace has no eigenpairs.")
    if step == "eigenvalues":
        return compare_eigenvalues(value, reference, decimals)
    if step in ("eigenvectors", "U"):
        return compare_vectors(step, value, reference, decimals)
    accepted = [
        name for name, found in earlier.items() if found.verdict in (RIGHT, CONVENTION, VALID)
    ]
    if step == "embedding":
        return compare_embedding(
            value, reference, decimals, as_matrix(given.get("U")), "U" in accepted
        )
    if step == "labels":
        last = "embedding" if "embedding" in given else "U"
        return partitions.compare_labels(
            value, reference, as_matrix(given[last]) if last in accepted else None
        )
    if step not in STEPS:
        return Finding(NOT_COMPARED, "compare has no rule for this step.")
    if "W" not in reference.steps or (labels := _labels_to_score(given, reference)) is None:
        return Finding(NOT_COMPARED, "It needs W and labels.")
    return partitions.compare_score_step(step, value, labels, reference, decimals)


def _equals_the_run(step: str, value: object, reference: Reference, decimals: int | None) -> bool:
    """Accept the run's own vectors, which differ a little from exact ones if it was iterative."""
    if step not in reference.steps or (rows := as_matrix(value)) is None:
        return False
    return agree(
        reference.steps[step], rows, rounding_tolerance(rows, decimals, np.abs(rows).max())
    )


def _labels_to_score(given: Steps, reference: Reference) -> Labels | None:
    """The student's labels, or else ours. One for each node."""
    n_rows = len(reference.steps.get("node_of_row", range(reference.W.shape[0])))
    for labels in (given.get("labels"), reference.steps.get("labels")):
        if as_partition(labels, n_rows) is not None:
            return reference.by_node(np.asarray(labels))
    return partitions.labels_of_indicator(given.get("H"))


def _with_own_graph(
    step: str,
    given: Steps,
    reference: Reference,
    decimals: int | None,
    findings: Mapping[str, Finding],
) -> Finding | None:
    """A new finding for a wrong step, if it is computed correctly from the student's W."""
    if "W" in findings:
        W, verdict = as_matrix(given["W"]), findings["W"].verdict
        advice = ", so correct that first" if verdict == WRONG else ""
        finding = Finding(verdict, f"It is computed correctly from your W{advice}.")
    elif reference.settings.get("graph") == "gaussian" and step != "labels":
        W = reference.W + np.eye(len(reference.W))
        finding = Finding(CONVENTION, "It follows from a W with ones on its diagonal. Ours has 0.")
    else:
        return None
    if W is None or W.shape != reference.W.shape or (W < 0).any() or np.array_equal(W, reference.W):
        return None
    if step not in MATRICES and not np.allclose(W, W.T):
        return None
    kept = {
        name: reference.steps[name] for name in ("labels", "node_of_row") if name in reference.steps
    }
    own = Reference({"W": W} if step == "labels" else {"W": W, **kept}, reference.settings)
    again = _judge(step, given, own, decimals, findings)
    return None if again.verdict in (WRONG, NOT_COMPARED) else finding
