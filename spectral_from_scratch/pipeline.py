"""The algorithm box: from the weights W of a graph to k clusters of its n nodes.

`method` is a row of METHODS. `record(name, value)` keeps a step for explain(), and returns it.
`stages` is a module: stages/, or for a graph of over 400 nodes large/, which has the same names.

>>> import spectral_from_scratch as sfs
>>> from spectral_from_scratch.methods import METHODS
>>> spectral_clustering(sfs.examples.seven_node(), 3, METHODS["ncut"], sfs.Tracer().record)
array([0, 1, 1, 1, 0, 2, 2])
"""

from . import stages
from .methods import Method
from .stages.arrays import Labels, Matrix
from .stages.protocols import NO_OPTIONS, Record, StageOptions, Stages


def embed(
    W: Matrix,
    k: int,
    method: Method,
    record: Record,
    stages: Stages = stages,
    options: StageOptions = NO_OPTIONS,
) -> Matrix:
    """Give each node a position, so that nodes joined by heavy edges lie close."""
    d = record("degrees", stages.degrees(W))
    record("D", stages.degree_matrix(W))
    record("L", stages.laplacian(W))  # D - W, shown whichever matrix the method solves
    components = record("components", stages.connected_components(W))
    M = record(method.matrix_name, method.matrix(W, stages))  # L, L_sym or L_tau
    if method.random_walk:
        record("L_rw", stages.random_walk_laplacian(W))  # only shown, since it is not symmetric

    count = options.n_eigenpairs or method.n_columns(k)  # a small run asks for all n, to show them
    null_space = method.null_space(d, components, count)  # the eigenvectors of eigenvalue 0
    values, V = stages.smallest_eigenpairs(M, count, null_space=null_space, **options.eigensolver)
    record("eigenvalues", values)  # ascending; the columns of V are their eigenvectors
    V = method.repair_round_off(V, values, W, d, components)
    V = record("eigenvectors", method.rescale(V, d))  # D^(-1/2) V for Ncut, and otherwise V
    U = record("U", V[:, : method.n_columns(k)])  # the first k columns
    return record("embedding", method.rows(U, values))  # as they are, or at length 1


def spectral_clustering(
    W: Matrix,
    k: int,
    method: Method,
    record: Record,
    stages: Stages = stages,
    options: StageOptions = NO_OPTIONS,
) -> Labels:
    """Von Luxburg (2007), section 4: embed the nodes, then cluster their positions."""
    Y = embed(W, k, method, record, stages, options)
    return record("kmeans", stages.kmeans(Y, k, **options.kmeans)).labels
