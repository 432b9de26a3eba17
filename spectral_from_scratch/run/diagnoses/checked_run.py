"""A finished run as the checks see it, and what they return."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...methods import METHODS
from ...stages.arrays import Labels, first_rows
from ...support.phrases import listing
from ..result import Result


class Finding(NamedTuple):
    """Every finding becomes a note. One that puts the result in doubt is also a warning."""

    text: str
    doubtful: bool = True
    check: str = ""  # the name of the function that found it


def join_advice(*remedies: str | None) -> str:
    """The remedies that apply, as a sentence."""
    said = ", or ".join(filter(None, remedies))
    return f"{said[0].upper()}{said[1:]}."


class CheckedRun:
    """What the checks need to know of a run. It names nodes as the caller named the rows."""

    def __init__(self, result: Result) -> None:
        self.graph, self.steps, self.settings = _, steps, settings = result
        self.n_vectors: int = steps["U"].shape[1]
        self.k: int = settings.get("k", self.n_vectors)
        self.n = len(steps["degrees"])
        merged = "node_of_row" in steps
        self.row_of_node = first_rows(steps["node_of_row"]) if merged else np.arange(self.n)
        self.method = METHODS[settings["method"]]
        self.n_components = int(steps["components"].max()) + 1
        self.decided_by_components = self.method.counts_components and self.n_components >= self.k

    @cached_property
    def labels(self) -> Labels:
        """A label for each node. An embedding has none."""
        return self.steps["labels"][self.row_of_node]

    def nodes(self, nodes: Labels) -> str:
        """For example "node 4", or "nodes 4, 5 and 9"."""
        return ("node " if len(nodes) == 1 else "nodes ") + listing(nodes, self._name)

    def _name(self, node: int) -> str:
        name = self.graph.names[self.row_of_node[node]]
        return repr(name) if isinstance(name, str) else str(name)

    def advise_more_edges(self) -> str:
        """The remedy for a graph that falls apart."""
        graph = self.settings.get("graph")
        if graph is None:
            verb = "cluster" if "labels" in self.steps else "embed"
            return f"{verb} the nodes of largest_component(W) alone"
        if graph == "auto":
            return "use a larger `n_neighbors`"
        in_force = [name for name in ("n_neighbors", "epsilon", "sigma") if self.settings[name]]
        option = "` or `".join(in_force)
        return f'use a larger `{option}`, or graph="auto", which is always connected'

    def advise_other_method(self) -> str | None:
        """The remedy where nodes of low degree mislead a method, unless it cannot help."""
        if "candidates" in self.steps or self.settings.get("graph") == "auto":
            return None
        return f"{self.advise_auto_method()}, which also tries a method for uneven degrees"

    def advise_auto_method(self) -> str:
        """The remedy method="auto", with the options that would have to be left out."""
        conflicts = {
            "`assign`": self.settings["assign"] != "kmeans",
            "`min_size`": self.settings.get("min_size"),
            "`drop_first`": self.settings["drop_first"],
            "`n_vectors`": "n_vectors" in self.graph.settings,
            "`init`": self.settings["init"] == "centers",
            "`tau`": self.graph.settings["tau"],
        }
        given = [option for option in conflicts if conflicts[option]]
        return 'use method="auto"' + (f" without {listing(given)}" if given else "")
