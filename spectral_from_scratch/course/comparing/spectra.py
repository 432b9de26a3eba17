"""Compare eigenvalues, eigenvectors and embeddings, which are fixed only up to signs and bases."""

from collections.abc import Iterator

import numpy as np

from ...methods import METHODS
from ...stages.arrays import Matrix
from ...stages.embedding import diffuse, normalize_rows
from ..answers import NOT_NUMBERS, agree, as_numbers, entry_fault, shape_fault, shape_in_words
from ..slips.clustering import ROW_SLIPS
from ..slips.slip import recognize
from .finding import CONVENTION, RIGHT, VALID, WRONG, Finding, from_slip, wrong
from .reference import Reference, Spectrum
from .rounded import rounding_tolerance
from .subspaces import basis_finding, is_rotation_of, tie_tolerance
from .wrong_eigenpairs import (
    count_finding,
    matrix_of_second_vector,
    value_causes,
    vector_causes,
    with_cause,
)

DROPPED = "The first, trivial one is left out, as drop_first=True does."


def _naming_the_matrix(reference: Reference, method: str, found: Finding) -> Finding:
    """The finding, with the matrix named if the run has no method or uses another matrix."""
    matrix = reference.spectrum(method).matrix
    if reference.method is None:
        return Finding(found.verdict, f"They belong to {matrix}. {found.detail}".strip())
    if (ours := reference.spectrum(reference.method).matrix) == matrix:
        return found
    return Finding(CONVENTION, f'They belong to {matrix}. method="{reference.method}" uses {ours}.')


def compare_eigenvalues(value: object, reference: Reference, decimals: int | None) -> Finding:
    if (values := as_numbers(value)) is None or values.ndim > 1 or not values.size:
        return wrong("It is not a flat array of real numbers.")
    ours = reference.spectrum(reference.methods()[0])
    values = values.ravel() if ours.is_complete else values.ravel()[: len(ours.values)]
    count = len(values)
    scale = np.abs(ours.values[: count + 1]).max()
    tolerance = rounding_tolerance(values, decimals, scale) + tie_tolerance(ours)
    for method in reference.methods():
        spectrum = reference.spectrum(method).values
        if agree(spectrum[:count], values, tolerance):
            return _naming_the_matrix(reference, method, Finding(RIGHT))
        may_drop = count + 1 == reference.settings.get("k") and not METHODS[method].leading
        if may_drop and agree(spectrum[1 : count + 1], values, tolerance):
            return _naming_the_matrix(reference, method, Finding(CONVENTION, DROPPED))
        if count == 1 and not reference.takes_largest and agree(spectrum[1:2], values, tolerance):
            return _naming_the_matrix(
                reference, method, Finding(CONVENTION, "This is the second eigenvalue alone.")
            )
    fault = entry_fault(ours.values[:count], values, tolerance)
    return with_cause(str(fault), value_causes(values, reference, tolerance))


def compare_vectors(
    step: str, value: object, reference: Reference, decimals: int | None
) -> Finding:
    if (U := as_numbers(value)) is None or not np.isfinite(U).all():
        return wrong(NOT_NUMBERS)
    U = U[:, None] if U.ndim == 1 else U
    ours = reference.spectrum(reference.methods()[0])
    if U.ndim != 2 or not U.size:
        return wrong(f"It is {shape_in_words(U.shape)}, not a matrix with a row for each node.")
    if step == "eigenvectors" and not ours.is_complete and len(U) == len(ours.vectors):
        U = U[:, : len(ours.values)]
    tolerance = rounding_tolerance(U, decimals, np.abs(U).max())
    k = U.shape[1] if step == "eigenvectors" else reference.n_vectors(U.shape[1])
    may_rotate = step == "U"  # only the distances between the rows of U matter
    for method in reference.methods():
        spectrum = reference.spectrum(method)
        if U.shape[1] == k and (found := basis_finding(U, spectrum, 0, tolerance, may_rotate)):
            return _naming_the_matrix(reference, method, found)
        may_drop = 1 < U.shape[1] == k - 1 and not reference.takes_largest
        if may_drop and basis_finding(U, spectrum, 1, tolerance, may_rotate):
            return _naming_the_matrix(reference, method, Finding(CONVENTION, DROPPED))
    if step == "eigenvectors" and (matrix := matrix_of_second_vector(U, reference, tolerance)):
        return Finding(CONVENTION, f"This is the second eigenvector of {matrix} alone.")
    if step == "U" and (
        found := count_finding(U, k, reference, tolerance)
        or _other_embedding(U, reference, tolerance)
    ):
        return found
    fault = _vectors_fault(U, k, ours, tolerance)
    return with_cause(fault, vector_causes(U, k, reference, tolerance))


