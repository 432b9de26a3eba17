"""What recursive_cut returns."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..large.sparse import Weights
from ..run.api import score_partition
from ..stages.arrays import Labels, Number
from ..stages.splits import Tree
from ..support.phrases import count
from ..support.types import Names, Settings
from ..trace import Explainable, Trace

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from ..show import Recursion


class Split(NamedTuple):
    """One part, cut in two. Row i of the trace is the row nodes[i] of the whole graph."""

    nodes: Labels
    trace: Trace
    score: Number  # of the whole graph after this split, by the method's objective


class RecursiveCut(Explainable):
    """The `labels` of the `k` parts, and the `splits` that made them, in order.

    `names`, `settings` and `notes` are as in a Trace. explain() prints the splits and how each
    changed the score, or the named step of every split.
    """

    def __init__(
        self,
        W: Weights,
        tree: Tree,
        splits: Iterable[Split],
        settings: Settings,
        names: Names,
        notes: tuple[str, ...],
    ) -> None:
        self._W, self._tree, self.splits = W, tree, tuple(splits)
        self.settings, self.names, self.notes = settings, names, notes
        self.k = len(self.splits) + 1
        self.labels: Labels = np.empty(len(W), dtype=np.intp)
        for label, leaf in enumerate(tree.leaves()):
            self.labels[tree.parts[leaf].nodes] = label
        self.labels.flags.writeable = False

    @cached_property
    def scores(self) -> Trace:
        """What score_partition gives for the labels: `.cut`, `.ncut`, `.modularity` and more."""
        scored = score_partition(self._W, self.labels, convention=self.settings["convention"])
        return Trace(scored, scored.settings, self.names)

    def plot(self, *, ax: Axes | None = None) -> Axes:
        """Draw the tree of splits."""
        from ..plot.splits import tree_of_splits

        return tree_of_splits(self._tree, self.names, self.settings["method"], ax)

    def _recursion(self) -> Recursion:
        from .. import show

        settings = {**self.scores.settings, **self.settings, "source": "partition"}
        whole = show.Run(self.scores, settings, self.names, self.notes)
        return show.Recursion(whole, self._tree, [split.trace._run() for split in self.splits])

    def _render(self, form: str, step: str | None, brief: bool) -> str:
        from .. import show

        return show.render_recursion(self._recursion(), form, step, brief=brief)

    def __repr__(self) -> str:
        return f"<RecursiveCut of {count(len(self.labels), 'node')}, k = {self.k}; see .explain()>"
