"""Coordinates that do not say what an embedding is meant to."""

import numpy as np

from ...auto.gap import known_spectrum
from .case import Case, Finding, either
from .of_spectrum import EQUAL_WITHIN


def several_components(case: Case) -> Finding | None:
    if case.n_components == 1 or not case.method.counts_components:
        return None
    return Finding(
        f"The graph has {case.n_components:,} components. Each after the first uses up a "
        "coordinate, which then says only what component a node is in. " + either(case.more_edges())
    )


def last_vector_tied(case: Case) -> Finding | None:
    values, last = known_spectrum(case.steps), case.n_vectors
    if last >= len(values) or (case.method.counts_components and last < case.n_components):
        return None
    if not np.isclose(
        values[last - 1], values[last], rtol=EQUAL_WITHIN[case.settings["solver"]], atol=0
    ):
        return None
    return Finding(
        f"lambda_{last} = lambda_{last + 1} = {values[last]:.6g}, so any combination of their "
        "eigenvectors would serve as the last coordinate. A larger `n_vectors` keeps both.",
        doubtful=False,
    )
