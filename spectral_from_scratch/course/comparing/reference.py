"""The right answers: a trace's own steps, and those that follow from its W."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ...large import laplacians as large
from ...large.matrix import LargeMatrix
from ...large.sparse import Weights
from ...methods import METHODS
from ...run.clustering import embedding_steps
from ...stages.arrays import Labels, Matrix, Vector, as_floats, first_rows
from ...stages.degree import degree_matrix
from ...stages.distances import pairwise_distances
from ...stages.laplacians import laplacian, random_walk_laplacian, symmetric_laplacian
from ...support.types import Settings, Steps
from ..conventions import standard_methods

MAX_DENSE_NODES = 2000  # up to here, other methods and known slips are computed too
# For each step that follows from W, its function for a dense W and for a sparse one.
FROM_W: dict[str, tuple[Callable[..., Weights], Callable[..., LargeMatrix]]] = {
    "D": (degree_matrix, large.degree_matrix),
    "L": (laplacian, large.laplacian),
    "L_sym": (symmetric_laplacian, large.symmetric_laplacian),
    "L_rw": (random_walk_laplacian, large.random_walk_laplacian),
}


class Spectrum(NamedTuple):
    matrix: str
    values: Vector
    vectors: Matrix

    @property
    def is_complete(self) -> bool:
        """An iterative solver finds only the first few eigenpairs."""
        return len(self.values) == len(self.vectors)


@dataclass
class Reference:
    steps: Steps
    settings: Settings
    spectra: dict[str, Spectrum] = field(default_factory=dict)

    @property
    def method(self) -> str | None:
        return self.settings.get("method")

    @property
    def takes_largest(self) -> bool:
        """Whether the run took the largest eigenvalues, of which none is trivial."""
        return self.method is not None and METHODS[self.method].leading

    @property
    def is_small(self) -> bool:
        return "W" in self.steps and np.shape(self.steps["W"])[0] <= MAX_DENSE_NODES

    @cached_property
    def W(self) -> Any:
        return as_floats(self.steps["W"]) if self.is_small else self.steps["W"]

    def matrix(self, step: str) -> Any:
        """The step, whether or not this run made it. None if it cannot be known."""
        if step in self.steps:
            return self.steps[step]
        if step == "distances" and "X" in self.steps:
            X = self.steps.get("X_standardized", self.steps["X"])
            if len(X) <= MAX_DENSE_NODES:
                return pairwise_distances(X, metric=self.settings.get("metric") or "euclidean")
        if "W" not in self.steps:
            return None
        if step == "degrees":
            return self.W.sum(axis=1)
        return FROM_W[step][0 if self.is_small else 1](self.W) if step in FROM_W else None

    def n_vectors(self, otherwise: int) -> int:
        """How many columns U should have."""
        if (self.takes_largest or self.settings.get("n_vectors")) and "U" in self.steps:
            return self.steps["U"].shape[1]
        return self.settings.get("k", otherwise)

    def methods(self) -> list[str]:
        """The run's own method, and then the others that can be worked out."""
        others = [name for name in standard_methods() if self.is_small and name != self.method]
        has_own = self.is_small or "eigenvalues" in self.steps
        return [self.method, *others] if self.method and has_own else others

    def spectrum(self, method: str) -> Spectrum:
        matrix = METHODS[method].vectors_of
        if matrix not in self.spectra:
            self.spectra[matrix] = Spectrum(matrix, *self._eigenpairs(method))
        return self.spectra[matrix]

    def _eigenpairs(self, method: str) -> tuple[Vector, Matrix]:
        if method == self.method and "eigenvectors" in self.steps:
            values, vectors = self.steps["eigenvalues"], self.steps["eigenvectors"]
            # A run with the step "gain" solved for a part of the graph, which we cannot repeat.
            if len(values) == len(vectors) or not self.is_small or "gain" in self.steps:
                return values, vectors
        tau = self.settings.get("tau") if method == self.method else None
        steps = embedding_steps(self.W, 1, method, tau)
        return steps["eigenvalues"], steps["eigenvectors"]

    def by_node(self, labels: Labels) -> Labels:
        """Labels for the nodes, where a run has merged equal points."""
        merged = "node_of_row" in self.steps
        return labels[first_rows(self.steps["node_of_row"])] if merged else labels
