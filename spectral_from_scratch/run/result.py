"""A run on its way from pipeline.py through the scores and the diagnoses to a Trace."""

from typing import NamedTuple

from ..stages.arrays import Labels, first_rows
from ..support.types import Settings, Steps
from .graphs.build import Graph


class Result(NamedTuple):
    graph: Graph
    steps: Steps  # those of the graph, and all later ones
    settings: Settings  # those of the graph, and what the run has decided since

    def node_labels(self) -> Labels:
        """A label for each node.

        The step "labels" has one for each row of the input. With graph="auto", equal rows become
        one node, and the step "node_of_row" then gives the node of each row.
        """
        labels = self.steps["labels"]
        return (
            labels[first_rows(self.steps["node_of_row"])] if "node_of_row" in self.steps else labels
        )
