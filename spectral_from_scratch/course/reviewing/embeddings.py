"""Judge what is done to the chosen eigenvectors U, to give the rows Y that are clustered."""

from collections.abc import Iterator

import numpy as np

from ...stages.arrays import Matrix, Vector
from ...stages.embedding import normalize_rows
from .analysis import Slip, close, is_multiple
from .eigenvectors import Spectrum

AS_THEY_ARE = "rows as they are"
COLUMNS_SCALED = "The columns are scaled, not the rows. It is each node's row that gets length 1."


def _lengths(rows: Matrix) -> Vector:
    return np.linalg.norm(rows, axis=1)


def _scales_rows(U: Matrix, by: Vector, Y: Matrix) -> bool:
    """Up to a factor in each column, which a solver is free to choose."""
    kept = np.isfinite(by)
    return all(map(is_multiple, (U * by[:, None])[kept].T, Y[kept].T))


def _row_factors(spectrum: Spectrum, columns: int) -> Iterator[tuple[Vector, str]]:
    d = spectrum.form.degrees
    yield np.ones(len(d)), AS_THEY_ARE
    if spectrum.form.name == "L_sym":
        yield d**-0.5, "rows divided by the root of the degree"
    if spectrum.form.name == "L_rw":
        yield d**0.5, "rows multiplied by the root of the degree"
    for how_many in (columns, columns + 1, len(d)):
        yield 1 / _lengths(spectrum.first(how_many)), "rows scaled, before columns are dropped"


def valid_embedding(U: Matrix, Y: Matrix, spectrum: Spectrum) -> str | None:
    if not _scales_rows(U, np.ones(len(U)), Y):
        lengths = _lengths(Y)[_lengths(U) > 1e-3 * np.abs(U).max()]
        if close(np.full(len(lengths), lengths.max()), lengths, 0.01):
            return "rows scaled"
    fits = (words for by, words in _row_factors(spectrum, U.shape[1]) if _scales_rows(U, by, Y))
    return next(fits, None)


def is_mixture(Y: Matrix, spectrum: Spectrum, k: int) -> bool:
    """Is Y made of the right eigenvectors, though turned, shifted or in another basis?"""
    U = spectrum.first(k + 1)
    for by, _ in _row_factors(spectrum, k):
        basis = np.nan_to_num(np.column_stack([U * by[:, None], np.ones(len(U))]), posinf=0)
        if np.isfinite(Y).all() and close(Y, basis @ np.linalg.lstsq(basis, Y, rcond=None)[0]):
            return bool(np.ptp(Y, axis=0).any())
    return False


def wrong_embedding(U: Matrix, Y: Matrix, spectrum: Spectrum) -> Slip:
    U = U * np.sign((U * np.nan_to_num(Y)).sum(axis=0))
    causes = [cause for wrong, cause in _known_slips(U, spectrum) if is_multiple(wrong, Y)]
    i = int(np.nan_to_num(np.abs(_lengths(Y) - 1), nan=np.inf).argmax())
    evidence = (
        f"Row {i} of the eigenvectors is {row(U[i])}, and would be {row(normalize_rows(U)[i])} at "
        f"length 1. It is clustered as {row(Y[i])}."
    )
    return Slip("embedding", evidence, causes[0] if len(causes) == 1 else None)


def _known_slips(U: Matrix, spectrum: Spectrum) -> Iterator[tuple[Matrix, str]]:
    yield U / _lengths(U)[:, None] ** 2, "Each row is divided by the square of its length."
    yield (
        U / np.abs(U).sum(axis=1, keepdims=True),
        "Each row is divided by the sum of its absolute values, not by its Euclidean length.",
    )
    overwritten = U.copy()
    for column in overwritten.T:
        column /= _lengths(overwritten)
    yield (
        overwritten,
        "A row's length is computed again for each entry, while the row is being overwritten.",
    )
    if spectrum.form.name == "L_sym":
        yield (
            U * np.sqrt(spectrum.form.degrees)[:, None],
            "The rows are multiplied by the root of the degree, not divided by it.",
        )


def columns_by_their_sums(U: Matrix, Y: Matrix) -> Slip | None:
    """Scaling columns to length 1 changes nothing, and takes a run of its own to see."""
    for sums in (Y.sum(axis=0), np.abs(Y).sum(axis=0)):
        if Y.shape[1] > 1 and close(np.ones(len(sums)), sums, 1e-6) and not is_multiple(U, Y):
            return Slip("embedding", "Each column of what it clusters sums to 1.", COLUMNS_SCALED)
    return None


def row(values: Vector) -> str:
    return f"({', '.join(f'{value + 0:.3g}' for value in values[:6])})"
