"""Kernel k-means as a whole run: check the input, try the starts, and record the best."""

from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from functools import partial
from itertools import islice

import numpy as np

from ..inputs.arrays import Square, check_names, numbers, require_finite, require_square
from ..inputs.graphs import RELATIVE_ASYMMETRY, unpack_square
from ..inputs.labels import check_labels, count_labels, in_row_order, named_values
from ..run.options import Options
from ..stages.arrays import Labels, Matrix, Number, Vector, as_floats
from ..stages.kernel_kmeans import (
    KernelRound,
    kernel_rounds,
    mean_shares,
    shares_of_rows,
    spread_points,
)
from ..support import limits
from ..support.limits import is_whole, one_of, whole_number
from ..support.phrases import count
from ..support.types import GraphLike, Names, Settings, Steps
from ..support.warning import warn
from ..trace import Trace

KERNEL_TOLERANCE = 1e-5  # relative to K's diagonal; large enough for the round-off of float32
LOST_IN_ROUND_OFF = 1e-13  # likewise; a smaller squared distance has at most a digit or two


def kernel_kmeans(
    K: GraphLike,
    k: int,
    *,
    weights: object = None,
    init: object = "k-means++",
    n_init: int = 10,
    max_iter: int = 300,
    names: Iterable[Hashable] | None = None,
    seed: int | None = 0,
) -> Trace:
    """k-means from a kernel matrix alone: K[i, j] is the inner product of points i and j.

    With K = X @ X.T it is kmeans(X, k). For the kernel that makes its inertia Ncut plus a constant,
    see theory.ncut_kernel_kmeans. Source: Dhillon, Guan and Kulis (2004).

    K is held as a dense array, for up to 18,000 points. Its eigenvalues are not computed, but a
    negative squared distance shows that one is negative, and the run then warns.

    Parameters
    ----------
    K : (n, n) symmetric matrix with no negative eigenvalue
        The Gaussian kernel is gaussian_graph(distances, sigma) + np.eye(n). Fractions stay exact.
    k : int
    weights : n numbers above 0, optional
        How much each point counts, in the means and in the inertia. By default 1.
    init : "k-means++", "random", k row numbers, or n labels
        Labels, such as those of another trace, start the centres at the means of their clusters.
    n_init, max_iter : int
        How many starts it tries, and the most rounds of each.
    names : n names, optional
        By default those that came with K, or else the row numbers.
    seed : int or None
        The same seed gives the same result. None draws afresh.

    Returns
    -------
    Trace
        `.labels`, `.inertia`, `.converged`, and the `.rounds` of the best start, each with its
        `.squared_distances`, `.labels` and `.inertia`. `.explain()` works them out.

    Examples
    --------
    >>> X = np.array([[0], [1], [2], [10], [12]])
    >>> trace = kernel_kmeans(X @ X.T, 2, init=[0, 1])
    >>> trace.labels, [round(each.inertia, 2) for each in trace.rounds]
    (array([0, 0, 0, 1, 1]), [92.75, 4.0, 4.0])
    """
    max_iter, n_init = whole_number("max_iter", max_iter, 1), whole_number("n_init", n_init, 1)
    matrix, own_names, origin = _check_kernel(K)
    n = len(matrix)
    asked = None if names is None else check_names(names, None, n)
    k = whole_number("k", k, 1, n)
    what = f"Keeping up to {count(max_iter, 'round')} of {k:,} clusters on {n:,} points"
    remedy = "Use a smaller `max_iter` or fewer clusters."
    limits.require_memory(8 * n * (n + 4 * k * max_iter), what, remedy)
    K, w = _same_type(np.asarray(matrix), _check_weights(weights, n, asked, own_names))
    start = _check_start(init, n, k, asked, own_names)
    if start and n_init not in (1, Options.n_init):
        raise ValueError(
            "n_init would be ignored with an explicit init, which is one start. "
            'Leave it out, or use init="k-means++".'
        )
    settings = {
        "source": "kernel",
        "k": k,
        "init": "given" if start else init,
        "n_init": 1 if start else n_init,
        "max_iter": max_iter,
        "seed": None if seed is None else whole_number("seed", seed, 0),
        **origin,
    }
    return _run({"K": K, "weights": w, **start}, settings, asked or own_names)


