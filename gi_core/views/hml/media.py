"""An input as it first was, a waveform or an image, with places marked on it."""

import base64
import io
from collections.abc import Sequence

import numpy as np

from gi_core.hml.arrays import Ints
from gi_core.hml.encoding import scanned
from gi_core.sources import Encoded
from gi_core.views.hml.sound import listen, waveform
from gi_core.views.scene import Node, el

ACROSS = 600  # marks and waveforms are drawn at this resolution
LARGEST_IMAGE = 700
CHANGED = (255, 216, 77)
HEARD_SECONDS = 0.12  # on each side of a place


def band(first: float, last: float, selector: str = "path.marker") -> Node:
    return el(selector, d=f"M{first:.1f} 0H{last:.1f}V100H{first:.1f}z")


def overview(source: Encoded, places: Ints, *overlays: Node) -> Node:
    """The whole input as a strip, with a tick wherever there is a place."""
    ticks = np.unique(places * ACROSS // source.starts[-1]).tolist()
    marks = el("path.ticks", d="".join(f"M{x} 0V100" for x in ticks))
    signal = np.concatenate(source.signals) if source.signals else np.zeros(2)
    return el(".overview", waveform(signal, marks, *overlays, across=ACROSS))


def excerpt(source: Encoded, position: int, length: int) -> Node:
    """A stretch of the signal in its surroundings."""
    number, at = source.locate(position)
    span = length + source.window - 1
    first = max(0, at - max(40, span))
    piece = source.signals[number][first : at + span + max(40, span)]
    return waveform(piece, band(at - first, at - first + span - 1), centred=bool(source.sample_rate))


def listen_to(source: Encoded, positions: Sequence[int], length: int, label: str = "Listen") -> Node:
    """The places one after another, each with a little of its surroundings and a pause. Only for sound."""
    if not (source.signals and source.sample_rate):
        return ""
    margin, pieces = round(HEARD_SECONDS * source.sample_rate), []
    for number, at in map(source.locate, positions):
        piece = source.signals[number][max(0, at - margin) : at + min(length, 8 * margin) + margin]
        pieces += [piece, np.zeros(margin)]
    return listen(np.concatenate(pieces), source.sample_rate, label)


def image(source: Encoded, places: Ints | None = None, length: int = 0) -> Node:
    """The grey levels that the learner sees, with `length` pixels marked from each place on."""
    from PIL import Image

    assert source.image is not None and source.edges is not None
    grey = (source.image * (255 / max(len(source.edges), 1))).astype(np.uint8)
    pixels = np.repeat(grey[..., None], 3, axis=2)
    if places is not None:
        order = scanned(np.arange(grey.size).reshape(grey.shape), source.settings.scan).ravel()
        pixels.reshape(-1, 3)[order[np.add.outer(places, np.arange(length))]] = CHANGED
    picture, file = Image.fromarray(pixels), io.BytesIO()
    picture.thumbnail((LARGEST_IMAGE, LARGEST_IMAGE))
    picture.save(file, "PNG")
    address = "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
    return el("img.fill.levels", src=address, alt="The image in grey levels")
