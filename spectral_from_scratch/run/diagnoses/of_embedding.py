"""Checks for coordinates of an embedding that could mislead."""

from ...auto.gap import tie_after
from .checked_run import CheckedRun, Finding, join_advice


def several_components(run: CheckedRun) -> Finding | None:
    if run.n_components == 1 or not run.method.counts_components:
        return None
    return Finding(
        f"The graph has {run.n_components:,} components. Each after the first uses up a "
        "coordinate, which then says only what component a node is in. "
        + join_advice(run.advise_more_edges())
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
