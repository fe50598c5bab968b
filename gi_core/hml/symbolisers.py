"""Ways to turn a signal into symbols. Each gives what the paper calls a view of the data."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import factorial

import numpy as np

from gi_core.hml.arrays import Floats, Ints
from gi_core.hml.permutation import permutation_symbols
from gi_core.hml.signals import resample, trimmed
from gi_core.hml.spectra import cepstra, with_motion

HIGHEST_RATE = 16000
FRAME_SECONDS = np.geomspace(0.008, 0.032, 9).tolist()
PAUSE_SECONDS = 0.4
LEAST_WIDTH = 32
CODEBOOK_SIZE = 128
CODEBOOK_FRAMES = 4000
"""The most frames that a codebook is learned from."""
EVENING = 0.75
"""How far the coefficients' spreads are evened out: 0 leaves them, and 1 makes them equal."""
TIME_WEIGHT = 1.5
"""The distance from a clip's start to its end, where the spread of the spectra is 1."""


@dataclass(frozen=True)
class Orderings:
    """Permutation symbols of the signal, after taking the differences of its samples so many times."""

    order: int
    delay: int
    differences: int

    @property
    def size(self) -> int:
        return factorial(self.order)

    def symbols(self, clips: Sequence[Floats]) -> list[Ints]:
        return [permutation_symbols(np.diff(c, self.differences), self.order, self.delay) for c in clips]


@dataclass(frozen=True, eq=False)
class Spectra:
    """For each frame of `width` samples, scaled by `scale`, the nearest entry of a k-means codebook."""

    sample_rate: int
    width: int
    scale: Floats
    codebook: Floats

    @classmethod
    def learn(
        cls, clips: Sequence[Floats], sample_rate: int, width: int, seed: int
    ) -> tuple["Spectra", list[Ints]]:
        """The view that suits these clips, and their symbols in it."""
        from sklearn.cluster import KMeans

        frames = [with_motion(cepstra(clip, sample_rate, width)) for clip in clips]
        drawn = np.random.default_rng(seed).permutation(np.concatenate(frames))[:CODEBOOK_FRAMES]
        scale = _scale(drawn)
        points = np.unique((drawn * scale).round(4), axis=0)
        means = KMeans(
            min(CODEBOOK_SIZE, len(points)), init="random", n_init=1, max_iter=5, random_state=seed
        )
        view = cls(sample_rate, width, scale, means.fit(points).cluster_centers_)
        return view, [view._nearest(own) for own in frames]

    @property
    def size(self) -> int:
        return len(self.codebook)

    def symbols(self, clips: Sequence[Floats]) -> list[Ints]:
        return [self._nearest(with_motion(cepstra(clip, self.sample_rate, self.width))) for clip in clips]

    def _nearest(self, frames: Floats) -> Ints:
        nearness = (frames * self.scale) @ self.codebook.T - (self.codebook**2).sum(axis=1) / 2
        nearest: Ints = nearness.argmax(axis=1)
        return nearest


View = Orderings | Spectra

ORDERINGS = Orderings(5, 1, 0), Orderings(5, 2, 0), Orderings(5, 1, 1)
VIEWS = len(ORDERINGS) + len(FRAME_SECONDS)


def learn_views(clips: Sequence[Floats], sample_rate: int) -> Iterator[tuple[View, list[Ints]]]:
    """Each view, with the symbols in it of the clips that `prepared` gave."""
    for orderings in ORDERINGS:
        yield orderings, orderings.symbols(clips)
    rate = min(sample_rate, HIGHEST_RATE)
    for seed, seconds in enumerate(FRAME_SECONDS):
        yield Spectra.learn(clips, rate, _width(seconds, rate), seed)


def prepared(signals: Sequence[Floats], sample_rate: int) -> list[Floats]:
    """The clips as the views take them: at `HIGHEST_RATE` or less, and without their quiet ends."""
    rate = min(sample_rate, HIGHEST_RATE)
    window, pause = _width(FRAME_SECONDS[0], rate), _width(PAUSE_SECONDS, rate)
    return [trimmed(resample(signal, sample_rate, rate), window, pause) for signal in signals]


def least_samples(sample_rate: int) -> int:
    """The shortest signal to accept: half the narrowest frame, as much as a clip's first frame holds."""
    return _width(FRAME_SECONDS[0], sample_rate) // 2


def _width(seconds: float, sample_rate: int) -> int:
    return max(LEAST_WIDTH, round(seconds * sample_rate))


def _scale(frames: Floats) -> Floats:
    """Weights for the columns of `with_motion`. A slope is weighted as its coefficient is."""
    spectral = frames[:, :-1]
    spread = np.maximum(spectral.std(axis=0), 1e-6)
    evened = np.tile(np.split(spread, 2)[0] ** -EVENING, 2)
    return np.append(evened / np.linalg.norm(spread * evened), TIME_WEIGHT)
