"""Read one run stage by stage, up to its first slip."""

import traceback

import numpy as np

from ...stages.arrays import Matrix
from ...stages.distances import pairwise_distances
from ..running.isolation import error_in_words
from .analysis import Reading, Slip, close, is_multiple, is_symmetric, off_diagonal
from .clustered_rows import as_columns, judge_clustered
from .eigenvectors import judge_solver, overlaps, spectrum_of
from .graphs import holds_distances, judge_graph, kind_of
from .labels import judge_labels, rounding_of
from .laplacians import (
    Form,
    blame,
    describe,
    graphs_behind,
    held_vectors,
    plain_form,
    regularized_form,
)
from .recorder import TookTooLong, is_own
from .recording import Run, Solve
from .solver_calls import OWN_KMEANS


def read(run: Run) -> Reading:
    reading = Reading(run)
    with np.errstate(all="ignore"):
        solve = _main_solve(run)
        reading.slip = _with_solver(reading, solve) if solve else _without_solver(reading)
        if not reading.slip and not reading.has_lone_node and run.probe.shape != "copies":
            reading.slip = judge_labels(reading)
    return reading


def _main_solve(run: Run) -> Solve | None:
    """A program may solve several matrices, or take D^(-1/2) from the eigenvectors of D."""
    solves = [solve for solve in run.solves if off_diagonal(solve.matrix).any()] or run.solves
    if len(solves) > 1 and (rounding := rounding_of(run)) and run.probe.n in rounding.rows.shape:
        Y = as_columns(rounding.rows, run.probe.n)
        return max(
            solves,
            key=lambda s: -1 if s.vectors is None else overlaps(Y, s.vectors.real).max(0).min(),
        )
    return solves[-1] if solves else None


def _squares(run: Run, before: int | None = None) -> list[Matrix]:
    return [M.real for M in run.held[:before] if M.shape == (run.probe.n, run.probe.n)]


def _with_solver(reading: Reading, solve: Solve) -> Slip | None:
    run, M = reading.run, solve.problem.real
    squares = _squares(run, solve.place)
    # M itself is among the arrays held, and is a graph only if it is one of the textbook's.
    others = [W for W in squares if not np.array_equal(W, M)]
    reading.has_broken_matrix = not np.isfinite(M).all() or not off_diagonal(M).any()
    behind = [] if reading.has_broken_matrix else graphs_behind(M, others)
    W, form = _graph_and_form(M, behind, run)
    if not form:
        W = _last_state(behind) if behind else _likeliest_graph(squares, run)
        form = None if W is None else plain_form(M, W)
    if W is None and plain_form(M, np.abs(off_diagonal(M))):
        W, form = _graph_and_form(M, [np.abs(off_diagonal(M))], run)
    if W is None:
        return _without_graph(reading, solve, M)
    reading.W = W
    if (slip := judge_graph(reading, W)) or reading.has_lone_node:
        return slip
    if not form:
        return blame(M, W, run)
    describe(reading, form, solve.right_side is not None)
    return _from_solver(reading, solve, form)


def _graph_and_form(M: Matrix, graphs: list[Matrix], run: Run) -> tuple[Matrix | None, Form | None]:
    for find in (plain_form, lambda M, W: regularized_form(M, W, run)):
        if forms := [form for W in graphs if (form := find(M, W))]:
            W = _last_state([form.W for form in forms])
            return W, next(form for form in forms if form.W is W)
    return None, None


def _last_state(graphs: list[Matrix]) -> Matrix:
    """Of the first graph, whose diagonal may be set afterwards."""
    first = off_diagonal(graphs[0])
    return next((W for W in reversed(graphs) if is_multiple(first, off_diagonal(W))), graphs[0])


def _likeliest_graph(squares: list[Matrix], run: Run) -> Matrix | None:
    """The last textbook graph held. A matrix of distances would pass for one with a slip."""
    if run.probe.takes == "graph":
        return run.probe.data
    kinds = [(W, kind_of(W, run)) for W in squares if is_symmetric(W) and W.min() >= 0]
    graphs = [W for W, kind in kinds if kind and kind.weights and not kind.weights.cause]
    graphs = [W for W in graphs if np.ptp(off_diagonal(W).sum(axis=1))] or graphs
    return graphs[-1] if graphs else None


def _without_graph(reading: Reading, solve: Solve, M: Matrix) -> Slip | None:
    edges = off_diagonal(M)
    if reading.has_broken_matrix:
        reading.W = np.zeros_like(M)  # as it is when sigma or epsilon is too small for the input
        return Slip("W", "No graph was found, and the eigensolver's matrix has no usable edge.")
    reading.unseen.append("W, and so whether the eigensolver is given a Laplacian of it")
    name = "L_sym" if is_symmetric(M) else "L_rw"
    sign = -np.sign(edges.sum())
    values, vectors = np.linalg.eigh(sign * (M + M.T))
    return _from_solver(
        reading, solve, Form(name, float(sign), 1.0, np.abs(edges), vectors[:, 0] ** 2)
    )


def _from_solver(reading: Reading, solve: Solve, form: Form) -> Slip | None:
    if (slip := judge_solver(reading, solve, form)) or solve.vectors is None:
        return slip
    is_iterative = solve.name in ("eigs", "eigsh", "lobpcg", "svds")
    is_tied = reading.run.probe.shape == "copies"
    if is_tied and (solve.went_complex or is_iterative):
        return None  # at a repeated eigenvalue these can fail in a right program
    spectrum = spectrum_of(solve, form, solve.vectors)
    if solve.went_complex and solve.vectors[:, spectrum.places <= reading.run.probe.k].imag.any():
        return None  # the same, in a graph of pieces
    slip = judge_clustered(reading, spectrum)
    # Among copies much agrees by chance, so only a known slip in the choice is believed.
    return None if is_tied and slip and not (slip.stage == "eigenvectors" and slip.cause) else slip


def _without_solver(reading: Reading) -> Slip | None:
    squares = _squares(reading.run)
    reading.W = W = _likeliest_graph(squares, reading.run)
    if W is None:
        return None
    if slip := judge_graph(reading, W):
        return slip
    forms = (plain_form(M, W) for M in reversed(squares) if np.isfinite(M).all())
    if form := next(filter(None, forms), None):
        describe(reading, form)
    return None


def failure(reading: Reading, error: BaseException) -> Slip:
    """An error belongs to the stage after the last one that was seen."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__) if is_own(frame)]
    words = error_in_words(error, frames[-1].f_globals if frames else {})
    if isinstance(error, TookTooLong):
        words = f"It is stopped at {error}, past its time. Is it slow, or is there an endless loop?"
    is_at_kmeans = reading.embedding is not None and OWN_KMEANS.search(words)
    return Slip("labels" if is_at_kmeans else _stage_reached(reading), words)


def _stage_reached(reading: Reading) -> str:
    run, W = reading.run, reading.W
    if rounding := rounding_of(run):
        return (
            "eigenvectors" if np.iscomplexobj(rounding.rows) and not rounding.is_own else "labels"
        )
    if reading.embedding is not None:
        return "labels" if reading.variant.get("embedding") == "rows scaled" else "embedding"
    if run.solves or "L" in reading.variant:
        return "eigenvectors"
    if W is not None:
        return "L" if any(close(W.sum(axis=1), d) for d in held_vectors(run)) else "D"
    return "W" if holds_distances(run, pairwise_distances(run.probe.data)) else "distances"
