"""Slips in the degrees and the Laplacians."""

from collections.abc import Callable

import numpy as np

from ...stages.arrays import Matrix
from ...stages.degree import degree_matrix, degrees
from ...stages.laplacians import laplacian, random_walk_laplacian, symmetric_laplacian
from .slip import KnownSlip

REVERSED_SIGNS = "Every sign is reversed, as in W - D in place of D - W."
ONLY_DIAGONAL = "Only the diagonal is left, as when the matrices are multiplied entry by entry."
# D^left M D^right, by (left, right). L_sym has (-0.5, -0.5), and L_rw has (-1, 0).
WRONG_DEGREE_POWERS: dict[tuple[float, float], str] = {
    (-1.0, -1.0): "The matrix is divided by the degrees on each side, not by their square roots.",
    (0.5, 0.5): "The matrix is multiplied by the square roots of the degrees, not divided by them.",
    (0.0, -1.0): "The columns of the matrix are divided by the degrees, not the rows.",
    **dict.fromkeys(
        [(-0.5, 0.5), (0.5, -0.5)],
        "One side is multiplied by the root of the degrees, and not divided by it.",
    ),
}


def unweighted(W: Matrix) -> Matrix:
    return np.asarray(W != 0, dtype=float)


def scaled(M: Matrix, W: Matrix, powers: tuple[float, float]) -> Matrix:
    """D^left M D^right for the powers (left, right), where D is the degree matrix of W."""
    return M * np.outer(degrees(W) ** powers[0], degrees(W) ** powers[1])


def _with_powers(powers: tuple[float, float]) -> list[KnownSlip]:
    """The wrong powers of D may be applied to L, or to W. The second may be subtracted from I."""
    return [
        KnownSlip(WRONG_DEGREE_POWERS[powers], formula)
        for formula in (
            lambda W: scaled(laplacian(W), W, powers),
            lambda W: scaled(W, W, powers),
            lambda W: np.eye(len(W)) - scaled(W, W, powers),
        )
    ]


def _other_laplacians(asked: str) -> list[KnownSlip]:
    laplacians: dict[str, tuple[Callable[[Matrix], Matrix], str]] = {
        "L": (laplacian, "the unnormalised Laplacian, L = D - W"),
        "L_sym": (symmetric_laplacian, "the symmetric Laplacian, L_sym = D^(-1/2) L D^(-1/2)"),
        "L_rw": (random_walk_laplacian, "the random-walk Laplacian, L_rw = D^(-1) L"),
    }
    right, wanted = laplacians.pop(asked)
    return [
        KnownSlip(REVERSED_SIGNS, lambda W: -right(W)),
        *(
            KnownSlip(f"This is {name}, not {wanted}.", other)
            for other, name in laplacians.values()
        ),
    ]


NEIGHBORS_COUNTED = KnownSlip(
    "Neighbours are counted, where the weights of their edges should be added up.",
    lambda W: degree_matrix(unweighted(W)),
)
EDGES_COUNTED_TWICE = KnownSlip(
    "Each edge is counted twice at each of its ends.", lambda W: 2 * degree_matrix(W)
)
DEGREE_SLIPS = [
    NEIGHBORS_COUNTED,
    KnownSlip(
        "These are the degrees as a vector. D is a matrix with them on its diagonal.", degrees
    ),
    EDGES_COUNTED_TWICE,
]
# The degrees are right, and D - W is not.
SUBTRACTION_SLIPS = [
    KnownSlip("W is added to D, not subtracted from it.", lambda W: degree_matrix(W) + W),
    *(
        KnownSlip(
            "W is subtracted from the vector of degrees, which numpy repeats across the whole "
            "matrix. The degrees belong on the diagonal only.",
            formula,
        )
        for formula in (lambda W: degrees(W) - W, lambda W: degrees(W)[:, None] - W)
    ),
]
# For a matrix that goes to the eigensolver, when we do not know which Laplacian was meant.
ANY_LAPLACIAN_SLIPS = [
    KnownSlip("W itself goes to the eigensolver. Its degrees are never used.", lambda W: W),
    *SUBTRACTION_SLIPS,
    KnownSlip(ONLY_DIAGONAL, lambda W: np.diag(1 - W.diagonal() / degrees(W))),
    KnownSlip(ONLY_DIAGONAL, lambda W: np.diag(W.diagonal() / degrees(W))),
    *(slip for powers in WRONG_DEGREE_POWERS for slip in _with_powers(powers)),
]
WRONG_DEGREES = f"The degrees are wrong. {NEIGHBORS_COUNTED.cause}"
LAPLACIAN_SLIPS = {
    "L": [
        *_other_laplacians("L"),
        KnownSlip(WRONG_DEGREES, lambda W: degree_matrix(unweighted(W)) - W),
        KnownSlip(
            f"{WRONG_DEGREES} Every edge is given weight 1.",
            lambda W: laplacian(unweighted(W)),
        ),
        *SUBTRACTION_SLIPS,
    ],
    "L_sym": [
        *_other_laplacians("L_sym"),
        KnownSlip(
            "This is D^(-1/2) W D^(-1/2), which is I - L_sym. Ng, Jordan and Weiss call it L, and "
            "take its largest eigenvalues.",
            lambda W: np.eye(len(W)) - symmetric_laplacian(W),
            is_convention=True,
        ),
        KnownSlip(ONLY_DIAGONAL, lambda W: np.eye(len(W))),
        *_with_powers((-1.0, -1.0)),
        *_with_powers((0.5, 0.5)),
        KnownSlip(
            WRONG_DEGREES,
            lambda W: np.eye(len(W)) - scaled(W, unweighted(W), (-0.5, -0.5)),
        ),
    ],
    "L_rw": [
        *_other_laplacians("L_rw"),
        KnownSlip(WRONG_DEGREE_POWERS[0.0, -1.0], lambda W: laplacian(W) / degrees(W)),
        KnownSlip(
            "This is the walk's transition matrix P. L_rw is I - P.",
            lambda W: np.eye(len(W)) - random_walk_laplacian(W),
        ),
    ],
}
