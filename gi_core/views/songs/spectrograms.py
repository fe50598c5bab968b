"""A sound as a picture in the colour of the text."""

from base64 import b64encode
from io import BytesIO

import numpy as np

from gi_core.hml.arrays import Floats
from gi_core.hml.songs.spectrogram import HIGHEST, LOWEST, WINDOW
from gi_core.views.scene import Node, el

RANGE = 55  # decibels between full ink and none, at most
SHADES = 16
PIXELS_A_SECOND, MOST_PIXELS = 500, 4000


def spectrogram(samples: Floats, sample_rate: int) -> Node:
    """Time runs to the right and frequency upwards. The image masks an element that takes any size."""
    from PIL import Image

    width = round(WINDOW * sample_rate)
    columns = int(np.clip(PIXELS_A_SECOND * len(samples) / sample_rate, 1, MOST_PIXELS))
    starts = np.linspace(0, len(samples), columns, endpoint=False).astype(int)
    frames = np.pad(samples, (width // 2, width))[starts[:, None] + np.arange(width)] * np.hanning(width)
    power = np.abs(np.fft.rfft(frames)[:, round(LOWEST * WINDOW) : round(HIGHEST * WINDOW)]) ** 2
    levels = 10 * np.log10(power + 1e-12)
    faintest = max(levels.max() - RANGE, float(np.quantile(levels, 0.4)))
    ink = ((levels - faintest) / max(levels.max() - faintest, 1)).clip(0, 1) ** 0.7
    image = Image.fromarray(np.rint(ink.T[::-1] * (SHADES - 1)).astype(np.uint8))
    image.putpalette([0, 0, 0] * SHADES)
    image.save(file := BytesIO(), "PNG", transparency=bytes(range(0, 256, 255 // (SHADES - 1))))
    return el(
        "span.ink", style=f"mask-image:url(data:image/png;base64,{b64encode(file.getvalue()).decode()})"
    )
