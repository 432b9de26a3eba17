"""The graph, with the edges that a partition cuts."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from ..large.sparse import ImplicitMatrix, SparseMatrix, Weights
from ..show.layout import graph_layout
from ..stages.arrays import ArrayLike, Labels, Matrix
from ..support.phrases import count
from . import style
from .graph_parts import Edges, edges_to_draw, nodes_to_draw
from .points import Plane, plane_of
from .reading import (
    Clusters,
    by_node,
    by_row,
    is_trace,
    read_clusters,
    read_matrix,
    read_names,
    read_rows,
    sample,
    step,
)
from .text import (
    MAX_NAMED,
    SMALL,
    as_text,
    literal,
    name_dots,
    number,
    on_page,
    overlaps,
    text_width,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_WEIGHTS_WRITTEN = 15


def graph(
    W: object,
    labels: ArrayLike | None = None,
    *,
    names: Sequence[object] | None = None,
    positions: ArrayLike | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the graph W, or a trace's. Cut edges are dashed, and heavier edges are thicker.

    The nodes stand at `positions`, or at a trace's points, or else where a layout puts them.
    Of a large graph a part is drawn, and the title says how much.

    Parameters
    ----------
    W : Trace, or weights as cluster_graph takes them
    labels : n labels, optional
        By default, the trace's own.
    names : n names, optional
    positions : (n, 2) array, optional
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
    >>> graph(trace).get_title()
    '7 nodes, 9 edges, 4 cut'
    """
    ax = draw_graph(W, labels, names, positions, ax)[0]
    if title is not None:
        style.set_title(ax, title)
    return ax


def draw_graph(
    source: object,
    labels: object,
    names: Sequence[object] | None,
    positions: object,
    ax: Axes | None,
) -> tuple[Axes, Labels, Matrix]:
    """The Axes, the nodes that were drawn, and where they stand."""
    W, own_names = read_matrix(step(source, "W"))
    _require_weights(W)
    if not is_trace(source) or "source" not in getattr(source, "settings", {}):
        W = W.symmetrized("or") if isinstance(W, SparseMatrix) else np.maximum(W, W.T)
    names = own_names if names is None else names
    n = len(W)
    groups, names = read_clusters(source, labels, n, names), read_names(source, names, n)
    codes = np.zeros(n, dtype=int) if groups is None else groups.codes
    given = _given_plane(source, positions, names, n)
    nodes = nodes_to_draw(W, codes, laid_out=given is None)
    if len(nodes) < n:
        W = W.submatrix(nodes) if isinstance(W, SparseMatrix) else W[np.ix_(nodes, nodes)]
    if given is None:
        plane = Plane(graph_layout(W), "", "", equal=True)
    else:
        plane = given._replace(points=given.points[nodes])
    points, codes = plane.points, codes[nodes]
    edges, dots = edges_to_draw(W, codes), sample(len(W), Clusters(codes, ()))

    ax = style.axes(ax)
    long_names = n <= MAX_NAMED and max(len(as_text(name)) for name in names) > 3
    plane.set_up(ax, margin=0.14 if long_names else 0.08)
    if given is None:
        ax.set_axis_off()
    _draw_edges(ax, points, edges)
    cut_key = style.key("cut edge", linewidth=1, linestyle="--")
    style.legend(ax, groups, [cut_key] if edges.total_cut else [])
    dot_codes = None if groups is None else codes[dots]
    if n > MAX_NAMED:
        style.draw_dots(ax, points[dots], dot_codes, style.dot_size(ax, len(dots)))
    else:
        _write_weights(ax, W, points, edges)
        _draw_named_nodes(ax, points, dot_codes, names, points[edges.ends])
    summary = _summary(W, n, len(dots), edges, clustered=groups is not None)
    style.set_title(ax, summary)
    return ax, nodes[dots], points[dots]


def _summary(W: Weights, n: int, dots: int, edges: Edges, *, clustered: bool) -> str:
    parts = [count(len(W), "node", of=n), count(edges.total, "edge")]
    parts[0] += f" ({dots:,} drawn)" if dots < len(W) else ""
    parts[1] += " among them" if len(W) < n else ""
    parts[1] += f" ({len(edges.ends):,} drawn)" if len(edges.ends) < edges.total else ""
    if clustered:
        parts.append(f"{edges.total_cut:,} cut")
    if loops := int(np.count_nonzero(W.diagonal())):
        parts.append(f"{count(loops, 'loop')} (not drawn)")
    return ", ".join(parts)


