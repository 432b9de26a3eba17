"""A student's own way to mark one function against its exercise."""

from collections.abc import Mapping

from .cases import Function
from .exercises import EXERCISES, Conventions, require_exercise
from .trials import Marking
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
    cause if your results are those of a known mistake. A function is stopped after 10 s of CPU.

    Parameters
    ----------
    function : your function
    exercise : str, optional
        One of course.EXERCISES, if the function has another name.
    convention : "sum", "half" or "mean"
        That of ratio_cut and ncut.
    symmetrize : "mean", "or" or "and"
        That of knn_graph.
    gaussian_diagonal : "zero", "one" or "either"
        That of gaussian_graph.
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
    called = {other: other for other in EXERCISES if other not in names.values()} | dict(names)
    own_name = getattr(function, "__name__", repr(function))
    exercise = exercise or {name: other for other, name in called.items()}.get(own_name, own_name)
    for each in (exercise, *called):
        require_exercise(each)
    marking = Marking(Conventions(convention, symmetrize, gaussian_diagonal), seed, called)
    *_, verdict = verdicts(function, exercise, marking)
    if verdict.feedback is not None:
        raise AssertionError(f"{called.get(exercise, exercise)} does not pass. {verdict.feedback}")
    print(f"{called.get(exercise, exercise)} is right on every input tried.")
