"""Cutting a recording at its silences.

Levels are judged against the recording's own background, and times against its own typical sound. So the
same numbers serve a finch and a person.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from gi_core.hml.arrays import Floats, Ints
from gi_core.hml.songs.spectrogram import Spectrogram

LEAST_CONTRAST = 6
"""Decibels by which a sound must stand out. Steady noise wavers by less."""
EDGE, PEAK = 0.35, 0.7
"""A sound begins, and must peak, this far along the way from the background to Otsu's threshold."""
VALLEY = 16
"""Decibels. A dip this deep parts two syllables, even if it is not silent."""
SWITCH = 0.025
"""Seconds. A sound that lies wholly this near an end of the recording is the click of a switch."""
SHORTEST_ROUGH = 15  # frames, in the first cut, which only measures the typical sound
# These are shares of the typical sound's length.
SMOOTHING = 0.04
SHORTEST_GAP = 0.12
SHORTEST_SOUND = 0.3  # unless it is loud, as a tap is
SHORTEST_PART = 0.4  # on either side of a valley


def cut(spectrogram: Spectrogram) -> list[tuple[float, float]]:
    """The start and end of each sound, in seconds."""
    levels = spectrogram.levels(3)
    if np.ptp(levels) < LEAST_CONTRAST:
        return []
    threshold = otsu(levels)
    quiet, loud = np.median(levels[levels <= threshold]), levels[levels > threshold].mean()
    if loud - quiet < LEAST_CONTRAST / 2:
        return []
    edge = quiet + max(EDGE * (threshold - quiet), LEAST_CONTRAST / 4)
    peak = quiet + max(PEAK * (threshold - quiet), LEAST_CONTRAST / 2)
    rough = (_parted(range(*stretch), levels, SHORTEST_ROUGH) for stretch in _stretches(levels > edge))
    typical = _typical_length(np.concatenate(list(rough)))
    levels = spectrogram.levels(max(2, round(SMOOTHING * typical)))
    return [
        (spectrogram.time(start), spectrogram.time(end))
        for stretch in _bridged(_stretches(levels > edge), SHORTEST_GAP * typical)
        for start, end in _parted(stretch, levels, SHORTEST_PART * typical)
        if levels[start:end].max() > (peak if end - start >= SHORTEST_SOUND * typical else loud)
        and end * spectrogram.hop > SWITCH
        and (len(levels) - start) * spectrogram.hop > SWITCH
    ]


def otsu(values: Floats) -> float:
    """The threshold that leaves the least variance on its two sides.

    >>> 2 < otsu(np.array([0.0, 1, 2, 9, 10])) < 9
    True
    """
    counts, edges = np.histogram(values, 256)
    sizes, sums = counts.cumsum(), (counts * edges[1:]).cumsum()
    below, above = sizes[:-1], sizes[-1] - sizes[:-1]
    between = below * above * (sums[:-1] / below - (sums[-1] - sums[:-1]) / above) ** 2
    return float(edges[1 + between.argmax()])


def _stretches(sounding: NDArray[np.bool_]) -> Ints:
    """Rows of start and end."""
    return np.flatnonzero(np.diff(sounding, prepend=False, append=False)).reshape(-1, 2)


def _typical_length(stretches: Ints) -> int:
    """Half of all the sounding time is in stretches at least this long."""
    lengths = np.sort(stretches[:, 1] - stretches[:, 0])
    return int(lengths[lengths.cumsum().searchsorted(lengths.sum() / 2)])


def _bridged(stretches: Ints, shortest_gap: float) -> list[range]:
    joined: list[range] = []
    for start, end in stretches.tolist():
        is_near = bool(joined) and start - joined[-1].stop < shortest_gap
        joined.append(range(joined.pop().start if is_near else start, end))
    return joined


def _parted(stretch: range, levels: Floats, shortest: float) -> list[tuple[int, int]]:
    """Cut at its valleys, the deepest first."""
    from scipy.signal import find_peaks

    dips = -levels[stretch.start : stretch.stop]
    valleys, _ = find_peaks(dips, prominence=VALLEY, distance=max(1, shortest))
    inner = [stretch.start + at for at in valleys.tolist() if shortest <= at <= len(stretch) - shortest]
    return list(pairwise([stretch.start, *inner, stretch.stop]))
