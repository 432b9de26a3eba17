"""D and the Laplacians of stages/, each kept as a formula around W and never written out."""

import numpy as np

from ..stages.arrays import Vector, as_floats
from ..stages.degree import root_degrees
from .sparse import ImplicitMatrix, Weights


def degrees(W: Weights) -> Vector:
    """d[i] = sum over j of W[i, j]. A self-loop counts once."""
    return as_floats(W.sum(axis=1))


def _known(W: Weights, d: Vector | None) -> Vector:
    """Adding up a dense W takes as long as a product, so a run hands in the degrees that it has."""
    return degrees(W) if d is None else d


def _all(value: float, W: Weights) -> Vector:
    """This value for each node, stored once."""
    return np.broadcast_to(float(value), len(W))


def _has_edges(W: Weights, d: Vector) -> Vector:
    return _all(1, W) if d.all() else d > 0


def degree_matrix(W: Weights, d: Vector | None = None) -> ImplicitMatrix:
    """D has the degrees on its diagonal."""
    zeros = _all(0, W)
    return ImplicitMatrix(_known(W, d), zeros, W, zeros)


def laplacian(W: Weights, d: Vector | None = None) -> ImplicitMatrix:
    """L = D - W.

    >>> laplacian(np.array([[0.0, 2.0], [2.0, 0.0]])) @ [1, 0]
    array([ 2., -2.])
    """
    ones = _all(1, W)
    return ImplicitMatrix(_known(W, d), ones, W, ones)


def symmetric_laplacian(W: Weights, d: Vector | None = None) -> ImplicitMatrix:
    """L_sym = I - D^(-1/2) W D^(-1/2), but a node of degree 0 has a row of zeros."""
    d = _known(W, d)
    scaling = 1 / root_degrees(d)
    return ImplicitMatrix(_has_edges(W, d), scaling, W, scaling)


def random_walk_laplacian(W: Weights, d: Vector | None = None) -> ImplicitMatrix:
    """L_rw = I - D^(-1) W, but a node of degree 0 has a row of zeros."""
    d = _known(W, d)
    # 1 / d overflows for the very smallest degrees.
    scaling = (d > 0) / np.maximum(d, np.finfo(float).tiny)
    return ImplicitMatrix(_has_edges(W, d), scaling, W, _all(1, W))


def regularized_laplacian(W: Weights, tau: float, d: Vector | None = None) -> ImplicitMatrix:
    """L_tau = I - D_tau^(-1/2) W D_tau^(-1/2), where D_tau = D + tau I."""
    scaling = 1 / np.sqrt(_known(W, d) + tau)
    return ImplicitMatrix(_all(1, W), scaling, W, scaling)
