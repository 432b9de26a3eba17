"""Kernel k-means has no coordinates, so its pictures use the two widest directions of K."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..show.feature_plane import feature_plane
from ..stages.arrays import Matrix, as_floats
from ..stages.kernel_kmeans import mean_shares
from ..support.types import Steps
from . import style
from .reading import setting

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def is_kernel_trace(source: object) -> bool:
    return bool(setting(source, "source") == "kernel")


def places_and_centers(trace: Steps) -> tuple[Matrix, list[Matrix]]:
    """Each point's place in the plane, and the centres' at the start and after each round."""
    places, rounds = feature_plane(trace["K"]), trace["rounds"]
    last = mean_shares(rounds[-1].labels, trace["weights"], setting(trace, "k"))
    stops = [*(each.shares for each in rounds), last]
    return places, [as_floats(shares).T @ places for shares in stops]


def inertia_by_round(trace: Steps, *, ax: Axes) -> None:
    inertias = [float(each.inertia) for each in trace["rounds"]]
    ax.plot(range(1, len(inertias) + 1), inertias, marker="o", markersize=4, color="black")
    ax.set(xlabel="round", ylabel="inertia")
    ax.locator_params(axis="x", integer=True, min_n_ticks=1)
    style.set_title(ax, "The inertia after each round")
