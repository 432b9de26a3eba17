"""Checks for coordinates of an embedding that could mislead."""

import numpy as np

from ...auto.gap import known_spectrum, tie_after
from .checked_run import CheckedRun, Finding, join_advice

BARELY_JOINED = 300  # an eigenvalue this many times the one before it


def several_components(run: CheckedRun) -> Finding | None:
    if run.n_components == 1 or not run.method.counts_components:
        return None
    return Finding(
        f"The graph has {run.n_components:,} components. Each after the first uses up a "
        "coordinate, which then says only what component a node is in. "
        + join_advice(run.advise_more_edges())
    )


def far_groups(run: CheckedRun) -> Finding | None:
    """Groups that are barely joined use up coordinates just as components do."""
    values = known_spectrum(run.steps)[: run.n_vectors + 1]
    jumps = np.flatnonzero(values[2:] > BARELY_JOINED * values[1:-1]) + 2
    n_groups = max([run.settings.get("n_bridges", 0) + 1, *jumps])
    if n_groups == 1 or run.n_components > 1 or not run.method.counts_components:
        return None
    cluster = "cluster_points(X" if "graph" in run.settings else "cluster_graph(W"
    return Finding(
        f"The graph has {n_groups:,} groups that are barely joined. Each after the first uses up a "
        "coordinate, which then says little more than what group a node is in. To see inside the "
        f"groups, find them with {cluster}, {n_groups}), and embed each alone."
    )


def last_vector_tied(run: CheckedRun) -> Finding | None:
    last = run.n_vectors
    among_components = run.method.counts_components and last < run.n_components
    if among_components or not len(tie_after(last, run.steps, run.method)):
        return None
    return Finding(
        f"lambda_{last} = lambda_{last + 1} = {run.steps['eigenvalues'][last - 1]:.6g}, so any "
        "combination of their eigenvectors would serve as the last coordinate. A larger "
        "`n_vectors` keeps both.",
        doubtful=False,
    )
