"""Which eigenpairs were taken, when they are not the ones that were asked for?"""

from collections.abc import Iterable, Iterator

import numpy as np

from ...stages.arrays import Matrix, Vector
from ..answers import agree
from ..slips import eigen
from .finding import CONVENTION, Finding, wrong
from .reference import Reference, Spectrum
from .subspaces import SOLVER_ERROR, basis_finding

OTHERS = "The columns are eigenvectors, but not the ones asked for, as when they are left unsorted."
MAX_NODES_FOR_EIG = 300  # up to here, np.linalg.eig is run to learn the order that it gives


def with_cause(fault: str, causes: Iterable[str]) -> Finding:
    """On a small or symmetric graph, several slips give one answer. Then none is named."""
    fitting = set(causes)
    if len(fitting) > 1 and eigen.LARGEST in fitting:  # this much is true, whichever slip it was
        fault += " These come from the largest eigenvalues."
    return wrong(fault, fitting.pop() if len(fitting) == 1 else None)


def _causes(reference: Reference) -> tuple[str, str, str]:
    """The causes for the wrong order, for skipping the first, and for the wrong end."""
    if reference.takes_largest:
        return (
            "The eigenvalues are not put in descending order.",
            "The choice is off by one: the first eigenvalue is skipped, "
            "but that of B is not trivial.",
            f"{eigen.SMALLEST} In B, those are the ones that add to modularity.",
        )
    return eigen.UNSORTED, eigen.FIRST_SKIPPED, eigen.LARGEST


def _spectra(reference: Reference) -> list[Spectrum]:
    """A student may have taken the wrong eigenpairs of another method's matrix."""
    methods = reference.methods()[: 1 if reference.takes_largest else None]
    return list({each.matrix: each for each in map(reference.spectrum, methods)}.values())


def _is_order_of_eig(
    values: Vector, spectrum: Spectrum, reference: Reference, tolerance: float = 0.0
) -> bool:
    """Are these the first eigenvalues that np.linalg.eig gives, without sorting?"""
    if (
        len(spectrum.vectors) > MAX_NODES_FOR_EIG
        or (M := reference.matrix(spectrum.matrix)) is None
    ):
        return False
    return agree(
        np.linalg.eig(np.asarray(M, dtype=float))[0].real[: len(values)], values, tolerance
    )


def value_causes(values: Vector, reference: Reference, tolerance: float) -> Iterator[str]:
    count, (unsorted, skipped, wrong_end) = len(values), _causes(reference)
    for spectrum in _spectra(reference):
        slips = [(slice(count), unsorted), (slice(1, count + 1), skipped)]
        if count < len(spectrum.values) and spectrum.is_complete:
            slips.append((slice(-count, None), wrong_end))
        for places, cause in slips:
            if agree(np.sort(spectrum.values[places]), np.sort(values), tolerance):
                yield cause
        if _is_order_of_eig(values, spectrum, reference, tolerance):
            yield unsorted


def matrix_of_second_vector(U: Matrix, reference: Reference, tolerance: float) -> str | None:
    """If U is just the second eigenvector of some matrix, the name of that matrix."""
    if U.shape[1] != 1 or reference.takes_largest:
        return None
    fitting = (s.matrix for s in _spectra(reference) if basis_finding(U, s, 1, tolerance, False))
    return next(fitting, None)


def count_finding(U: Matrix, k: int, reference: Reference, tolerance: float) -> Finding | None:
    """For columns that are the right eigenvectors, only too many or too few for k clusters."""
    n, count = U.shape
    if matrix := matrix_of_second_vector(U, reference, tolerance):
        which = f"This is the second eigenvector of {matrix} alone"
        if k <= 2:
            return Finding(CONVENTION, f"{which}, which is all that a split in two needs.")
        return wrong(f"{which}. It is made for a split in two, and here {k} columns are needed.")
    for spectrum in _spectra(reference) if count != k else ():
        if count == n and _places_in_spectrum(U, spectrum, tolerance) is not None:
            return wrong(f"These are all {n} eigenvectors of {spectrum.matrix}. Keep only {k}.")
        if basis_finding(U, spectrum, 0, tolerance, False):
            return wrong(f"It holds {count} of the eigenvectors of {spectrum.matrix}, not {k}.")
    return None


def vector_causes(U: Matrix, k: int, reference: Reference, tolerance: float) -> set[str]:
    _, skipped, wrong_end = _causes(reference)
    causes, are_eigenvectors = set(), False
    for spectrum in _spectra(reference):
        n = len(spectrum.vectors)
        if basis_finding(U.T, spectrum, 0, tolerance, False) or _are_rows(U, spectrum, tolerance):
            causes.add(eigen.AS_ROWS)
        if U.shape != (n, k):
            continue
        if spectrum.is_complete and k < n and basis_finding(U, spectrum, n - k, tolerance, True):
            causes.add(wrong_end)
        if basis_finding(U, spectrum, 1, tolerance, True):
            causes.add(skipped)
        if (places := _places_in_spectrum(U, spectrum, tolerance)) is not None:
            are_eigenvectors = True
            if _is_order_of_eig(spectrum.values[places], spectrum, reference):
                causes.add(OTHERS)
    return causes or ({OTHERS} if are_eigenvectors else set())


def _are_rows(U: Matrix, ours: Spectrum, tolerance: float) -> bool:
    """Are these the first rows of the matrix of all eigenvectors, whatever its columns' signs?"""
    rows = U if U.shape[1] == len(ours.vectors) else U.T
    return ours.is_complete and agree(np.abs(ours.vectors[: len(rows)]), np.abs(rows), tolerance)


def _places_in_spectrum(U: Matrix, ours: Spectrum, tolerance: float) -> list[int] | None:
    """Where in the spectrum each column is, if they are independent eigenvectors in any order."""
    if not ours.is_complete or len(U) != len(ours.vectors) or U.shape[1] > len(U):
        return None
    places = np.abs(np.linalg.solve(ours.vectors, U)).argmax(axis=0)
    fits = (basis_finding(U[:, [j]], ours, i, tolerance, False) for j, i in enumerate(places))
    is_independent = np.linalg.matrix_rank(U, tol=tolerance + SOLVER_ERROR) == U.shape[1]
    return places.tolist() if is_independent and all(fits) else None
