"""Eigenpairs that do not settle the answer."""

import numpy as np

from ...auto.gap import EIGH_ERROR, known_spectrum
from ...auto.symptoms import is_localized
from ...stages.arrays import Vector
from ...stages.rounding import without_round_off
from ...support.phrases import count
from .case import Case, Finding, either

# Eigenvalues count as equal within this share of their size.
EQUAL_WITHIN = {"dense": 1e-9, "iterative": 1e-4}
NEGLIGIBLE_CUT = 0.1  # as a share of the mean degree


def unconverged_solver(case: Case) -> Finding | None:
    report = case.steps.get("solver_report")
    if report is None or report.converged:
        return None
    return Finding(
        f"The eigensolver did not converge: after {report.iterations} iterations its largest "
        f"residual is {max(report.residuals):.2g}, against a tolerance of {report.tolerance:.2g}. "
        'The eigenvectors, and all that follows, may be wrong. Use solver="dense" if the graph has '
        "at most 10,000 nodes, or else compare with another `seed`."
    )


def localized_eigenvectors(case: Case) -> Finding | None:
    """In L_tau, a few densely joined nodes can give lower eigenvalues than a whole cluster."""
    if case.method.matrix_name != "L_tau" or case.k == 1 or not is_localized(U := case.steps["U"]):
        return None
    lengths = np.linalg.norm(U, axis=1)
    order = np.argsort(-lengths, kind="stable")
    holders = order[: int(np.searchsorted(np.cumsum(lengths[order] ** 2), 0.9 * U.shape[1])) + 1]
    found = (
        f"The eigenvectors live on a few nodes: {count(len(holders), 'node', of=case.n)} "
        f"({case.nodes(holders)}) hold 90% of their squared entries. A quarter of the rows of U "
        f"are no longer than about {np.quantile(lengths[lengths > 0], 0.25):.1g}"
    )
    if case.steps["cut"] < NEGLIGIBLE_CUT * case.steps["degrees"].mean():
        return Finding(f"{found}. Even so, the clusters cut next to nothing.", doubtful=False)
    remedy = f"{case.auto_method()}, which tries other eigenvectors too"
    return Finding(
        f"{found}, and scaling those to length 1 makes clusters out of very little. "
        + either("use a larger k" if "candidates" in case.steps else remedy)
    )


def doubtful_k(case: Case) -> Finding | None:
    suggestion = case.steps.get("k_suggestion")
    if suggestion is None or suggestion.confident:
        return None
    other = f"k={suggestion.runner_up}, the runner-up" if suggestion.runner_up else "other values"
    choice = "1 cluster" if case.k == 1 else f"{case.k} clusters"
    return Finding(f"The choice of {choice} is in doubt. {suggestion.reason} Compare with {other}.")


def repeated_eigenvalue(case: Case) -> Finding | None:
    equal = _equal_to_last_used(case)
    if not len(equal):
        return None
    k, value = case.k, case.steps["eigenvalues"][case.k - 1]
    if value <= _round_off(case):
        other = case.more_edges() if "graph" in case.settings else case.other_method()
        return Finding(
            f"lambda_{k} and lambda_{k + 1} are both 0 to within round-off: the graph is nearly in "
            f"more than {k} pieces, held together by negligible weights, so the answer is not "
            f"unique. {either('use a larger k', other)}"
        )
    # A k that takes none of the repeated eigenvalue's vectors, or all of them, avoids the choice.
    end_is_known = equal[-1] + 1 < len(known_spectrum(case.steps))
    clear = [equal[0]] * int(equal[0] >= 2) + [equal[-1] + 1] * int(end_is_known)
    if clear:
        remedy = "Use " + " or ".join(f"k={each}" for each in clear) + ", where there is a gap."
    elif len(known_spectrum(case.steps)) == case.n:
        remedy = "No larger k has a gap either: treat this partition as one of many."
    else:
        remedy = "Use a larger `n_eigenpairs` to see where the next gap is, and put k there."
    return Finding(
        f"lambda_{k} = lambda_{k + 1} = {value:.6g}: this eigenvalue is repeated, so any "
        f"combination of its eigenvectors would serve as column {k} of U, and the answer is not "
        f"unique. {remedy}"
    )


def fiedler_zeros(case: Case) -> Finding | None:
    if (
        not case.k == case.n_vectors == 2
        or case.method.leading
        or case.decided_by_components
        or len(_equal_to_last_used(case))
    ):
        return None
    f = without_round_off(case.steps["embedding"][:, -1])
    zeros = np.flatnonzero(f == 0)
    if not len(zeros) or case.n_components > 1:
        return None
    found = f"The Fiedler vector is 0 at {case.nodes(zeros)}, between the two sides."
    if np.allclose(np.sort(f), -np.sort(f)[::-1], rtol=0, atol=1e-8 * np.abs(f).max()):
        return Finding(
            f"{found} Its positive and negative entries mirror each other, so it gives a zero no "
            "reason to join one side. Treat such a node as belonging to both, or use k=3."
        )
    if case.settings["assign"] == "sign":
        return Finding(
            f"{found} The sign split puts zeros with the positive entries, but the sign of an "
            'eigenvector is arbitrary. Use assign="sweep", which lets the objective decide.'
        )
    return None


def _round_off(case: Case) -> float:
    unnormalized = case.method.relaxes == "RatioCut"
    return EIGH_ERROR * (float(case.steps["degrees"].max()) if unnormalized else 1.0)


def _equal_to_last_used(case: Case) -> Vector:
    """The places, from 0, of the eigenvalues equal to lambda_k, if lambda_(k+1) is one of them."""
    if case.decided_by_components or case.k == 1 or case.n_vectors != case.k or case.method.leading:
        return np.arange(0)
    values = known_spectrum(case.steps)
    value = values[case.k - 1]
    tolerance = EQUAL_WITHIN[case.settings["solver"]] * abs(value) + _round_off(case)
    equal = np.flatnonzero(np.abs(values - value) <= tolerance)
    return equal if equal[-1] >= case.k else np.arange(0)
