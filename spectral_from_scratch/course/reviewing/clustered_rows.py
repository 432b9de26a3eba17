"""Find the rows that a program clusters, and trace them back to the solver's vectors."""

import numpy as np

from ...stages.arrays import Labels, Matrix, same_partition
from .analysis import Reading, Slip, close, is_multiple
from .eigenvectors import (
    AFTER_FIRST,
    AS_ROWS,
    Spectrum,
    repeated_column,
    rows_for_columns,
    source_columns,
    valid_choice,
    wrong_choice,
)
from .embeddings import columns_by_their_sums, is_mixture, row, valid_embedding, wrong_embedding
from .labels import clusters_made, rounding_of
from .recording import Run


def as_columns(array: Matrix, n: int) -> Matrix:
    return array.real.reshape(n, -1) if len(array) == n else array.real.T


def judge_clustered(reading: Reading, spectrum: Spectrum) -> Slip | None:
    run, n = reading.run, reading.run.probe.n
    rounding = rounding_of(run)
    if rounding and not rounding.is_own:
        if len(rounding.rows) != n:
            shape = " x ".join(map(str, rounding.rows.shape))
            evidence = f"k-means is given a {shape} array, and there are {n} nodes."
            return Slip("eigenvectors", evidence, AS_ROWS if n in rounding.rows.shape else None)
        return _judge_rows(reading, spectrum, as_columns(rounding.rows, n))
    # A function of the program's own may be given more than it clusters.
    if rounding and rounding.rows.size < n * (n - 1):
        return _judge_rows(reading, spectrum, as_columns(rounding.rows, n))
    trials = []
    for Y in _guesses(run, spectrum):
        trials.append(trial := Reading(run))
        trial.slip = _judge_rows(trial, spectrum, Y)
    well_chosen = [trial for trial in trials if "eigenvectors" in trial.variant]
    if rounding and not well_chosen:
        return _judge_rows(reading, spectrum, as_columns(rounding.rows, n))
    # An array may be held for a plot, or be part of k-means: believe a slip only with its cause.
    believed = [trial for trial in well_chosen or trials if not trial.slip or trial.slip.cause]
    if not believed:
        return None
    reading.variant |= believed[-1].variant
    reading.remarks |= believed[-1].remarks
    reading.embedding = believed[-1].embedding
    return believed[-1].slip


def _guesses(run: Run, spectrum: Spectrum) -> list[Matrix]:
    """With no call of k-means to go by: the arrays that come from eigenvectors, likeliest last."""
    n, V, labels = run.probe.n, spectrum.V, run.labels
    later = [as_columns(held, n) for held in run.held[spectrum.solve.place :]]
    later = [Y for Y in later if Y.shape[1] < n - 1 and (Y.round() != Y).any()]
    # A partial solver's own output may hold more than is used.
    later = [Y for Y in later if Y.shape[1] <= run.probe.k + 1 or not np.array_equal(Y, V)]
    if wide := [
        Y
        for Y in later
        if Y.shape[1] > 1 and (source_columns(Y, V) is not None or rows_for_columns(Y, spectrum))
    ]:
        return wide
    if run.probe.shape == "copies":
        return []
    if labels is not None:
        for v in V.T[np.argsort(spectrum.places)]:
            if labels.any() and same_partition(v > 0, labels):
                return [v[:, None]]
    return [Y for Y in later if Y.min() < 0 < Y.max() and source_columns(Y, V) is not None]


def _judge_rows(reading: Reading, spectrum: Spectrum, Y: Matrix) -> Slip | None:
    run = reading.run
    reading.embedding = Y
    columns = source_columns(Y, spectrum.V)
    if columns is None:
        return _not_columns(reading, spectrum, Y)
    if slip := repeated_column(spectrum, columns) or _judge_choice(reading, spectrum, columns):
        return slip
    if run.probe.shape == "copies":  # in a graph of pieces, a right program may meet a row of zeros
        return None
    U = spectrum.V[:, columns]
    if not (words := valid_embedding(U, Y, spectrum)):
        return wrong_embedding(U, Y, spectrum)
    reading.variant["embedding"] = words
    return columns_by_their_sums(U, Y)


def _judge_choice(reading: Reading, spectrum: Spectrum, columns: Labels) -> Slip | None:
    run, k = reading.run, reading.run.probe.k
    if run.solves_parts and valid_choice(spectrum, columns, 2):
        reading.variant["eigenvectors"] = "the second eigenvector, of each part in turn"
        return None
    # Where k is fixed in the code, the eigenvectors may rightly follow that k.
    for clusters in (k, clusters_made(run) or k):
        if words := valid_choice(spectrum, columns, clusters):
            end = ", counting from the largest eigenvalue" if spectrum.form.factor < 0 else ""
            reading.variant["eigenvectors"] = words + end
            if words == AFTER_FIRST:
                reading.remark(
                    "eigenvectors",
                    "Some courses teach eigenvectors 2 to k + 1. The last of them varies within a "
                    "cluster, and can split it: the theory takes the first k.",
                )
            return None
    return wrong_choice(reading, spectrum, columns, k)


def _not_columns(reading: Reading, spectrum: Spectrum, Y: Matrix) -> Slip | None:
    run, k = reading.run, reading.run.probe.k
    if Y.shape == run.probe.data.shape and is_multiple(run.probe.data, Y):
        cause = "k-means is run on the input, not on the eigenvectors."
        return Slip("embedding", "What it clusters is what it was given.", cause)
    if Y.shape == spectrum.solve.matrix.shape and is_multiple(spectrum.solve.matrix, Y):
        cause = "k-means is run on the matrix, not on its eigenvectors."
        return Slip("embedding", "What it clusters is what the eigensolver was given.", cause)
    if (columns := source_columns(Y[::-1], spectrum.V)) is not None:
        if not valid_choice(spectrum, columns, k):
            return rows_for_columns(Y, spectrum) or wrong_choice(reading, spectrum, columns, k)
        evidence = f"Row 0 of what it clusters, {row(Y[0])}, belongs to node {len(Y) - 1}."
        return Slip("embedding", evidence, "The rows end up in reverse order.")
    if slip := rows_for_columns(Y, spectrum):
        return slip
    if Y.shape[1] > 1 and close(np.ones(len(Y)), Y.sum(axis=1), 1e-4):
        evidence = f"Every row that it clusters sums to 1, as {row(Y[0])} does."
        return Slip("embedding", evidence, "Each row is divided by its sum, not by its length.")
    if is_mixture(Y, spectrum, k):
        reading.variant |= {"eigenvectors": "the first eigenvectors", "embedding": "columns mixed"}
        return None
    if run.probe.shape == "copies" or spectrum.solve.went_complex:
        return None
    sizes = np.abs(spectrum.V)
    if all(any(is_multiple(size, y) for size in sizes.T) for y in Y.T):
        evidence = "What it clusters has no negative entry, though the eigenvectors have."
        cause = "Absolute values are taken, which loses the signs that tell the clusters apart."
        return Slip("embedding", evidence, cause)
    later = (as_columns(held, len(Y)) for held in run.held[spectrum.solve.place :])
    sources = (source_columns(U, spectrum.V) for U in later if (U < 0).any())
    was_right = any(valid_choice(spectrum, c, k) for c in sources if c is not None)
    evidence = "The columns that it clusters are neither eigenvectors nor scaled eigenvectors."
    return Slip("embedding" if was_right else "eigenvectors", evidence)
