"""Compare eigenvalues, eigenvectors and embeddings, which are fixed only up to signs and bases."""

from collections.abc import Iterator

import numpy as np

from ...methods import METHODS
from ...stages.arrays import Matrix
from ...stages.embedding import diffuse, normalize_rows
from ..answers import agree, as_numbers, entry_fault, rounding_allowance, shape_in_words
from ..slips import clustering, recognize
from .choices import count_finding, second_alone, value_causes, vector_causes, with_cause
from .finding import CONVENTION, NOT_COMPARED, RIGHT, VALID, WRONG, Finding, wrong
from .matrices import NOT_NUMBERS
from .reference import Reference, Spectrum
from .subspaces import basis_finding, is_turned, noise

NO_SPECTRUM = Finding(NOT_COMPARED, "The reference trace has no eigenpairs.")
DROPPED = "The first, trivial one is left out, as drop_first=True does."
SECOND = "This is the second eigenvalue alone."


def _of_other_matrix(reference: Reference, method: str, found: Finding) -> Finding:
    matrix = reference.spectrum(method).matrix
    if reference.method is None:
        return Finding(found.verdict, f"They belong to {matrix}. {found.detail}".strip())
    if (ours := reference.spectrum(reference.method).matrix) == matrix:
        return found
    return Finding(CONVENTION, f'They belong to {matrix}. method="{reference.method}" uses {ours}.')


def compare_eigenvalues(value: object, reference: Reference, decimals: int | None) -> Finding:
    if not (methods := reference.methods()):
        return NO_SPECTRUM
    if (values := as_numbers(value)) is None or values.ndim > 1 or not values.size:
        return wrong("It is not a flat array of real numbers.")
    values = values.ravel()
    ours, count = reference.spectrum(methods[0]), len(values)
    if not ours.is_whole:  # an iterative solver finds only the first few
        values, count = values[: len(ours.values)], min(count, len(ours.values))
    scale = np.abs(ours.values[: count + 1]).max()
    tolerance = rounding_allowance(values, decimals, scale) + noise(ours)
    for method in methods:
        spectrum = reference.spectrum(method).values
        if agree(spectrum[:count], values, tolerance):
            return _of_other_matrix(reference, method, Finding(RIGHT))
        may_drop = count + 1 == reference.settings.get("k") and not METHODS[method].leading
        if may_drop and agree(spectrum[1 : count + 1], values, tolerance):
            return _of_other_matrix(reference, method, Finding(CONVENTION, DROPPED))
        if count == 1 and not reference.is_leading and agree(spectrum[1:2], values, tolerance):
            return _of_other_matrix(reference, method, Finding(CONVENTION, SECOND))
    fault = entry_fault(ours.values[:count], values, tolerance)
    return with_cause(str(fault), value_causes(values, reference, tolerance))


def compare_vectors(
    step: str, value: object, reference: Reference, decimals: int | None
) -> Finding:
    if not (methods := reference.methods()):
        return NO_SPECTRUM
    if (U := as_numbers(value)) is None or not np.isfinite(U).all():
        return wrong(NOT_NUMBERS)
    U = U[:, None] if U.ndim == 1 else U
    ours = reference.spectrum(methods[0])
    if U.ndim != 2 or not U.size:
        return wrong(f"It is {shape_in_words(U.shape)}, not a matrix with a row for each node.")
    if step == "eigenvectors" and not ours.is_whole and len(U) == len(ours.vectors):
        U = U[:, : len(ours.values)]
    tolerance = rounding_allowance(U, decimals, np.abs(U).max())
    k = U.shape[1] if step == "eigenvectors" else reference.n_vectors(U.shape[1])
    for method in methods:
        spectrum = reference.spectrum(method)
        is_free = step != "eigenvectors"  # only the distances between the rows of U matter
        if U.shape[1] == k and (found := basis_finding(U, spectrum, 0, tolerance, is_free)):
            return _of_other_matrix(reference, method, found)
        may_drop = 1 < U.shape[1] == k - 1 and not reference.is_leading
        if may_drop and basis_finding(U, spectrum, 1, tolerance, is_free):
            return _of_other_matrix(reference, method, Finding(CONVENTION, DROPPED))
    if step == "eigenvectors" and (matrix := second_alone(U, reference, tolerance)):
        return Finding(CONVENTION, f"This is the second eigenvector of {matrix} alone.")
    if step == "U" and (found := count_finding(U, k, reference, tolerance)):
        return found
    if step == "U" and (found := _other_recipe(U, reference, tolerance)):
        return found
    fault = _vectors_fault(U, k, ours, tolerance)
    return with_cause(fault, vector_causes(U, k, reference, tolerance))


