"""Eigenpairs that do not settle the answer."""

import numpy as np

from ...auto.gap import EIGH_ERROR, known_spectrum
from ...auto.symptoms import is_localized
from ...stages.arrays import Vector
from ...stages.rounding import without_round_off
from ...support.phrases import count
from .checked_run import CheckedRun, Finding, join_advice

# Eigenvalues count as equal within this share of their size.
EQUAL_WITHIN = {"dense": 1e-9, "iterative": 1e-4}
NEGLIGIBLE_CUT = 0.1  # as a share of the mean degree


def unconverged_solver(run: CheckedRun) -> Finding | None:
    report = run.steps.get("solver_report")
    if report is None or report.converged:
        return None
    return Finding(
        f"The eigensolver did not converge: after {report.iterations} iterations its largest "
        f"residual is {max(report.residuals):.2g}, against a tolerance of {report.tolerance:.2g}. "
        'The eigenvectors, and all that follows, may be wrong. Use solver="dense" if the graph has '
        "at most 10,000 nodes, or else compare with another `seed`."
    )


def localized_eigenvectors(run: CheckedRun) -> Finding | None:
    """Warn if the eigenvectors of L_tau are near 0 except on a few densely joined nodes."""
    if run.method.matrix_name != "L_tau" or run.k == 1 or not is_localized(U := run.steps["U"]):
        return None
    lengths = np.linalg.norm(U, axis=1)
    order = np.argsort(-lengths, kind="stable")
    holders = order[: int(np.searchsorted(np.cumsum(lengths[order] ** 2), 0.9 * U.shape[1])) + 1]
    found = (
        f"The eigenvectors live on a few nodes: {count(len(holders), 'node', of=run.n)} "
        f"({run.nodes(holders)}) hold 90% of their squared entries. A quarter of the rows of U "
        f"are no longer than about {np.quantile(lengths[lengths > 0], 0.25):.1g}"
    )
    if run.steps["cut"] < NEGLIGIBLE_CUT * run.steps["degrees"].mean():
        return Finding(f"{found}. Even so, the clusters cut next to nothing.", doubtful=False)
    remedy = f"{run.advise_auto_method()}, which tries other eigenvectors too"
    return Finding(
        f"{found}, and scaling those to length 1 magnifies tiny entries. "
        + join_advice("use a larger k" if "candidates" in run.steps else remedy)
    )


def doubtful_k(run: CheckedRun) -> Finding | None:
    suggestion = run.steps.get("k_suggestion")
    if suggestion is None or suggestion.confident:
        return None
    other = f"k={suggestion.runner_up}, the runner-up" if suggestion.runner_up else "other values"
    choice = "1 cluster" if run.k == 1 else f"{run.k} clusters"
    return Finding(f"The choice of {choice} is in doubt. {suggestion.reason} Compare with {other}.")


def repeated_eigenvalue(run: CheckedRun) -> Finding | None:
    equal = _equal_to_last_used(run)
    if not len(equal):
        return None
    k, value = run.k, run.steps["eigenvalues"][run.k - 1]
    if value <= _round_off(run):
        other = run.advise_more_edges() if "graph" in run.settings else run.advise_other_method()
        return Finding(
            f"lambda_{k} and lambda_{k + 1} are both 0 to within round-off: the graph is nearly in "
            f"more than {k} pieces, held together by negligible weights, so the answer is not "
            f"unique. {join_advice('use a larger k', other)}"
        )
    # A k that takes none of the repeated eigenvalue's vectors, or all of them, avoids the choice.
    end_is_known = equal[-1] + 1 < len(known_spectrum(run.steps))
    clear = [equal[0]] * int(equal[0] >= 2) + [equal[-1] + 1] * int(end_is_known)
    if clear:
        remedy = "Use " + " or ".join(f"k={each}" for each in clear) + ", where there is a gap."
    elif len(known_spectrum(run.steps)) == run.n:
        remedy = "No larger k has a gap either: treat this partition as one of many."
    else:
        remedy = "Use a larger `n_eigenpairs` to see where the next gap is, and put k there."
    return Finding(
        f"lambda_{k} = lambda_{k + 1} = {value:.6g}: this eigenvalue is repeated, so any "
        f"combination of its eigenvectors would serve as column {k} of U, and the answer is not "
        f"unique. {remedy}"
    )


def fiedler_zeros(run: CheckedRun) -> Finding | None:
    if (
        not run.k == run.n_vectors == 2
        or run.method.leading
        or run.decided_by_components
        or len(_equal_to_last_used(run))
    ):
        return None
    f = without_round_off(run.steps["embedding"][:, -1])
    zeros = np.flatnonzero(f == 0)
    if not len(zeros) or run.n_components > 1:
        return None
    found = f"The Fiedler vector is 0 at {run.nodes(zeros)}, between the two sides."
    if np.allclose(np.sort(f), -np.sort(f)[::-1], rtol=0, atol=1e-8 * np.abs(f).max()):
        return Finding(
            f"{found} Its positive and negative entries mirror each other, so a node at 0 fits "
            "both sides equally. Treat such a node as belonging to both, or use k=3."
        )
    if run.settings["assign"] == "sign":
        return Finding(
            f"{found} The sign split puts zeros with the positive entries, but the sign of an "
            'eigenvector is arbitrary. Use assign="sweep", which lets the objective decide.'
        )
    return None


def _round_off(run: CheckedRun) -> float:
    unnormalized = run.method.relaxes == "RatioCut"
    return EIGH_ERROR * (float(run.steps["degrees"].max()) if unnormalized else 1.0)


def _equal_to_last_used(run: CheckedRun) -> Vector:
    """The places, from 0, of the eigenvalues equal to lambda_k, if lambda_(k+1) is one of them."""
    if run.decided_by_components or run.k == 1 or run.n_vectors != run.k or run.method.leading:
        return np.arange(0)
    values = known_spectrum(run.steps)
    value = values[run.k - 1]
    tolerance = EQUAL_WITHIN[run.settings["solver"]] * abs(value) + _round_off(run)
    equal = np.flatnonzero(np.abs(values - value) <= tolerance)
    return equal if equal[-1] >= run.k else np.arange(0)