def _require_weights(W: Weights | ImplicitMatrix) -> None:
    if W.shape[0] != W.shape[1]:
        raise ValueError(f"W must be square; got shape {W.shape}. For points, use plot.clusters.")
    entries = W.data if isinstance(W, SparseMatrix) else W
    if isinstance(entries, ImplicitMatrix) or entries.min(initial=0) < 0:
        raise ValueError(
            "This is no weight matrix, whose entries are 0 or more. Give W, not L. To leave "
            "negative similarities out, give threshold_graph(W, 0)."
        )


def _given_plane(
    source: object, positions: object, names: Sequence[object], n: int
) -> Plane | None:
    if positions is not None:
        plane = plane_of(read_rows(by_row(source, positions, n, "positions", names), "positions"))
    elif is_trace(source) and "X" in source:
        plane = plane_of(source)
    else:
        return None
    points = by_node(source, plane.points, n)
    if len(points) != n:
        raise ValueError(f"Give one position for each of the {n:,} nodes; got {len(points):,}.")
    return plane._replace(points=points)


def _draw_edges(ax: Axes, points: Matrix, edges: Edges) -> None:
    from matplotlib.collections import LineCollection

    thickest = float(np.clip(12 / np.sqrt(len(edges.ends) + 1), 0.6, 1.8))
    widths = thickest * (0.4 + 0.6 * edges.strength)
    lines, cut = points[edges.ends], edges.is_cut
    if not cut.all():
        grey = "#999999" if len(lines) < 3000 else "#C4C4C4"
        whole = LineCollection(list(lines[~cut]), linewidths=widths[~cut], color=grey)
        ax.add_collection(whole, autolim=False)
    if cut.any():
        dash = 2 / min(widths[cut].mean(), 1)  # matplotlib measures dashes in line widths
        dashed = LineCollection(list(lines[cut]), linewidths=widths[cut], color="black")
        dashed.set(linestyle=(0, (1.5 * dash, dash)), alpha=np.clip(150 / cut.sum(), 0.3, 1))
        ax.add_collection(dashed, autolim=False)


def _write_weights(ax: Axes, W: Weights, points: Matrix, edges: Edges) -> None:
    """Write every weight on its edge, if there are few and each finds a free place. Else none."""
    if edges.total > MAX_WEIGHTS_WRITTEN:
        return
    texts = [number(W[i, j]) for i, j in edges.ends]
    centers, halves = list(on_page(ax, points)), [np.full(2, 10.0)] * len(points)
    places = []
    for (i, j), text in zip(edges.ends, texts, strict=True):
        half = np.array([text_width(text), SMALL]) / 2 + 1
        tries = points[i] + np.outer([0.5, 0.35, 0.65, 0.25, 0.75], points[j] - points[i])
        free = tries[~overlaps(on_page(ax, tries), half, centers, halves).any(axis=1)]
        if not len(free):
            return
        places.append(free[0])
        centers.append(on_page(ax, free)[0])
        halves.append(half)
    box = {"facecolor": "white", "linewidth": 0, "pad": 1}
    for (x, y), text in zip(places, texts, strict=True) if set(texts) != {"1"} else ():
        ax.text(x, y, text, ha="center", va="center", fontsize=SMALL, bbox=box, zorder=2.5)


def _draw_named_nodes(
    ax: Axes, points: Matrix, codes: Labels | None, names: Sequence[object], lines: Matrix
) -> None:
    """Names go inside the nodes if they fit there, and beside them if not."""
    from matplotlib.patheffects import withStroke

    size = style.dot_size(ax, len(points))
    page, texts = on_page(ax, points), [as_text(name) for name in names]
    gaps = np.linalg.norm(page[:, None] - page, axis=2) + np.diag(np.full(len(page), np.inf))
    roomy = min(0.8 * gaps.min(), 20, 90 / np.sqrt(len(points)))
    font = min(10, 0.8 * roomy / max(1.2, *(text_width(text, 1) for text in texts)))
    style.draw_dots(ax, points, codes, size if font < 5.5 else roomy)
    if font < 5.5:
        name_dots(ax, points, names, size, lines)
        return
    for i, ((x, y), text) in enumerate(zip(points, texts, strict=True)):
        fill = style.NEUTRAL if codes is None else style.color_of(codes[i])
        look = {"color": style.ink_on(fill), "fontsize": font, **literal(text)}
        halo = [withStroke(linewidth=1.5, foreground=fill)]  # for where a shape is too narrow
        ax.text(x, y, text, ha="center", va="center_baseline", zorder=4, path_effects=halo, **look)
