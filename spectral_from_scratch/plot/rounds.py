"""The embedding, and the way that k-means took through it."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ..stages.arrays import ArrayLike, Labels, Matrix
from ..stages.k_means_result import Round
from ..stages.kernel_kmeans import KernelRound
from ..support.phrases import count
from ..support.types import Steps
from . import reading, style
from .images import segmentation
from .kernels import is_kernel_trace, places_and_centers
from .points import Plane
from .reading import Clusters, is_trace, read_clusters, read_names, read_rows, sample, setting, step
from .spectra import read_columns
from .text import MAX_NAMED, Look, name_dots

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.lines import Line2D

MAX_GIF_ROUNDS = 12
CENTER_LOOK: Look = {"marker": "+", "markersize": 13, "markeredgewidth": 1.5}


def embedding(
    Y: object,
    labels: ArrayLike | None = None,
    *,
    columns: Sequence[int] | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the rows that a trace's rounding was given, and the path of each k-means centre.

    Y may also be a plain matrix. `columns` picks one or two of its columns; by default, the first
    two that are not constant. A single column is drawn against the node number. The points of
    kernel_kmeans are drawn along their two widest directions.

    Parameters
    ----------
    Y : Trace or (n, k) array
    labels : n labels, optional
        By default, the trace's own.
    columns : one or two int, optional
    title : str, optional
    ax : matplotlib Axes, optional
        By default, those of a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> import spectral_from_scratch as sfs
    >>> trace = sfs.cluster_graph(sfs.examples.seven_node(), 3)
    >>> embedding(trace).get_title()
    'The embedding'
    """
    view = _View(Y, columns)
    groups = read_clusters(Y, labels, len(view.rows))
    ax = style.axes(ax)
    view.draw(ax, groups, view.path)
    summary = "The points behind K" if is_kernel_trace(Y) else "The embedding"
    if view.varying > len(view.columns) or columns is not None:
        summary += f", {len(view.columns)} of {view.rows.shape[1]} columns"
    if len(view.shown) < len(view.rows):
        summary += f", {count(len(view.shown), 'node', of=len(view.rows))}"
    style.set_title(ax, summary if title is None else title)
    return ax


def kmeans_gif(
    trace: Steps,
    path: str | os.PathLike[str],
    *,
    columns: Sequence[int] | None = None,
    image: ArrayLike | None = None,
    overwrite: bool = False,
) -> Path:
    """Write the k-means rounds as a GIF: the start, then each assignment and each move.

    Of more than 12 rounds, the first 11 and the last are shown.

    Parameters
    ----------
    trace : Trace of a run that used k-means, or of kernel_kmeans
    path : where to write the .gif
    columns : one or two int, optional
        The columns of the embedding to draw.
    image : (height, width) or (height, width, channels) array, optional
        The picture whose pixels were clustered, row by row. Each round is then drawn on it.
    overwrite : bool
        Replace a file that exists.

    Returns
    -------
    Path

    Examples
    --------
    >>> import tempfile
    >>> import spectral_from_scratch as sfs
    >>> trace = sfs.cluster_graph(sfs.examples.seven_node(), 3)
    >>> kmeans_gif(trace, f"{tempfile.mkdtemp()}/rounds.gif").name
    'rounds.gif'
    """
    from matplotlib.animation import PillowWriter
    from matplotlib.figure import Figure

    target = Path(path)
    if target.suffix.lower() != ".gif" or target.is_dir() or not target.parent.is_dir():
        raise ValueError(f"Cannot write {target}. Name a .gif file in a folder that exists.")
    if target.exists() and not overwrite:
        raise ValueError(f"{target} already exists. Choose another name, or pass overwrite=True.")
    if not is_trace(trace) or not ("kmeans" in trace or is_kernel_trace(trace)):
        raise ValueError("There are no rounds to show. Give the trace of a run that used k-means.")
    if image is not None and columns is not None:
        raise ValueError("columns would be ignored with an image. Leave one of them out.")
    result: Any = trace if is_kernel_trace(trace) else trace["kmeans"]
    view, final = _View(trace, columns), Clusters(result.labels, range(result.labels.max() + 1))
    figure, writer = Figure(figsize=(6, 5)), PillowWriter(fps=1)
    ax = figure.add_axes((0.15, 0.11, 0.81, 0.8))  # fixed, so that the frames do not jitter
    writer.setup(figure, target, dpi=90)
    for caption, codes, moves in _frames(result.rounds, result.converged, image is None):
        ax.clear()
        if image is None:
            groups = None if codes is None else Clusters(codes.astype(int), final.names)
            view.draw(ax, groups, view.path[: moves + 1], final)
        elif codes is not None:
            segmentation(image, {"labels": codes[trace.get("node_of_row", slice(None))]}, ax=ax)
        style.set_title(ax, caption)
        writer.grab_frame()
    writer.finish()
    return target


def _frames(
    rounds: Sequence[Round | KernelRound], converged: bool, with_centers: bool
) -> Iterator[tuple[str, Labels | None, int]]:
    """Yield each frame's caption, its labels, and how often the centres have moved by then."""
    if with_centers:
        yield "The starting centres", None, 0
    total = len(rounds)
    for number in (*range(1, min(total, MAX_GIF_ROUNDS)), total):
        this, name = rounds[number - 1], f"Round {number} of {total}"
        if number == total and converged:
            yield f"{name}: no label changes, so k-means stops", this.labels, number - 1
            return
        repair = ", and empty clusters are refilled" if len(this.repaired) else ""
        row = "row" if with_centers else "pixel"
        yield f"{name}: each {row} joins its nearest centre{repair}", this.labels, number - 1
        if with_centers:
            yield f"{name}: each centre moves to its cluster's mean", this.labels, number


