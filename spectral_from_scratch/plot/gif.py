"""The rounds of k-means, as an animation."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..stages.arrays import ArrayLike, Labels
from ..stages.k_means_result import Round
from ..stages.kernel_kmeans import KernelRound
from ..support.types import Steps
from . import style
from .arguments import Clusters, has_step, is_kernel_trace
from .images import segmentation
from .rounds import EmbeddingView

MAX_GIF_ROUNDS = 12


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
    if not (has_step(trace, "kmeans") or is_kernel_trace(trace)):
        raise ValueError("There are no rounds to show. Give the trace of a run that used k-means.")
    if image is not None and columns is not None:
        raise ValueError("columns would be ignored with an image. Leave one of them out.")
    result = trace.get("kmeans", trace)  # a kernel's trace has the rounds itself
    view, final = (
        EmbeddingView(trace, columns),
        Clusters(result.labels, range(result.labels.max() + 1)),
    )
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
        style.titled(ax, caption)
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
