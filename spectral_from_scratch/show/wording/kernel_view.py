"""A run of kernel k-means as the wording reads it, and its drawings."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from ...stages.arrays import Labels, Matrix, Vector, as_floats
from ...stages.kernel_kmeans import mean_shares
from ..picture import Drawing
from ..projection import kernel_plane
from .drawings import CENTERS, MOST_IN_A_ROUND, colored
from .scene import drawing, sampled_nodes
from .view import View

AXES = ("kernel principal axis 1", "kernel principal axis 2")


class KernelView(View):
    """There is no graph here: the nodes are the rows of K."""

    @property
    def n(self) -> int:
        return len(self.steps["K"])

    @cached_property
    def labels(self) -> Labels:
        return self.steps["labels"]

    @cached_property
    def focus(self) -> int:
        """A node whose distance to its centre is worth working out."""
        return self.shown[np.argmax(self.steps["rounds"][-1].misfits[self.shown] != 0)]

    @cached_property
    def shown(self) -> list[int]:
        spread = np.linspace(0, self.n - 1, self.few if self.abridged else self.n)
        return list(spread.round().astype(int).tolist())

    @cached_property
    def plane(self) -> Matrix:
        return kernel_plane(self.steps["K"])


def _points(view: KernelView, caption: str) -> Drawing:
    nodes = sampled_nodes(view, MOST_IN_A_ROUND)
    caption += " Only the two widest directions are shown."
    return replace(drawing(view, caption, nodes, view.plane), axes=AXES)


def painted(view: KernelView, what: str, values: Vector) -> Iterator[Drawing]:
    plain = _points(view, f"{what}, painted on the points.")
    yield replace(plain, values=values)


def clusters(view: KernelView) -> Iterator[Drawing]:
    yield colored(view, _points(view, "The clusters."), view.labels)


def round_drawing(view: KernelView, index: int) -> Drawing:
    rounds = view.steps["rounds"]
    this, plain = rounds[index], _points(view, f"Round {index + 1} of {len(rounds)}. {CENTERS}")
    moved = mean_shares(this.labels, view.steps["weights"], view.k)
    before, after = (as_floats(shares).T @ view.plane for shares in (this.shares, moved))
    return replace(colored(view, plain, this.labels), centers=(before, after))
