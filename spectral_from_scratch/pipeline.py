"""The algorithm as a textbook prints it: from the weights W of a graph to k clusters of its nodes.

`method` is an entry of METHODS, and `record(name, value)` keeps a value for explain() and returns
it. `stages` is the module that does the arithmetic: stages/, or large/ for the iterative solver.
On paper, leave out the lines marked (*), and `null_space`. They serve explain(), or accuracy.

run/clustering.py calls this. Where the zero eigenvalues count the components, it also sees to it
that a graph with k or more components is divided only between them.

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
    d = record("degrees", stages.degrees(W))  # d[i] is the sum of row i of W
    record("D", stages.degree_matrix(W))  # D = diag(d)
    record("L", stages.laplacian(W))  # L = D - W
    components = record("components", stages.connected_components(W))  # (*)
    M = record(method.matrix_name, method.matrix(W, stages))  # L, or L_sym = D^(-1/2) L D^(-1/2)
    if method.random_walk:  # (*) eigh needs a symmetric matrix, so L_rw = D^(-1) L is only shown
        record("L_rw", stages.random_walk_laplacian(W))  # (*)
    count = options.n_eigenpairs or method.n_columns(k)  # k, but a dense run asks for all n
    null_space = method.null_space(d, components, count)  # (*) exact eigenvectors of eigenvalue 0
    values, V = stages.smallest_eigenpairs(M, count, null_space=null_space, **options.eigensolver)
    record("eigenvalues", values)  # M v = lambda v, for each column v of V
    V = method.repair_round_off(V, values, W, d, components)  # (*)
    V = record("eigenvectors", method.rescale(V, d))  # D^(-1/2) V for "ncut", and otherwise V
    U = record("U", V[:, : method.n_columns(k)])  # the first k columns
    return record("embedding", method.rows(U, values))  # the rows of U, at length 1 for "njw"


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
