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
from ...stages.degree import degree_matrix, degrees
from ...stages.distances import pairwise_distances
from ...stages.laplacians import laplacian, random_walk_laplacian, symmetric_laplacian
from ...support.types import Settings, Steps
from ..conventions import standard_methods

MAX_DENSE_NODES = 2000  # up to here, other methods and known slips are computed too
# For each step that follows from W, its function for a dense W and for a sparse one.
FROM_W: dict[str, tuple[Callable[..., Weights], Callable[..., LargeMatrix]]] = {
    "degrees": (degrees, lambda W: W.sum(axis=1)),
    "D": (degree_matrix, large.degree_matrix),
    "L": (laplacian, large.laplacian),
    "L_sym": (symmetric_laplacian, large.symmetric_laplacian),
    "L_rw": (random_walk_laplacian, large.random_walk_laplacian),
}


class Spectrum(NamedTuple):
    matrix_name: str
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
        """The modularity method takes the largest eigenvalues, and has no trivial eigenvector."""
        return self.method is not None and METHODS[self.method].leading

    @property
    def is_small(self) -> bool:
        return "W" in self.steps and np.shape(self.steps["W"])[0] <= MAX_DENSE_NODES

    @property
    def is_of_a_part(self) -> bool:
        """Did recursive_cut split a part of a graph by modularity? That needs more than this W."""
        return "gain" in self.steps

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
        if "W" not in self.steps or step not in FROM_W:
            return None
        return FROM_W[step][0 if self.is_small else 1](self.W)

    def n_vectors(self, default: int) -> int:
        """How many columns U should have."""
        if (self.takes_largest or self.settings.get("n_vectors")) and "U" in self.steps:
            return self.steps["U"].shape[1]
        return self.settings.get("k", default)

    def methods(self) -> list[str]:
        """The run's own method, and then the others that can be worked out."""
        others = [name for name in standard_methods() if self.is_small and name != self.method]
        has_own = self.is_small or "eigenvalues" in self.steps
        return [self.method, *others] if self.method and has_own else others

    def spectrum(self, method: str | None = None) -> Spectrum:
        """The eigenpairs of a method's matrix. By default, those of the first of `methods`."""
        method = method or self.methods()[0]
        if (name := METHODS[method].vectors_of) not in self.spectra:
            steps = self._steps_with_eigenpairs(method)
            self.spectra[name] = Spectrum(name, steps["eigenvalues"], steps["eigenvectors"])
        return self.spectra[name]

    def _steps_with_eigenpairs(self, method: str) -> Steps:
        """Use the run's own eigenpairs, unless it found only a few and we can compute them all."""
        if method != self.method:
            return embedding_steps(self.W, 1, method)
        can_repeat = self.is_small and not self.is_of_a_part
        if "eigenvectors" in self.steps and (
            not can_repeat or len(self.steps["eigenvalues"]) == len(self.W)
        ):
            return self.steps
        return embedding_steps(self.W, 1, method, self.settings.get("tau"))

    def by_node(self, labels: Labels) -> Labels:
        """Labels for the nodes, where a run has merged equal points."""
        merged = "node_of_row" in self.steps
        return labels[first_rows(self.steps["node_of_row"])] if merged else labels
