"""Hold the number of neighbours in W against the number that the program asks for."""

import numpy as np

from ...stages.arrays import Matrix
from .analysis import Reading, Slip
from .recorder import NEIGHBOR_NAME

COUNTS_ITSELF = (
    "Each point counts itself as a neighbour, since its distance to itself is 0. So it has one too "
    "few."
)
TOO_FEW = "Each point has one neighbour too few, as when it counts itself and is then dropped."


def miscounted(reading: Reading, W: Matrix, arrows: Matrix) -> Slip | None:
    run, m = reading.run, int(arrows[0].sum())
    has_loops = bool(W.diagonal().all())
    if run.words & {"kneighbors", "kneighbors_graph"}:
        if has_loops or (m + 1 in run.stated and m not in run.stated):
            counted = "scikit-learn counts a point as its own neighbour here"
            reading.remark("W", f"{counted}, so each has {m} others.")
        return None
    named = {
        int(value): name
        for name, values in run.numbers.items()
        for value in values - {run.probe.k}
        if value.is_integer() and NEIGHBOR_NAME.fullmatch(name)
    }
    # A bare number in the code, such as the 2 of an average, is weaker evidence than a name.
    is_in_a_variable = any(m in values for name, values in run.numbers.items() if name)
    if is_in_a_variable or (m in run.stated and not (has_loops and m + 1 in named)):
        return None
    chosen = f"point 0 chooses {m} others: {', '.join(map(str, np.flatnonzero(arrows[0])))}."
    if m + 1 in named or (has_loops and m + 1 in run.stated):
        asked = f"{named[m + 1]} is {m + 1}" if m + 1 in named else f"It asks for {m + 1}"
        return Slip("W", f"{asked}, but {chosen}", COUNTS_ITSELF if has_loops else TOO_FEW)
    if m - 1 in named:
        cause = "Each point has one neighbour too many."
        return Slip("W", f"{named[m - 1]} is {m - 1}, but {chosen}", cause)
    return None
