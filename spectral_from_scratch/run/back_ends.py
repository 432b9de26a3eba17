"""The stages of one run: the plain ones for the dense solver, and those of large/ for the other."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ..auto.eigengap import EIGENVALUES_READ, read_gaps, suggest_k
from ..auto.valleys import Terrain, choose_k
from ..large import components as large_components
from ..large import eigen as large_eigen
from ..large import k_means as large_kmeans
from ..large import laplacians as large_laplacian
from ..large import modularity as large_modularity
from ..large import rounding as large_rounding
from ..large.eigen.few import first_eigenvectors
from ..large.k_means import shared
from ..large.modularity import ModularityMatrix
from ..large.sparse import ImplicitMatrix
from ..methods import METHODS
from ..stages import Stages, components, eigen, rounding
from ..stages import k_means as kmeans
from ..stages import laplacians as laplacian
from ..stages import modularity_method as modularity
from ..stages.arrays import Labels, Matrix, SquareMatrix, Vector
from ..stages.degree import root_degrees
from ..stages.round_off import recompute_low_degree_rows, zero_outside_support
from ..support import limits
from ..support.progress import Report
from ..tracer import Tracer
from .options import Options

DENSE_MATRICES = 10  # n x n arrays alive at once on the dense path, eigh's workspace included
TRIAL_STARTS = 3

# The eigenpairs found so far on one graph, and the iterative solver's report, by the matrix's name.
Solved = dict[str, tuple[Vector, Matrix, object]]


def choose_solver(options: Options, n: int, *, exact: bool = False) -> str:
    """Dense for a small graph, for Fractions, or when much of the spectrum is wanted."""
    dense_bytes = DENSE_MATRICES * 8 * n**2
    if options.solver == "auto":
        wanted = max(
            0 if options.k == "auto" else options.k,
            options.n_eigenpairs or 0,
            options.n_vectors or 0,
        )
        worthwhile = n <= limits.AUTO_DENSE_NODES or exact or wanted > n / 6
        return "dense" if worthwhile and dense_bytes <= limits.MEMORY_LIMIT else "iterative"
    if options.solver == "dense":
        graphs = f" with {options.sparse_graphs()}" if options.graph == "gaussian" else ""
        remedy = f'Use solver="iterative"{graphs}.'
        limits.require_memory(dense_bytes, f'solver="dense" on {n:,} nodes', remedy)
    return options.solver


def stages_for(
    options: Options,
    tau: float | None,
    tracer: Tracer,
    report: Report,
    solved: Solved | None = None,
    *,
    short_cuts: bool = False,
) -> Stages:
    """The stages with these options filled in. `tracer` is the one that the run records in.

    With `short_cuts`, the dense solver may leave out the eigenvectors that the run does not use,
    and its k-means shares work between starts.
    """
    dense = options.solver == "dense"
    spectrum = _Spectrum(options, tracer, report, {} if solved is None else solved, short_cuts)
    matrices = laplacian if dense else large_laplacian

    def with_degrees(stage: Callable[..., SquareMatrix]) -> Callable[..., SquareMatrix]:
        steps = tracer.steps  # a method of one's own may hand in another W
        return (
            stage if dense else lambda W: stage(W, d=steps["degrees"] if W is steps["W"] else None)
        )

    init = options.init
    if isinstance(init, tuple) and "node_of_row" in tracer.steps:
        init = tracer.steps["node_of_row"][list(init)]
    starts = {"n_init": options.n_init, "max_iter": options.max_iter, "seed": options.seed}
    dense_kmeans = shared if short_cuts else kmeans
    stages = Stages(
        degree_matrix=with_degrees(matrices.degree_matrix),
        laplacian=with_degrees(matrices.laplacian),
        symmetric_laplacian=with_degrees(matrices.symmetric_laplacian),
        random_walk_laplacian=with_degrees(matrices.random_walk_laplacian),
        regularized_laplacian=with_degrees(partial(matrices.regularized_laplacian, tau=tau)),
        modularity_matrix=(modularity if dense else large_modularity).modularity_matrix,
        connected_components=(components if dense else large_components).connected_components,
        smallest_eigenpairs=spectrum.smallest_eigenpairs,
        largest_eigenpairs=spectrum.largest_eigenpairs,
        suggest_k=spectrum.suggest_k,
        kmeans=partial((dense_kmeans if dense else large_kmeans).kmeans, init=init, **starts),
        median_split=rounding.median_split,
        sweep_cut=(rounding if dense else large_rounding).sweep_cut,
    )
    if "whole_degrees" not in tracer.steps:
        return stages
    # W is a part of a graph, and recursive_cut wants the modularity of the whole.
    whole = {"d": tracer.steps["whole_degrees"], "volume": tracer.steps["whole_volume"]}
    of_part = modularity.part_modularity_matrix if dense else ModularityMatrix
    return stages._replace(
        modularity_matrix=partial(of_part, **whole),
        sweep_cut=partial(large_rounding.sweep_cut, **whole),
    )


class _Spectrum:
    """The stages that do better for knowing the degrees and components recorded so far."""

    def __init__(
        self, options: Options, tracer: Tracer, report: Report, solved: Solved, short_cuts: bool
    ) -> None:
        self.options, self.tracer, self.report, self.solved = options, tracer, report, solved
        self.method, self.steps = METHODS[options.method], tracer.steps
        self.short_cuts = short_cuts

    def smallest_eigenpairs(
        self, M: Matrix | ImplicitMatrix, k: int | str
    ) -> tuple[Vector, Matrix]:
        wanted = k if isinstance(k, int) else max(EIGENVALUES_READ, self._zeros() or 0)
        count = max(wanted, self.options.n_eigenpairs or 0, self.options.n_vectors or 0)
        count, name = min(count, len(M)), self.method.matrix_name
        if name not in self.solved or self.solved[name][1].shape[1] < count:
            self.solved[name] = self._solve(M, count)
        values, V, solver_report = self.solved[name]
        if solver_report:
            self.tracer.record("solver_report", solver_report)
        return values, V

    def _solve(self, M: Matrix | ImplicitMatrix, count: int) -> tuple[Vector, Matrix, object]:
        """Set the null space by our rule, solve for the rest, and repair what round-off decides."""
        self.report("finding the smallest eigenvectors")
        limits.require_eigenvector_memory(len(M), count)
        root, pieces = root_degrees(self.steps["degrees"]), self.steps["components"]
        # The vector that M sends to 0.
        null = {"RatioCut": np.ones(len(M)), "Ncut": root, None: None}[self.method.relaxes]
        solver_report = None
        if isinstance(M, ImplicitMatrix):
            seed, report = self.options.seed, self.report
            values, V, solver_report = large_eigen.smallest_eigenpairs(
                M, count, components=pieces, null_weights=null, seed=seed, progress=report
            )
        else:
            basis = None if null is None else eigen.null_space_basis(pieces, null)
            few = first_eigenvectors(M, count, basis) if self.short_cuts else None
            # eigh finds all n pairs however few are wanted, so all are kept.
            values, V = few or eigen.smallest_eigenpairs(M, len(M), null_space=basis)
        if self.method.relaxes == "Ncut":
            V = recompute_low_degree_rows(self.steps["W"], root, values[: V.shape[1]], V)
        elif null is None:
            V = eigen.fix_signs(zero_outside_support(V, pieces))
        return values, V, solver_report

    def largest_eigenpairs(self, B: Matrix | ModularityMatrix, k: int) -> tuple[Vector, Matrix]:
        count = max(self.options.n_vectors or self.method.width(k), self.options.n_eigenpairs or 0)
        self.report("finding the leading eigenvectors")
        limits.require_eigenvector_memory(len(B), count)
        d = self.steps.get("whole_degrees", self.steps["degrees"])
        if isinstance(B, ModularityMatrix):
            values, V, solver_report = large_eigen.largest_eigenpairs(
                B, count, seed=self.options.seed, progress=self.report
            )
            self.tracer.record("solver_report", solver_report)
        else:
            values, V = modularity.largest_eigenpairs(B, len(B), float(d.max()))
        # A node of degree 0 has a row of zeros, so lambda u = 0 there, whatever round-off says.
        return values, eigen.fix_signs(np.where((d == 0)[:, None] & (values != 0), 0.0, V))

    def suggest_k(self, values: Vector) -> int:
        L = self.steps["L"]
        mean = float(L.diagonal().mean()) if self.method.relaxes == "RatioCut" else 1.0
        gaps = read_gaps(values, len(L), mean)
        # Only the default graph has a tree. On it the regularized eigenvectors may sit on a few
        # nodes each, and then their borders say nothing of the points.
        if "spanning_tree" in self.steps and self.method.counts_components and gaps.ratios:
            counts = np.bincount(self.steps.get("node_of_row", np.arange(len(L))))
            terrain = Terrain(self.steps["neighbors"], self.steps["neighbor_distances"], counts)
            return choose_k(gaps, terrain, self._trial_clusters)
        return suggest_k(values, n_components=self._zeros(), n_nodes=len(L), mean_eigenvalue=mean)

    def _trial_clusters(self, k: int) -> Labels:
        """A quick k-means, the same for both solvers and every seed."""
        Y = self.method.rows(self.steps["eigenvectors"][:, :k])
        return large_kmeans.kmeans(Y, k, n_init=TRIAL_STARTS, seed=0).labels

    def _zeros(self) -> int | None:
        return int(self.steps["components"].max()) + 1 if self.method.counts_components else None
