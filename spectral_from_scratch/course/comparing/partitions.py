"""Compare labels, and the matrices and scores that depend on them."""

from collections.abc import Callable
from functools import partial
from itertools import permutations

import numpy as np

from ...large.sparse import Weights
from ...methods import METHODS
from ...stages.arrays import Labels, Matrix, Number, relabel
from ...stages.cuts import conductance, cut, modularity, ncut, ratio_cut
from ...stages.indicators import indicator_matrix, indicator_products
from ...stages.k_means import kmeans, update_centers
from ...stages.k_means_starts import squared_distances
from ...stages.rounding import sign_split
from ..answers import as_numbers, as_partition, misplaced_pair, not_labels
from ..slips import scores
from ..slips.slip import KnownSlip
from .finding import CONVENTION, NOT_COMPARED, RIGHT, VALID, WRONG, Finding, wrong
from .reference import Reference
from .rounded import compare_numbers

SCORES = ("cut", "ratio_cut", "ncut", "conductance", "modularity")
BY_CLUSTER = ("H", "HtD", "HtDH", "HtWH", "HtLH", "HtH", "H_scaled", "ratio_cut_terms")


def compare_labels(value: object, reference: Reference, own_embedding: Matrix | None) -> Finding:
    """own_embedding is the student's, if they gave one and it is not wrong."""
    ours = reference.steps.get("labels")
    if ours is None and not reference.is_small:
        return Finding(NOT_COMPARED, "The reference trace has no labels.")
    n = len(reference.W if ours is None else ours)
    if (labels := as_partition(value, n)) is None:
        return wrong(not_labels(n))
    if ours is None:
        found = _other_valid_labels(labels, reference, own_embedding)
        return found or wrong("No standard method gives these clusters.")
    if np.array_equal(labels, relabel(ours)):
        if np.asarray(value).tolist() == np.asarray(ours).tolist():
            return Finding(RIGHT)
        return Finding(VALID, "The clusters are the same, under other names.")
    k, our_k = labels.max() + 1, len(np.unique(ours))
    if k != our_k:
        return wrong(f"The number of clusters is {k}, and should be {our_k}.")
    if reference.method and (found := _other_valid_labels(labels, reference, own_embedding)):
        return found
    return wrong(misplaced_pair(ours, labels))


def _other_valid_labels(by_row: Labels, reference: Reference, own: Matrix | None) -> Finding | None:
    """Why other clusters than ours may still come from a right program.

    `by_row` has a label for each row of the input. A run may have merged equal rows into one node.
    """
    labels, W = reference.by_node(by_row), reference.W
    if (labels[reference.steps.get("node_of_row", slice(None))] != by_row).any():
        return None
    k = int(labels.max()) + 1
    scores_in_words = ""
    # The step "gain" marks a run on a part of a graph, whose score cannot be compared.
    if "labels" in reference.steps and "gain" not in reference.steps:
        name = METHODS[reference.method or "ncut"].objective
        score, _ = _score_and_slips(name, reference)
        theirs, ours = (
            float(score(W, each)) for each in (labels, reference.by_node(reference.steps["labels"]))
        )
        if abs(theirs - ours) <= 1e-9 * abs(ours):
            return Finding(VALID, f"The clusters differ from ours, with the same {name}.")
        scores_in_words = f"Its {name} is {theirs:.4g}, and ours is {ours:.4g}."
    is_uncut = cut(W, reference.by_node(reference.steps.get("labels", by_row))) == 0
    if is_uncut and k > 1 and not reference.takes_largest:
        return Finding(VALID, "No edge is cut.") if cut(W, labels) == 0 else None
    by_kmeans = reference.settings.get("assign", "kmeans") == "kmeans"
    for Y, whose in ((reference.steps.get("embedding"), "the"), (own, "your")):
        if Y is not None and len(Y) == len(labels) and _kmeans_can_stop(Y, labels):
            return Finding(
                VALID if by_kmeans else CONVENTION,
                f"k-means can stop here: each row of {whose} embedding is nearest its own centre. "
                + scores_in_words,
            )
    verdict = CONVENTION if reference.method else VALID
    for method in reference.methods():
        spectrum = reference.spectrum(method)
        U = spectrum.vectors[:, : METHODS[method].n_columns(k)]
        Y = METHODS[method].rows(U, spectrum.values)
        if k == 2 and np.array_equal(sign_split(U[:, -1]), labels):
            which = "leading" if METHODS[method].leading else "second"
            of = f" of {METHODS[method].vectors_of}" if reference.takes_largest else ""
            return Finding(verdict, f"These are the signs of the {which} eigenvector{of}.")
        if np.array_equal(kmeans(Y, k).labels, labels) or (
            not reference.method and _kmeans_can_stop(Y, labels)
        ):
            return Finding(verdict, f'k-means can give these clusters with method="{method}".')
    return None


