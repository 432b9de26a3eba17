"""How many clusters of points? Try the widest gaps, and see where each k would draw its borders.

Even random points have gaps between their eigenvalues. But a border between real clusters lies in
a valley of the density, while a border through one cluster crosses dense and sparse regions alike.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..stages.arrays import Labels, Matrix, Vector
from .eigengap import Gaps, KSuggestion, Trial

TRIALS = 5
VALLEY_POWER = 4
DEEP_VALLEY = 0.8  # the cap on a valley; without it, among nested clusters the least k always wins
CLOUD_SCORE = 0.08  # the score of one large Gaussian cluster; 1 / sqrt(n) is added for small n
SURE_GAP = 3  # a ratio that shows clusters even without a valley, as where two dense ones touch


class NeighborDensity(NamedTuple):
    """For each node: its neighbours, the distances to them, and its number of equal rows."""

    neighbors: Matrix
    neighbor_distances: Matrix
    counts: Vector

    def sparseness(self) -> Vector:
        """For each node, the share of rows that lie in denser places. Ties count half.

        A node with more rows is denser. With equal counts, the one with nearer neighbours is.

        >>> neighbors, distances = np.array([[1], [0], [1]]), np.array([[1], [1], [9]])
        >>> NeighborDensity(neighbors, distances, np.ones(3)).sparseness()
        array([0.33333333, 0.33333333, 0.83333333])
        """
        reach = (self.neighbor_distances / self.neighbor_distances.max()).mean(axis=1)  # up to 1
        _, level = np.unique(np.round(reach, 12) - self.counts, return_inverse=True)
        rows = np.bincount(level, self.counts)
        return ((np.cumsum(rows) - rows / 2) / rows.sum())[level]

    def valley(self, labels: Labels, sparseness: Vector) -> float:
        """The mean sparseness of the rows with a neighbour in another cluster, or else 1."""
        border = (labels[self.neighbors] != labels[:, None]).any(axis=1)
        if not border.any():
            return 1.0
        return float(np.average(sparseness[border], weights=self.counts[border]))

    def evenness(self, labels: Labels) -> float:
        """The mean cluster size over the largest. It is low if only a few nodes are cut off."""
        sizes = np.bincount(labels, self.counts)
        return float(sizes.mean() / sizes.max())


def choose_k(
    gaps: Gaps, density: NeighborDensity, clusters: Callable[[int], Labels]
) -> KSuggestion:
    """The k of the best gap * min(valley, 0.8)^4 * sqrt(evenness). `clusters(k)` gives labels."""
    widths, sparseness, trials = gaps.widths(), density.sparseness(), []
    for k in sorted(widths, key=widths.__getitem__, reverse=True)[:TRIALS]:
        labels = clusters(k)
        valley, evenness = density.valley(labels, sparseness), density.evenness(labels)
        score = widths[k] * min(valley, DEEP_VALLEY) ** VALLEY_POWER * evenness**0.5
        trials.append(Trial(k, gaps.ratios[k], widths[k], valley, evenness, score))
    trials.sort(key=lambda trial: -trial.score)
    suggestion = _verdict(gaps, trials, CLOUD_SCORE + float(density.counts.sum()) ** -0.5)
    suggestion.trials = tuple(trials)
    return suggestion


def _verdict(gaps: Gaps, trials: list[Trial], least_score: float) -> KSuggestion:
    best, *others = trials
    if best.score < least_score and max(gaps.ratios.values()) < SURE_GAP:
        reason = (
            f"For {gaps.k_range}, no eigenvalue gap is wide, and none of those tried gives borders "
            f"sparse enough to make up for it. The best score is {best.score:.3g}, and a single "
            f"cloud of this size may well score up to {least_score:.3g}."
        )
        return KSuggestion(1, best.k, False, reason)
    k, values = best.k, gaps.values
    reason = (
        f"For {gaps.k_range}, the gap from eigenvalue {k} ({values[k - 1]:.3g}) to eigenvalue "
        f"{k + 1} ({values[k]:.3g}) scores best, counting its width, how sparse the points are on "
        "the borders that it gives, and how even the clusters are."
    )
    return gaps.suggestion(k, others[0].k if others else None, reason)
