"""Eigenpairs of the modularity matrix that do not settle the answer."""

import numpy as np

from ...auto.gap import known_spectrum, tied_in_b
from ...stages.rounding import without_round_off
from ...support.phrases import count
from .checked_run import CheckedRun, Finding


def too_few_positive(run: CheckedRun) -> Finding | None:
    """Only an eigenvector with a positive eigenvalue can add to the modularity."""
    if not run.method.leading or run.graph.settings["k"] == 1:
        return None
    positive = int((run.steps["eigenvalues"] > 0).sum())
    if not positive:
        result = (
            "The sign split leaves it whole."
            if run.k == 1
            else "It was divided only because k asks for it."
        )
        return Finding(
            "B has no positive eigenvalue, so no division of this graph raises the modularity. "
            f"{result} Use k=1, with no `assign`."
        )
    if positive >= run.k - 1:
        return None
    return Finding(
        f"B has only {count(positive, 'positive eigenvalue')}, and k={run.k} takes {run.k - 1} "
        f"eigenvectors. The others add nothing to the modularity. Use k={positive + 1}."
    )


def repeated_eigenvalue(run: CheckedRun) -> Finding | None:
    last, values = run.n_vectors, known_spectrum(run.steps)
    if not run.method.leading or run.k == 1 or last != run.k - 1 or last >= len(values):
        return None
    if values[last - 1] <= 0 or not tied_in_b(run.steps, values[last - 1], values[last]):
        return None
    return Finding(
        f"lambda_{last} = lambda_{last + 1} = {values[last - 1]:.6g}: this eigenvalue is repeated, "
        f"so any combination of its eigenvectors would serve as column {last} of U, and the answer "
        f'is not unique. Compare with k={run.k + 1} and assign="kmeans", which take in one more '
        "of them."
    )


def zeros_in_sign_split(run: CheckedRun) -> Finding | None:
    """Isolated nodes, and components that the vector does not reach, have checks of their own."""
    if not run.method.leading or run.settings["assign"] != "sign" or run.n_components > 1:
        return None
    zeros = np.flatnonzero(without_round_off(run.steps["embedding"][:, -1]) == 0)
    if not len(zeros) or repeated_eigenvalue(run):
        return None
    return Finding(
        f"The leading eigenvector is 0 at {run.nodes(zeros)}, between the two sides. The sign "
        "split puts zeros with the positive entries, but the sign of an eigenvector is arbitrary. "
        'Use assign="sweep", which lets the modularity decide.'
    )