def _run(given: Steps, settings: Settings, names: Names | None) -> Trace:
    """Run from each start, and record the run of least inertia."""
    K, weights = given["K"], given["weights"]
    inertias: list[Number] = []
    for steps, shares in _starts(given, settings):
        rounds = tuple(islice(kernel_rounds(K, weights, shares), settings["max_iter"]))
        inertias.append(rounds[-1].inertia)
        if len(inertias) == 1 or _is_lower(inertias[-1], min(inertias[:-1])):
            best, start = rounds, steps
    if settings["init"] != "given":  # number the clusters by first appearance
        order = np.argsort(np.unique(best[-1].labels, return_index=True)[1])
        best = tuple(_renumbered(each, order) for each in best)
        start = {"start_rows": start["start_rows"][order]}
    converged = len(best) > 1 and np.array_equal(best[-1].labels, best[-2].labels)
    steps = {**given, **start, "rounds": best, "converged": converged, "inertias": tuple(inertias)}
    steps |= {"labels": best[-1].labels, "inertia": best[-1].inertia}
    notes = list(_doubts(K, best, converged))
    for note in notes:
        warn(note)
    trace = Trace(steps, settings, names)
    return Trace(trace, settings, names, notes, partial(_run_with_k, trace))


def _is_lower(inertia: Number, other: Number) -> bool:
    """Whether the inertia is lower by more than round-off. Of runs that tie, the first is kept."""
    return inertia < (other - 1e-12 * abs(other) if isinstance(other, float) else other)


def _run_with_k(trace: Trace, k: int | str) -> Trace:
    """What trace.with_k calls. Pickled traces store this function by name, so do not rename it."""
    given, settings = {"K": trace["K"], "weights": trace["weights"]}, dict(trace.settings)
    if whole_number("k", k, 1, len(trace.names)) == trace.k and settings["init"] == "given":
        given |= {name: trace[name] for name in ("start_rows", "start_labels") if name in trace}
    elif settings["init"] == "given":
        settings |= {"init": Options.init, "n_init": Options.n_init}
    return _run(given, settings | {"k": int(k)}, trace.names)


def _starts(given: Steps, settings: Settings) -> Iterator[tuple[Steps, Matrix]]:
    """Yield what to record of each start, and its centres as weighted means of the points."""
    K, weights, k = given["K"], given["weights"], settings["k"]
    if "start_labels" in given:
        yield given, mean_shares(given["start_labels"], weights, k)
    elif "start_rows" in given:
        yield given, shares_of_rows(given["start_rows"], weights)
    else:
        rng = np.random.default_rng(settings["seed"])
        for _ in range(settings["n_init"]):
            if settings["init"] == "random":
                rows = np.asarray(rng.choice(len(K), k, replace=False), dtype=np.intp)
            else:
                rows = spread_points(K, weights, k, rng)
            yield {"start_rows": rows}, shares_of_rows(rows, weights)


def _renumbered(old: KernelRound, order: Labels) -> KernelRound:
    return old._replace(
        shares=old.shares[:, order],
        squared_distances=old.squared_distances[:, order],
        labels=np.argsort(order)[old.labels],
    )


