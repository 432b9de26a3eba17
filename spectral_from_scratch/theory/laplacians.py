"""What is true of every graph's Laplacians, checked on the caller's W."""

from __future__ import annotations

import numpy as np

from ..inputs.arrays import numbers
from ..inputs.containers import array_first
from ..inputs.labels import in_row_order
from ..stages.arrays import ArrayLike, Matrix, as_floats, divide_or_zero
from ..stages.components import connected_components
from ..stages.degree import degrees, diagonal_matrix, root_degrees
from ..stages.laplacians import laplacian, random_walk_laplacian, symmetric_laplacian
from ..support.types import GraphLike
from .arguments import dense_weights, named_weights
from .claim import Claim, Claims, round_off
from .exact import as_fractions, characteristic_polynomial, exact_square


def quadratic_form(W: GraphLike, f: ArrayLike) -> Claim:
    """f^T L f measures how much f changes along the edges.

    Source: von Luxburg (2007), proposition 1.

    Parameters
    ----------
    W : (n, n) weights, in any form that cluster_graph takes
    f : n numbers

    Returns
    -------
    Claim
        `.holds`, and its two sides as `.left` and `.right`.

    Examples
    --------
    >>> quadratic_form([[0, 1, 0], [1, 0, 2], [0, 2, 0]], [1, 2, 4])
    f^T L f = 1/2 sum of w_ij (f_i - f_j)^2
      9 = 9: holds
    """
    W, names = named_weights(W)
    W, f = _same_type(W, _node_values(in_row_order(f, len(W), "f", names), len(W), "f"))
    with np.errstate(over="ignore", invalid="ignore"):
        size = f**2 @ degrees(W)
        left, right = f @ laplacian(W) @ f, (W * (f[:, None] - f) ** 2).sum() / 2
    if W.dtype != object and not np.isfinite([size, left, right]).all():
        raise ValueError("f^T L f overflows a float. Scale f or W down, or use as_fractions.")
    return Claim("f^T L f = 1/2 sum of w_ij (f_i - f_j)^2", left, "=", right, round_off(size))


def positive_semidefinite(W: GraphLike) -> Claims:
    """L is symmetric, and no eigenvalue is negative, because f^T L f is a sum of squares.

    Source: von Luxburg (2007), proposition 1.

    Parameters
    ----------
    W : (n, n) weights, in any form that cluster_graph takes

    Returns
    -------
    Claims
        A tuple of Claim, with a `.holds` of its own.

    Examples
    --------
    >>> positive_semidefinite([[0, 1, 0], [1, 0, 2], [0, 2, 0]]).holds
    True
    """
    W = dense_weights(W)
    L, tolerance = laplacian(W), round_off(as_floats(degrees(W)))
    smallest = np.linalg.eigvalsh(as_floats(L))[0]
    bound = Claim("0 <= the smallest eigenvalue of L, to round-off", 0, "<=", smallest, tolerance)
    return Claims([Claim("L = L^T", L, "=", L.T, tolerance), bound])


def zero_eigenvalues(W: GraphLike) -> Claim:
    """L has the eigenvalue 0 once for each connected component.

    An edge of weight 1e-40 joins two components, but floats cannot tell its eigenvalue from 0. The
    zeros are then counted in exact arithmetic. If the graph is too large for that, it is an error.
    Source: von Luxburg (2007), proposition 2.

    Parameters
    ----------
    W : (n, n) weights, in any form that cluster_graph takes

    Returns
    -------
    Claim
        `.holds`, and its two sides as `.left` and `.right`.

    Examples
    --------
    >>> zero_eigenvalues([[0, 1, 0], [1, 0, 0], [0, 0, 0]])
    the number of zero eigenvalues of L = the number of components
      2 = 2: holds
    """
    given, W = W, dense_weights(W)
    np.fill_diagonal(W, 0)  # loops cancel in L, but a heavy one would add round-off
    statement = "the number of zero eigenvalues of L = the number of components"
    return Claim(statement, _count_zero_eigenvalues(W, given), "=", _count_components(W))


def _count_components(W: Matrix) -> int:
    return int(connected_components(W).max()) + 1