def _rows_and_centers(source: object) -> tuple[Matrix, list[Matrix]]:
    """The centres are those at the start and after each round, if there were rounds."""
    if is_trace(source) and is_kernel_trace(source):
        return places_and_centers(source)
    has_rounds = is_trace(source) and "kmeans" in source
    rounds = step(source, "kmeans").rounds if has_rounds else ()
    stops = [each.centers for each in rounds[:1]] + [each.new_centers for each in rounds]
    return read_rows(step(source, "embedding"), "The embedding"), stops


class _View:
    """One or two columns of an embedding, framed the same in every round."""

    def __init__(self, source: object, columns: Sequence[int] | None) -> None:
        self.source = source
        self.rows, stops = _rows_and_centers(source)
        varying = np.flatnonzero(np.ptp(self.rows, axis=0) > 1e-7 * np.abs(self.rows).max(axis=0))
        self.varying = len(varying)
        default = varying[:2].tolist() or [0]
        if setting(source, "assign") in ("sign", "sweep", "median"):
            self.varying, default = 1, [self.rows.shape[1] - 1]  # these read the last column only
        self.columns = read_columns(default if columns is None else columns, self.rows.shape[1])
        if len(self.columns) > 2:
            raise ValueError(f"A page has room for two columns; got {columns!r}. Pick one or two.")
        self.path = np.array(stops)[:, :, self.columns] if stops else np.empty((0, 0, 2))
        self.shown = sample(len(self.rows), read_clusters(source, None, len(self.rows)))

    def _axis_name(self, column: int) -> str:
        if is_kernel_trace(self.source):
            return f"kernel principal axis {column + 1}"
        if not is_trace(self.source) or setting(self.source, "method") is None:
            return f"column {column}"
        first = self.source["U"].shape[1] - self.rows.shape[1] + 1
        name, method = f"$u_{{{first + column}}}$", reading.method_of(self.source)
        name = f"faded {name}" if setting(self.source, "diffusion_time") else name
        return f"{name}, rows scaled to length 1" if method and method.unit_rows else name

    def _plane(self) -> Plane:
        points, names = self.rows[:, self.columns], [self._axis_name(c) for c in self.columns]
        if len(names) == 2:
            return Plane(points, names[0], names[1], True)
        return Plane(np.column_stack([points, np.arange(len(points))]), names[0], "node", False)

    def draw(
        self, ax: Axes, groups: Clusters | None, path: Matrix, legend: Clusters | None = None
    ) -> None:
        plane = self._plane()
        spots = plane.points[self.shown] / (np.abs(plane.points).max(axis=0) + 1e-300)
        # Good clusters shrink to a few spots, which can then be drawn large.
        size = max(style.dot_size(ax, len(np.unique(spots.round(2), axis=0))), 4)
        plane.set_up(ax, margin=0.1)
        if len(self.path):  # given centres may start outside the rows' range
            stops = self.path.reshape(-1, len(self.columns))
            ax.update_datalim(stops[:, [0, -1]], updatey=len(self.columns) == 2)
        codes = None if groups is None else groups.codes[self.shown]
        style.draw_dots(ax, plane.points[self.shown], codes, size)
        draw_path = _draw_path_in_plane if len(self.columns) == 2 else _draw_path_on_line
        keys = draw_path(ax, path, len(self.rows)) if len(path) else []
        if setting(self.source, "labels_from") == "sign" and len(self.columns) == 1:
            line: Look = {"color": "black", "linestyle": "--", "linewidth": 0.8}
            keys += ax.plot([0, 0], [-0.3, len(self.rows) - 0.7], label="the sign changes", **line)
        style.legend(ax, legend or groups, keys)
        if len(self.rows) <= MAX_NAMED:
            names = read_names(self.source, None, len(self.rows))
            in_plane = path if len(self.columns) == 2 else np.empty((0, 0, 2))
            moves = np.stack([in_plane[:-1], in_plane[1:]], axis=2).reshape(-1, 2, 2)
            name_dots(ax, plane.points, names, size + (5 if in_plane.size else 2), moves)
            if len(self.columns) == 1:
                ax.set_yticks([])  # numbers here could differ from the names


def _draw_path_in_plane(ax: Axes, path: Matrix, n: int) -> list[Line2D]:
    ring: Look = {"marker": "o", "markerfacecolor": "none", "markeredgewidth": 0.8}
    x, y = path[:, :, 0], path[:, :, 1]
    ax.plot(x, y, color="black", linewidth=0.9, marker=".", markersize=3, zorder=4)
    ax.plot(*path[0].T, linestyle="", color="black", markersize=13, zorder=4, **ring)
    ax.plot(*path[-1].T, linestyle="", color="black", zorder=5, **CENTER_LOOK)
    return [style.key("start", markersize=8, **ring), style.key("centre", marker="+", markersize=9)]


def _draw_path_on_line(ax: Axes, path: Matrix, n: int) -> list[Line2D]:
    """A centre has no node number, so it is a vertical line."""
    span = (-0.3, n - 0.7)
    ax.vlines(path[:-1].ravel(), *span, color="#777777", linestyle=":", linewidth=1)
    ax.vlines(path[-1].ravel(), *span, color="black", linewidth=1)
    earlier = style.key("earlier centre", color="#777777", linestyle=":")
    return [earlier, style.key("centre", linestyle="-", linewidth=1)]
