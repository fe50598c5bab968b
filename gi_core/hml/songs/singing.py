"""Back to sound: clips of a recording, laid out with its own gaps."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from gi_core.hml.arrays import Floats
from gi_core.hml.songs.syllables import Syllable

FADE = 0.003  # seconds
OUTLIER = 4
"""A gap this many times the median for its two kinds is an accident, such as a missed syllable."""
LONGEST_GAP = 4  # seconds
MOST_GAPS = 50  # that are kept for each two kinds


def clip(signal: Floats, sample_rate: int, start: float, end: float) -> Floats:
    """A stretch that fades in from zero and out to zero, so that it makes no click.

    >>> clip(np.arange(1000.0) % 2, 1000, 0.1, 0.108).round(2).tolist()
    [-0.0, 0.12, -0.37, 0.5, -0.5, 0.37, -0.12, 0.0]
    """
    piece = signal[round(start * sample_rate) : round(end * sample_rate)].astype(np.float64)
    places = np.arange(len(piece))
    ramp = np.minimum(1, np.minimum(places, places[::-1]) / (FADE * sample_rate))
    faded: Floats = (piece - piece.mean()) * np.sin(ramp * np.pi / 2) ** 2 if len(piece) else piece
    return faded


class Rhythm:
    """The gaps that were heard between each two kinds."""

    def __init__(self, songs: Iterable[Sequence[Syllable]]) -> None:
        self._heard: dict[tuple[str, str], list[tuple[float, ...]]] = defaultdict(list)
        every = []
        for song in songs:
            silences = (after.start - before.end for before, after in pairwise(song))
            gaps = [0.0, 0.0, 0.0, *(min(max(0, each), LONGEST_GAP) for each in silences)]
            every += gaps[3:]
            for at, (before, after) in enumerate(pairwise(song)):
                if len(heard := self._heard[before.kind, after.kind]) < MOST_GAPS:
                    heard.append(tuple(gaps[at : at + 4]))  # with the three that led up to it
        self._usual = float(np.median(every or [0.1]))

    def gaps(self, kinds: Sequence[str]) -> list[float]:
        """The silence before each syllable: one that was heard between these kinds, after the most similar
        gaps. So claps that all sound the same keep their rhythm.

        >>> claps = [Syllable(start, start, "a") for start in (0, 1, 2, 4, 5, 6, 8, 9, 10)]
        >>> Rhythm([claps]).gaps("a" * 13)
        [0.0, 1.0, 1.0, 2.0, 1.0, 1.0, 2.0, 1.0, 1.0, 2.0, 1.0, 1.0, 2.0]
        """
        gaps = [0.0, 0.0, 0.0]
        for pair in pairwise(kinds):
            heard = np.array(self._heard.get(pair) or [(0, 0, 0, self._usual)], np.float64)
            heard = heard[heard[:, -1] <= OUTLIER * np.median(heard[:, -1])]
            gaps.append(float(heard[np.abs(heard[:, :-1] - gaps[-3:]).sum(axis=1).argmin(), -1]))
        return gaps[2:][: len(kinds)]
