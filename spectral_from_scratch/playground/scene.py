"""A scene is all that the user has made: the data, where its nodes are drawn, and the options."""

import threading
import warnings
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..run.api import cluster_graph, cluster_points
from ..stages.arrays import Matrix
from ..support.limits import AUTO_DENSE_NODES
from ..support.types import Names, Settings
from ..support.warning import SpectralWarning
from ..trace import Trace

MOST_NODES = AUTO_DENSE_NODES  # up to here a run keeps W whole, and every eigenpair
_WARNINGS_LOCK = threading.Lock()  # the warning filters are shared by all threads


@dataclass(frozen=True, eq=False)
class Origin:
    """The data before any edit."""

    title: str
    values: Matrix  # X or W, in floats
    places: Matrix | None = None  # (n, 2): where to draw a graph's nodes. None for points
    names: Names | None = None
    columns: Names | None = None
    code: str | None = None  # the line that makes an example's values
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Scene:
    """It never changes. An edit makes another, so that undo has only to keep the old one."""

    origin: Origin
    values: Matrix
    places: Matrix | None
    names: Names | None
    # A node keeps its id when others go. It is the origin's row, or a higher number for a new node.
    ids: tuple[int, ...]
    options: Settings  # k, and the other arguments of cluster_graph or cluster_points
    axes: tuple[int, int] = (0, 1)  # the columns of X that are drawn

    @classmethod
    def of(cls, origin: Origin, options: Settings) -> "Scene":
        ids = tuple(range(len(origin.values)))
        return cls(origin, origin.values, origin.places, origin.names, ids, options)

    @property
    def is_graph(self) -> bool:
        return self.places is not None

    @property
    def noun(self) -> str:
        return "node" if self.is_graph else "point"

    @property
    def positions(self) -> Matrix:
        """(n, 2): where each node is drawn. Points with one coordinate lie on a line."""
        if self.places is not None:
            return self.places
        if self.values.shape[1] == 1:
            return np.column_stack([self.values, np.zeros(len(self.values))])
        return self.values[:, self.axes]


class Outcome(NamedTuple):
    """A scene's run, or the reason that there is none."""

    trace: Trace | None
    warned: tuple[str, ...] = ()  # those of its notes that were warnings
    reason: str = ""


def cluster(scene: Scene) -> Outcome:
    """Make exactly the call that the playground shows as Python."""
    function = cluster_graph if scene.is_graph else cluster_points
    with _WARNINGS_LOCK, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", SpectralWarning)
        try:
            trace = function(scene.values, names=scene.names, **scene.options)
        except ValueError as error:
            return Outcome(None, reason=str(error))
    return Outcome(trace, tuple(str(warning.message) for warning in caught))


def require_room(n: int, noun: str) -> None:
    if n > MOST_NODES:
        function = "cluster_graph" if noun == "node" else "cluster_points"
        raise ValueError(
            f"The playground takes at most {MOST_NODES} {noun}s, so that it can answer at once, "
            f"and this would be {n:,}. Keep a part of them, or run {function} on them all."
        )
