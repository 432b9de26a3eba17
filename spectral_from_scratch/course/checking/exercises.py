"""The fourteen exercises. The handout, the starter and the marking are all made from this table."""

import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, partial

import numpy as np

from ...run.clustering import embedding_steps
from ...stages.arrays import ArrayLike, Labels, as_floats
from ...stages.cuts import cut, ncut, ratio_cut
from ...stages.degree import degree_matrix
from ...stages.distances import pairwise_distances
from ...stages.eigen import smallest_eigenpairs
from ...stages.embedding import normalize_rows
from ...stages.k_means import assign_clusters, kmeans, update_centers
from ...stages.laplacians import laplacian, symmetric_laplacian
from ...stages.similarity import gaussian_graph, gaussian_weights, knn_graph
from .. import answers
from . import cases

SUMS = {"sum": "the sum", "half": "half the sum", "mean": "the mean"}
JOINS = {
    "mean": "1 if each of i and j chose the other, 1/2 if only one did, and 0 if neither did",
    "or": "1 if either of i and j chose the other, and 0 if neither did",
    "and": "1 if each of i and j chose the other, and 0 otherwise",
}
DIAGONALS = {
    "zero": "No point is joined to itself: the diagonal is 0.",
    "one": "Each point is joined to itself too, at distance 0: the diagonal is 1.",
    "either": "The diagonal may be all 0 or all 1.",
}
GROUND_RULES = (
    "Matrices arrive as numpy arrays of floats, and labels as arrays of integers.",
    "A W that you are given is a graph's symmetric matrix of weights. None is negative, the "
    "diagonal is 0, and every node has at least one edge. The graph may be disconnected.",
    "Labels that you are given run from 0 to k - 1, and each is used.",
    "Return numpy arrays or lists, without rounding.",
    "Do not change an argument in place.",
    "A function may call your other functions. While it is checked they are replaced by right "
    "ones, so one slip costs one exercise. A call with an extra argument goes to your own.",
)


@dataclass(frozen=True)
class Conventions:
    """The matters on which courses differ, and that an instructor may choose."""

    convention: str = "sum"
    symmetrize: str = "mean"
    gaussian_diagonal: str = "zero"

    def __post_init__(self) -> None:
        table = {"convention": SUMS, "symmetrize": JOINS, "gaussian_diagonal": DIAGONALS}
        for option, choices in table.items():
            if (value := getattr(self, option)) not in choices:
                raise ValueError(f"{option} must be one of {', '.join(choices)}, not {value!r}.")


@dataclass(frozen=True)
class Exercise:
    signature: str
    statement: str
    reference: cases.Function
    draw: Callable[[np.random.Generator], Iterator[cases.Case]]
    fault: Callable[..., str | None] = answers.array_fault

    @property
    def name(self) -> str:
        return self.signature.partition("(")[0]

    @property
    def arguments(self) -> list[str]:
        return self.signature.partition("(")[2].rstrip(")").split(", ")

    def cases(self, seed: int) -> list[cases.Case]:
        """The same seed gives the same inputs, whichever other exercises are set."""
        if seed < 0:
            raise ValueError(f"The seed must be 0 or more, not {seed}.")
        return list(self.draw(np.random.default_rng([seed, zlib.crc32(self.name.encode())])))


def spectral_clustering(W: ArrayLike, k: int) -> Labels:
    return kmeans(embedding_steps(as_floats(W), k, "ncut")["embedding"], k).labels


