"""Find which of the solver's vectors are clustered, and judge that choice."""

from dataclasses import dataclass

import numpy as np

from ...stages.arrays import Labels, Matrix, Vector
from ...stages.embedding import normalize_rows
from ...support.phrases import count
from .analysis import Reading, Slip, is_multiple, is_symmetric, worst_entry
from .laplacians import Form
from .recording import Solve

AS_ROWS = "The eigenvectors are read as rows. They are the columns of what the solver returns."
BY_VALUE = (
    "Each eigenvector is looked up by its eigenvalue, so a repeated value finds one column again "
    "and again."
)
UNSORTED = "The eigenvectors are taken in the order in which eig returns them, which is unsorted."
AFTER_FIRST = "eigenvectors 2 to k + 1"


@dataclass(frozen=True)
class Spectrum:
    """Ordered so that the clusters show in the first eigenvalues, whichever end that is."""

    V: Matrix  # the solver's own vectors, in its own order
    values: Vector  # all n
    places: Labels  # of each column of V among the values
    solve: Solve
    form: Form

    def takes(self, columns: Labels, start: int, stop: int) -> bool:
        """Compare values and not places, since any vector of a repeated eigenvalue will do."""
        wanted, taken = self.values[start:stop], self.values[np.sort(self.places[columns])]
        tolerance = 1e-7 * np.ptp(self.values)
        return len(wanted) == len(taken) and np.allclose(wanted, taken, rtol=0, atol=tolerance)

    def first(self, how_many: int) -> Matrix:
        return self.V[:, self.places < how_many]


def spectrum_of(solve: Solve, form: Form, V: Matrix) -> Spectrum:
    M = solve.problem
    values = np.linalg.eigvals(M).real
    values = values[np.argsort(values * np.sign(form.factor))]
    own = ((M @ V) * V.conj()).sum(axis=0).real / (np.abs(V) ** 2).sum(axis=0)
    nearest = np.abs(values[:, None] - own).argmin(axis=0)
    first_equal = (np.abs(values[:, None] - values) <= 1e-9 * np.ptp(values)).argmax(axis=0)
    return Spectrum(V.real, values, first_equal[nearest], solve, form)


def overlaps(Y: Matrix, V: Matrix) -> Matrix:
    """The cosine of each column of V with each of Y, or -1 unless their signs agree throughout.

    No scaling of rows or columns changes a sign, and two eigenvectors never have the same signs.
    """
    Y = np.nan_to_num(Y)
    signs = np.sign(V) * (np.abs(V) > 1e-7 * np.abs(V).max(axis=0))
    clear = np.abs(signs).sum(axis=0)[:, None]
    cosines = np.abs(normalize_rows(V.T) @ normalize_rows(Y.T).T)
    # A few signs can agree by chance.
    is_proof = (clear >= len(V) / 4) | (cosines > 0.9)
    return np.where((np.abs(signs.T @ np.sign(Y)) == clear) & is_proof, cosines, -1)


def source_columns(Y: Matrix, V: Matrix) -> Labels | None:
    """The column of V behind each column of Y."""
    if len(Y) != len(V) or (fits := overlaps(Y, V)).max(axis=0).min() <= 0:
        return None
    columns = fits.argmax(axis=0)
    firsts = (columns[:, None] == columns).argmax(axis=0)
    others = np.flatnonzero(firsts < np.arange(len(columns)))
    return columns if all(is_multiple(Y[:, firsts[j]], Y[:, j]) for j in others) else None


def judge_solver(reading: Reading, solve: Solve, form: Form) -> Slip | None:
    A = solve.matrix
    if is_symmetric(A):
        if solve.name == "eig":
            reading.remark(
                "eigenvectors",
                "eig is for general matrices: at a repeated eigenvalue it may return complex "
                "vectors. For a symmetric matrix, eigh is safer.",
            )
        return None
    if solve.name in ("eig", "eigs"):
        return None
    i, j = worst_entry(A, A.T)
    return Slip(
        "eigenvectors",
        f"Entry [{i}, {j}] of the matrix is {A[i, j]:.4g}, and entry [{j}, {i}] is {A[j, i]:.4g}.",
        f"{solve.name} gives eigenvectors only for a symmetric matrix, and is given "
        f"{reading.variant.get('L', form.name)}, which is not symmetric.",
    )


def valid_choice(spectrum: Spectrum, columns: Labels, k: int) -> str | None:
    if spectrum.takes(columns, 0, k) or _largest_in_size(spectrum, columns, k):
        return "the first k eigenvectors"
    if spectrum.form.name == "B":
        return "the first k - 1 eigenvectors" if spectrum.takes(columns, 0, k - 1) else None
    if spectrum.takes(columns, 1, k):
        return "eigenvectors 2 to k"
    return AFTER_FIRST if spectrum.takes(columns, 1, k + 1) else None


