"""Pictures in, grey levels out."""

from __future__ import annotations

import warnings
from io import BytesIO
from typing import TYPE_CHECKING

from gi_core import limits
from gi_core.errors import InputError
from gi_core.formats.source import File, Source, decoding, load, suffix_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from PIL.Image import Image

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "PPM")
_TO_CONVERT = {".heic", ".heif", ".avif"}
SUFFIXES = {
    ".png",
    ".jpg",
    ".jpeg",
    ".gif",
    ".bmp",
    ".tif",
    ".tiff",
    ".webp",
    ".pbm",
    ".pgm",
    ".ppm",
} | _TO_CONVERT


def read_image(source: Source) -> NDArray[np.uint8]:
    """Rows of grey levels, 0 for black, as a viewer shows them: upright, and on white where transparent."""
    import numpy as np
    from PIL import Image, ImageOps

    file = load(source)
    if suffix_of(file.name) in _TO_CONVERT:
        raise InputError(f"{file.name} is in a format that cannot be read. Save it as PNG or JPEG.")
    with decoding(file, "PNG, JPEG, GIF, BMP, TIFF, WebP or Netpbm"):
        image = ImageOps.exif_transpose(_open(file))
        if image.mode.startswith(("I", "F")):
            return _stretched(image, file.name)
        white = Image.new("RGBA", image.size, "white")
        return np.array(Image.alpha_composite(white, image.convert("RGBA")).convert("L"))


def _open(file: File) -> Image:
    """The image with only its header decoded, if it is within the limit."""
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(BytesIO(file.data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise limits.PIXELS.error(file.name) from None
    limits.check(image.width * image.height, limits.PIXELS, file.name)
    return image


def _stretched(image: Image, name: str) -> NDArray[np.uint8]:
    """Spread a deep image's levels over 0 to 255, since instruments often fill a small part of 16 bits."""
    import numpy as np

    levels = np.array(image, dtype=np.float64)
    if not np.isfinite(levels).all():
        raise InputError(f"{name} has pixels that are not numbers.")
    darkest, brightest = min(levels.min(), 0), levels.max()
    grey: NDArray[np.uint8] = np.rint((levels - darkest) * 255 / (brightest - darkest or 1)).astype(np.uint8)
    if "transparency" in image.info:
        grey[levels == image.info["transparency"]] = 255
    return grey
