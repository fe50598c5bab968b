"""What a syllable sounds like, as a point: near points sound alike."""

import numpy as np

from gi_core.hml.arrays import Floats
from gi_core.hml.songs.spectrogram import BANDS, Spectrogram

SLICES = 8
CORE = 1e-3
"""The ends of a syllable are left out while they are weaker than this beside its peak."""
FLOOR = 0.01
"""Power under this share of the syllable's mean makes little difference."""
LENGTH_WEIGHT = 8
"""Lasting e times as long counts as much as this many decibels in every band."""
SIZE = SLICES * BANDS + 1


def shape_of(spectrogram: Spectrogram, start: float, end: float) -> Floats:
    """The spectrogram stretched to one size and level, then the duration. Distances are in decibels."""
    power = spectrogram.during(start, end)
    total = power @ spectrogram.widths
    strong = np.flatnonzero(total >= CORE * total.max())
    core = power[strong[0] : strong[-1] + 1]
    slices = np.maximum(_stretched(core) - spectrogram.background, 0)
    decibels = 10 * np.log10(slices / (slices.mean() or 1) + FLOOR)
    return np.append(decibels.ravel() / np.sqrt(decibels.size), LENGTH_WEIGHT * np.log(len(core)))


def _stretched(frames: Floats) -> Floats:
    """The mean of each of `SLICES` equal spans, which need not be whole frames."""
    edges = np.linspace(0, len(frames), SLICES + 1)
    before = np.clip(edges[:, None] - np.arange(len(frames)), 0, 1)
    means: Floats = np.diff(before, axis=0) @ frames * SLICES / len(frames)
    return means
