"""The worked examples: each graph with the recipe that goes with it."""

from collections.abc import Callable
from dataclasses import dataclass
from types import MappingProxyType

from ..stages.arrays import Matrix
from ..support.types import Settings
from . import graphs
from .published import SEVEN_NODE


@dataclass(frozen=True)
class WorkedExample:
    """Run one with `cluster_graph(example.W, example.k, names=example.names, **example.options)`.

    `spectral-from-scratch explain NAME` runs WORKED[NAME]. `introduction` names the source.
    If there are `trial_labels`, `explain` also scores that partition, which `trial` describes.
    """

    build: Callable[[], Matrix]
    k: int
    options: Settings
    introduction: str
    trial_labels: tuple[int, ...] | None = None
    first_name: int = 0
    trial: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "options", MappingProxyType(dict(self.options)))

    @property
    def W(self) -> Matrix:
        """A fresh copy, which the caller may edit."""
        return self.build()

    @property
    def names(self) -> tuple[int, ...]:
        """The node numbers that the example's source uses."""
        return tuple(range(self.first_name, self.first_name + len(self.W)))


WORKED: dict[str, WorkedExample] = {
    "five-node": WorkedExample(
        graphs.five_node,
        k=2,
        options={"method": "ratio_cut"},
        introduction=(
            "The 5-node graph is the square 0-3-1-4, with node 2 hanging from node 1. Its source, "
            "whose author is unknown to us, gives only W, D and L. We go on with RatioCut and "
            "k = 2, as in von Luxburg, A Tutorial on Spectral Clustering (2007), section 4."
        ),
    ),
    "seven-node": WorkedExample(
        graphs.seven_node,
        k=3,
        options={"method": "ratio_cut", "drop_first": True, "init": (1, 5, 0)},
        trial_labels=tuple(SEVEN_NODE["trial_labels"]),
        introduction=(
            "A published example (its author is unknown to us), solved as in von Luxburg, A "
            "Tutorial on Spectral Clustering (2007), section 4, with the first eigenvector "
            "dropped. Starting k-means at nodes 1, 5 and 0 numbers the clusters as in print."
        ),
        trial="the one that is published with the example",
    ),
    "six-node": WorkedExample(
        graphs.six_node,
        k=2,
        options={"method": "ratio_cut", "assign": "sign"},
        first_name=1,
        introduction=(
            "The 6-node graph is two triangles joined by two edges: Example 10.19 in Leskovec, "
            "Rajaraman and Ullman, Mining of Massive Datasets. As in the book, the nodes are "
            "numbered from 1, and the signs of the second eigenvector of L split them. That vector "
            "is published as 1, 2, 1, -1, -2, -1; any nonzero multiple gives the same split."
        ),
    ),
    "cockroach": WorkedExample(
        graphs.cockroach,
        k=2,
        options={"method": "ratio_cut", "assign": "sign"},
        trial_labels=(0,) * 5 + (1,) * 15,
        introduction=(
            "The cockroach graph is a ladder with two antennae, here of 5 nodes each (von Luxburg, "
            "A Tutorial on Spectral Clustering, section 5.4). It shows that the relaxation can "
            "miss: we split by the signs of the second eigenvector of L, which cuts every rung."
        ),
        trial="cutting off one antenna, which has a lower RatioCut than cutting the rungs",
    ),
    "karate-club": WorkedExample(
        graphs.karate_club,
        k=2,
        options={"method": "ncut"},
        trial_labels=tuple(graphs.karate_club_labels().tolist()),
        introduction=(
            "Zachary (An Information Flow Model for Conflict and Fission in Small Groups, 1977) "
            "recorded the friendships among 34 members of a karate club, which "
            "split in two: around the instructor, node 0, and the president, node 33. Ncut looks "
            "for two groups from the friendships alone."
        ),
        trial="the split that happened",
    ),
}
