"""A recording as power in bands of frequency, beside the power of its background."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gi_core.hml.arrays import Floats

WINDOW, HOP = 0.008, 0.002  # seconds; a finch leaves gaps of under 10 ms
BANDS = 40
LOWEST, HIGHEST = 200, 10_000  # Hz
LEAST_SAMPLE_RATE = 4000
QUIET_SHARE = 0.15
"""The background is measured in this share of the frames."""
DEPTH = 1e-6
"""The background counts as no weaker than this beside the loudest moment, even where it is all zeros."""
_BLOCK = 4096  # frames transformed at once


@dataclass(frozen=True, eq=False)
class Spectrogram:
    """`power` is [frame, band], for each Hz. Frames are `hop` seconds apart, from `start` on.

    Zeros at the two ends are left out. Recorders pad with them, and they are not the room's background.
    """

    power: Floats
    background: Floats
    widths: Floats  # of the bands, as shares of them all
    hop: float
    start: float

    @classmethod
    def of(cls, signal: Floats, sample_rate: int) -> "Spectrogram":
        from scipy.ndimage import uniform_filter1d

        is_sound, width = signal != 0, round(WINDOW * sample_rate)
        first, padding = (max(0, int(each.argmax()) - width) for each in (is_sound, is_sound[::-1]))
        signal = signal[first : len(signal) - padding]
        signal = np.pad(signal, (0, width)) if len(signal) < width else signal
        bank = _mel_bank(2 * width, sample_rate)
        widths = bank.sum(axis=0) / bank.sum()
        power = _band_power(signal, sample_rate, bank / bank.sum(axis=0))
        total = uniform_filter1d(power @ widths, 10)
        quiet = power[total <= np.quantile(total, QUIET_SHARE)].mean(axis=0)
        background = quiet + (DEPTH * total.max() or 1)
        return cls(power, background, widths, round(HOP * sample_rate) / sample_rate, first / sample_rate)

    def levels(self, frames: int) -> Floats:
        """Decibels above the background, averaged over `frames`. A band with a hum counts for less."""
        from scipy.ndimage import uniform_filter1d

        ratios = np.maximum(self.power @ (self.widths / self.background), 0.5)
        levels: Floats = 10 * np.log10(uniform_filter1d(ratios, frames))
        return levels

    def during(self, start: float, end: float) -> Floats:
        """At least one frame."""
        first, stop = (round((time - self.start) / self.hop) for time in (start, end))
        first = min(max(first, 0), len(self.power) - 1)
        return self.power[first : max(first + 1, stop)]

    def time(self, frame: int) -> float:
        return round(self.start + min(frame, len(self.power) - 1) * self.hop, 6)


def _band_power(signal: Floats, sample_rate: int, bank: Floats) -> Floats:
    """[frame, band], for a `bank` of weights [frequency, band]. The first and last frames reach the ends."""
    from scipy.fft import rfft

    width, hop = round(WINDOW * sample_rate), round(HOP * sample_rate)
    frames = sliding_window_view(signal, width)[::hop]
    blocks = []
    for at in range(0, len(frames), _BLOCK):
        block = frames[at : at + _BLOCK]
        block = (block - block.mean(axis=1, keepdims=True)) * np.hanning(width)
        blocks.append(np.abs(rfft(block, 2 * width)) ** 2 @ bank)
    margin = round(WINDOW / HOP / 2)
    return np.concatenate([blocks[0][:1]] * margin + blocks + [blocks[-1][-1:]] * margin)


def _mel_bank(points: int, sample_rate: int) -> Floats:
    mels = np.log1p(np.fft.rfftfreq(points, 1 / sample_rate) / 700)
    low, high = np.log1p(np.array([LOWEST, min(HIGHEST, 0.47 * sample_rate)]) / 700)
    centres, step = np.linspace(low, high, BANDS + 2, retstep=True)
    triangles: Floats = np.maximum(0, 1 - np.abs(mels[:, None] - centres[1:-1]) / step)
    return triangles
