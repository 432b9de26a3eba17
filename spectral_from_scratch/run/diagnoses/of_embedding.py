"""Checks for coordinates of an embedding that could mislead."""

import numpy as np

from ...auto.gap import known_spectrum
from .checked_run import CheckedRun, Finding, join_advice
from .of_spectrum import EQUAL_WITHIN


def several_components(run: CheckedRun) -> Finding | None:
    if run.n_components == 1 or not run.method.counts_components:
        return None
    return Finding(
        f"The graph has {run.n_components:,} components. Each after the first uses up a "
        "coordinate, which then says only what component a node is in. "
        + join_advice(run.advise_more_edges())
    )


def last_vector_tied(run: CheckedRun) -> Finding | None:
    values, last = known_spectrum(run.steps), run.n_vectors
    if last >= len(values) or (run.method.counts_components and last < run.n_components):
        return None
    if not np.isclose(
        values[last - 1], values[last], rtol=EQUAL_WITHIN[run.settings["solver"]], atol=0
    ):
        return None
    return Finding(
        f"lambda_{last} = lambda_{last + 1} = {values[last]:.6g}, so any combination of their "
        "eigenvectors would serve as the last coordinate. A larger `n_vectors` keeps both.",
        doubtful=False,
    )