def _vectors_fault(U: Matrix, k: int, ours: Spectrum, tolerance: float) -> str:
    if fault := shape_fault((len(ours.vectors), min(k, len(ours.values))), U.shape):
        return fault
    for j in range(U.shape[1]):
        if not basis_finding(U[:, [j]], ours, j, tolerance, False):
            return f"Column {j} is not an eigenvector of {ours.matrix} for {ours.values[j]:.6g}."
    return "The columns are not independent."


def _embedding(U: Matrix, drop_first: bool, unit_rows: bool) -> Matrix:
    kept = U[:, 1:] if drop_first else U
    return normalize_rows(kept) if unit_rows else kept


def _usual_embeddings(U: Matrix) -> Iterator[tuple[str, Matrix]]:
    for drop_first in (False, True)[: U.shape[1]]:
        for unit_rows in (False, True):
            words = (
                f"{'without' if drop_first else 'with'} the first eigenvector, and with rows "
                f"{'scaled to length 1' if unit_rows else 'as they are'}"
            )
            yield words, _embedding(U, drop_first, unit_rows)


def _other_embedding(Y: Matrix, reference: Reference, tolerance: float) -> Finding | None:
    for method in reference.methods():
        spectrum = reference.spectrum(method)
        U = spectrum.vectors[:, : reference.n_vectors(Y.shape[1])]
        for words, candidate in _usual_embeddings(U):
            if reference.takes_largest and candidate.shape != U.shape:
                continue  # there is no trivial vector to leave out
            if is_rotation_of(candidate, Y, tolerance):
                verdict = CONVENTION if reference.method else VALID
                return Finding(verdict, f"It is the embedding from {spectrum.matrix}, {words}.")
    return None


def compare_embedding(
    value: object, reference: Reference, decimals: int | None, own_U: Matrix | None, U_is_ok: bool
) -> Finding:
    if (Y := as_numbers(value)) is None or not np.isfinite(Y).all() or not 0 < Y.ndim < 3:
        return wrong("It is not a matrix of real numbers.")
    Y = Y[:, None] if Y.ndim == 1 else Y
    tolerance = rounding_tolerance(Y, decimals, np.abs(Y).max(initial=0))
    spectrum = reference.spectrum(reference.methods()[0])
    settings = reference.settings
    U = spectrum.vectors[:, : reference.n_vectors(Y.shape[1])]
    drop_first = bool(settings.get("drop_first"))
    unit_rows = reference.method is not None and METHODS[reference.method].unit_rows
    diffused = diffuse(U, spectrum.values, settings.get("diffusion_time", 0))
    ours = _embedding(diffused, drop_first, unit_rows)
    if agree(ours, Y, tolerance):
        return Finding(RIGHT)
    if is_rotation_of(ours, Y, tolerance):
        return Finding(VALID, "It is ours rotated or mirrored, which keeps every distance.")
    is_basis = Y.shape == ours.shape and not unit_rows
    if is_basis and (found := basis_finding(Y, spectrum, int(drop_first), tolerance, True)):
        return found
    if found := _other_embedding(Y, reference, tolerance) or count_finding(
        Y, U.shape[1], reference, tolerance
    ):
        return found
    if own_U is not None and any(
        agree(mine, Y, 5 * tolerance) for _, mine in _usual_embeddings(own_U)
    ):
        return Finding(VALID if U_is_ok else WRONG, "It follows from your U.")
    fault = shape_fault(ours.shape, Y.shape) or "No rotation of the right embedding gives it."
    source = (U if own_U is None else own_U)[:, int(drop_first) :]
    return from_slip(fault, recognize(ROW_SLIPS, [((source,), Y, True)], tolerance))
