"""Clusters that say more about stray nodes than about the bulk of the graph."""

import numpy as np

from ...auto.symptoms import TINY, are_tiny
from ...stages.components import size_ranks
from ...support.phrases import listing
from .case import Case, Finding, either


def too_many_components(case: Case) -> Finding | None:
    if not case.method.counts_components or case.n_components <= case.k or case.k == 1:
        return None
    if "order" in case.steps:  # the sizes were prescribed, and they decided
        return None
    ranks = size_ranks(case.steps["components"])
    other = case.other_method() if are_tiny(np.bincount(ranks)[[0, case.k - 1]]).any() else None
    first = "the first is" if case.k == 2 else f"each of the first {case.k - 1} is"
    return Finding(
        f"The graph has {case.n_components:,} components, of sizes "
        f"{listing(np.bincount(ranks).tolist())}, but k is {case.k}. Every grouping of them cuts "
        f"nothing, so the grouping is arbitrary: in that order, {first} a cluster, and the rest "
        f"({case.nodes(np.flatnonzero(ranks >= case.k - 1))}) share the last. "
        + either(other, f"use k={case.n_components}", case.more_edges())
    )


def isolated_nodes(case: Case) -> Finding | None:
    components = case.steps["components"]
    isolated = np.flatnonzero(np.bincount(components)[components] == 1)
    if "whole_degrees" in case.steps:  # its edges to other parts of the graph still place a node
        isolated = isolated[case.steps["whole_degrees"][isolated] == 0]
    if not len(isolated) or case.k == 1:
        return None
    found = f"No edge joins {case.nodes(isolated)} to any other node."
    remedy = either("leave isolated nodes out", case.more_edges())
    if not case.method.counts_components or "order" in case.steps:
        return Finding(f"{found} The label of an isolated node says nothing about it. {remedy}")
    if case.n_components > case.k:
        return Finding(f"{found} Each isolated node counts as a component. {remedy}", False)
    unwanted = "if it should not be a cluster of its own, leave isolated nodes out"
    return Finding(
        f"{found} An isolated node is a component, and uses up one of the {case.k} eigenvectors. "
        + either(unwanted, case.more_edges(), case.other_method()),
        doubtful=TINY * case.n / case.k > 1,
    )


def unplaced_nodes(case: Case) -> Finding | None:
    """The regularized matrix may spend none of its first k eigenvectors on a small component."""
    if case.method.counts_components or case.n_components == 1 or case.k == 1:
        return None
    components = case.steps["components"]
    joined = np.bincount(components)[components] > 1
    unplaced = np.flatnonzero(joined & ~case.steps["U"].any(axis=1))
    if not len(unplaced):
        return None
    return Finding(
        f"All {case.n_vectors} eigenvectors are 0 on the components that hold "
        f"{case.nodes(unplaced)}, so their labels are arbitrary. "
        + either("use a larger k", case.more_edges())
    )


def tiny_clusters(case: Case) -> Finding | None:
    if case.method.counts_components and case.n_components > case.k:
        return None
    sizes = np.bincount(case.steps["labels"])
    leaving = case.steps["HtLH"].diagonal()
    lone_isolated = (sizes == 1) & (leaving == 0)  # reported as isolated nodes
    tiny = np.flatnonzero(are_tiny(sizes) & ~lone_isolated)
    if not len(tiny):
        return None
    which = "Cluster {} is" if len(tiny) == 1 else "Clusters {} are"
    weight = float(np.delete(case.steps["HtWH"][tiny], tiny, axis=1).sum())
    attached = f"dangling by edges of total weight {weight:.3g}" if weight > 0 else "cut off"
    more_edges = case.more_edges() if weight == 0 and "graph" in case.settings else None
    cause = "Cutting off a few loosely attached nodes is cheap, and can hide the real division."
    if case.method.leading:
        cause = "An eigenvector of B can settle on a few nodes, and hide the real division."
    return Finding(
        f"{which.format(listing(tiny.tolist()))} tiny: {sizes[tiny].sum()} of {sizes.sum():,} "
        f"nodes ({case.nodes(np.flatnonzero(np.isin(case.labels, tiny)))}), {attached} from the "
        f"rest. {cause} "
        + either(
            "if they are no group of their own, leave them out", more_edges, case.other_method()
        )
    )


def unconverged_kmeans(case: Case) -> Finding | None:
    if case.settings["labels_from"] != "kmeans" or case.decided_by_components:
        return None
    if case.steps["kmeans"].converged:
        return None
    return Finding(
        f"k-means was stopped by max_iter={case.settings['max_iter']} before a round left every "
        "label as it was. Use a larger `max_iter`."
    )
