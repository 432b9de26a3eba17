"""The checks that the theory's functions share."""

import numpy as np

from ..inputs.containers import array_first
from ..inputs.graphs import check_graph
from ..inputs.labels import check_labels
from ..stages.arrays import Labels, Matrix
from ..stages.indicators import indicator_matrix
from ..support.types import GraphLike, LabelsLike, Names

MAX_NODES = 2000  # the claims write out n x n matrices and find all their eigenvalues


def dense_weights(W: GraphLike) -> Matrix:
    """A checked, dense copy of W."""
    return named_weights(W)[0]


def named_weights(W: GraphLike) -> tuple[Matrix, Names | None]:
    """The same, and the nodes' names. Labels or values that come in a dict are matched to those."""
    checked, names, _ = check_graph(W, MAX_NODES)
    if len(checked) > MAX_NODES:
        raise ValueError(
            f"The theory works on graphs of up to {MAX_NODES:,} nodes, and this one has "
            f"{len(checked):,}. Try a part of it, such as W[:500, :500].{array_first(W, 'W')}"
        )
    return np.asarray(checked), names


def weights_and_partition(W: GraphLike, labels: LabelsLike) -> tuple[Matrix, Labels, Matrix]:
    """The checked W, the labels as 0 to k - 1, and their indicator matrix H."""
    W, names = named_weights(W)
    codes = check_labels(labels, len(W), names)[0]
    return W, codes, indicator_matrix(codes)