def _doubts(K: Matrix, rounds: tuple[KernelRound, ...], converged: bool) -> Iterator[str]:
    """The warnings of a run.

    Checking K's eigenvalues would take n^3 steps. But a negative squared distance proves that one
    of them is negative, so we look for that.
    """
    least = min(min(each.squared_distances.min(), each.misfits.min()) for each in rounds)
    size, to_centers = float(abs(K.diagonal()).max()), np.sort(rounds[-1].squared_distances)
    is_far_out = to_centers.max() < KERNEL_TOLERANCE * size  # compared with the points' spread
    on_two_centers = to_centers[:, 1:2] <= LOST_IN_ROUND_OFF * size
    if least < -KERNEL_TOLERANCE * size:
        yield (
            f"K is not a kernel: a squared distance came out as {float(least):.3g}, so K has a "
            "negative eigenvalue, and the inertia need not fall. A Gaussian graph lacks only its "
            "diagonal of ones: use K + np.eye(len(K)). For another graph, use cluster_graph. For "
            "any K, adding enough to the diagonal makes a kernel."
        )
    elif K.dtype != object and is_far_out and on_two_centers.sum() > len(K) / 4:
        yield (
            f"The distances are lost in round-off: K has entries of {size:.3g}, and beside those, "
            "many points seem to lie on two centres at once. If K is X @ X.T, centre X first, as "
            "X - X.mean(axis=0). If K is Gaussian, use a smaller sigma."
        )
    elif not converged:
        yield (
            f"Kernel k-means was stopped after {count(len(rounds), 'round')}, before it was seen "
            "to converge. Use a larger `max_iter`."
        )


def _check_kernel(given: object) -> Square:
    _require_memory(getattr(given, "shape", (0,))[:1])  # before an array is copied
    square = unpack_square(given, "K")
    require_square(square.values.shape, "K")
    _require_memory(square.values.shape)
    K = np.asarray(square.values)
    require_finite(K, "K")
    if not _is_symmetric(K):
        raise ValueError(
            "K is not symmetric, so it holds no inner products. Average it with its transpose: "
            'symmetrize(K, "mean"). If its rows are points X, give X @ X.T.'
        )
    return square._replace(values=K)


def _require_memory(shape: tuple[int, ...]) -> None:
    n = max(shape, default=0)
    remedy = "Use fewer points, or cluster_points, which needs no n x n matrix."
    limits.require_memory(3 * 8 * n**2, f"Kernel k-means on {n:,} points", remedy)


def _is_symmetric(K: Matrix) -> bool:
    """Compare 100 rows at a time, because a second copy of K may not fit in memory."""
    tolerance = 0 if K.dtype == object else RELATIVE_ASYMMETRY * max(K.max(), -K.min())
    bands = (slice(top, top + 100) for top in range(0, len(K), 100))
    return all(
        abs(K[band, : band.stop] - K[: band.stop, band].T).max() <= tolerance for band in bands
    )


def _check_weights(given: object, n: int, *names: Names | None) -> Vector:
    if given is None:
        return np.ones(n, dtype=np.int64)
    weights = numbers(in_row_order(given, n, "weights", *names), "weights")
    if weights.shape != (n,) or not (np.isfinite(as_floats(weights)).all() and weights.min() > 0):
        raise ValueError(
            f"weights must be {n} finite numbers above 0, one for each row of K. "
            "To give a point no weight, drop its row and its column."
        )
    return weights


def _same_type(K: Matrix, weights: Vector) -> tuple[Matrix, Vector]:
    """Both as Fractions, if one holds Fractions and neither floats. Otherwise both as floats."""
    kinds = {K.dtype.kind, weights.dtype.kind}
    if "O" in kinds and "f" not in kinds:
        return K * np.array(Fraction(1)), weights * np.array(Fraction(1))
    return as_floats(K), as_floats(weights)


def _check_start(init: object, n: int, k: int, *names: Names | None) -> Steps:
    """The rows or labels that `init` gives, as a step. It is empty if the starts are random."""
    if isinstance(init, str):
        one_of("init", init, ("k-means++", "random"))
        return {}
    values, keys = named_values(init)
    if count_labels(init) == k and (k < n or keys is None):
        rows = np.array(values, dtype=object)
        if rows.shape == (k,) and all(is_whole(row) and 0 <= row < n for row in rows):
            return {"start_rows": rows.astype(np.intp)}
    elif keys or count_labels(init) == n:
        labels, distinct = check_labels(init, n, *names)
        if len(distinct) == k:
            return {"start_labels": labels}
    raise ValueError(
        f"init must be {count(k, 'row number')} from 0 to {n - 1}, or {n} labels that make "
        f"{count(k, 'cluster')}. A kernel has no coordinates to give centres in."
    )
