"""Eigenvalues and eigenvectors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from ..auto.gap import has_clear_gap, known_spectrum
from ..show.blocks import cluster_order
from ..show.palette import color_of
from ..show.selection import sample
from ..stages.arrays import Vector
from ..support.limits import whole_number
from ..support.phrases import count
from . import style
from .arguments import (
    has_step,
    is_trace,
    method_of,
    read_clusters,
    read_columns,
    read_names,
    read_rows,
    setting,
    step,
)
from .text import Keywords

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

MAX_VECTORS, MAX_NODES = 6, 3000


def spectrum(
    eigenvalues: object,
    k: int | None = None,
    *,
    count: int | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the `count` smallest eigenvalues, or a trace's, and shade the gap after the k-th.

    By default `count` is 2k, but at least 12. Of a run by modularity it draws the largest, and the
    gap comes after the k - 1 that k clusters take. For a trace, the legend says if the gap is
    clear, by the rule of explain().

    Parameters
    ----------
    eigenvalues : Trace or flat array
    k : int, optional
        By default, the trace's own.
    count : int, optional
    title : str, optional
    ax : matplotlib Axes, optional
        By default, those of a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> spectrum([0, 0.1, 0.9, 1.2], 2).get_title()
    'The smallest eigenvalues'
    """
    k = setting(eigenvalues, "k") if k is None else k
    every = np.sort(read_rows(step(eigenvalues, "eigenvalues"), "eigenvalues").ravel())
    leading = bool((method := method_of(eigenvalues)) and method.leading)
    every = every[::-1] if leading else every
    used = 0 if k is None else whole_number("k", k, 1, len(every) + leading) - leading
    first, end = ("k - 1", "largest") if leading else ("k", "smallest")
    kept = f"the first {first} = {used}"
    if k is None and setting(eigenvalues, "ends_at"):
        used = step(eigenvalues, "U").shape[1]
        kept = f"the {used} in U"
    known = known_spectrum(eigenvalues) if is_trace(eigenvalues) else every
    estimated = used == len(every) < len(known)  # the iterative solver stops at k
    every = known if estimated else every
    values = every[: max(12, 2 * used) if count is None else whole_number("count", count, 1)]
    ranks = np.arange(1, len(values) + 1)

    ax = style.axes(ax)
    dots: Keywords = {"marker": "o", "linestyle": "", "color": color_of(0)}
    dots["markersize"] = min(6, style.dot_size(ax, len(values)))
    keys: list[Artist] = [*ax.plot(ranks[:used], values[:used], label=kept, **dots)] if used else []
    ax.plot(ranks[used:], values[used:], markerfacecolor="white" if used else None, **dots)
    if 0 < used < len(values):
        low, high = sorted(values[used - 1 : used + 1])
        gap = high - low if high - low > 1e-13 * np.abs(every).max() else 0
        label = f"the gap, estimated: {gap:.2g}" if estimated else f"the gap: {gap:.3g}"
        if method and k and has_step(eigenvalues, "components") and k > 1:
            label += ", clear" if has_clear_gap(k, eigenvalues, method) else ", does not settle k"
        keys.append(ax.axhspan(low, high, color=color_of(1), alpha=0.3, label=label))
    corners = np.array([[0.7, min(values.min(), 0)], [len(values) + 0.3, values.max()]])
    style.frame(ax, corners, equal=False)
    ax.set_xticks(ranks[:: -(-len(values) * 20 // int(style.size_in_points(ax)[0]))])
    ax.locator_params(axis="y", nbins=5)
    ax.set(xlabel=f"number, from the {end}", ylabel="eigenvalue")
    style.legend(ax, None, keys)
    return style.titled(ax, f"The {end} eigenvalues", title)


def eigenvectors(
    U: object,
    labels: ArrayLike | None = None,
    *,
    columns: Sequence[int] | None = None,
    sort: bool = False,
    names: Sequence[object] | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw each column of U, or of a trace's U, node by node: a strip each, around its zero line.

    Column 0 is called u_1. `columns` defaults to the first six, and may reach any eigenvector that
    a trace kept. Each strip has its own scale. `sort=True` puts the nodes in order of cluster.

    Parameters
    ----------
    U : Trace or (n, k) array
    labels : n labels, optional
        By default, the trace's own.
    columns : list of int, optional
    sort : bool
    names : n names, optional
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
    >>> eigenvectors(trace, columns=[1, 2]).get_title()
    '2 eigenvectors at 7 nodes'
    """
    name = "eigenvectors" if is_trace(U) and (columns is not None or "U" not in U) else "U"
    source, U = U, read_rows(step(U, name), name)
    n, width = U.shape
    chosen = read_columns(range(min(width, MAX_VECTORS)) if columns is None else columns, width)
    groups, names = read_clusters(source, labels, n, names), read_names(source, names, n)
    codes = groups.codes if groups else None
    order, nodes = cluster_order(codes if sort else None, n), sample(n, MAX_NODES, codes)
    places = np.argsort(order)[nodes]
    largest = np.abs(U[:, chosen]).max(axis=0)
    # One vector alone keeps its own scale.
    half = largest[0] if len(chosen) == 1 and largest[0] else 1
    levels = -2.6 * np.arange(len(chosen))
    heights = levels + U[nodes][:, chosen] / np.where(largest > 0, largest, 1) * half

    ax = style.axes(ax)
    length = style.size_in_points(ax)[0]
    for level, strip in zip(levels, heights.T, strict=True):
        ax.axhspan(level - half, level + half, color="#F0F0F0", linewidth=0)
        ax.axhline(level, color="#777777", linewidth=0.6)
        if n <= 100:
            ax.vlines(places, level, strip, color="#999999", linewidth=0.6)
    dots = np.column_stack([np.repeat(places, len(chosen)), heights.ravel()])
    dot_codes = None if codes is None else np.repeat(codes[nodes], len(chosen))
    style.draw_dots(ax, dots, dot_codes, float(np.clip(length / n, 2.5, 7)))
    style.frame(
        ax, np.array([[-0.3, levels[-1] - half], [n - 0.7, half]]), equal=False, margin=0.04
    )
    if len(chosen) > 1:
        _scale_strips(ax, levels, chosen, largest)
    ax.locator_params(axis="x", nbins=4, integer=True)
    style.mark_rows(ax, ax.xaxis, "node", names, order, groups if sort else None, length)
    ax.set_ylabel(_entry_of(source, chosen))
    style.legend(ax, groups)
    what = count(len(chosen), "eigenvector", of=U.shape[1] if columns is None else None)
    return style.titled(ax, f"{what} at {count(len(nodes), 'node', of=n)}", title)


def _scale_strips(ax: Axes, levels: Vector, columns: list[int], largest: Vector) -> None:
    """Name each strip at its zero line, and give the values at its two edges."""
    ax.set_yticks(levels, [f"$u_{{{column + 1}}}$   0" for column in columns], fontsize=9)
    edges = [f"{sign}{size:.2g}" for size in largest for sign in ("\u2212", "")]
    ax.set_yticks(np.add.outer(levels, [-1, 1]).ravel(), edges, minor=True, fontsize=7)


def _entry_of(source: object, columns: list[int]) -> str:
    """A vector that was given alone may be any of the eigenvectors."""
    is_known = len(columns) == 1 and (is_trace(source) or columns[0] > 0)
    return f"entry of $u_{{{columns[0] + 1}}}$" if is_known else "entry"
