"""Known mistakes, each recognised from its output.

A cause says what went wrong in the mathematics. It never gives the line of code that is right.
"""

from collections.abc import Sequence
from dataclasses import replace

from ..checking.cases import Case
from ..checking.exercises import Conventions
from . import clustering, eigen, graphs, laplacians, scores
from .slip import Mistake

__all__ = ["Mistake", "known_mistakes", "recognize"]


def known_mistakes(conventions: Conventions) -> dict[str, list[Mistake]]:
    return {
        "pairwise_distances": graphs.distance_mistakes(),
        "knn_graph": graphs.knn_mistakes(conventions.symmetrize),
        "gaussian_graph": graphs.gaussian_mistakes(conventions.gaussian_diagonal),
        "degree_matrix": laplacians.degree_mistakes(),
        "laplacian": laplacians.laplacian_mistakes(),
        "symmetric_laplacian": laplacians.symmetric_laplacian_mistakes(),
        "smallest_eigenpairs": eigen.eigen_mistakes(),
        "normalize_rows": clustering.row_mistakes(),
        "assign_clusters": clustering.assignment_mistakes(),
        "update_centers": clustering.center_mistakes(),
        "cut": scores.cut_mistakes(),
        "ratio_cut": scores.ratio_cut_mistakes(conventions.convention),
        "ncut": scores.ncut_mistakes(conventions.convention),
        "spectral_clustering": clustering.clustering_mistakes(),
    }


def recognize(
    mistakes: Sequence[Mistake],
    evidence: Sequence[tuple[Case, object, bool]],
    tolerance: float = 1e-9,
    fewest_fits: int = 1,
) -> Mistake | None:
    """The mistake that fits a wrong answer, if no answer contradicts it and no other fits too.

    evidence holds (case, answer, whether the answer is wrong) for each call that returned.
    An answer that is right under another convention is so, whichever slips would give it as well.
    """
    fitting: dict[str, Mistake] = {}
    for mistake in mistakes:
        fits = [(mistake.fits(case, answer, tolerance), wrong) for case, answer, wrong in evidence]
        told = [fit for fit, _ in fits if fit is not None]
        if (True, True) in fits and all(told) and len(told) >= fewest_fits:
            fitting[mistake.cause] = mistake
    if conventions := [mistake for mistake in fitting.values() if mistake.is_convention]:
        return replace(conventions[0], cause=" Or: ".join(each.cause for each in conventions))
    return fitting.popitem()[1] if len(fitting) == 1 else None