@cache
def exercises(conventions: Conventions) -> dict[str, Exercise]:
    diagonal = conventions.gaussian_diagonal
    table = (
        Exercise(
            "pairwise_distances(X)",
            "X holds n points, one a row. Return the n x n matrix of their Euclidean distances.",
            pairwise_distances,
            cases.for_distances,
        ),
        Exercise(
            "knn_graph(distances, n_neighbors)",
            "Each point chooses the n_neighbors other points nearest to it; there are no ties. "
            f"Return the n x n matrix W, in which W[i, j] is {JOINS[conventions.symmetrize]}.",
            partial(knn_graph, symmetrize=conventions.symmetrize),
            cases.for_knn,
        ),
        Exercise(
            "gaussian_graph(distances, sigma)",
            "Return the n x n matrix W that joins two points at distance d with weight "
            f"exp(-d^2 / (2 sigma^2)). {DIAGONALS[diagonal]}",
            gaussian_weights if diagonal == "one" else gaussian_graph,
            cases.for_gaussian,
            answers.either_diagonal_fault if diagonal == "either" else answers.array_fault,
        ),
        Exercise(
            "degree_matrix(W)",
            "The degree of a node is the total weight of its edges. Return the n x n matrix D "
            "that has the degrees on its diagonal and 0 elsewhere.",
            degree_matrix,
            cases.for_weights,
        ),
        Exercise(
            "laplacian(W)",
            "Return the n x n matrix L = D - W, where D has the degrees (the total weight of each "
            "node's edges) on its diagonal.",
            laplacian,
            cases.for_weights,
        ),
        Exercise(
            "symmetric_laplacian(W)",
            "Return the n x n matrix L_sym = D^(-1/2) (D - W) D^(-1/2), where D has the degrees "
            "(the total weight of each node's edges) on its diagonal.",
            symmetric_laplacian,
            cases.for_weights,
        ),
        Exercise(
            "smallest_eigenpairs(L, k)",
            "L is a symmetric n x n Laplacian. Return (values, vectors): its k smallest "
            "eigenvalues in ascending order, zeros and repeats included, and an n x k matrix whose "
            "column j is an eigenvector of length 1 for values[j]. Any signs will do, and any "
            "independent columns for a repeated eigenvalue. You may call numpy's or scipy's "
            "eigensolvers; only those for symmetric matrices promise independent columns.",
            smallest_eigenpairs,
            cases.for_eigenpairs,
            answers.eigenpairs_fault,
        ),
        Exercise(
            "normalize_rows(U)",
            "Return a matrix like U, with each row scaled to Euclidean length 1. No row is all 0.",
            normalize_rows,
            cases.for_rows,
        ),
        Exercise(
            "assign_clusters(Y, centers)",
            "Y and centers hold one point a row. Return n labels: for each row of Y, the row "
            "number (from 0) of the nearest centre by Euclidean distance. There are no ties.",
            assign_clusters,
            cases.for_assignment,
        ),
        Exercise(
            "update_centers(Y, labels, k)",
            "Return the matrix of k centres, in which row j is the mean of the rows of Y that have "
            "label j. No cluster is empty.",
            update_centers,
            cases.for_update,
        ),
        Exercise(
            "cut(W, labels)",
            "labels puts the nodes in two or more clusters. Return one number: the total weight of "
            "the edges that join different clusters, each edge counted once.",
            cut,
            cases.for_scores,
        ),
        Exercise(
            "ratio_cut(W, labels)",
            f"Return {SUMS[conventions.convention]}, over the two or more clusters A, of "
            "W(A, rest) / |A|. W(A, rest) is the total weight of the edges that leave A, and |A| "
            "is the number of nodes in A.",
            partial(ratio_cut, convention=conventions.convention),
            cases.for_scores,
        ),
        Exercise(
            "ncut(W, labels)",
            f"Return {SUMS[conventions.convention]}, over the two or more clusters A, of "
            "W(A, rest) / vol(A). W(A, rest) is the total weight of the edges that leave A, and "
            "vol(A) is the sum of the degrees of the nodes in A.",
            partial(ncut, convention=conventions.convention),
            cases.for_scores,
        ),
        Exercise(
            "spectral_clustering(W, k)",
            "Return n labels that put the nodes in k clusters, for k of 2 or more, under any "
            "names. Use any standard method: take the eigenvectors of the k smallest eigenvalues "
            "of L, L_sym or L_rw, and cluster their rows. Each graph has k evident groups, on "
            "which all these methods agree. One start of k-means is enough: after an unlucky "
            "start, even one that leaves a cluster empty, your function is called again.",
            spectral_clustering,
            cases.for_clustering,
            answers.partition_fault,
        ),
    )
    return {exercise.name: exercise for exercise in table}


EXERCISES = tuple(exercises(Conventions()))


def require_exercise(name: str) -> None:
    if name not in EXERCISES:
        close = get_close_matches(name.lower(), EXERCISES, n=1)
        hint = f"Did you mean {close[0]}?" if close else f"They are {', '.join(EXERCISES)}."
        raise ValueError(f"{name!r} is not one of the exercises. {hint}")
