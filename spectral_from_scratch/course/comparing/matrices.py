"""Compare the steps that have one right value: distances, W, D and the Laplacians."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ...inputs.containers import is_file_result, is_network
from ...inputs.graphs import unpack_square
from ...large.sparse import Weights
from ...stages.arrays import Matrix, as_floats
from ...stages.similarity import knn_graph, symmetrize
from ..answers import (
    agree,
    as_numbers,
    differences,
    entry_fault,
    rounding_allowance,
    shape_in_words,
)
from ..checking.cases import Case
from ..checking.exercises import JOINS
from ..slips import Mistake, graphs, laplacians, recognize
from ..slips.slip import gives
from .finding import CONVENTION, NOT_COMPARED, RIGHT, VALID, WRONG, Finding, wrong
from .reference import SMALL, Reference

NOT_NUMBERS = "It is not a real number, or an array of them."
TIES = "Some neighbours are equally near, and you broke the ties in another way."


def compare_numbers(
    expected: Any,
    value: object,
    decimals: int | None,
    mistakes: Sequence[Mistake] = (),
    case: Case = (),
) -> Finding:
    if (actual := as_numbers(value)) is None:
        return wrong(NOT_NUMBERS)
    expected = as_floats(expected)
    tolerance = 1e-12 * bool(not expected.any()) + rounding_allowance(
        actual, decimals, np.abs(expected).max(initial=0) or 1.0
    )
    if (fault := entry_fault(expected, actual, tolerance)) is None:
        return Finding(RIGHT)
    return wrong(fault, recognize(mistakes, [(case, actual, True)], tolerance))


def compare_matrix(step: str, value: object, reference: Reference, decimals: int | None) -> Finding:
    finding = _compare_as_it_is(step, value, reference, decimals)
    if step == "W" and finding.verdict == WRONG and reference.settings.get("sigma"):
        W = as_numbers(value) if reference.is_small or isinstance(value, np.ndarray) else None
        if W is not None and W.ndim == 2 and agree(np.ones(len(W)), W.diagonal()):
            np.fill_diagonal(W, 0)
            finding = _compare_as_it_is(step, W, reference, decimals)
            if finding.verdict != WRONG:
                return Finding(CONVENTION, f"{graphs.ONES} {finding.detail}".strip())
    return finding


def _compare_as_it_is(
    step: str, value: object, reference: Reference, decimals: int | None
) -> Finding:
    if (expected := reference.matrix(step)) is None:
        return Finding(NOT_COMPARED, "The reference trace has no such step.")
    shape = np.shape(expected)
    if len(shape) == 2 and min(shape) > SMALL:
        return _compare_large(step, expected, value, decimals)
    finding = compare_numbers(expected, value, decimals, *_mistakes(step, reference))
    if step == "W" and finding.verdict != RIGHT and _breaks_ties(as_numbers(value), reference):
        return Finding(VALID, TIES)
    if step == "L" and finding.verdict != RIGHT and reference.is_small:
        for other in ("L_sym", "L_rw"):
            if compare_numbers(reference.matrix(other), value, decimals).verdict == RIGHT:
                return Finding(CONVENTION, f"This is {other}, which some books call L.")
    return finding


def compare_neighbors(value: object, reference: Reference) -> Finding:
    ours, theirs = np.asarray(reference.steps["neighbors"]), as_numbers(value)
    if theirs is None or theirs.shape != ours.shape:
        return wrong(f"It is not {shape_in_words(ours.shape)} of row numbers.")
    differs = (np.sort(ours, axis=1) != np.sort(theirs, axis=1)).any(axis=1)
    if not differs.any():
        return Finding(RIGHT)
    if reference.is_small and np.isin(theirs, range(len(ours))).all():
        distances = reference.matrix("distances") + np.diag(np.full(len(ours), np.inf))
        lengths = (np.take_along_axis(distances, x.astype(int), axis=1) for x in (ours, theirs))
        is_repeated = (np.diff(np.sort(theirs, axis=1), axis=1) == 0).any()
        our_lengths, their_lengths = (np.sort(x, axis=1) for x in lengths)
        if agree(our_lengths, their_lengths) and not is_repeated:
            return Finding(VALID, TIES)
    i = differs.argmax()
    has_itself = (theirs == np.arange(len(theirs))[:, None]).any(axis=1).all()
    cause = " Likely cause: a point counts itself as a neighbour." if has_itself else ""
    return wrong(f"Row {i} should hold {', '.join(map(str, ours[i]))}.{cause}")


def _mistakes(step: str, reference: Reference) -> tuple[list[Mistake], Case]:
    if step == "distances" and "X" in reference.steps:
        X = as_floats(reference.steps.get("X_standardized", reference.steps["X"]))
        return graphs.distance_mistakes(), (X.reshape(len(X), -1),)
    if not reference.is_small:
        return [], ()
    if step == "W":
        return _graph_mistakes(reference)
    if step == "D":  # a list of the degrees is a fair way to write D down
        as_list = gives(lambda W: W.sum(axis=1), "These are D's diagonal.", is_convention=True)
        return [as_list, *laplacians.degree_mistakes()], (reference.W,)
    makers = {
        "L": laplacians.laplacian_mistakes,
        "L_sym": laplacians.symmetric_laplacian_mistakes,
        "L_rw": laplacians.random_walk_mistakes,
    }
    return (makers[step]() if step in makers else []), (reference.W,)


def _graph_mistakes(reference: Reference) -> tuple[list[Mistake], Case]:
    settings, distances = reference.settings, reference.matrix("distances")
    graph, sigma = settings.get("graph"), settings.get("sigma")
    if distances is None or sigma == "local":
        return [], ()
    if graph == "gaussian":
        return graphs.gaussian_mistakes("zero"), (distances, sigma)
    if settings.get("epsilon") and (graph == "knn" or sigma):  # the slips below are of one rule
        return [], ()
    if graph == "epsilon":
        closed = gives(
            lambda d, epsilon: (d <= epsilon) - np.eye(len(d)),
            "You join points at a distance of exactly epsilon. Here they must be strictly closer.",
        )
        loops = gives(lambda d, epsilon: d < epsilon, "Each point is joined to itself.")
        return [replace(closed, is_convention=True), loops], (distances, settings["epsilon"])
    if graph != "knn":
        return [], ()
    case = (distances, settings["n_neighbors"])
    if sigma is None:
        return graphs.knn_mistakes(settings["symmetrize"]), case
    weighted = partial(knn_graph, sigma=sigma)
    return [
        gives(partial(weighted, symmetrize=how), f'This is symmetrize="{how}".', is_convention=True)
        for how in JOINS
    ], case


def _breaks_ties(W: Matrix | None, reference: Reference) -> bool:
    """Does W have every certain edge of a kNN graph, and otherwise only edges that tie?"""
    settings = reference.settings
    if settings.get("graph") != "knn" or settings.get("sigma") or not reference.is_small:
        return False
    if W is None or W.shape != reference.W.shape or not agree(W, W.T):
        return False
    m, how = settings["n_neighbors"], settings["symmetrize"]
    distances = reference.matrix("distances") + np.diag(np.full(len(W), np.inf))
    ranked = np.sort(distances, axis=1)
    certain = distances < ranked[:, [m]] * (1 - 1e-9)
    possible = distances <= ranked[:, [m - 1]] * (1 + 1e-9)
    near = distances <= (settings.get("epsilon") or np.inf)
    certain, possible = certain & near, possible & near
    between = (symmetrize(certain, how) <= W) & (symmetrize(possible, how) >= W)
    is_weight = np.isin(W, (0, 0.5, 1) if how == "mean" else (0, 1))
    arrows = np.minimum(near.sum(axis=1), m)  # from each node
    enough = how == "and" or (((W > 0) & possible).sum(axis=1) >= arrows).all()
    adds_up = how != "mean" or W.sum() == arrows.sum()
    return bool((between & is_weight).all() and enough and adds_up)


def _compare_large(step: str, expected: Weights, value: Any, decimals: int | None) -> Finding:
    """Multiply both by random vectors to find a row that differs, so that nothing is expanded."""
    sparse = hasattr(value, "toarray") or is_network(value) or is_file_result(value, "W")
    actual = unpack_square(value, "The matrix").values if sparse else as_numbers(value)
    if actual is None:
        return wrong(NOT_NUMBERS)
    if actual.shape != expected.shape:
        return wrong(f"It is {shape_in_words(actual.shape)}, not {shape_in_words(expected.shape)}.")
    probes = np.random.default_rng(0).normal(size=(expected.shape[1], 3))
    ours, theirs = expected @ probes, np.asarray(actual @ probes)
    if agree(ours, theirs):
        return Finding(RIGHT)
    for i in np.argsort(-np.nan_to_num(np.abs(ours - theirs).max(axis=1), nan=np.inf))[:20]:
        pick = (np.arange(len(ours)) == i).astype(float)
        our_row, their_row = pick @ expected, np.ravel(pick @ actual)
        tolerance = rounding_allowance(their_row, decimals, np.abs(our_row).max())
        if (differs := differences(our_row, their_row, tolerance)).any():
            j = differs.argmax()
            fault = f"Entry [{i}, {j}] is {their_row[j]:.7g}, and should be {our_row[j]:.7g}."
            is_reversed = step.startswith("L") and agree(-ours, theirs)
            cause = f" Likely cause: {laplacians.REVERSED}" if is_reversed else ""
            return wrong(fault + cause)
    return Finding(RIGHT)
