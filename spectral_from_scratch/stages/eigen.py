"""Stage 5: the smallest eigenpairs of a Laplacian, with rules for signs and the null space."""

from __future__ import annotations

import numpy as np

from .arrays import ArrayLike, Labels, Matrix, Vector, as_floats
from .components import connected_components, size_ranks


def smallest_eigenpairs(
    L: ArrayLike, k: int, *, null_space: Matrix | None = None
) -> tuple[Vector, Matrix]:
    """The k smallest eigenvalues of a symmetric L, ascending, and their eigenvectors as columns.

    Each vector has length 1, and its last nonzero entry is positive. Von Luxburg (2007), section 4.

    `null_space` has orthonormal eigenvectors of eigenvalue 0, to use in place of the arbitrary ones
    that eigh would choose. For L = D - W they are found here. For L_sym, pass them in.

    >>> smallest_eigenpairs([[1, -1, 0], [-1, 2, -1], [0, -1, 1]], 2)[0].round(3)
    array([0., 1.])
    """
    L = as_floats(L)
    if not 1 <= k <= len(L):
        raise ValueError(f"k must be from 1 to {len(L)}, the number of rows of L, not {k}.")
    bound = np.abs(L).sum(axis=1).max() or 1.0  # no eigenvalue is larger than this
    if np.abs(L - L.T).max() > 1e-6 * bound:
        raise ValueError(
            "L is not symmetric, so eigh would be silently wrong. For L_rw, solve "
            "symmetric_laplacian(W) and divide row i of the eigenvectors by sqrt(d[i])."
        )
    if null_space is None and _is_d_minus_w(L):
        null_space = null_space_basis(connected_components(L), np.ones(len(L)))
    if null_space is None:
        values, vectors = np.linalg.eigh(L)
        return values[:k], fix_signs(vectors[:, :k])

    # Adding this term raises the eigenvalue of the known vectors above all others (deflation), so
    # eigh lists them last. The others are then perpendicular to them, even if their eigenvalues are
    # almost 0. The known vectors go in front, and taking the first k drops eigh's copies of them.
    values, vectors = np.linalg.eigh(L + 2 * bound * null_space @ null_space.T)
    values = np.concatenate([np.zeros(null_space.shape[1]), np.maximum(values, 0)])
    return values[:k], fix_signs(np.hstack([null_space, vectors])[:, :k])


def _is_d_minus_w(L: Matrix) -> bool:
    rows_sum_to_zero = np.abs(L.sum(axis=1)) <= 1e-12 * L.diagonal()
    return bool(rows_sum_to_zero.all() and (np.triu(L, 1) <= 0).all())


def null_space_basis(components: Labels, first: Vector, count: int | None = None) -> Matrix:
    """Orthonormal eigenvectors of eigenvalue 0: one for each component, or the first `count`.

    `first` is ones for L, and sqrt(d) for L_sym. Each further vector belongs to one component, from
    the largest down. It is a multiple of `first` on that component, a multiple of the other sign on
    all later ones, and 0 on earlier ones. Gram-Schmidt would give the same.
    """
    ranks = size_ranks(components)
    n_components = ranks.max() + 1
    columns = [_unit(first)]
    for j in range(min(count or n_components, n_components) - 1):
        this, later = first * (ranks == j), first * (ranks > j)
        this_length, later_length = np.linalg.norm(this), np.linalg.norm(later)
        columns.append(_unit(later_length * _unit(this) - this_length * _unit(later)))
    return fix_signs(np.transpose(columns))


def _unit(vector: Vector) -> Vector:
    return vector / np.linalg.norm(vector)


def fix_signs(vectors: Matrix) -> Matrix:
    """If u is an eigenvector, so is -u. Take the one whose last nonzero entry is positive."""
    magnitudes = np.abs(vectors)
    nonzero = magnitudes > 1e-8 * magnitudes.max(axis=0)  # anything smaller may be round-off
    last = len(vectors) - 1 - nonzero[::-1].argmax(axis=0)
    signs = np.sign(vectors[last, np.arange(vectors.shape[1])])
    return vectors * signs + 0.0  # adding 0.0 turns -0.0 into 0.0
