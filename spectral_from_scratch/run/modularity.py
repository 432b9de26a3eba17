"""Newman's version of pipeline.embed, which takes the largest eigenpairs of B."""

import numpy as np

from ..methods import Method
from ..stages.arrays import Matrix, Number, Vector
from ..stages.eigen import fix_signs
from ..stages.protocols import Record, StageOptions, Stages


def embed_by_modularity(
    W: Matrix,
    k: int,
    method: Method,
    record: Record,
    stages: Stages,
    options: StageOptions,
    whole_degrees: Vector | None,
    whole_volume: Number | None,
) -> Matrix:
    """If W is one part of a graph, B uses the degrees and the volume of the whole graph."""
    d = record("degrees", stages.degrees(W))
    record("D", stages.degree_matrix(W))
    record("L", stages.laplacian(W))  # the scores are explained with D and L
    record("components", stages.connected_components(W))
    if whole_degrees is None:
        B = method.matrix(W, stages)
    else:
        d, B = whole_degrees, stages.part_modularity_matrix(W, whole_degrees, whole_volume)
    B = record(method.matrix_name, B)
    count = options.n_eigenpairs
    values, V = stages.largest_eigenpairs(B, count, float(d.max()), **options.eigensolver)
    record("eigenvalues", values)  # descending
    # A node of degree 0 has a row of zeros in B, so lambda u = 0 there. Anything else is round-off.
    V = record("eigenvectors", fix_signs(np.where((d == 0)[:, None] & (values != 0), 0.0, V)))
    U = record("U", V[:, : method.n_columns(k)])
    return record("embedding", method.rows(U, values))