def _largest_in_size(spectrum: Spectrum, columns: Labels, k: int) -> bool:
    """What SVD finds in the normalized W, where an eigenvalue near -1 can slip in."""
    sizes = np.abs(spectrum.values)
    taken = np.sort(sizes[spectrum.places[columns]])
    is_normalized_W = spectrum.form.factor < 0 < spectrum.form.shift
    return is_normalized_W and len(taken) == k and np.allclose(taken, np.sort(sizes)[-k:], 1e-7)


def wrong_choice(reading: Reading, spectrum: Spectrum, columns: Labels, k: int) -> Slip | None:
    n, c, solve = len(spectrum.values), len(columns), spectrum.solve
    wanted = "smallest" if spectrum.form.factor > 0 else "largest"
    evidence = (
        f"For k = {k} it clusters {count(c, 'eigenvector')}, of eigenvalue"
        f"{'s' * (c > 1)} {_listed(spectrum.values[spectrum.places[columns]])}. The {k} {wanted} "
        f"eigenvalues are {_listed(spectrum.values[:k])}."
    )
    if spectrum.takes(columns, 0, c) or spectrum.takes(columns, 1, c + 1):
        if reading.run.probe.shape != "groups":  # a program may read the count from the gap
            return None
        many = "All n eigenvectors are" if c >= n - 1 else "The wrong number of eigenvectors is"
        return Slip("eigenvectors", evidence, f"{many} used. For k clusters it takes the first k.")
    cause = None
    distinct = np.unique(spectrum.places)
    zeros = int((spectrum.places == 0).sum())
    found = np.arange(len(spectrum.places))  # a partial solver's may all lie at the wrong end
    if (
        spectrum.takes(columns, n - c, n)
        or spectrum.takes(columns, n - c - 1, n - 1)
        or (len(found) < n and spectrum.takes(found, n - len(found), n))
    ):
        if spectrum.form.is_negated:
            return Slip("L", evidence, "Every sign is reversed, as in W - D in place of D - W.")
        other = "largest" if wanted == "smallest" else "smallest"
        cause = (
            f"The {other} eigenvalues are taken. In this matrix the clusters show in the {wanted}."
        )
        if solve.name in ("eigs", "eigsh") and other == "largest":
            cause += f" {solve.name} finds the largest unless it is told otherwise."
    elif solve.name == "eig" and _from_one_end(columns, n):
        cause = UNSORTED
    elif len(found) >= n and np.array_equal(np.sort(spectrum.places[columns]), distinct[:c]):
        cause = "The eigenvectors are stored by eigenvalue, so a repeated value keeps only one."
    elif zeros > 1 and spectrum.takes(columns, zeros, zeros + c):
        cause = (
            "The zero eigenvalues are skipped, which round-off can also put just below 0. In a "
            "graph of several pieces, theirs are the eigenvectors that show the pieces."
        )
    return Slip("eigenvectors", evidence, cause)


def _from_one_end(columns: Labels, n: int) -> bool:
    in_a_row = bool((np.abs(np.diff(columns)) == 1).all())
    return in_a_row and (columns.min() < 2 or columns.max() >= n - 2)


def _listed(values: Vector) -> str:
    shown = [f"{0.0 if abs(value) < 1e-10 else value:.4g}" for value in values[:6]]
    return ", ".join(shown) + ", ..." * (len(values) > 6)


def repeated_column(spectrum: Spectrum, columns: Labels) -> Slip | None:
    for second, column in enumerate(columns):
        first = int((columns == column).argmax())
        if first < second:
            is_repeated = (spectrum.places == spectrum.places[column]).sum() > 1
            evidence = f"Columns {first} and {second} of what it clusters are one eigenvector."
            if is_repeated:
                evidence += " Its eigenvalue is repeated."
            return Slip("eigenvectors", evidence, BY_VALUE if is_repeated else None)
    return None


def rows_for_columns(Y: Matrix, spectrum: Spectrum) -> Slip | None:
    """Y is made of rows of V, or of columns whose entries were put in the eigenvalues' order."""
    V = spectrum.V[:, : len(spectrum.V)]
    order = np.argsort(spectrum.places[: V.shape[1]], kind="stable")
    evidence = "The columns that it clusters are no eigenvectors of its matrix."
    orders = (np.arange(len(order)), order, order[::-1])
    for rows in (source_columns(Y, V[:, by].T) for by in orders):
        if rows is not None and len(order) == len(V):
            ranks = np.sort(spectrum.places[rows])
            if _from_one_end(rows, len(V)) or _from_one_end(ranks, len(V)):
                return Slip("eigenvectors", evidence, AS_ROWS)
    if len(order) == len(V) and any(source_columns(Y, V[by]) is not None for by in orders[1:]):
        cause = "The order of the eigenvalues is applied to the rows. The eigenvectors are columns."
        return Slip("eigenvectors", evidence, cause)
    return None
