"""Is a matrix a basis of the right eigenspace, allowing for the rounding of its entries?"""

import numpy as np

from ...stages.arrays import Matrix, Vector, divide_or_zero
from ..answers import agree
from .finding import CONVENTION, RIGHT, VALID, Finding
from .reference import Spectrum

SOLVER_ERROR = 1e-5  # what two right solvers may differ by, as a share of a column's length
ITERATIVE_SOLVER_ERROR = 2e-3


def tie_tolerance(spectrum: Spectrum) -> float:
    """Eigenvalues closer than this count as one repeated eigenvalue."""
    return float((1e-9 if spectrum.is_complete else 1e-4) * np.abs(spectrum.values).max() + 1e-13)


def is_rotation_of(ours: Matrix, theirs: Matrix, tolerance: float) -> bool:
    """Does some rotation or reflection take ours to theirs? The best one comes from an SVD."""
    if ours.shape != theirs.shape:
        return False
    left, _, right = np.linalg.svd(ours.T @ theirs)
    return agree(ours @ left @ right, theirs, 1.5 * tolerance + SOLVER_ERROR * np.abs(ours).max())


def compare_basis(
    U: Matrix, spectrum: Spectrum, first: int, tolerance: float, may_rotate: bool
) -> Finding | None:
    """In what way U equals the eigenvectors from number `first` on, or None if it does not."""
    n, count = U.shape
    if n != len(spectrum.vectors) or first + count > len(spectrum.values):
        return None
    if agree(spectrum.vectors[:, first : first + count], U, tolerance):
        return Finding(RIGHT)
    wanted = spectrum.values[first : first + count]
    # True at [i, j] if eigenpair i has the eigenvalue that column j should have.
    has_wanted_value = np.abs(spectrum.values[:, None] - wanted) <= tie_tolerance(spectrum)
    basis, has_wanted_value = (
        spectrum.vectors[:, has_wanted_value.any(axis=1)],
        has_wanted_value[has_wanted_value.any(axis=1)],
    )
    C = np.linalg.lstsq(basis, U, rcond=None)[0]  # the coefficients in U = basis @ C
    solver_error = SOLVER_ERROR if spectrum.is_complete else ITERATIVE_SOLVER_ERROR
    # How far the student's rounding and the solver may move each column, as a share of its length.
    allowed_error = divide_or_zero(tolerance * np.sqrt(n), np.linalg.norm(U, axis=0)) + solver_error
    lengths = np.linalg.norm(C, axis=0)
    directions = divide_or_zero(C, lengths)
    smallest_singular_value = np.linalg.svd(directions, compute_uv=False).min()
    are_independent = smallest_singular_value > min(allowed_error.max(), 0.3)
    if not _is_within_error(basis @ C, U, tolerance, allowed_error) or not are_independent:
        return None
    if _is_within_error(basis @ (C * has_wanted_value), U, tolerance, allowed_error):
        if (np.abs(lengths - 1) > allowed_error).any():
            return Finding(CONVENTION, "They are the right eigenvectors, scaled to other lengths.")
        if has_wanted_value.sum(axis=0).max() > 1:
            return Finding(VALID, "An eigenvalue is repeated, and any basis of its space will do.")
        return Finding(VALID, "Only signs differ: if u is an eigenvector, so is -u.")
    # U must span every wanted eigenvector. But if only some copies of a repeated eigenvalue are
    # among the first k, then any of its eigenvectors will do.
    required = has_wanted_value.sum(axis=1) == (has_wanted_value @ has_wanted_value.T).sum(axis=1)
    covered = (directions[required] ** 2).sum(axis=1) > 1 - 2 * allowed_error.sum()
    is_rotation = agree(np.eye(count), C.T @ C, 2 * allowed_error.max())
    if may_rotate and is_rotation and covered.all():
        return Finding(
            VALID,
            "It spans the right space. Its columns are the eigenvectors rotated or reordered, "
            "which keeps every distance between rows.",
        )
    return None


def _is_within_error(fitted: Matrix, U: Matrix, tolerance: float, allowed_error: Vector) -> bool:
    lengths = np.linalg.norm(U, axis=0)
    by_length = np.linalg.norm(U - fitted, axis=0) <= allowed_error * lengths
    solver_error = ITERATIVE_SOLVER_ERROR * np.abs(U).max(axis=0)
    entry_by_entry = np.abs(U - fitted).max(axis=0) <= 1.5 * tolerance + solver_error
    return bool(by_length.all() and entry_by_entry.all())
