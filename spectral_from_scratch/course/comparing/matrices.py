"""Compare the steps that have one right value: distances, W, D and the Laplacians."""

from functools import partial

import numpy as np

from ...inputs.containers import is_file_result, is_network
from ...inputs.graphs import unpack_square
from ...large.sparse import Weights
from ...stages.arrays import Matrix, as_floats
from ...stages.similarity import knn_graph, symmetrize
from ..answers import NOT_NUMBERS, Case, agree, as_numbers, differences, shape_fault, shape_in_words
from ..conventions import SYMMETRIZATIONS
from ..slips import graphs, laplacians
from ..slips.slip import KnownSlip
from .finding import CONVENTION, NOT_COMPARED, RIGHT, VALID, WRONG, Finding, wrong
from .reference import MAX_DENSE_NODES, Reference
from .rounded import compare_numbers, rounding_tolerance

TIES = "Some neighbours are equally near, and you broke the ties in another way."


def compare_matrix(step: str, value: object, reference: Reference, decimals: int | None) -> Finding:
    finding = _compare_entries(step, value, reference, decimals)
    # Gaussian weights may have ones on the diagonal. If so, compare again without them.
    if step == "W" and finding.verdict == WRONG and reference.settings.get("sigma"):
        W = as_numbers(value) if reference.is_small or isinstance(value, np.ndarray) else None
        if W is not None and W.ndim == 2 and agree(np.ones(len(W)), W.diagonal()):
            np.fill_diagonal(W, 0)
            finding = _compare_entries(step, W, reference, decimals)
            if finding.verdict != WRONG:
                return Finding(
                    CONVENTION, f"{graphs.ONES_ON_DIAGONAL.cause} {finding.detail}".strip()
                )
    return finding


def _compare_entries(
    step: str, value: object, reference: Reference, decimals: int | None
) -> Finding:
    if (expected := reference.matrix(step)) is None:
        return Finding(NOT_COMPARED, "The reference trace has no such step.")
    if len(shape := np.shape(expected)) == 2 and min(shape) > MAX_DENSE_NODES:
        return _compare_large(step, expected, value, decimals)
    finding = compare_numbers(expected, value, decimals, *_known_slips(step, reference))
    if (
        step == "W"
        and finding.verdict != RIGHT
        and _differs_only_in_ties(as_numbers(value), reference)
    ):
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
        our_lengths, their_lengths = (
            np.sort(np.take_along_axis(distances, chosen.astype(int), axis=1), axis=1)
            for chosen in (ours, theirs)
        )
        is_repeated = (np.diff(np.sort(theirs, axis=1), axis=1) == 0).any()
        if agree(our_lengths, their_lengths) and not is_repeated:
            return Finding(VALID, TIES)
    i = differs.argmax()
    has_itself = (theirs == np.arange(len(theirs))[:, None]).any(axis=1).all()
    fault = f"Row {i} should hold {', '.join(map(str, ours[i]))}."
    return wrong(fault, graphs.COUNTS_ITSELF if has_itself else None)


def _known_slips(step: str, reference: Reference) -> tuple[list[KnownSlip], Case]:
    """The slips to look for, and the arguments for their formulas."""
    if step == "distances" and "X" in reference.steps:
        X = as_floats(reference.steps.get("X_standardized", reference.steps["X"]))
        return graphs.DISTANCE_SLIPS, (X.reshape(len(X), -1),)
    if not reference.is_small:
        return [], ()
    if step == "W":
        return _graph_slips(reference)
    if step == "D":  # a student may write D down as a list of the degrees
        as_list = KnownSlip("These are D's diagonal.", lambda W: W.sum(axis=1), is_convention=True)
        return [as_list, *laplacians.DEGREE_SLIPS], (reference.W,)
    return laplacians.LAPLACIAN_SLIPS.get(step, []), (reference.W,)


