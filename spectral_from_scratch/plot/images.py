"""An image with its segments."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ..show.palette import COLORS, color_of, text_color_on
from ..stages.arrays import ArrayLike, Labels, Matrix, as_floats
from ..support.phrases import count
from . import style
from .arguments import is_trace, step
from .text import Keywords, as_text, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_SIDE = 600  # pixels drawn along a side
MAX_NUMBERED = 40


def segmentation(
    image: ArrayLike, labels: object, *, title: str | None = None, ax: Axes | None = None
) -> Axes:
    """Draw a grey, RGB or RGBA image with its segments outlined, and beside it, them in colour.

    Parameters
    ----------
    image : (height, width) or (height, width, channels) array
    labels : (height, width) array, as segment_image gives it, or a Trace of the pixels
    title : str, optional
    ax : matplotlib Axes, optional
        By default, those of a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> segmentation([[0, 0, 1], [0, 0, 1]], [[0, 0, 1], [0, 0, 1]]).get_title()
    '2 segments'
    """
    from matplotlib.collections import LineCollection
    from matplotlib.colors import to_rgba_array
    from matplotlib.ticker import MaxNLocator

    image, by_pixel = np.asarray(image), is_trace(labels)
    labels = np.asarray(step(labels, "labels"))
    if by_pixel and labels.size == np.prod(image.shape[:2]):
        labels = labels.reshape(image.shape[:2])
    pixels = image.ndim == 2 or (image.ndim == 3 and image.shape[2] <= 4)
    if not pixels or image.size == 0 or labels.shape != image.shape[:2]:
        raise ValueError(
            "Give an image of shape (height, width) or (height, width, channels), and labels of "
            f"shape (height, width) or a trace of its pixels; got {image.shape} and {labels.shape}."
        )
    stride = -(-max(labels.shape) // MAX_SIDE)
    names = np.unique(labels)
    codes = np.searchsorted(names, labels[::stride, ::stride])
    segments = to_rgba_array(list(COLORS))[codes % len(COLORS), :3]
    height, width = stride * np.array(codes.shape) - 0.5

    ax = style.axes(ax)
    # The copy goes where it leaves the pair nearest to a square.
    right, down = (0, 1.04 * (height + 0.5)) if width > 1.6 * height else (1.04 * (width + 0.5), 0)
    for colors, x, y in ((_as_rgb(image[::stride, ::stride]), 0, 0), (segments, right, down)):
        extent = (x - 0.5, x + width, y + height, y - 0.5)
        ax.imshow(colors, interpolation="nearest", extent=extent)
    borders = list(stride * _borders(codes) - 0.5)
    for color, thickness in (("black", 1.3), ("white", 0.5)):  # one of them shows on any colour
        lines = LineCollection(borders, colors=color, linewidths=thickness, capstyle="round")
        ax.add_collection(lines, autolim=False)
    for code in np.unique(codes) if len(names) <= MAX_NUMBERED else ():
        y, x = stride * _innermost_pixel(codes == code)
        fill, text = color_of(code), as_text(names[code])
        box = {"boxstyle": "round,pad=0.2", "facecolor": fill, "edgecolor": "none"}
        look: Keywords = {"color": text_color_on(fill), "fontsize": 9, **literal(text)}
        ax.text(x + right, y + down, text, ha="center", va="center", bbox=box, **look)
    ticks = MaxNLocator(4, integer=True)
    for axis, end in ((ax.xaxis, width), (ax.yaxis, height)):
        axis.set_ticks([tick for tick in ticks.tick_values(0, end) if 0 <= tick <= end])
    ax.set(xlim=(-0.5, width + right), ylim=(height + down, -0.5), frame_on=False)
    ax.set(xlabel="pixel column", ylabel="pixel row")
    ax.grid(False)
    return style.titled(ax, count(len(names), "segment"), title)


def _as_rgb(image: Matrix) -> Matrix:
    """Values from 0 to 1 in three channels, laid over white where the image is transparent."""
    values = np.nan_to_num(as_floats(np.atleast_3d(image)))
    low, high = min(values.min(), 0), max(values.max(), 255 if image.dtype == np.uint8 else 1)
    values = (values - low) / (high - low)
    opacity = values[:, :, -1:] if values.shape[2] in (2, 4) else 1
    colors = values[:, :, :3] if values.shape[2] >= 3 else values[:, :, [0, 0, 0]]
    return opacity * colors + (1 - opacity)


def _borders(codes: Labels) -> Matrix:
    """The sides that pixels of different segments share, as (x, y) pairs of corners."""
    beside = np.argwhere(codes[:, 1:] != codes[:, :-1])[:, None, ::-1] + [[1, 0], [1, 1]]
    below = np.argwhere(codes[1:] != codes[:-1])[:, None, ::-1] + [[0, 1], [1, 1]]
    return np.concatenate([beside, below])


def _innermost_pixel(inside: Matrix) -> Labels:
    """Remove the border again and again. The mean pixel would not do: a ring's is outside it."""
    while True:
        padded = np.pad(inside, 1)
        core = inside & padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:]
        if not core.any():
            left = np.argwhere(inside)
            return left[len(left) // 2]
        inside = core
