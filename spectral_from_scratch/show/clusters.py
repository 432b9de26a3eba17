"""The clusters of a trace, one by one: their members, their volumes, and a table of them."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from ..inputs.graphs import check_graph
from ..inputs.labels import check_labelings, check_labels, named_values
from ..stages.arrays import Labels, Vector, pair_keys
from ..stages.indicators import indicator_matrix, indicator_products
from ..support import limits
from ..support.types import Names, Steps
from .digits import number
from .document import Table
from .forms import html, text
from .wording.scores import conductances
from .wording.view import label

NAME_COLUMNS = ("cluster", "commonest_class")  # the other columns hold numbers


class MissingStep(ValueError, AttributeError):
    """As an AttributeError, it makes hasattr(trace, "sizes") False."""


class Summary(dict[str, list[Any]]):
    """A table with a row for each cluster, as a dict of columns: pandas.DataFrame takes it."""

    def _table(self) -> Table:
        names, *columns = (
            [label(x, row) if name in NAME_COLUMNS else number(x) for row, x in enumerate(column)]
            for name, column in self.items()
        )
        corner, *headings = self
        return Table(headings, names, list(zip(*columns, strict=True)), corner=corner)

    def __repr__(self) -> str:
        return "\n".join(line.removeprefix("    ") for line in text.table_lines(self._table()))

    def _repr_html_(self) -> str:
        return f'<div class="{html.NO_MATHJAX}">{html.grid(self._table().grid())}</div>'


def sizes(trace: Steps) -> Vector:
    return np.bincount(_labels(trace)[0])


def members(trace: Steps, names: Names) -> tuple[Names, ...]:
    labels, distinct = _labels(trace)
    clusters: list[list[Hashable]] = [[] for _ in distinct]
    for name, cluster in zip(names, labels.tolist(), strict=True):
        clusters[cluster].append(name)
    return tuple(map(tuple, clusters))


def volumes(trace: Steps) -> Vector:
    return _volumes_and_cuts(trace)[0]


def summary(trace: Steps, truth: object) -> Summary:
    labels, distinct = _labels(trace)
    size = np.bincount(labels)
    table = Summary(cluster=list(distinct), size=size.tolist())
    if "W" in trace:
        volume, cut = _volumes_and_cuts(trace)
        table.update(volume=volume.tolist(), cut_weight=cut.tolist())
        table.update(conductance=conductances(table["cut_weight"], table["volume"]))
    if truth is not None:
        true, classes = _named(truth, *check_labelings(truth, trace)[0])
        keys, counts = np.unique(pair_keys(labels, true, len(classes)), return_counts=True)
        cluster, kind = np.divmod(keys, len(classes))
        order = np.lexsort((-counts, cluster))  # of equal counts, the first class stays first
        best = order[np.searchsorted(cluster, np.arange(len(size)))]
        table.update(commonest_class=[classes[each] for each in kind[best]])
        table.update(share_differing=((size - counts[best]) / size).tolist())
    return table


def _labels(trace: Steps) -> tuple[Labels, Names]:
    """Each row's cluster, from 0, and what the clusters are called."""
    if "labels" not in trace:
        raise MissingStep(
            "This trace has no labels, so it has no clusters. Use the trace of cluster_graph or "
            "cluster_points, or for labels of your own, score_partition(W, labels)."
        )
    values = named_values(trace["labels"])[0]
    return _named(trace, *check_labels(values, len(values)))


def _named(source: object, codes: Labels, distinct: Names) -> tuple[Labels, Names]:
    return codes, getattr(source, "settings", {}).get("cluster_names") or distinct


def _volumes_and_cuts(trace: Steps) -> tuple[Vector, Vector]:
    """vol(A) and W(A, rest) for each cluster A."""
    labels, distinct = _labels(trace)
    if "source" in getattr(trace, "settings", {}) and "HtLH" in trace:
        return trace["HtDH"].diagonal(), trace["HtLH"].diagonal()
    if "W" not in trace:
        raise MissingStep(
            "This trace has no graph, so its clusters have no volumes. "
            "Measure them in one: score_partition(W, trace).volumes."
        )
    W = check_graph(trace["W"]).values  # recorded by hand, so in any container
    limits.require_eigenvector_memory(len(W), len(distinct))
    products = indicator_products(W, indicator_matrix(check_labels(labels, len(W))[0]))
    return products.HtDH.diagonal(), products.HtLH.diagonal()
