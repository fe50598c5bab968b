"""How an input becomes symbols."""

import numpy as np

from gi_core.hml import Start, agglomerate
from gi_core.hml.arrays import Floats
from gi_core.sources import Encoded
from gi_core.views.hml import media, sound
from gi_core.views.hml.tiles import Tiles
from gi_core.views.parts import caption, count, heading, layout, mono, note, say
from gi_core.views.scene import Node, Scene, el, frames, scroller, timed

SHOWN = 400  # samples or numbers


def scene(source: Encoded) -> Scene:
    if source.signals:
        return _signal(source)
    start = next(agglomerate(source.sequences, max_rules=0))
    assert isinstance(start, Start)
    tiles = Tiles(start)
    sizes = (
        f"{count(start.length, 'symbol')} of {count(len(start.alphabet), 'kind')}, "
        f"in {count(len(start.symbols), 'sequence')}."
    )
    if source.image is not None:
        left = el(".stack", heading("The image", "0 is the darkest level"), media.image(source))
    else:
        opening = tiles.gap.join(map(str, source.sequences[0][:600]))
        left = el(
            ".stack",
            heading(f"The {source.noun}", "its opening"),
            el(".generated.fill.scroller", opening, tabindex=0),
            note(source.missing),
        )
    right = el(
        ".stack",
        heading("The first symbols", "all that the learner gets to see"),
        tiles.grid(0, tiles.after_rows(0, 9)),
    )
    return Scene(layout([caption(source.how, sizes)], left, right), steps=1)


def _signal(source: Encoded) -> Scene:
    """The window slides along the signal, one sample a step. A sound is entered where it gets loud."""
    signal, span = source.signals[0], source.window
    loud = int((np.abs(signal) >= np.abs(signal).max() / 4).argmax()) if source.sample_rate else 0
    first = max(0, min(loud, len(signal) - SHOWN))
    piece = signal[first : first + SHOWN + span - 5 * (span > 1)]
    symbols = np.asarray(source.sequences[0][first : first + len(piece) - span + 1]).tolist()
    windows = [piece[at : at + span : source.settings.delay] for at in range(len(symbols))]
    captions = [
        caption(_sentence(source, first + at, window, symbol), source.how)
        for at, (window, symbol) in enumerate(zip(windows, symbols, strict=True))
    ]
    markers = el("g", frames(media.band(at, at + span - 1) for at in range(len(symbols))))
    title = heading(f"The {source.noun}", f"{first + 1:,} to {first + len(piece):,} of {len(signal):,}")
    left = [
        el(".row", title, el(".end", media.listen_to(source, [first], 10**9))),
        sound.waveform(piece, markers, centred=bool(source.sample_rate)),
    ]
    if source.edges is None:
        left += [
            heading("The window", "ranked from the lowest sample up"),
            frames(map(sound.magnified, windows)),
        ]
        remark = "0 is a steady rise. Loudness is ignored. Of equal samples, the earlier ranks lower."
    else:
        remark = (
            "The levels end at "
            + ", ".join(f"{edge:.4g}" for edge in source.edges)
            + " and the largest value."
        )
    tiles = [timed(el("span.tile.words", str(symbol)), at, hot=[at]) for at, symbol in enumerate(symbols)]
    right = el(
        ".stack",
        heading("The symbols", "all that the learner gets to see"),
        scroller(el(".fill", el(".tiles", *tiles, style="--columns:12"), tabindex=0)),
        note(remark),
    )
    picture = layout(captions, el(".stack.transform", *left), right)
    return Scene(picture, len(symbols), marks=range(50, len(symbols), 50), pace=2)


def _sentence(source: Encoded, at: int, window: Floats, symbol: int) -> Node:
    if source.edges is not None:
        return say(
            "Number {} is {}, which lies in level {}.", f"{at + 1:,}", f"{window[0]:.6g}", mono(str(symbol))
        )
    order = mono(" ".join(map(str, sound.ranks(window))))
    return say(
        "Samples {} to {} rank {}, and that order is symbol {}.",
        f"{at + 1:,}",
        f"{at + source.window:,}",
        order,
        mono(str(symbol)),
    )
