"""Points, coloured by cluster."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..large.rows import Rows
from ..large.wide.forms import as_array, is_wide
from ..large.wide.plane import project
from ..stages.arrays import ArrayLike, Matrix
from ..stages.eigen import fix_signs
from ..support.phrases import count
from . import style
from .reading import is_trace, read_clusters, read_points, sample, step

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Plane(NamedTuple):
    """Points in two dimensions, and what their axes mean."""

    points: Matrix
    xlabel: str
    ylabel: str
    equal: bool

    def set_up(self, ax: Axes, margin: float = 0.06) -> None:
        style.frame(ax, self.points, equal=self.equal, margin=margin)
        ax.set(xlabel=self.xlabel, ylabel=self.ylabel)
        ax.locator_params(nbins=5)
        if self.ylabel in ("row", "node"):
            ax.locator_params(axis="y", integer=True)


def clusters(
    X: object, labels: ArrayLike | None = None, *, title: str | None = None, ax: Axes | None = None
) -> Axes:
    """Draw the points X, or a trace's, with a colour and a shape for each cluster.

    One dimension is drawn against the row number; three or more, along their two widest
    directions. Of very many points a sample is drawn, and the title says so.

    Parameters
    ----------
    X : Trace or (n, d) points
    labels : n labels, optional
        By default, the trace's own.
    title : str, optional
    ax : matplotlib Axes, optional
        By default, those of a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> clusters([[0, 0], [1, 0], [5, 5]], [0, 0, 1]).get_title()
    '3 points in 2 clusters'
    """
    plane = plane_of(X)
    n = len(plane.points)
    groups = read_clusters(X, labels, n)
    shown = sample(n, groups)
    ax = style.axes(ax)
    plane.set_up(ax)
    codes = None if groups is None else groups.codes[shown]
    style.draw_dots(ax, plane.points[shown], codes, style.dot_size(ax, len(shown)))
    style.legend(ax, groups)
    found = "" if groups is None else f" in {count(len(groups.names), 'cluster')}"
    style.set_title(ax, count(len(shown), "point", of=n) + found if title is None else title)
    return ax


def plane_of(source: object) -> Plane:
    X = read_points(step(source, "X"), "X")
    n, d = X.shape
    if d == 1:
        return Plane(np.column_stack([as_array(X), np.arange(n)]), "column 0", "row", False)
    if d == 2:
        spans = np.ptp(as_array(X), axis=0)
        return Plane(as_array(X), "column 0", "column 1", bool(spans.max() <= 5 * spans.min()))
    if is_trace(source):
        X = source.get("X_standardized", X)
    return Plane(_widest_two(X), f"principal axis 1 of {d:,}", f"principal axis 2 of {d:,}", True)


def _widest_two(X: Rows) -> Matrix:
    some = X.take(sample(len(X), None, 500), axis=0)
    if is_wide(X):
        return project(X, some)
    middle = some.mean(axis=0)
    directions = np.linalg.svd(some - middle, full_matrices=False)[2][:2]
    directions = fix_signs(directions[[0, -1]].T)  # a single point has only one
    return X @ directions - middle @ directions
