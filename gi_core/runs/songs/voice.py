"""Any row of kinds as sound, pieced together from a repertoire's own clips."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from random import Random
from statistics import median_low
from typing import NamedTuple

import numpy as np

from gi_core.errors import InputError
from gi_core.formats import Audio
from gi_core.hml import Syllable
from gi_core.hml.arrays import Floats
from gi_core.hml.songs.singing import Rhythm, clip
from gi_core.runs.songs.repertoire import Repertoire

MOST_EXAMPLES = 6  # of each kind
ALL_SECONDS = 20  # with long syllables or many kinds there are fewer examples, so as to stay near this
LONGEST_CLIP = 3  # seconds
LOUDEST = 0.8
SILENT_RATE = 8000  # at which labels with no sound are laid out


class Clip(NamedTuple):
    """A syllable of a track."""

    track: int
    syllable: Syllable

    @property
    def seconds(self) -> float:
        return min(self.syllable.end - self.syllable.start, LONGEST_CLIP)


class Placed(NamedTuple):
    """A clip that starts at sample `at` of a new song."""

    clip: Clip
    at: int


class Voice:
    """`examples` has some clips of each kind, spread evenly through the recordings."""

    def __init__(self, repertoire: Repertoire) -> None:
        self.sample_rate = repertoire.sample_rate or SILENT_RATE
        self._tracks = repertoire.tracks
        self._rhythm = Rhythm(song.syllables for song in repertoire.songs)
        clips = defaultdict(list)
        for track, row in enumerate(repertoire.rows):
            for syllable in row:
                clips[syllable.kind].append(Clip(track, syllable))
        audible = {kind: [c for c in all_ if self.has_sound(c.track)] or all_ for kind, all_ in clips.items()}
        usual = {kind: median_low(each.seconds for each in all_) for kind, all_ in audible.items()}
        most = int(np.clip(ALL_SECONDS / sum(usual.values()), 1, MOST_EXAMPLES))
        self.examples = {kind: _spread(all_, most) for kind, all_ in audible.items()}
        # An example of odd length may be a stray, so only the more usual half is sung.
        self._sung = {
            kind: sorted(some, key=lambda each: abs(each.seconds - usual[kind]))[: (len(some) + 1) // 2]
            for kind, some in self.examples.items()
        }

    def has_sound(self, track: int) -> bool:
        return self._tracks[track].audio is not None

    def stretch(self, track: int, start: float, end: float) -> Floats:
        """Part of a track, faded at its ends. All tracks peak at one level, and what is missing is silent."""
        samples = np.zeros(round(end * self.sample_rate) - round(start * self.sample_rate))
        if audio := self._tracks[track].audio:
            heard = clip(*audio, start, end) * self._gains[track]
            samples[: len(heard)] = heard
        return samples

    def samples(self, of: Clip) -> Floats:
        return self.stretch(of.track, of.syllable.start, of.syllable.start + of.seconds)

    def placed(self, kinds: Sequence[str], seed: int = 0) -> list[Placed]:
        rng, reached, placed = Random(seed), 0, []
        for kind, gap in zip(kinds, self._rhythm.gaps(kinds), strict=True):
            placed.append(
                Placed(chosen := rng.choice(self._sung[kind]), reached + round(gap * self.sample_rate))
            )
            reached = placed[-1].at + 1 + round(chosen.seconds * self.sample_rate)
        return placed

    def sing(self, kinds: Sequence[str], seed: int = 0) -> Audio:
        if unknown := [kind for kind in kinds if kind not in self.examples]:
            raise InputError(f"There is no kind {unknown[0]!r}. There is: {', '.join(self.examples)}.")
        if not self._gains:
            raise InputError("Labels alone cannot be sung. Give their recordings too.")
        pieces, reached = [np.zeros(0)], 0
        for each, at in self.placed(kinds, seed):
            pieces += [np.zeros(at - reached), self.samples(each)]
            reached = at + len(pieces[-1])
        return Audio(np.concatenate(pieces), self.sample_rate)

    @cached_property
    def _gains(self) -> dict[int, float]:
        signals = {number: track.audio.signal for number, track in enumerate(self._tracks) if track.audio}
        return {
            number: LOUDEST / (max(signal.max() - signal.mean(), signal.mean() - signal.min()) or 1)
            for number, signal in signals.items()
        }


def _spread(clips: Sequence[Clip], most: int) -> list[Clip]:
    """From the middle of each of `most` equal parts."""
    size = min(most, len(clips))
    return [clips[(2 * part + 1) * len(clips) // (2 * size)] for part in range(size)]