def _count_zero_eigenvalues(W: Matrix, given: object) -> int:
    n, scaled = len(W), as_floats(divide_or_zero(W, degrees(W).max()))
    noise = 16 * n * np.finfo(float).eps
    # If edges of weight w or more connect a component, its lambda_2 is at least w / n^2. So floats
    # can tell zero from nonzero, unless a component is connected only by a far weaker edge.
    if _count_components(scaled > 2 * noise * n**2) == _count_components(W):
        return int((np.linalg.eigvalsh(laplacian(scaled)) <= noise).sum())
    try:
        exact = exact_square(W)
        polynomial = characteristic_polynomial(laplacian(exact + exact.T))
    except ValueError as error:
        raise ValueError(
            "Part of this graph is joined by edges so weak that floats cannot tell its "
            "eigenvalue from 0, and the graph is too large to count exactly. This claim does not "
            f"depend on the weights, so try zero_eigenvalues(W > 0).{array_first(given, 'W')}"
        ) from error
    return next(power for power, c in enumerate(reversed(polynomial)) if c)


def self_loops(W: GraphLike, loops: ArrayLike = 1) -> Claim:
    """A loop adds its weight to both D and W, so L stays as it was. L_sym and L_rw do change.

    Parameters
    ----------
    W : (n, n) weights, in any form that cluster_graph takes
    loops : one weight for all the nodes, or one for each

    Returns
    -------
    Claim
        `.holds`, and its two sides as `.left` and `.right`.

    Examples
    --------
    >>> self_loops([[0, 1, 0], [1, 0, 2], [0, 2, 0]], 5)
    D - W with the loops added = D - W without them
      the 3 x 3 entries of .left and .right differ by at most 0: holds
    """
    W, names = named_weights(W)
    loops = in_row_order(loops, len(W), "loops", names)
    added = _node_values(np.full(len(W), loops) if np.ndim(loops) == 0 else loops, len(W), "loops")
    if (added < 0).any():
        raise ValueError(f"A loop cannot have the negative weight {added.min()}. Give 0 or more.")
    if W.dtype != np.int64 or added.dtype != np.int64:
        W, added = _same_type(W, added)
    looped = W + diagonal_matrix(added)
    statement = "D - W with the loops added = D - W without them"
    return Claim(statement, laplacian(looped), "=", laplacian(W), round_off(degrees(looped)))


def laplacian_relations(W: GraphLike) -> Claims:
    """L_sym and L_rw are L rescaled. They share eigenvalues, and D^(1/2) maps their vectors.

    A node of degree 0 has a 0 in I, as it has a row of zeros in both matrices.
    Source: von Luxburg (2007), proposition 3.

    Parameters
    ----------
    W : (n, n) weights, in any form that cluster_graph takes

    Returns
    -------
    Claims
        A tuple of Claim, with a `.holds` of its own.

    Examples
    --------
    >>> laplacian_relations([[0, 1, 0], [1, 0, 2], [0, 2, 0]]).holds
    True
    """
    W = dense_weights(W)
    d, root = degrees(W), root_degrees(degrees(W))[:, None]
    identity = diagonal_matrix((d > 0).astype(np.int64))
    L, L_sym, L_rw = as_floats(laplacian(W)), symmetric_laplacian(W), random_walk_laplacian(W)
    values, V = np.linalg.eigh(L_sym)
    U, error = V / root, round_off(1.0)
    from_w_sym = identity - as_floats(W) / root / root.T
    from_w_rw = identity - divide_or_zero(W, d[:, None])
    pairs = "for each eigenpair (lambda, v) of L_sym, with u = D^(-1/2) v"
    L_rw_U, D_U = as_floats(L_rw) @ U, as_floats(d)[:, None] * U
    both_forms = "L_sym = D^(-1/2) L D^(-1/2) = I - D^(-1/2) W D^(-1/2)"
    return Claims(
        [
            Claim(both_forms, L_sym, "=", from_w_sym, error),
            Claim("L_rw = D^(-1) L = I - D^(-1) W", L_rw, "=", from_w_rw, error),
            Claim(f"L_rw u = lambda u, {pairs}", L_rw_U, "=", U * values, round_off(U)),
            Claim(f"L u = lambda D u, {pairs}", L @ U, "=", D_U * values, round_off(root)),
        ]
    )


def _node_values(values: ArrayLike, n: int, name: str) -> Matrix:
    """One finite number for each node."""
    values = numbers(values, name)
    if values.shape not in ((n,), (n, 1)):
        raise ValueError(f"{name} needs one number for each of {n} nodes; it has {values.shape}.")
    if values.dtype.kind == "f" and not np.isfinite(values).all():
        raise ValueError(f"{name}[{np.isfinite(values).argmin()}] is not finite. Give a number.")
    return values.ravel()


def _same_type(W: Matrix, values: Matrix) -> tuple[Matrix, Matrix]:
    """Both as Fractions if either holds any, so that the result is exact. Otherwise as floats."""
    convert = as_fractions if object in (W.dtype, values.dtype) else as_floats
    return convert(W), convert(values)
