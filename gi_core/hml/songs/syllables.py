"""Recordings as rows of syllables, with no labels and no settings."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice, pairwise
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from gi_core.errors import InputError
from gi_core.hml.arrays import Floats, require_whole
from gi_core.hml.signals import is_silent, samples_of
from gi_core.hml.songs import shapes
from gi_core.hml.songs.cutting import cut
from gi_core.hml.songs.kinds import MOST_KINDS, sort_into_kinds
from gi_core.hml.songs.spectrogram import LEAST_SAMPLE_RATE, WINDOW, Spectrogram

PAUSE = 2.0
"""Seconds. A silence ends a song if it is longer than this, and than `PAUSE_GAPS` of the usual gaps."""
PAUSE_GAPS = 4
LONGEST_SONG = 400
"""Syllables. A longer song is parted at its longest silence."""
FRAGMENT = 1.5
"""A sound at a recording's very edge is whole if it is within this many usual distances of another."""


class Syllable(NamedTuple):
    """Times are in seconds from the start of the recording."""

    start: float
    end: float
    kind: str


class Sounds(NamedTuple):
    """Syllables not yet sorted: the start and end of each in each recording, and all their shapes."""

    times: list[list[tuple[float, float]]]
    shapes: Floats

    def sorted(self, kinds: int | None = None) -> list[list[Syllable]]:
        if kinds is not None:
            require_whole("kinds", kinds, least=1)
            if kinds > MOST_KINDS:
                raise InputError(f"There can be at most {MOST_KINDS} kinds, not {kinds:,}.")
        names = list(islice(kind_names(), MOST_KINDS))
        numbers = iter(sort_into_kinds(self.shapes, kinds))
        return [[Syllable(*time, names[next(numbers)]) for time in times] for times in self.times]


def syllables(
    signals: Iterable[ArrayLike], sample_rate: int, kinds: int | None = None
) -> list[list[Syllable]]:
    """The syllables of each recording. Kinds are a, b, c, … in all of them, and their number is found.

    Silence and steady sound have no syllables.

    >>> time = np.arange(800) / 8000
    >>> low, high, rest = np.sin(4000 * time), np.sin(9000 * time), 0 * time
    >>> (found,) = syllables([np.concatenate([rest, low, rest, low, rest, high, rest] * 3)], 8000)
    >>> "".join(each.kind for each in found), round(found[0].start, 1), round(found[0].end, 1)
    ('aabaabaab', 0.1, 0.2)
    """
    return find_sounds(signals, sample_rate).sorted(kinds)


def find_sounds(signals: Iterable[ArrayLike], sample_rate: int) -> Sounds:
    require_whole("sample_rate", sample_rate, least=LEAST_SAMPLE_RATE)
    found: list[list[tuple[float, float]]] = []
    points: list[Floats] = []
    at_edge: list[bool] = []
    for signal in signals:
        if np.isscalar(signal):
            raise InputError("Expected a list of signals. Put a single signal in a list: [signal].")
        samples = samples_of(signal)
        found.append([])
        if len(samples) and not is_silent(samples):
            spectrogram = Spectrogram.of(samples, sample_rate)
            found[-1] = cut(spectrogram)
            points += [shapes.shape_of(spectrogram, *time) for time in found[-1]]
            last = len(samples) / sample_rate - WINDOW / 2
            at_edge += [start < WINDOW / 2 or end >= last for start, end in found[-1]]
    every = np.reshape(points, (-1, shapes.SIZE))
    whole = _are_whole(every, at_edge)
    verdicts = iter(whole)
    return Sounds([[time for time in times if next(verdicts)] for times in found], every[whole])


def _are_whole(points: Floats, at_edge: Sequence[bool]) -> list[bool]:
    """A recording may begin or end within a syllable. The fragment would become a kind of its own."""
    from scipy.spatial.distance import cdist

    inner = points[np.logical_not(at_edge)]
    inner = inner[:: 1 + len(inner) // 1000]
    if len(inner) < 10 or not any(at_edge):  # too few to judge by
        return [True] * len(points)
    usual = 1 + np.median(np.partition(cdist(inner, inner), 1)[:, 1])
    return [
        not edge or bool(cdist([point], inner).min() <= FRAGMENT * usual)
        for point, edge in zip(points, at_edge, strict=True)
    ]


def shapes_at(signal: Floats, sample_rate: int, times: Iterable[tuple[float, float]]) -> Floats:
    """The shapes of syllables whose times are known."""
    spectrogram = Spectrogram.of(signal, sample_rate)
    return np.reshape([shapes.shape_of(spectrogram, *time) for time in times], (-1, shapes.SIZE))


def kind_names() -> Iterator[str]:
    """a to z, then a2 to z2, and so on."""
    for lap in count(1):
        yield from (f"{letter}{lap}" if lap > 1 else letter for letter in ascii_lowercase)


def songs_in(row: Sequence[Syllable]) -> list[Sequence[Syllable]]:
    """One recording's syllables, parted at long silences."""
    gaps = [after.start - before.end for before, after in pairwise(row)]
    pause = max(PAUSE, PAUSE_GAPS * float(np.median(gaps or [0])))
    songs, start = [], 0
    for end in [*(at for at, gap in enumerate(gaps, 1) if gap > pause), len(row)]:
        while end - start > LONGEST_SONG:
            cut_at = max(range(start + LONGEST_SONG // 4, start + LONGEST_SONG), key=lambda at: gaps[at - 1])
            songs.append(row[start:cut_at])
            start = cut_at
        songs.append(row[start:end])
        start = end
    return songs if row else []