def _kmeans_can_stop(Y: Matrix, labels: Labels) -> bool:
    """Is each row strictly nearer to the centre of its own cluster than to any other?"""
    k = int(labels.max()) + 1
    distances = squared_distances(Y, update_centers(Y, labels, k))
    own = distances[np.arange(len(Y)), labels]
    distances[np.arange(len(Y)), labels] = np.inf
    return bool((distances.min(axis=1) > own + 1e-12 * (Y**2).max()).all())


def labels_of_indicator(value: object) -> Labels | None:
    H = as_numbers(value)
    if H is None or H.ndim != 2 or not ((H != 0).sum(axis=1) == 1).all():
        return None
    return (H != 0).argmax(axis=1)


def _score_and_slips(
    name: str, reference: Reference
) -> tuple[Callable[..., Number], list[KnownSlip]]:
    convention = reference.settings.get("convention", "sum")
    table: dict[str, tuple[Callable[..., Number], list[KnownSlip]]] = {
        "cut": (cut, scores.CUT_SLIPS),
        "ratio_cut": (
            partial(ratio_cut, convention=convention),
            scores.ratio_cut_slips(convention),
        ),
        "ncut": (partial(ncut, convention=convention), scores.ncut_slips(convention)),
        "conductance": (conductance, []),
        "modularity": (modularity, []),
    }
    return table[name]


def compare_score(
    step: str, value: object, labels: Labels, reference: Reference, decimals: int | None
) -> Finding:
    score, slips = _score_and_slips(step, reference)
    if not reference.is_small:  # the formulas of the other slips need a dense W
        slips = [slip for slip in slips if slip.is_convention or slip is scores.CUT_COUNTED_TWICE]
    case = (reference.W, relabel(labels))
    return compare_numbers(float(score(*case)), value, decimals, slips, case)


def compare_by_cluster(
    step: str, value: object, labels: Labels, reference: Reference, decimals: int | None
) -> Finding:
    H = indicator_matrix(labels)
    finding = compare_numbers(_from_indicator(step, reference.W, H), value, decimals)
    if finding.verdict != WRONG:
        return finding
    scaled = _from_indicator("H_scaled", reference.W, H)
    if step == "H" and compare_numbers(scaled, value, decimals).verdict == RIGHT:
        return Finding(CONVENTION, "This is H_scaled, whose columns have length 1.")
    for order in permutations(range(H.shape[1])) if H.shape[1] <= 5 else ():
        reordered = _from_indicator(step, reference.W, H[:, order])
        if compare_numbers(reordered, value, decimals).verdict == RIGHT:
            return Finding(VALID, "The clusters are in another order.")
    return finding


def _from_indicator(step: str, W: Weights, H: Matrix) -> Matrix:
    if step in ("H", "H_scaled"):
        return H if step == "H" else H / np.sqrt(H.sum(axis=0))
    products = indicator_products(W, H)
    if step == "ratio_cut_terms":
        return products.HtLH.diagonal() / products.HtH.diagonal()
    return getattr(products, step)
