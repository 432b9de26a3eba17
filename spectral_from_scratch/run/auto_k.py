"""k="auto": estimate the number of clusters from the steps of a run, as far as its eigenvectors."""

from collections.abc import Callable

import numpy as np

from .. import large
from ..auto.eigengap import KSuggestion, read_gaps, suggest_k
from ..auto.gap import least_jump
from ..auto.symptoms import are_tiny
from ..auto.valleys import NeighborDensity, choose_k
from ..methods import Method
from ..stages.arrays import Labels
from ..support.phrases import count as count_of
from ..support.types import Steps

TRIAL_STARTS = 3
# Further eigenvectors take time, so their entries are limited, to n times their number.
ENTRIES_IF_TINY, ENTRIES_IF_IN_DOUBT = 1_000_000, 200_000
SMALLEST_CLUSTER = 4  # on average, among so many clusters


def suggested_k(steps_with: Callable[[int], Steps], count: int, method: Method) -> KSuggestion:
    """`steps_with(count)` runs as far as the embedding, and finds at least so many eigenpairs."""
    steps = steps_with(count)
    k, n = _read_k(steps, method), len(steps["degrees"])
    # On the default graph doubt is common, and more than 35 clusters would give tiny eigenvalues.
    if _are_all_tiny(steps, method):
        count = min(n // SMALLEST_CLUSTER, ENTRIES_IF_TINY // n)
    elif not k.confident and "spanning_tree" not in steps:
        count = min(n // SMALLEST_CLUSTER, ENTRIES_IF_IN_DOUBT // n)
    if count > len(steps["eigenvalues"]):
        steps = steps_with(count)
        k = _read_k(steps, method)

    by_components = method.counts_components and steps["components"].any()
    if (found := len(steps["eigenvalues"])) < n // 2 and not by_components:
        k.confident &= not _are_all_tiny(steps, method)
        if not k.confident:
            k.reason += (
                f" Only {found} eigenvalues were read, so there may also be {found} clusters or "
                "more. To look further, use a larger `n_eigenpairs`."
            )
    return k


def doubt_if_tiny(k: KSuggestion, labels: Labels) -> None:
    """A few loosely attached nodes give a wide gap too, but are no sign of k clusters."""
    if k.confident and are_tiny(sizes := np.bincount(labels)).any():
        k.confident = False
        k.reason += f" But one of these clusters has only {count_of(sizes.min(), 'node')}."


def _are_all_tiny(steps: Steps, method: Method) -> bool:
    """Even a path has lambda_j above (j / n)^2. Only nearly separate clusters go below that."""
    values, n = steps["eigenvalues"], len(steps["degrees"])
    return bool(0 < values[-1] < (len(values) / n) ** 2 * _mean_eigenvalue(steps, method))


def _mean_eigenvalue(steps: Steps, method: Method) -> float:
    return float(steps["L"].diagonal().mean()) if method.relaxes == "RatioCut" else 1.0


def _read_k(steps: Steps, method: Method) -> KSuggestion:
    """The gaps between the eigenvalues decide. With graph="auto", so does the density."""
    values, L, mean = steps["eigenvalues"], steps["L"], _mean_eigenvalue(steps, method)
    gaps = read_gaps(values, len(L), mean)

    def trial_labels(k: int) -> Labels:
        """A quick k-means, which is the same for both solvers and for every seed."""
        Y = method.rows(steps["eigenvectors"][:, :k], values)
        return large.kmeans(Y, k, n_init=TRIAL_STARTS, seed=0).labels

    # Only graph="auto" records a spanning tree. The regularized method is left out: on that graph
    # its eigenvectors may be near 0 on most nodes, and its borders then say nothing of the points.
    if "spanning_tree" in steps and method.counts_components and gaps.ratios:
        counts = np.bincount(steps.get("node_of_row", np.arange(len(L))))
        density = NeighborDensity(steps["neighbors"], steps["neighbor_distances"], counts)
        return choose_k(gaps._replace(jump=least_jump(steps)), density, trial_labels)
    n_components = int(steps["components"].max()) + 1 if method.counts_components else None
    return suggest_k(values, n_components=n_components, n_nodes=len(L), mean_eigenvalue=mean)


def with_step_before_u(steps: Steps, name: str, value: object) -> Steps:
    """Steps are explained in their order, and k is needed to cut U out of the eigenvectors."""
    items = list(steps.items())
    items.insert(list(steps).index("U"), (name, value))
    return dict(items)
