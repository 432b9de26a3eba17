"""The picture of sfs.stability: which nodes change sides."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ..stages.arrays import Vector
from ..support.phrases import count
from ..support.types import Steps
from . import style
from .graphs import draw_graph
from .points import clusters, plane_of
from .reading import by_node as of_nodes
from .reading import read_clusters, sample

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def wavering(trace: Steps, stayed: Vector, score: float, ax: Axes | None) -> Axes:
    """A ring round each such node, the heavier the more often it moved."""
    moved = count(int((stayed < 1).sum()), "node", of=len(stayed))
    groups = read_clusters(trace, None, len(stayed))
    if "X" in trace:
        ax, drawn = clusters(trace, ax=ax), sample(len(stayed), groups)
        points, shares, part = (
            plane_of(trace).points[drawn],
            1 - stayed[drawn],
            len(drawn) < len(stayed),
        )
    else:
        ax, drawn, points = draw_graph(trace, None, None, None, ax)
        shares = 1 - of_nodes(trace, stayed, len(trace["W"]))[drawn]
        part = len(drawn) < len(trace["W"])
    size = 24 if len(points) <= 20 else max(2.2 * style.dot_size(ax, len(points)), 6)
    x, y = points[shares > 0].T
    widths = np.interp(shares[shares > 0], [0, 1], [0.02, 0.14]) * size
    ax.scatter(x, y, s=size**2, facecolors="none", edgecolors="black", linewidths=widths, zorder=5)
    ring = style.key("changes sides", marker="o", linestyle="", markerfacecolor="none")
    style.legend(ax, groups, [ring] if shares.any() else [])
    drawn_part = f" ({len(drawn):,} drawn)" if part else ""
    style.set_title(ax, f"Stability {score:.2f}: {moved} changed sides{drawn_part}")
    return ax
