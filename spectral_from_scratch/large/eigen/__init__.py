"""The iterative eigensolver, as the two stages that pipeline.py calls. Read on in solve.py."""

from ...stages.arrays import Matrix, Vector
from ...stages.protocols import Record
from ...support.progress import Report
from ..modularity import ModularityMatrix
from ..sparse import ImplicitMatrix
from .leading import solve_largest
from .solve import Solution, solve_smallest


def smallest_eigenpairs(
    M: ImplicitMatrix,
    k: int,
    *,
    null_space: Matrix | None = None,
    seed: int | None = 0,
    progress: Report | None = None,
    record: Record | None = None,
    solutions: list[Solution] | None = None,
) -> tuple[Vector, Matrix]:
    """As in stages/. `record` is given the solver's report.

    `solutions` collects what has been found for this M. k="auto" and method="auto" ask more than
    once, and are then given all the pairs of the last solution, if it has enough.

    >>> import numpy as np
    >>> from spectral_from_scratch.large import laplacian
    >>> path = np.eye(100, k=1) + np.eye(100, k=-1)
    >>> smallest_eigenpairs(laplacian(path), 2, null_space=np.full((100, 1), 0.1))[0].round(6)
    array([0.      , 0.000987])
    """
    solutions = [] if solutions is None else solutions
    if not solutions or len(solutions[0][0]) < k:
        solutions[:] = [solve_smallest(M, k, null_space, seed, progress)]
    return _with_recorded_report(solutions[0], record)


def largest_eigenpairs(
    B: ModularityMatrix,
    k: int,
    largest_degree: float,
    *,
    seed: int | None = 0,
    progress: Report | None = None,
    record: Record | None = None,
) -> tuple[Vector, Matrix]:
    """As in stages/. `record` is given the solver's report."""
    return _with_recorded_report(solve_largest(B, k, largest_degree or 1.0, seed, progress), record)


def _with_recorded_report(solution: Solution, record: Record | None) -> tuple[Vector, Matrix]:
    values, vectors, report = solution
    if record:
        record("solver_report", report)
    return values, vectors