def _vectors_fault(U: Matrix, k: int, ours: Spectrum, tolerance: float) -> str:
    shape = len(ours.vectors), min(k, len(ours.values))
    if U.shape != shape:
        return f"It is {shape_in_words(U.shape)}, not {shape_in_words(shape)}."
    for j in range(U.shape[1]):
        if not basis_finding(U[:, [j]], ours, j, tolerance, False):
            return f"Column {j} is not an eigenvector of {ours.matrix} for {ours.values[j]:.6g}."
    return "The columns are not independent."


def _embedding(U: Matrix, drop_first: bool, unit_rows: bool) -> Matrix:
    kept = U[:, 1:] if drop_first else U
    return normalize_rows(kept) if unit_rows else kept


def _recipes(U: Matrix) -> Iterator[tuple[str, Matrix]]:
    for drop_first in (False, True)[: U.shape[1]]:
        for unit_rows in (False, True):
            words = (
                f"{'without' if drop_first else 'with'} the first eigenvector, and with rows "
                f"{'scaled to length 1' if unit_rows else 'as they are'}"
            )
            yield words, _embedding(U, drop_first, unit_rows)


def _other_recipe(Y: Matrix, reference: Reference, tolerance: float) -> Finding | None:
    for method in reference.methods():
        spectrum = reference.spectrum(method)
        U = spectrum.vectors[:, : reference.n_vectors(Y.shape[1])]
        for words, candidate in _recipes(U):
            if reference.is_leading and candidate.shape != U.shape:
                continue  # there is no trivial vector to leave out
            if is_turned(candidate, Y, tolerance):
                verdict = CONVENTION if reference.method else VALID
                return Finding(verdict, f"It is the embedding from {spectrum.matrix}, {words}.")
    return None


def compare_embedding(
    value: object, reference: Reference, decimals: int | None, own_U: Matrix | None, U_is_ok: bool
) -> Finding:
    if not (methods := reference.methods()):
        return NO_SPECTRUM
    if (Y := as_numbers(value)) is None or not np.isfinite(Y).all() or not 0 < Y.ndim < 3:
        return wrong("It is not a matrix of real numbers.")
    Y = Y[:, None] if Y.ndim == 1 else Y
    tolerance = rounding_allowance(Y, decimals, np.abs(Y).max(initial=0))
    spectrum = reference.spectrum(methods[0])
    settings = reference.settings
    U = spectrum.vectors[:, : reference.n_vectors(Y.shape[1])]
    drop_first = bool(settings.get("drop_first"))
    unit_rows = reference.method is not None and METHODS[reference.method].unit_rows
    faded = diffuse(U, spectrum.values, settings.get("diffusion_time", 0))
    ours = _embedding(faded, drop_first, unit_rows)
    if agree(ours, Y, tolerance):
        return Finding(RIGHT)
    if is_turned(ours, Y, tolerance):
        return Finding(VALID, "It is ours turned or mirrored, which keeps every distance.")
    is_basis = Y.shape == ours.shape and not unit_rows
    if is_basis and (found := basis_finding(Y, spectrum, int(drop_first), tolerance, True)):
        return found
    if found := _other_recipe(Y, reference, tolerance):
        return found
    if found := count_finding(Y, U.shape[1], reference, tolerance):
        return found
    if own_U is not None and any(agree(mine, Y, 5 * tolerance) for _, mine in _recipes(own_U)):
        return Finding(VALID if U_is_ok else WRONG, "It follows from your U.")
    fault = "No rotation of the right embedding gives it."
    if Y.shape != ours.shape:
        fault = f"It is {shape_in_words(Y.shape)}, not {shape_in_words(ours.shape)}."
    source = (U if own_U is None else own_U)[:, int(drop_first) :]
    return wrong(fault, recognize(clustering.row_mistakes(), [((source,), Y, True)], tolerance))
