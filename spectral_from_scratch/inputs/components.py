"""Components of any graph that the pipeline takes, without making a sparse one dense."""

import numpy as np

from ..large import components as sparse
from ..large.sparse import SparseMatrix
from ..stages import components as dense
from ..stages.arrays import Labels
from ..support.types import GraphLike
from .arrays import require_square
from .graphs import unpack_square


def connected_components(W: GraphLike) -> Labels:
    """Label each node with its component, numbered in order of first appearance.

    An arrow in either direction joins its two ends.

    Source: von Luxburg (2007), section 2.1.

    Parameters
    ----------
    W : (n, n) weights, in any form that cluster_graph takes

    Returns
    -------
    (n,) array of labels

    Examples
    --------
    >>> connected_components([[0, 0, 1], [0, 0, 0], [1, 0, 0]])
    array([0, 1, 0])
    """
    weights = unpack_square(W, "W").values
    require_square(weights.shape, "W")
    if not isinstance(weights, SparseMatrix):
        return dense.connected_components(weights)
    links = SparseMatrix(weights.indptr, weights.indices, np.ones(weights.nnz))
    return sparse.connected_components(links.symmetrized("mean"))


def largest_component(W: GraphLike) -> Labels:
    """The nodes of the largest component, ascending. Of two equal ones, the first.

    Parameters
    ----------
    W : (n, n) weights, in any form that cluster_graph takes

    Returns
    -------
    array of row numbers

    Examples
    --------
    >>> largest_component([[0, 0, 0], [0, 0, 1], [0, 1, 0]])
    array([1, 2])
    """
    return np.flatnonzero(dense.size_ranks(connected_components(W)) == 0)
