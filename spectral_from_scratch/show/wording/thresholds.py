"""The median split and the sweep: each sorts the nodes, and cuts that list in one place."""

import numpy as np

from ...stages.arrays import Labels
from ...support.phrases import count
from .embedding import row_format
from .view import View

BEST = {
    "ratio_cut": "RatioCut is least",
    "ncut": "Ncut is least",
    "modularity": "Modularity is highest",
}


def split_vector(view: View) -> str:
    """The name of the column that the sign split, the median and the sweep read."""
    return view.coordinate(view.steps["embedding"].shape[1] - 1)


def _cut_list(view: View) -> tuple[Labels, int]:
    """The nodes in order, and how many come before the cut."""
    order = view.steps.get("order", np.argsort(view.steps["embedding"][:, -1], kind="stable"))
    return order, int((view.labels == view.labels[order[0]]).sum())


def by_threshold(view: View) -> str:
    (order, before), Y, name = _cut_list(view), view.steps["embedding"], split_vector(view)
    ends, text = order[before - 1 : before + 1], row_format(view, Y)
    last, first = (f"node {view.name(i)} ({text(Y[i, -1])})" for i in ends)
    preface, sorts = "", f"sorts the nodes by ${name}$"
    if "order" in view.steps:
        last, first = (f"node {view.name(i)}" for i in ends)
        sorts = "takes the nodes in that `order`"
        preface = (
            f"The graph has {len(view.component_sizes):,} components, which ${name}$ only tells "
            "apart, and the sizes asked for may force a cut through one. So the components are "
            "put in order, beginning with those that fit in one half, and the next is sorted by "
            "its own second eigenvector. "
        )
    place = f"after {count(before, 'node')}, between {last} and {first}."
    if view.setting("labels_from") == "median":
        tied = "order" not in view.steps and abs(np.diff(Y[ends, -1])) <= 1e-10 * np.abs(Y).max()
        tie = " These two entries agree, so round-off or the order of the nodes decides."
        said = f"The median split {sorts} and cuts that list in the middle: {place}"
        return preface + said + (tie if tied else "")
    least = view.setting("min_size") or 1
    places = count(view.n - 2 * least + 1, "place")
    leaving = f", leaving at least {least:,} nodes on each side" if least > 1 else ""
    return (
        f"{preface}The sweep {sorts} and tries {places} to cut that list{leaving}. "
        f"{BEST[view.method.objective]} {place}"
    )


def place_in_list(view: View, node: int) -> str:
    order, before = _cut_list(view)
    how = "Ordered by component" if "order" in view.steps else f"Sorted by ${split_vector(view)}$"
    cutter = "median split" if view.setting("labels_from") == "median" else "sweep"
    return (
        f"{how} it is number {int((order == node).argmax()) + 1:,} of {view.n:,}, and the "
        f"{cutter} cut that list after number {before:,}."
    )


def sizes_caveat(view: View) -> str | None:
    """For a comparison with partitions of any sizes."""
    if view.setting("labels_from") == "median":
        return 'This comparison allows any sizes, and `assign="median"` asked for equal ones.'
    if (least := view.setting("min_size") or 1) > 1:
        return f"This comparison allows any sizes, and `min_size={least}` does not."
    return None
