"""Mistakes in cut, RatioCut and Ncut."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from ...stages.arrays import Labels, Matrix, Number, Vector
from ...stages.cuts import add_terms, cut, ncut, ratio_cut
from ...stages.indicators import indicator_matrix, indicator_products
from ..checking.exercises import SUMS
from .slip import Mistake, gives, unweighted

COUNTED = "Edges are counted, where their weights should be added up."


class Totals(NamedTuple):
    """One number for each cluster."""

    leaving: Vector
    inside: Vector  # each edge from both of its ends
    sizes: Vector

    @property
    def volumes(self) -> Vector:
        return self.leaving + self.inside


def totals(W: Matrix, labels: Labels) -> Totals:
    products = indicator_products(W, indicator_matrix(labels))
    return Totals(products.HtLH.diagonal(), products.HtWH.diagonal(), products.HtH.diagonal())


def cut_mistakes() -> list[Mistake]:
    return [
        gives(
            lambda W, labels: 2 * cut(W, labels),
            "Each cut edge is counted twice, once from each of its ends.",
        ),
        gives(
            lambda W, labels: cut(W, labels) / 2,
            "The total is halved, although each edge was counted only once.",
        ),
        gives(lambda W, labels: cut(unweighted(W), labels), COUNTED),
        gives(
            lambda W, labels: totals(W, labels).inside.sum() / 2,
            "This is the weight inside the clusters, not between them.",
        ),
        *(
            gives(two_sided, "It is right for two clusters, but misses edges when there are more.")
            for two_sided in (
                lambda W, labels: totals(W, labels).leaving[0],
                lambda W, labels: W[np.ix_(labels == 0, labels == 1)].sum(),
            )
        ),
    ]


def _with_terms(terms: Callable[[Totals], Vector], convention: str, cause: str) -> Mistake:
    return gives(lambda W, labels: add_terms(terms(totals(W, labels)), convention), cause)


def _shared(score: Callable[..., Number], convention: str) -> list[Mistake]:
    """What can go wrong in the same way in RatioCut and in Ncut."""
    asked = partial(score, convention=convention)
    return [
        *(
            gives(
                partial(score, convention=other),
                f'You took {SUMS[other]} of the clusters\' terms (convention="{other}"). '
                f'Here it is {SUMS[convention]} (convention="{convention}").',
                is_convention=True,
            )
            for other in SUMS
            if other != convention
        ),
        gives(
            lambda W, labels: 2 * asked(W, labels),
            "It is twice too large, as when each edge that leaves a cluster is counted twice.",
        ),
        gives(lambda W, labels: asked(unweighted(W), labels), COUNTED),
    ]


def ratio_cut_mistakes(convention: str) -> list[Mistake]:
    slip = partial(_with_terms, convention=convention)
    return [
        *_shared(ratio_cut, convention),
        slip(
            lambda t: t.leaving / t.volumes,
            cause="This is Ncut: each term is divided by the cluster's volume, not by its size.",
        ),
        slip(
            lambda t: t.leaving.sum() / 2 / t.sizes,
            cause="Each term uses the whole cut, not just the edges that leave its own cluster.",
        ),
    ]


def ncut_mistakes(convention: str) -> list[Mistake]:
    slip = partial(_with_terms, convention=convention)
    inside = (
        "The weight inside a cluster is used as its volume. The volume is the sum of the degrees, "
        "so it includes the edges that leave."
    )
    return [
        *_shared(ncut, convention),
        slip(lambda t: t.leaving / t.inside, cause=inside),
        slip(lambda t: t.leaving / (t.inside / 2), cause=inside),
        slip(
            lambda t: t.leaving / (t.leaving + t.inside / 2),
            cause="The volume counts an edge inside the cluster once. A sum of degrees meets that "
            "edge at both of its ends.",
        ),
        slip(
            lambda t: t.leaving / t.sizes,
            cause="This is RatioCut: each term is divided by the cluster's size, not its volume.",
        ),
        slip(
            lambda t: t.leaving.sum() / 2 / t.volumes,
            cause="Each term uses the whole cut, not just the edges that leave its own cluster.",
        ),
    ]
