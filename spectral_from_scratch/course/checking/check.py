"""`check`, with which a student tries one function against its exercise."""

from collections.abc import Mapping

from ..answers import Function
from ..conventions import Conventions
from .exercises import EXERCISES, require_exercise
from .trials import CheckOptions
from .verdicts import verdicts


def check(
    function: Function,
    *,
    exercise: str | None = None,
    convention: str = "sum",
    symmetrize: str = "mean",
    gaussian_diagonal: str = "zero",
    names: Mapping[str, str] | None = None,
    seed: int = 0,
) -> None:
    """Try your function on the exercise of the same name. Raise AssertionError if it is wrong.

    The error gives the smallest input that fails, the expected result beside yours, and the likely
    cause if your results are those of a known slip on at least two inputs, and of no other.
    A function is stopped after 10 s of CPU time, though not inside one call to compiled code.

    Parameters
    ----------
    function : your function
    exercise : str, optional
        One of course.EXERCISES, if the function has another name.
    convention : "sum", "half" or "mean"
        How ratio_cut and ncut combine the terms of the clusters.
    symmetrize : "mean", "or" or "and"
        How knn_graph joins two points when only one chose the other.
    gaussian_diagonal : "zero", "one" or "either"
        The diagonal that gaussian_graph should have.
    names : dict, optional
        Your course's names for the functions, such as {"laplacian": "getLaplacian"}.
    seed : int
        Another seed draws other inputs.

    Examples
    --------
    >>> import numpy as np
    >>> def degree_matrix(W):
    ...     return np.diag(W.sum(axis=1))
    >>> check(degree_matrix)
    degree_matrix is right on every input tried.
    """
    __tracebackhide__ = True  # pytest then shows the message without our source
    if not callable(function):
        raise ValueError(
            f"check needs the function itself, as in check(laplacian), but it was given a value of "
            f"type {type(function).__name__}. Has a result been stored under the function's name?"
        )
    names = names or {}
    # The name of the function for each exercise.
    called = {other: other for other in EXERCISES if other not in names.values()} | dict(names)
    own_name = getattr(function, "__name__", repr(function))
    exercise = exercise or {name: other for other, name in called.items()}.get(own_name, own_name)
    for each in (exercise, *called):
        require_exercise(each)
    options = CheckOptions(called, Conventions(convention, symmetrize, gaussian_diagonal), seed)
    *_, verdict = verdicts(function, exercise, options)
    if verdict.feedback is not None:
        raise AssertionError(f"{called.get(exercise, exercise)} does not pass. {verdict.feedback}")
    print(f"{called.get(exercise, exercise)} is right on every input tried.")
