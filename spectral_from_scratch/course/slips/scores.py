"""Slips in cut, RatioCut and Ncut."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ...stages.arrays import Labels, Matrix, Number, Vector
from ...stages.cuts import add_terms, cut, ncut, ratio_cut
from ...stages.indicators import indicator_matrix, indicator_products
from ..conventions import SUMS
from .laplacians import unweighted
from .slip import KnownSlip

EDGES_COUNTED = "Edges are counted, where their weights should be added up."
WHOLE_CUT = "Each term uses the whole cut, not just the edges that leave its own cluster."


def _totals(W: Matrix, labels: Labels) -> tuple[Vector, Vector, Vector]:
    """For each cluster: the weight that leaves it, the weight inside it, and its size.

    The weight inside counts each edge at both of its ends, so leaving + inside is the volume.
    """
    products = indicator_products(W, indicator_matrix(labels))
    return products.HtLH.diagonal(), products.HtWH.diagonal(), products.HtH.diagonal()


CUT_COUNTED_TWICE = KnownSlip(
    "Each cut edge is counted twice, once from each of its ends.",
    lambda W, labels: 2 * cut(W, labels),
)
CUT_SLIPS = [
    CUT_COUNTED_TWICE,
    KnownSlip(
        "The total is halved, although each edge was counted only once.",
        lambda W, labels: cut(W, labels) / 2,
    ),
    KnownSlip(EDGES_COUNTED, lambda W, labels: cut(unweighted(W), labels)),
    KnownSlip(
        "This is the weight inside the clusters, not between them.",
        lambda W, labels: W[labels[:, None] == labels].sum() / 2,
    ),
    *(
        KnownSlip("It is right for two clusters, but misses edges when there are more.", formula)
        for formula in (
            lambda W, labels: W[np.ix_(labels == 0, labels != 0)].sum(),
            lambda W, labels: W[np.ix_(labels == 0, labels == 1)].sum(),
        )
    ),
]


def _with_terms(convention: str, cause: str, terms: Callable[..., Vector]) -> KnownSlip:
    """The slip whose term for each cluster is terms(leaving, inside, size)."""
    return KnownSlip(cause, lambda W, labels: add_terms(terms(*_totals(W, labels)), convention))


def _shared_slips(score: Callable[..., Number], convention: str) -> list[KnownSlip]:
    """What can go wrong in the same way in RatioCut and in Ncut."""
    right = partial(score, convention=convention)
    return [
        *(
            KnownSlip(
                f'You took {SUMS[other]} of the clusters\' terms (convention="{other}"). '
                f'Here it is {SUMS[convention]} (convention="{convention}").',
                partial(score, convention=other),
                is_convention=True,
            )
            for other in SUMS
            if other != convention
        ),
        KnownSlip(
            "It is twice too large, as when each edge that leaves a cluster is counted twice.",
            lambda W, labels: 2 * right(W, labels),
        ),
        KnownSlip(EDGES_COUNTED, lambda W, labels: right(unweighted(W), labels)),
    ]


def score_slips(convention: str) -> dict[str, list[KnownSlip]]:
    """The slips of each score, by its name."""
    slip = partial(_with_terms, convention)
    inside_as_volume = (
        "The weight inside a cluster is used as its volume. The volume is the sum of the degrees, "
        "so it includes the edges that leave."
    )
    return {
        "cut": CUT_SLIPS,
        "ratio_cut": [
            *_shared_slips(ratio_cut, convention),
            KnownSlip(
                "This is Ncut: each term is divided by the cluster's volume, not by its size.",
                partial(ncut, convention=convention),
            ),
            slip(WHOLE_CUT, lambda leaving, inside, size: leaving.sum() / 2 / size),
        ],
        "ncut": [
            *_shared_slips(ncut, convention),
            slip(inside_as_volume, lambda leaving, inside, size: leaving / inside),
            slip(inside_as_volume, lambda leaving, inside, size: leaving / (inside / 2)),
            slip(
                "The volume counts an edge inside the cluster once. A sum of degrees counts that "
                "edge at both of its ends.",
                lambda leaving, inside, size: leaving / (leaving + inside / 2),
            ),
            KnownSlip(
                "This is RatioCut: each term is divided by the cluster's size, not its volume.",
                partial(ratio_cut, convention=convention),
            ),
            slip(WHOLE_CUT, lambda leaving, inside, size: leaving.sum() / 2 / (leaving + inside)),
        ],
    }