def _graph_slips(reference: Reference) -> tuple[list[KnownSlip], Case]:
    settings, distances = reference.settings, reference.matrix("distances")
    graph, sigma = settings.get("graph"), settings.get("sigma")
    if distances is None or sigma == "local":
        return [], ()
    if graph == "gaussian":
        return graphs.gaussian_slips("zero"), (distances, sigma)
    # We know no slips for a graph that combines epsilon with sigma or with n_neighbors.
    if graph == "epsilon" and not sigma:
        return graphs.EPSILON_SLIPS, (distances, settings["epsilon"])
    if graph != "knn" or settings.get("epsilon"):
        return [], ()
    case = (distances, settings["n_neighbors"])
    if sigma is None:
        return graphs.knn_slips(settings["symmetrize"]), case
    return [
        KnownSlip(
            f'This is symmetrize="{how}".',
            partial(knn_graph, sigma=sigma, symmetrize=how),
            is_convention=True,
        )
        for how in SYMMETRIZATIONS
    ], case


def _differs_only_in_ties(W: Matrix | None, reference: Reference) -> bool:
    """Is W the run's neighbour graph, with another choice among equally near neighbours?"""
    settings = reference.settings
    if settings.get("graph") != "knn" or settings.get("sigma") or not reference.is_small:
        return False
    if W is None or W.shape != reference.W.shape or not agree(W, W.T):
        return False
    m, how = settings["n_neighbors"], settings["symmetrize"]
    distances = reference.matrix("distances") + np.diag(np.full(len(W), np.inf))
    ranked = np.sort(distances, axis=1)
    within_epsilon = distances <= (settings.get("epsilon") or np.inf)
    # A certain neighbour is chosen however the ties are broken, and a possible one only sometimes.
    certain = within_epsilon & (distances < ranked[:, [m]] * (1 - 1e-9))
    possible = within_epsilon & (distances <= ranked[:, [m - 1]] * (1 + 1e-9))
    is_between = (symmetrize(certain, how) <= W) & (symmetrize(possible, how) >= W)
    is_weight = np.isin(W, (0, 0.5, 1) if how == "mean" else (0, 1))
    choices = np.minimum(within_epsilon.sum(axis=1), m)  # how many neighbours each node chooses
    has_enough_edges = how == "and" or (((W > 0) & possible).sum(axis=1) >= choices).all()
    has_right_total = how != "mean" or W.sum() == choices.sum()
    return bool((is_between & is_weight).all() and has_enough_edges and has_right_total)


def _compare_large(step: str, expected: Weights, value: object, decimals: int | None) -> Finding:
    """Multiply both by random vectors to find a row that differs, so that both stay sparse."""
    sparse = hasattr(value, "toarray") or is_network(value) or is_file_result(value, "W")
    actual = unpack_square(value, "The matrix").values if sparse else as_numbers(value)
    if actual is None:
        return wrong(NOT_NUMBERS)
    if fault := shape_fault(expected.shape, actual.shape):
        return wrong(fault)
    random_vectors = np.random.default_rng(0).normal(size=(expected.shape[1], 3))
    ours, theirs = expected @ random_vectors, np.asarray(actual @ random_vectors)
    if agree(ours, theirs):
        return Finding(RIGHT)
    for i in np.argsort(-np.nan_to_num(np.abs(ours - theirs).max(axis=1), nan=np.inf))[:20]:
        unit_vector = (np.arange(len(ours)) == i).astype(float)
        our_row, their_row = unit_vector @ expected, np.ravel(unit_vector @ actual)
        tolerance = rounding_tolerance(their_row, decimals, np.abs(our_row).max())
        if (differs := differences(our_row, their_row, tolerance)).any():
            j = differs.argmax()
            fault = f"Entry [{i}, {j}] is {their_row[j]:.7g}, and should be {our_row[j]:.7g}."
            is_reversed = step.startswith("L") and agree(-ours, theirs)
            return wrong(fault, laplacians.REVERSED_SIGNS if is_reversed else None)
    return Finding(RIGHT)
