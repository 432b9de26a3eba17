"""Compare labels, and the matrices and scores that depend on them."""

from collections.abc import Callable
from functools import partial
from itertools import permutations
from typing import cast

import numpy as np

from ...large.sparse import Weights
from ...methods import METHODS
from ...stages.arrays import Labels, Matrix, Number, relabel
from ...stages.cuts import conductance, cut, modularity, ncut, ratio_cut
from ...stages.indicators import indicator_matrix, indicator_products
from ...stages.k_means import kmeans, update_centers
from ...stages.k_means_starts import squared_distances
from ...stages.rounding import sign_split
from ..answers import as_numbers, as_partition, partition_fault
from ..slips import Mistake, scores
from .finding import CONVENTION, NOT_COMPARED, RIGHT, VALID, WRONG, Finding, wrong
from .matrices import compare_numbers
from .reference import Reference

SCORES = ("cut", "ratio_cut", "ncut", "conductance", "modularity")
BY_CLUSTER = ("H", "HtD", "HtDH", "HtWH", "HtLH", "HtH", "H_scaled", "ratio_cut_terms")


def compare_labels(value: object, reference: Reference, own_embedding: Matrix | None) -> Finding:
    """own_embedding is the student's, if they gave one and it is not wrong."""
    ours = reference.steps.get("labels")
    if ours is None and not reference.is_small:
        return Finding(NOT_COMPARED, "The reference trace has no labels.")
    n = len(reference.W if ours is None else ours)
    if (labels := as_partition(value, n)) is None:
        return wrong(f"It is not a flat array of {n} labels, one for each node.")
    if ours is None:
        found = _other_answer(labels, reference, own_embedding)
        return found or wrong("No standard method gives these clusters.")
    if np.array_equal(labels, relabel(ours)):
        if np.asarray(value).tolist() == np.asarray(ours).tolist():
            return Finding(RIGHT)
        return Finding(VALID, "The clusters are the same, under other names.")
    k, our_k = labels.max() + 1, len(np.unique(ours))
    if k != our_k:
        return wrong(f"The number of clusters is {k}, and should be {our_k}.")
    if reference.method and (found := _other_answer(labels, reference, own_embedding)):
        return found
    return wrong(str(partition_fault((), ours, labels)))


def _other_answer(by_row: Labels, reference: Reference, own: Matrix | None) -> Finding | None:
    """Why other clusters than ours may still come from a right program."""
    labels, W = reference.by_node(by_row), reference.W
    if (labels[reference.steps.get("node_of_row", slice(None))] != by_row).any():
        return None
    k = int(labels.max()) + 1
    if "labels" in reference.steps and "gain" not in reference.steps:
        objective = _objective(reference)
        best = float(objective(W, reference.by_node(reference.steps["labels"])))
        if abs(objective(W, labels) - best) <= 1e-9 * abs(best):
            return Finding(
                VALID, f"The clusters differ from ours, with the same {objective.__name__}."
            )
    is_uncut = cut(W, reference.by_node(reference.steps.get("labels", by_row))) == 0
    if is_uncut and k > 1 and not reference.is_leading:
        return Finding(VALID, "No edge is cut.") if cut(W, labels) == 0 else None
    by_kmeans = reference.settings.get("assign", "kmeans") == "kmeans"
    for Y, whose in ((reference.steps.get("embedding"), "the"), (own, "your")):
        if Y is not None and len(Y) == len(labels) and _kmeans_can_stop(Y, labels):
            return Finding(
                VALID if by_kmeans else CONVENTION,
                f"k-means can stop here: each row of {whose} embedding is nearest its own centre. "
                + _scores_in_words(labels, reference),
            )
    verdict = CONVENTION if reference.method else VALID
    for method in reference.methods():
        spectrum = reference.spectrum(method)
        U = spectrum.vectors[:, : METHODS[method].n_columns(k)]
        Y = METHODS[method].rows(U, spectrum.values)
        if k == 2 and np.array_equal(sign_split(U[:, -1]), labels):
            which = "leading" if METHODS[method].leading else "second"
            of = f" of {METHODS[method].vectors_of}" if reference.is_leading else ""
            return Finding(verdict, f"These are the signs of the {which} eigenvector{of}.")
        if np.array_equal(kmeans(Y, k).labels, labels) or (
            not reference.method and _kmeans_can_stop(Y, labels)
        ):
            return Finding(verdict, f'k-means can give these clusters with method="{method}".')
    return None


def _objective(reference: Reference) -> Callable[..., Number]:
    by_name = {"ratio_cut": ratio_cut, "ncut": ncut, "modularity": modularity}
    return cast(Callable[..., Number], by_name[METHODS[reference.method or "ncut"].objective])


def _scores_in_words(labels: Labels, reference: Reference) -> str:
    if "labels" not in reference.steps or "gain" in reference.steps:  # the latter is of a part
        return ""
    objective = _objective(reference)
    score = partial(objective, reference.W)
    if not reference.is_leading:
        score = partial(score, convention=reference.settings.get("convention", "sum"))
    ours = score(reference.by_node(reference.steps["labels"]))
    return f"Its {objective.__name__} is {float(score(labels)):.4g}, and ours is {float(ours):.4g}."


def _kmeans_can_stop(Y: Matrix, labels: Labels) -> bool:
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


def compare_score(
    step: str, value: object, labels: Labels, reference: Reference, decimals: int | None
) -> Finding:
    convention = reference.settings.get("convention", "sum")
    by_size = partial(ratio_cut, convention=convention)
    table: dict[str, tuple[Callable[..., Number], list[Mistake]]] = {
        "cut": (cut, scores.cut_mistakes()),
        "ratio_cut": (by_size, scores.ratio_cut_mistakes(convention)),
        "ncut": (partial(ncut, convention=convention), scores.ncut_mistakes(convention)),
        "conductance": (conductance, []),
        "modularity": (modularity, []),
    }
    score, mistakes = table[step]
    if not reference.is_small:  # only these are worked out without expanding W
        mistakes = mistakes[:1] if step == "cut" else [m for m in mistakes if m.is_convention]
    case = (reference.W, relabel(labels))
    return compare_numbers(score(*case), value, decimals, mistakes, case)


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
