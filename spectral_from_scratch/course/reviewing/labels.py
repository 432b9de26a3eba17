"""Judge the way from the clustered rows to the labels that are returned."""

import reprlib
from collections.abc import Sequence

import numpy as np

from ...stages.arrays import Labels, Matrix, same_partition
from ...stages.eigen import smallest_eigenpairs
from ...stages.embedding import normalize_rows
from ...stages.k_means import assign_clusters, kmeans, update_centers
from ...stages.laplacians import symmetric_laplacian
from ...support.phrases import count
from ...theory.agreement import adjusted_rand_index
from .analysis import Reading, Slip, close, off_diagonal
from .probes import Probe
from .recording import Rounding, Run


def rounding_of(run: Run) -> Rounding | None:
    """The call of k-means that the answer comes from. A library's shows best what is clustered."""
    fits = [rounding for rounding in run.roundings if not rounding.only_assigns]
    fits = [rounding for rounding in fits if not rounding.is_own] or fits
    return next(filter(lambda fit: _gives(fit, run.labels), fits), fits[0] if fits else None)


def _gives(rounding: Rounding, labels: Labels | None) -> bool:
    return (
        labels is not None
        and rounding.labels is not None
        and same_partition(rounding.labels, labels)
    )


def clusters_made(run: Run) -> int | None:
    if (rounding := rounding_of(run)) and rounding.k:
        return rounding.k
    return None if (labels := run.labels) is None else int(labels.max()) + 1


def judge_labels(reading: Reading) -> Slip | None:
    """The slips that one run can prove. A poor result may be bad luck."""
    run, labels = reading.run, reading.run.labels
    rounding = rounding_of(run)
    if rounding:
        reading.variant["labels"] = rounding.name
    if rounding and _predicts_on_input(run, rounding):
        evidence = "The centres lie in the embedding, and are compared with the input's rows."
        cause = "k-means is fitted on the eigenvectors, and then predicts on the input."
        return Slip("labels", evidence, cause)
    if run.error:
        return None
    if run.answer is None:
        return Slip(
            "labels", "It returns None.", "Nothing is returned. Is a return statement missing?"
        )
    if labels is None:
        shape = getattr(run.answer, "shape", None)
        returned = f"an array of shape {shape}" if shape else _in_brief(run.answer)
        return Slip("labels", f"It returns {returned}, not {run.probe.n} labels.")
    results = [made.labels for made in run.roundings if made.labels is not None]
    if results and all(_merges(found, labels) for found in results):
        return Slip(
            "labels",
            f"k-means finds {results[-1].max() + 1} clusters, and {labels.max() + 1} are returned."
            if labels.any()
            else f"k-means finds {results[-1].max() + 1} clusters, and one label is returned.",
            "Clusters are merged after k-means, as when they are renamed one after another.",
        )
    return None


def _in_brief(answer: object) -> str:
    is_plain = isinstance(answer, int | float | str | list | tuple | dict)
    return reprlib.repr(answer) if is_plain else f"an object of type {type(answer).__name__}"


def _predicts_on_input(run: Run, fit: Rounding) -> bool:
    data = run.probe.data
    if fit.rows.shape == data.shape and close(fit.rows, data):
        return False
    return any(later.only_assigns and np.array_equal(later.rows, data) for later in run.roundings)


def _merges(found: Labels, labels: Labels) -> bool:
    return bool(labels.max() < found.max() == len(set(zip(found, labels, strict=True))) - 1)


def is_plausible(reading: Reading) -> bool:
    """Are these k clusters that k-means could stop at, or else nearly the true groups?"""
    run, labels, Y = reading.run, reading.run.labels, reading.embedding
    if labels is None or labels.max() + 1 != run.probe.k:
        return False
    if any(_gives(rounding, labels) and not rounding.is_own for rounding in run.roundings):
        return True
    if Y is not None and np.isfinite(Y).all():
        nearest = assign_clusters(Y, update_centers(Y, labels, run.probe.k))
        if (nearest == labels).mean() >= 0.95:
            return True
    if adjusted_rand_index(run.probe.groups, labels) >= 0.7:
        return True
    # Missing the groups is no slip if the program's graph may not show them.
    if reading.W is None:
        return Y is None and run.probe.k > 2  # the input was fitted to the program for k = 2 alone
    return Y is None and not shows_groups(reading.W, run.probe)


def shows_groups(W: Matrix, probe: Probe) -> bool:
    k, edges = probe.k, np.abs(off_diagonal(W) + off_diagonal(W).T)
    values, U = smallest_eigenpairs(symmetric_laplacian(edges), k + 1)
    labels = kmeans(normalize_rows(U[:, :k]), k, n_init=2).labels
    return bool(values[k - 1] < values[k] / 2 and adjusted_rand_index(probe.groups, labels) > 0.8)


def wrong_labels(run: Run, labels: Labels) -> Slip:
    groups, made = run.probe.groups, int(labels.max()) + 1
    if made != run.probe.k:
        return Slip("labels", f"For k = {run.probe.k} it returns {count(made, 'cluster')}.")
    i, j = np.argwhere((groups[:, None] == groups) != (labels[:, None] == labels))[0]
    place = "one cluster" if groups[i] == groups[j] else "different clusters"
    return Slip("labels", f"Nodes {i} and {j} belong in {place}.")


def fixed_k(readings: Sequence[Reading]) -> Slip | None:
    """The most clusters made for each k, since an unlucky start can leave one empty."""
    made: dict[int, int] = {}
    for reading in readings:
        if clusters := clusters_made(reading.run):
            made[reading.run.probe.k] = max(clusters, made.get(reading.run.probe.k, 0))
    if len(made) < 3 or len(set(made.values())) > 1 or (clusters := max(made.values())) == 1:
        return None
    evidence = f"It makes {clusters} clusters, whether k is {', '.join(map(str, sorted(made)))}."
    return Slip("labels", " or ".join(evidence.rsplit(", ", 1)), "k is fixed in the code.")
