"""The algorithm box: from the weights W of a graph to k clusters of its n nodes.

`method` is an entry of METHODS. `record(name, value)` keeps a step for explain(), and returns it.
`stages` has a function for each stage, with the caller's options (tau, the seed) filled in. For a
small graph they call those of stages/, and for a large one quicker ones that mean the same.
"""

from typing import Literal, Protocol, TypeVar

from .methods import Method
from .stages import Stages
from .stages.arrays import Labels, Matrix, SquareMatrix, same_partition
from .stages.components import group_components
from .stages.embedding import diffuse
from .stages.rounding import sign_split

Value = TypeVar("Value")

K = int | Literal["auto"]


class Record(Protocol):
    """Tracer.record, or any function that keeps a named step and returns its value."""

    def __call__(self, name: str, value: Value) -> Value: ...


def embed(
    W: SquareMatrix, k: K, method: Method, stages: Stages, record: Record, drop_first: bool = False
) -> tuple[Matrix, int, Labels]:
    """Give each node a position, so that nodes joined by heavy edges lie close."""
    d = record("degrees", W.sum(axis=1))
    record("D", stages.degree_matrix(W))
    record("L", stages.laplacian(W))  # D - W, shown whichever matrix the method solves
    components = record("components", stages.connected_components(W))  # 0, 1, ... for each node
    M = record(method.matrix_name, method.matrix(W, stages))  # the matrix to solve
    if method.random_walk:
        record("L_rw", stages.random_walk_laplacian(W))  # only shown: it is not symmetric

    # Ascending, with the vectors as columns. More than k may come, to show the gap after them.
    # Even where 0 is repeated, the first vector is constant for L, and sqrt(d) for L_sym.
    solve = stages.largest_eigenpairs if method.leading else stages.smallest_eigenpairs
    values, V = solve(M, k)  # only the modularity matrix is read from the top, descending
    record("eigenvalues", values)
    vectors = record("eigenvectors", method.rescale(V, d))  # V itself, unless random_walk
    if k == "auto":
        k = int(record("k_suggestion", stages.suggest_k(values)))  # from the gap in the values
    U = record("U", vectors[:, : method.width(k)])  # (n, k), for the textbook's Laplacians
    faded = diffuse(U, values, method.diffusion_time)  # U itself, in the textbook methods
    kept = faded[:, 1:] if drop_first and U.shape[1] > 1 else faded
    Y = record("embedding", method.rows(kept))  # row i is the position of node i
    return Y, k, components


def spectral_clustering(
    W: SquareMatrix,
    k: K,
    method: Method,
    stages: Stages,
    record: Record,
    drop_first: bool = False,
    assign: str = "kmeans",
    min_size: int = 1,
) -> tuple[Labels, str]:
    """Von Luxburg (2007), section 4: embed the nodes, then cluster their positions.

    Returns each node's label, and what decided it: `assign`, or "components".
    """
    Y, k, components = embed(W, k, method, stages, record, drop_first)

    # With more than k components, all columns of U have eigenvalue 0. So split no component.
    n_components = components.max() + 1
    keep_whole = method.counts_components and assign != "median" and min_size == 1  # sizes win
    if keep_whole and n_components > k:
        return group_components(components, k), "components"  # k - 1 with most nodes, and the rest

    if assign == "kmeans":
        labels = record("kmeans", stages.kmeans(Y, k)).labels  # the result also has every round
    elif assign == "sign":  # only for k = 2, where the last column comes from the second vector
        labels = sign_split(Y[:, -1])  # entries >= 0 against the negative ones
    elif assign == "median":
        labels = stages.median_split(Y[:, -1])  # the lower half against the upper half
    else:  # "sweep", also for k = 2: split that column at the threshold that scores best
        labels = stages.sweep_cut(W, Y[:, -1], objective=method.objective, min_size=min_size)

    # Exactly k components are the answer, even if a bad start of k-means, say, has missed them.
    if keep_whole and n_components == k and not same_partition(labels, components):
        return components, "components"
    return labels, assign
