"""Compare eigenvalues, eigenvectors and embeddings, which are fixed only up to signs and bases."""

from collections.abc import Iterator

import numpy as np

from ...methods import METHODS
from ...stages.arrays import Matrix
from ...stages.embedding import normalize_rows
from ..answers import agree, as_numbers, entry_fault, shape_fault
from ..slips.clustering import ROW_SLIPS
from ..slips.slip import recognize
from .finding import CONVENTION, RIGHT, VALID, WRONG, Finding, from_slip, wrong
from .reference import Reference, Spectrum
from .rounded import as_matrix, rounding_tolerance
from .subspaces import compare_basis, is_rotation_of, tie_tolerance
from .wrong_eigenpairs import (
    compare_column_count,
    value_causes,
    vector_causes,
    with_cause,
)

FIRST_LEFT_OUT = "The first, trivial one is left out, as drop_first=True does."
NOT_A_MATRIX = "It is not a matrix of real numbers, with a row for each node."


def _add_matrix_name(reference: Reference, method: str, found: Finding) -> Finding:
    """The finding, with the matrix named if the run has no method or uses another matrix."""
    matrix = reference.spectrum(method).matrix_name
    if reference.method is None:
        return Finding(found.verdict, f"They belong to {matrix}. {found.detail}".strip())
    if (ours := reference.spectrum(reference.method).matrix_name) == matrix:
        return found
    return Finding(CONVENTION, f'They belong to {matrix}. method="{reference.method}" uses {ours}.')


def compare_eigenvalues(value: object, reference: Reference, decimals: int | None) -> Finding:
    if (values := as_numbers(value)) is None or values.ndim > 1 or not values.size:
        return wrong("It is not a flat array of real numbers.")
    ours = reference.spectrum()
    values = values.ravel() if ours.is_complete else values.ravel()[: len(ours.values)]
    count = len(values)
    scale = np.abs(ours.values[: count + 1]).max()
    tolerance = rounding_tolerance(values, decimals, scale) + tie_tolerance(ours)
    for method in reference.methods():
        spectrum = reference.spectrum(method).values
        if agree(spectrum[:count], values, tolerance):
            return _add_matrix_name(reference, method, Finding(RIGHT))
        may_drop = count + 1 == reference.settings.get("k") and not METHODS[method].leading
        may_be_second = count == 1 and not reference.takes_largest
        if (may_drop or may_be_second) and agree(spectrum[1 : count + 1], values, tolerance):
            detail = FIRST_LEFT_OUT if may_drop else "This is the second eigenvalue alone."
            return _add_matrix_name(reference, method, Finding(CONVENTION, detail))
    fault = entry_fault(ours.values[:count], values, tolerance)
    return with_cause(str(fault), value_causes(values, reference, tolerance))


def compare_vectors(
    step: str, value: object, reference: Reference, decimals: int | None
) -> Finding:
    if (U := as_matrix(value)) is None:
        return wrong(NOT_A_MATRIX)
    ours = reference.spectrum()
    if step == "eigenvectors" and not ours.is_complete and len(U) == len(ours.vectors):
        U = U[:, : len(ours.values)]
    tolerance = rounding_tolerance(U, decimals, np.abs(U).max())
    k = U.shape[1] if step == "eigenvectors" else reference.n_vectors(U.shape[1])
    may_rotate = step == "U"  # only the distances between the rows of U matter
    for method in reference.methods():
        spectrum = reference.spectrum(method)
        if U.shape[1] == k and (found := compare_basis(U, spectrum, 0, tolerance, may_rotate)):
            return _add_matrix_name(reference, method, found)
        may_drop = 1 < U.shape[1] == k - 1 and not reference.takes_largest
        if may_drop and compare_basis(U, spectrum, 1, tolerance, may_rotate):
            return _add_matrix_name(reference, method, Finding(CONVENTION, FIRST_LEFT_OUT))
    return (
        compare_column_count(U, k, reference, tolerance)
        or (_other_embedding(U, reference, tolerance) if step == "U" else None)
        or with_cause(
            _vectors_fault(U, k, ours, tolerance), vector_causes(U, k, reference, tolerance)
        )
    )


def _vectors_fault(U: Matrix, k: int, ours: Spectrum, tolerance: float) -> str:
    if fault := shape_fault((len(ours.vectors), min(k, len(ours.values))), U.shape):
        return fault
    for j in range(U.shape[1]):
        if not compare_basis(U[:, [j]], ours, j, tolerance, False):
            return (
                f"Column {j} is not an eigenvector of {ours.matrix_name} for {ours.values[j]:.6g}."
            )
    return "The columns are not independent."


def _usual_embeddings(U: Matrix) -> Iterator[tuple[str, Matrix]]:
    for which, Y in (("with", U), ("without", U[:, 1:]))[: U.shape[1]]:
        yield f"{which} the first eigenvector, and with rows as they are", Y
        yield f"{which} the first eigenvector, and with rows scaled to length 1", normalize_rows(Y)


def _other_embedding(Y: Matrix, reference: Reference, tolerance: float) -> Finding | None:
    for method in reference.methods():
        spectrum = reference.spectrum(method)
        U = spectrum.vectors[:, : reference.n_vectors(Y.shape[1])]
        for words, candidate in _usual_embeddings(U):
            if reference.takes_largest and candidate.shape != U.shape:
                continue  # there is no trivial vector to leave out
            if is_rotation_of(candidate, Y, tolerance):
                verdict = CONVENTION if reference.method else VALID
                return Finding(
                    verdict, f"It is the embedding from {spectrum.matrix_name}, {words}."
                )
    return None


def compare_embedding(
    value: object, reference: Reference, decimals: int | None, own_U: Matrix | None, U_is_ok: bool
) -> Finding:
    if (Y := as_matrix(value)) is None:
        return wrong(NOT_A_MATRIX)
    tolerance = rounding_tolerance(Y, decimals, np.abs(Y).max())
    spectrum = reference.spectrum()
    U = spectrum.vectors[:, : reference.n_vectors(Y.shape[1])]
    method = METHODS[reference.methods()[0]]._replace(
        drop_first=bool(reference.settings.get("drop_first")),
        diffusion_time=reference.settings.get("diffusion_time", 0),
    )
    ours = method.rows(U, spectrum.values)
    if agree(ours, Y, tolerance):
        return Finding(RIGHT)
    if is_rotation_of(ours, Y, tolerance):
        return Finding(VALID, "It is ours rotated or mirrored, which keeps every distance.")
    is_basis = Y.shape == ours.shape and not method.unit_rows
    if is_basis and (found := compare_basis(Y, spectrum, int(method.drop_first), tolerance, True)):
        return found
    if found := _other_embedding(Y, reference, tolerance) or compare_column_count(
        Y, U.shape[1], reference, tolerance
    ):
        return found
    if own_U is not None and any(
        agree(mine, Y, 5 * tolerance) for _, mine in _usual_embeddings(own_U)
    ):
        return Finding(VALID if U_is_ok else WRONG, "It follows from your U.")
    fault = shape_fault(ours.shape, Y.shape) or "No rotation of the right embedding gives it."
    source = (U if own_U is None else own_U)[:, int(method.drop_first) :]
    return from_slip(fault, recognize(ROW_SLIPS, [((source,), Y, True)], tolerance))
