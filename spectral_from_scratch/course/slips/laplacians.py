"""Mistakes in the degrees and the Laplacians."""

from collections.abc import Callable

import numpy as np

from ...stages.arrays import Matrix, Vector
from ...stages.degree import degree_matrix, degrees
from ...stages.laplacians import laplacian, random_walk_laplacian, symmetric_laplacian
from .slip import Mistake, gives, unweighted

REVERSED = "Every sign is reversed, as in W - D in place of D - W."


def degree_mistakes() -> list[Mistake]:
    return [
        gives(
            lambda W: degree_matrix(unweighted(W)),
            "Neighbours are counted, where the weights of their edges should be added up.",
        ),
        gives(
            degrees, "These are the degrees as a vector. D is a matrix with them on its diagonal."
        ),
        gives(lambda W: 2 * degree_matrix(W), "Each edge is counted twice at each of its ends."),
    ]


def _other_laplacians(asked: str) -> list[Mistake]:
    family: dict[str, tuple[Callable[..., Matrix], str]] = {
        "L": (laplacian, "the unnormalised Laplacian, L = D - W"),
        "L_sym": (symmetric_laplacian, "the symmetric Laplacian, L_sym = D^(-1/2) L D^(-1/2)"),
        "L_rw": (random_walk_laplacian, "the random-walk Laplacian, L_rw = D^(-1) L"),
    }
    make, wanted = family.pop(asked)
    return [
        gives(lambda W: -make(W), REVERSED),
        *(gives(other, f"This is {words}, not {wanted}.") for other, words in family.values()),
    ]


def laplacian_mistakes() -> list[Mistake]:
    counted = "Neighbours are counted for the degrees, where their weights should be added up."
    return [
        *_other_laplacians("L"),
        gives(lambda W: degree_matrix(unweighted(W)) - W, counted),
        gives(lambda W: laplacian(unweighted(W)), f"{counted} Every edge is given weight 1."),
        gives(lambda W: degree_matrix(W) + W, "W is added to D, not taken from it."),
        *(
            gives(
                spread,
                "W is taken from the vector of degrees, which numpy repeats across the whole "
                "matrix. The degrees belong on the diagonal only.",
            )
            for spread in (lambda W: degrees(W) - W, lambda W: degrees(W)[:, None] - W)
        ),
    ]


def _scaled(M: Matrix, d: Vector, power: float) -> Matrix:
    return M * np.outer(d, d) ** power


def symmetric_laplacian_mistakes() -> list[Mistake]:
    return [
        *_other_laplacians("L_sym"),
        gives(
            lambda W: np.eye(len(W)) - symmetric_laplacian(W),
            "This is D^(-1/2) W D^(-1/2), which is I - L_sym. Ng, Jordan and Weiss call it L, and "
            "take its largest eigenvalues.",
            is_convention=True,
        ),
        gives(
            lambda W: np.eye(len(W)),
            "Only the diagonal is left, as when the matrices are multiplied entry by entry.",
        ),
        gives(
            lambda W: _scaled(laplacian(W), degrees(W), -1.0),
            "L is divided by the degrees on each side, not by their square roots.",
        ),
        gives(
            lambda W: _scaled(laplacian(W), degrees(W), 0.5),
            "L is multiplied by the square roots of the degrees, not divided by them.",
        ),
        gives(
            lambda W: np.eye(len(W)) - _scaled(W, degrees(unweighted(W)), -0.5),
            "Neighbours are counted for the degrees, where their weights should be added up.",
        ),
    ]


def random_walk_mistakes() -> list[Mistake]:
    return [
        *_other_laplacians("L_rw"),
        gives(
            lambda W: random_walk_laplacian(W).T,
            "The columns of L are divided by the degrees, not the rows.",
        ),
        gives(
            lambda W: np.eye(len(W)) - random_walk_laplacian(W),
            "This is the walk's transition matrix P. L_rw is I - P.",
        ),
    ]
