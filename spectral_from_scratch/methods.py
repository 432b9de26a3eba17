"""The methods. They differ in the matrix whose eigenvectors they take, and in their scaling."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from . import stages
from .stages.arrays import Labels, Matrix, Vector
from .stages.degree import root_degrees
from .stages.eigen import fix_signs, null_space_basis
from .stages.embedding import diffuse
from .stages.round_off import recompute_low_degree_rows, zero_on_other_components


class Method(NamedTuple):
    """One entry of METHODS, which is at the end of this file."""

    summary: str  # explain() prints this after the method's name; $...$ marks mathematics
    source: str  # where it was published
    matrix_name: str  # the step that M is recorded as
    matrix: Callable[..., Matrix]  # from W and the module of stages to the symmetric matrix M
    relaxes: Literal["RatioCut", "Ncut"] | None  # "RatioCut" for L, "Ncut" for L_sym, else None
    random_walk: bool = False  # change the eigenvectors of L_sym into those of L_rw = D^(-1) L
    unit_rows: bool = False  # scale each node's row to length 1
    leading: bool = False  # take the leading (largest) eigenvalues: M is the modularity matrix B
    # A run sets the three fields below from the caller's options, and passes tau to `matrix`.
    n_vectors: int | None = None  # the number of columns of U, if it is not k
    diffusion_time: int = 0  # multiply each column by (1 - lambda) to this power
    drop_first: bool = False  # leave the first, trivial eigenvector out of the embedding

    def n_columns(self, k: int) -> int:
        """k, or for modularity k - 1 (at least 1), since B has no trivial first eigenvector."""
        return self.n_vectors or (max(k - 1, 1) if self.leading else k)

    def null_space(self, d: Vector, components: Labels, count: int) -> Matrix | None:
        """L has the eigenvalue 0 for the vector of ones on each component, and L_sym for sqrt(d).

        Up to count + 1 vectors are returned, so that the solver knows if the next eigenvalue is 0.
        """
        if self.relaxes is None:
            return None
        first = np.ones(len(d)) if self.relaxes == "RatioCut" else root_degrees(d)
        return null_space_basis(components, first, count + 1)

    def repair_round_off(
        self, V: Matrix, values: Vector, W: Matrix, d: Vector, components: Labels
    ) -> Matrix:
        """Correct the tiny entries of V whose error `rescale` or `rows` would magnify."""
        if self.relaxes == "Ncut":
            return recompute_low_degree_rows(V, values, W, root_degrees(d))
        if self.relaxes == "RatioCut":
            return V
        return fix_signs(zero_on_other_components(V, components))

    def rescale(self, V: Matrix, d: Vector) -> Matrix:
        """If L_sym v = lambda v, then u = D^(-1/2) v solves L u = lambda D u."""
        # u and -u are equally good. fix_signs takes the one whose last nonzero entry is positive.
        return fix_signs(V / root_degrees(d)[:, None]) if self.random_walk else V

    def rows(self, U: Matrix, values: Vector) -> Matrix:
        """Row i of the result is the new position of node i."""
        Y = diffuse(U, values, self.diffusion_time)  # U itself, in the textbook's methods
        if self.drop_first and Y.shape[1] > 1:
            Y = Y[:, 1:]
        return stages.normalize_rows(Y) if self.unit_rows else Y

    @property
    def counts_components(self) -> bool:
        """Does the number of zero eigenvalues count the components? It does for L and L_sym."""
        return self.relaxes is not None

    @property
    def constant_first(self) -> bool:
        """Is the first eigenvector constant, as for L and L_rw?"""
        return self.relaxes == "RatioCut" or self.random_walk

    @property
    def vectors_of(self) -> str:
        """The name of the matrix whose eigenvectors are the columns of U."""
        return "L_rw" if self.random_walk else self.matrix_name

    @property
    def objective(self) -> str:
        """The score that assign="sweep" optimizes, and that the answer is judged by."""
        if self.leading:
            return "modularity"
        return "ratio_cut" if self.relaxes == "RatioCut" else "ncut"


METHODS = {
    "ratio_cut": Method(
        "which relaxes RatioCut",
        source="von Luxburg (2007), sections 4 and 5.2",
        matrix_name="L",  # D - W
        matrix=lambda W, stages: stages.laplacian(W),
        relaxes="RatioCut",
    ),
    "ncut": Method(
        "Shi and Malik's relaxation of Ncut",
        source="Shi and Malik (2000)",
        matrix_name="L_sym",  # D^(-1/2) L D^(-1/2)
        matrix=lambda W, stages: stages.symmetric_laplacian(W),
        relaxes="Ncut",
        random_walk=True,
    ),
    "njw": Method(
        "the method of Ng, Jordan and Weiss",
        source="Ng, Jordan and Weiss (2002)",
        matrix_name="L_sym",
        matrix=lambda W, stages: stages.symmetric_laplacian(W),
        relaxes="Ncut",
        unit_rows=True,
    ),
    "lsym": Method(
        "which takes the eigenvectors of $L_sym$ as they are",
        source="Ng, Jordan and Weiss (2002), without their scaling of the rows",
        matrix_name="L_sym",
        matrix=lambda W, stages: stages.symmetric_laplacian(W),
        relaxes="Ncut",
    ),
    "regularized": Method(
        "which raises every degree before it normalizes",
        source="Qin and Rohe (2013)",
        matrix_name="L_tau",  # I - (D + tau I)^(-1/2) W (D + tau I)^(-1/2)
        matrix=lambda W, stages, tau=None: stages.regularized_laplacian(W, tau),
        relaxes=None,
        unit_rows=True,
    ),
    "modularity": Method(
        "Newman's relaxation of modularity",
        source="Newman (2006)",
        matrix_name="B",  # W - d d^T / vol(V)
        matrix=lambda W, stages: stages.modularity_matrix(W),
        relaxes=None,
        leading=True,
    ),
}
