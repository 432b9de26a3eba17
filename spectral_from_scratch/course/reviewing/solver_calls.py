"""Know an eigensolver or k-means by its frame, under whatever name the program imported it."""

import re
from collections.abc import Callable
from numbers import Integral
from types import FrameType
from typing import Any

import numpy as np

from ...stages.arrays import Matrix, Vector
from ..running.time_limit import is_students
from .recording import Rounding, Run, Solve, as_array, as_labels

OnReturn = Callable[[Any], None]
Tamper = Callable[[Vector, Matrix], None]  # changes a solver's values and vectors in place

SOLVERS = ("eig", "eigh", "eigs", "eigsh", "lobpcg", "svd", "svds")
SOLVER_HOMES = ("numpy.linalg", "scipy.linalg", "scipy.sparse.linalg")
ROUNDINGS = ("fit", "fit_predict", "predict", "kmeans", "kmeans2", "vq")
ROUNDING_HOMES = ("sklearn.cluster", "sklearn.mixture", "scipy.cluster.vq")
OWN_KMEANS = re.compile(r"k_?mean|lloyd", re.IGNORECASE)


def arguments_of(frame: FrameType) -> dict[str, Any]:
    code, values = frame.f_code, frame.f_locals
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    return {name: values.get(name) for name in names}


def library_handoff(frame: FrameType, run: Run, tamper: Tamper | None) -> OnReturn | None:
    """Record the call, if it is one that we watch, and say what to do with its result."""
    name, module = frame.f_code.co_name, frame.f_globals.get("__name__", "")
    if name in SOLVERS and module.startswith(SOLVER_HOMES):
        return _solve(name, arguments_of(frame), run, tamper)
    if name in ROUNDINGS and module.startswith(ROUNDING_HOMES) and "spectral" not in module:
        return _library_rounding(name, arguments_of(frame), run)
    return None


def own_handoff(frame: FrameType, run: Run) -> OnReturn | None:
    """The program's own k-means is known by its name, or by that of its class."""
    if not run.solves:
        return None
    owner = frame.f_locals.get("self")
    if not OWN_KMEANS.search(f"{type(owner).__name__} {frame.f_code.co_name}"):
        return None
    for rows in map(as_array, arguments_of(frame).values()):
        if rows is not None and run.probe.n in rows.shape:
            name = "its own k-means" if is_students(frame) else "this package's k-means"
            return _started(Rounding(name, rows, is_own=True), owner, run)
    return None


def _solve(
    name: str, arguments: dict[str, Any], run: Run, tamper: Tamper | None
) -> OnReturn | None:
    matrix = as_array(next(iter(arguments.values())))
    if matrix is None or matrix.shape != (len(matrix), len(matrix)):
        return None
    if len(matrix) != run.probe.n:
        run.solves_parts |= bool(run.solves)
        return None
    right_side = arguments.get("B" if name == "lobpcg" else "M", arguments.get("b"))
    solve = Solve(name, matrix.real, as_array(right_side), len(run.held))
    run.solves.append(solve)
    if not np.isfinite(matrix).all():  # LAPACK may never come back from it, or print to the console
        run.error = np.linalg.LinAlgError("Array must not contain infs or NaNs")

    def on_return(result: Any) -> None:
        if not isinstance(result, tuple):
            if result is not None:  # only the values were asked for
                run.solves.pop()
            return
        values, sides = result[0], [result[1]]
        if name.startswith("svd"):  # of a symmetric matrix, either side holds eigenvectors
            values, sides = result[1], [result[0], np.transpose(result[2])]
        sides = [side for side in sides if np.ndim(side) == 2]
        if tamper:
            for side in sides:
                tamper(values, side)
        solve.vectors = np.hstack([np.array(side) for side in sides]) if sides else None

    return on_return


def _library_rounding(name: str, arguments: dict[str, Any], run: Run) -> OnReturn | None:
    owner = arguments.pop("self", None)
    first, second, *_ = *arguments.values(), None, None
    if (rows := as_array(first)) is None:
        return None
    asked = second if owner is None else getattr(owner, "n_clusters", None)
    rounding = Rounding(
        "scipy's k-means" if owner is None else f"scikit-learn's {type(owner).__name__}",
        rows,
        is_own=False,
        only_assigns=name in ("predict", "vq"),
        k=int(asked) if isinstance(asked, Integral) else None,
    )
    return _started(rounding, owner, run)


def _started(rounding: Rounding, owner: object, run: Run) -> OnReturn:
    run.roundings.append(rounding)

    def on_return(result: object) -> None:
        rounding.labels = as_labels(result, run.probe.n)
        if rounding.labels is None:
            rounding.labels = as_labels(getattr(owner, "labels_", None), run.probe.n)

    return on_return
