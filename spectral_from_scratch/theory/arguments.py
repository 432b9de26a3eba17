"""The checks that the theory's functions share."""

import numpy as np

from ..inputs.containers import array_first
from ..inputs.graphs import check_graph
from ..stages.arrays import Matrix
from ..support.types import GraphLike, Names

MAX_NODES = 2000  # the claims write out n x n matrices and find all their eigenvalues


def dense_weights(W: GraphLike) -> Matrix:
    """A checked, dense copy of W."""
    return named_weights(W)[0]


def named_weights(W: GraphLike) -> tuple[Matrix, Names | None]:
    """The same, with the names that a label or a value for each node is matched to."""
    checked, names, _ = check_graph(W, MAX_NODES)
    if len(checked) > MAX_NODES:
        raise ValueError(
            f"The theory works on graphs of up to {MAX_NODES:,} nodes, and this one has "
            f"{len(checked):,}. Try a part of it, such as W[:500, :500].{array_first(W, 'W')}"
        )
    return np.asarray(checked), names
