"""Which eigenpairs were taken, when they are not the ones that were asked for?"""

from collections.abc import Iterable, Iterator

import numpy as np

from ...stages.arrays import Matrix, Vector
from ..answers import agree
from ..slips import eigen
from .finding import CONVENTION, Finding, wrong
from .reference import Reference, Spectrum
from .subspaces import SOLVER_ERROR, compare_basis

OTHER_EIGENVECTORS = (
    "The columns are eigenvectors, but not the ones asked for, as when they are left unsorted."
)
NOT_DESCENDING = "The eigenvalues are not put in descending order."
FIRST_OF_B_SKIPPED = (
    "The choice is off by one: the first eigenvalue is skipped, but that of B is not trivial."
)
SMALLEST_OF_B = f"{eigen.SMALLEST} In B, those are the ones that add to modularity."
MAX_NODES_FOR_EIG = 300  # up to here, np.linalg.eig is run to learn the order that it gives


def with_cause(fault: str, causes: Iterable[str]) -> Finding:
    """On a small or symmetric graph, several slips give one answer. Then none is named."""
    fitting = set(causes)
    if len(fitting) > 1 and eigen.LARGEST in fitting:  # true for each of these slips
        fault += " These come from the largest eigenvalues."
    return wrong(fault, fitting.pop() if len(fitting) == 1 else None)


def _wrong_starts(spectrum: Spectrum, count: int, reference: Reference) -> list[tuple[int, str]]:
    """Where in the spectrum a wrong choice of `count` eigenpairs may start, and its cause."""
    starts = [(1, FIRST_OF_B_SKIPPED if reference.takes_largest else eigen.FIRST_SKIPPED)]
    if spectrum.is_complete and (last_start := len(spectrum.values) - count) > 0:
        starts.append((last_start, SMALLEST_OF_B if reference.takes_largest else eigen.LARGEST))
    return starts


def _spectra(reference: Reference) -> list[Spectrum]:
    """A student may have taken the wrong eigenpairs of another method's matrix."""
    methods = reference.methods()[: 1 if reference.takes_largest else None]
    return list({each.matrix_name: each for each in map(reference.spectrum, methods)}.values())


def _is_order_of_eig(
    values: Vector, spectrum: Spectrum, reference: Reference, tolerance: float = 0.0
) -> bool:
    """Are these the first eigenvalues that np.linalg.eig gives, without sorting?"""
    if (
        len(spectrum.vectors) > MAX_NODES_FOR_EIG
        or (M := reference.matrix(spectrum.matrix_name)) is None
    ):
        return False
    return agree(
        np.linalg.eig(np.asarray(M, dtype=float))[0].real[: len(values)], values, tolerance
    )


def value_causes(values: Vector, reference: Reference, tolerance: float) -> Iterator[str]:
    count, unsorted = len(values), NOT_DESCENDING if reference.takes_largest else eigen.UNSORTED
    for spectrum in _spectra(reference):
        for first, cause in [(0, unsorted), *_wrong_starts(spectrum, count, reference)]:
            if agree(np.sort(spectrum.values[first : first + count]), np.sort(values), tolerance):
                yield cause
        if _is_order_of_eig(values, spectrum, reference, tolerance):
            yield unsorted


def compare_column_count(
    U: Matrix, k: int, reference: Reference, tolerance: float
) -> Finding | None:
    """A finding if the columns are eigenvectors, but too many or too few for k clusters."""
    n, count = U.shape
    for spectrum in _spectra(reference):
        name, may_be_second = spectrum.matrix_name, count == 1 and not reference.takes_largest
        if may_be_second and compare_basis(U, spectrum, 1, tolerance, False):
            second = f"This is the second eigenvector of {name} alone"
            if k <= 2:
                return Finding(CONVENTION, f"{second}, which is all that a split in two needs.")
            return wrong(
                f"{second}. It is made for a split in two, and here {k} columns are needed."
            )
        if k != count == n and _indices_in_spectrum(U, spectrum, tolerance) is not None:
            return wrong(f"These are all {n} eigenvectors of {name}. Keep only {k}.")
        if k != count and compare_basis(U, spectrum, 0, tolerance, False):
            return wrong(f"It holds {count} of the eigenvectors of {name}, not {k}.")
    return None


def vector_causes(U: Matrix, k: int, reference: Reference, tolerance: float) -> set[str]:
    causes, are_eigenvectors = set(), False
    for spectrum in _spectra(reference):
        if compare_basis(U.T, spectrum, 0, tolerance, False) or _are_rows(U, spectrum, tolerance):
            causes.add(eigen.AS_ROWS)
        if U.shape != (len(spectrum.vectors), k):
            continue
        for first, cause in _wrong_starts(spectrum, k, reference):
            if compare_basis(U, spectrum, first, tolerance, True):
                causes.add(cause)
        if (indices := _indices_in_spectrum(U, spectrum, tolerance)) is not None:
            are_eigenvectors = True
            if _is_order_of_eig(spectrum.values[indices], spectrum, reference):
                causes.add(OTHER_EIGENVECTORS)
    return causes or ({OTHER_EIGENVECTORS} if are_eigenvectors else set())


def _are_rows(U: Matrix, ours: Spectrum, tolerance: float) -> bool:
    """Are these the first rows of the matrix of all eigenvectors, whatever its columns' signs?"""
    rows = U if U.shape[1] == len(ours.vectors) else U.T
    return ours.is_complete and agree(np.abs(ours.vectors[: len(rows)]), np.abs(rows), tolerance)


def _indices_in_spectrum(U: Matrix, ours: Spectrum, tolerance: float) -> list[int] | None:
    """Where in the spectrum each column is, if they are independent eigenvectors in any order."""
    if not ours.is_complete or len(U) != len(ours.vectors) or U.shape[1] > len(U):
        return None
    indices = np.abs(np.linalg.solve(ours.vectors, U)).argmax(axis=0)
    fits = (compare_basis(U[:, [j]], ours, i, tolerance, False) for j, i in enumerate(indices))
    is_independent = np.linalg.matrix_rank(U, tol=tolerance + SOLVER_ERROR) == U.shape[1]
    return indices.tolist() if is_independent and all(fits) else None
