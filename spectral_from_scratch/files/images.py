"""Pictures, which Pillow and matplotlib read."""

import io
import warnings

import numpy as np

from ..stages.arrays import Matrix
from .opening import FilePath, parsing, read_bytes, reading, require

PICTURE_SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp"),
    *(".pbm", ".pgm", ".ppm", ".pnm"),
)


def read_image(path: FilePath) -> Matrix:
    """A picture's pixels, as (height, width) or (height, width, channels), for `segment_image`.

    Parameters
    ----------
    path : str or Path
        Any picture that Pillow reads, of up to 89 million pixels.

    Returns
    -------
    array of pixels
        A 16-bit or floating-point picture keeps its levels. A photo is turned upright.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> from matplotlib.image import imsave
    >>> path = pathlib.Path(tempfile.mkdtemp(), "flag.png")
    >>> imsave(path, [[0, 0, 1], [0, 0, 1]])
    >>> read_image(path).shape
    (2, 3, 4)
    """
    with reading(path):
        matplotlib_image = require("matplotlib.image", "a picture")
        from PIL import Image, ImageOps  # comes with matplotlib

        data = read_bytes(path)
        remedy = "Save it as a PNG of up to 89 million pixels."
        with parsing("a picture", remedy), warnings.catch_warnings():
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            with Image.open(io.BytesIO(data)) as picture:
                if picture.format in ("JPEG", "MPO", "WEBP"):  # a camera may tag how it was held
                    return matplotlib_image.pil_to_array(ImageOps.exif_transpose(picture))
                if picture.mode in ("I", "F") and picture.format != "PNG":
                    return np.array(picture)  # matplotlib would clip these values at 255
            return matplotlib_image.imread(io.BytesIO(data), format="any")
