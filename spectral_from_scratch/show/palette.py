"""The colours and marks of every picture: in the HTML page, in matplotlib and in the playground."""

import numpy as np

from ..stages.arrays import Matrix, Vector

# From Okabe and Ito's and Paul Tol's palettes for the colour-blind. No twelve colours are distinct
# to everyone, so each cluster has its own shape as well.
COLORS = (
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00"),
    *("#332288", "#F0E442", "#882255", "#BBBBBB", "#999933", "#444444"),
)
PALE_GRAY, GRAY = "#C9D6E2", "#6B7B8C"  # for no cluster: behind a name, and as a small dot
# Values run from red to blue. A dot must show on white and on black, so its scale is grey at 0.
NEGATIVE, ZERO, POSITIVE = "#F0603C", "#CCCCCC", "#2B9AF0"
SIGNED_COLORMAP, POSITIVE_COLORMAP = "RdBu", "Blues"  # for the cells of a matrix


def _repeated(times: int, *corners: complex) -> Vector:
    """These corners, and their copies at equal angles around the centre."""
    return np.outer(np.exp(2j * np.pi * np.arange(times) / times), corners).ravel()


# Each corner is x + iy, with y upwards. The sizes make each shape look as large as the unit circle.
_TRIANGLE = 1.15 * np.array([1j, -1 - 1j, 1 - 1j])
SHAPES = (
    np.array([]),  # a circle has no corners
    0.88 * _repeated(4, 1 + 1j),  # square
    _TRIANGLE,
    1.13 * _repeated(4, 1),  # diamond
    -_TRIANGLE,  # pointing down
    1.15 * _repeated(4, 1 - 1j / 3, 1 + 1j / 3, (1 + 1j) / 3),  # plus sign
    1.15 * _repeated(4, 1 - 0.5j, 0.5, 1 + 0.5j),  # cross
    1.15 * _repeated(5, 1j),  # pentagon
    1j * _TRIANGLE,  # pointing left
    -1j * _TRIANGLE,  # pointing right
    _repeated(6, 1j),  # hexagon
    1.5 * _repeated(5, 1j, -0.225 + 0.309j),  # star
)


def color_of(cluster: int) -> str:
    return COLORS[cluster % len(COLORS)]


def corners_of(cluster: int) -> Matrix:
    """The (x, y) of each corner of a cluster's shape.

    After twelve clusters the shapes shift against the colours, which gives 144 different pairs.
    """
    shape = SHAPES[(cluster + cluster // len(COLORS)) % len(SHAPES)]
    return np.column_stack([shape.real, shape.imag])


def name_place(cluster: int) -> Vector:
    """Where a name has most room in that shape. In a triangle, that is nearer to its base."""
    return corners_of(cluster).sum(axis=0) / max(len(corners_of(cluster)), 1)


def signed_color(share: float) -> str:
    """The colour of a value from -1 to 1. It has few steps, so that many dots can share a path."""
    strength = np.ceil(round(abs(share) * 12, 6)) / 12
    return _mixed(ZERO, NEGATIVE if share < 0 else POSITIVE, strength)


def text_color_on(color: str) -> str:
    """Black or white, whichever is easier to read on this colour."""
    return "black" if _channels(color) @ [0.3, 0.59, 0.11] > 255 / 2 else "white"


def themed(color: str) -> str:
    """A colour for CSS. On a dark page, a dark colour is made lighter so that it still shows.

    >>> themed("#332288"), themed("#F0E442")
    ('light-dark(#332288, #6053a2)', '#F0E442')
    """
    is_dark = text_color_on(color) == "white"
    return f"light-dark({color}, {_mixed(color, '#FFFFFF', 0.22)})" if is_dark else color


def _mixed(color: str, other: str, share: float) -> str:
    channels = (1 - share) * _channels(color) + share * _channels(other)
    return "#" + channels.round().astype(np.uint8).tobytes().hex()


def _channels(color: str) -> Vector:
    return np.frombuffer(bytes.fromhex(color[1:]), np.uint8)
