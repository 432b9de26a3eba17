"""D and the Laplacians of stages/, each kept as a formula around W and never written out."""

import weakref

import numpy as np

from ..stages.arrays import Vector, as_floats
from ..stages.degree import root_degrees
from ..stages.laplacians import default_tau
from .sparse import ImplicitMatrix, Weights

_DEGREES: dict[int, Vector] = {}  # by the id of a dense W, for as long as that W exists


def degrees(W: Weights) -> Vector:
    """d[i] = sum over j of W[i, j]. A self-loop counts once."""
    if not isinstance(W, np.ndarray) or W.flags.writeable:
        return as_floats(W.sum(axis=1))
    # Adding up a dense W is slow, and five stages of a run ask for it. A run's W is read-only.
    if id(W) not in _DEGREES:
        _DEGREES[id(W)] = as_floats(W.sum(axis=1))
        weakref.finalize(W, _DEGREES.pop, id(W))
    return _DEGREES[id(W)]


def _all(value: float, W: Weights) -> Vector:
    """This value for each node, stored once."""
    return np.broadcast_to(float(value), len(W))


def _has_edges(W: Weights, d: Vector) -> Vector:
    return _all(1, W) if d.all() else d > 0


def degree_matrix(W: Weights) -> ImplicitMatrix:
    """D has the degrees on its diagonal."""
    zeros = _all(0, W)
    return ImplicitMatrix(degrees(W), zeros, W, zeros)


def laplacian(W: Weights) -> ImplicitMatrix:
    """L = D - W.

    >>> laplacian(np.array([[0.0, 2.0], [2.0, 0.0]])) @ [1, 0]
    array([ 2., -2.])
    """
    ones = _all(1, W)
    return ImplicitMatrix(degrees(W), ones, W, ones)


def symmetric_laplacian(W: Weights) -> ImplicitMatrix:
    """L_sym = I - D^(-1/2) W D^(-1/2), but a node of degree 0 has a row of zeros."""
    d = degrees(W)
    scaling = 1 / root_degrees(d)
    return ImplicitMatrix(_has_edges(W, d), scaling, W, scaling)


def random_walk_laplacian(W: Weights) -> ImplicitMatrix:
    """L_rw = I - D^(-1) W, but a node of degree 0 has a row of zeros."""
    d = degrees(W)
    # 1 / d overflows for the very smallest degrees.
    scaling = (d > 0) / np.maximum(d, np.finfo(float).tiny)
    return ImplicitMatrix(_has_edges(W, d), scaling, W, _all(1, W))


def regularized_laplacian(W: Weights, tau: float | None = None) -> ImplicitMatrix:
    """L_tau = I - D_tau^(-1/2) W D_tau^(-1/2), where D_tau = D + tau I."""
    d = degrees(W)
    scaling = 1 / np.sqrt(d + (default_tau(d) if tau is None else tau))
    return ImplicitMatrix(_all(1, W), scaling, W, scaling)
