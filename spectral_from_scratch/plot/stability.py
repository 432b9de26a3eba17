"""The picture of sfs.stability: which nodes change sides."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ..stages.arrays import Vector
from ..support.phrases import count
from ..support.types import Steps
from . import style
from .arguments import by_node, read_clusters
from .graphs import draw_graph
from .points import draw_points

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def unstable_nodes(trace: Steps, stayed: Vector, score: float, ax: Axes | None) -> Axes:
    """A ring round each node that changed sides. The more often it did, the thicker the ring."""
    moved = count(int((stayed < 1).sum()), "node", of=len(stayed))
    ax, drawn, points = draw_points(trace, ax=ax) if "X" in trace else draw_graph(trace, ax=ax)
    n = len(trace["X"] if "X" in trace else trace["W"])
    shares = 1 - np.asarray(by_node(trace, stayed, n))[drawn]
    size = 24 if len(points) <= 20 else max(2.2 * style.dot_size(ax, len(points)), 6)
    x, y = points[shares > 0].T
    widths = np.interp(shares[shares > 0], [0, 1], [0.02, 0.14]) * size
    ax.scatter(x, y, s=size**2, facecolors="none", edgecolors="black", linewidths=widths, zorder=5)
    ring = style.key("changes sides", marker="o", markerfacecolor="none")
    style.legend(ax, read_clusters(trace, None, n), [ring] if shares.any() else [])
    part = f" ({len(drawn):,} drawn)" if len(drawn) < n else ""
    return style.titled(ax, f"Stability {score:.2f}: {moved} changed sides{part}")
