"""k="auto": estimate the number of clusters from the steps of a run, as far as its eigenvectors."""

import numpy as np

from .. import large
from ..auto.eigengap import KSuggestion, read_gaps, suggest_k
from ..auto.valleys import NeighborDensity, choose_k
from ..methods import Method
from ..stages.arrays import Labels
from ..support.types import Steps

TRIAL_STARTS = 3


def suggested_k(steps: Steps, method: Method) -> KSuggestion:
    """The gaps between the eigenvalues decide. With graph="auto", so does the density."""
    values, L = steps["eigenvalues"], steps["L"]
    mean = float(L.diagonal().mean()) if method.relaxes == "RatioCut" else 1.0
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
        return choose_k(gaps, density, trial_labels)
    n_components = int(steps["components"].max()) + 1 if method.counts_components else None
    return suggest_k(values, n_components=n_components, n_nodes=len(L), mean_eigenvalue=mean)


def with_step_before_u(steps: Steps, name: str, value: object) -> Steps:
    """Steps are explained in their order, and k is needed to cut U out of the eigenvectors."""
    items = list(steps.items())
    items.insert(list(steps).index("U"), (name, value))
    return dict(items)
