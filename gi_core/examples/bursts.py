"""The built-in speech example: bursts of /k/, /p/ and /t/ before /u/, from one Russian speaker."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from gi_core.formats.signals.audio import read_audio
from gi_core.formats.signals.cases import Case, Cases, notes_on_choice
from gi_core.formats.signals.labels import AUDACITY_TIER, read_labels
from gi_core.paths import ASSETS

SAMPLE_RATE = 16000
VOWEL = "u"  # follows every burst
TRAINING_SIZES = {"k": 33, "p": 20, "t": 28}
"""As in Table 1 of the HML paper."""

RECORDING = ASSETS / "examples" / "speech" / "syllables.flac"
SYLLABLE_LABELS = RECORDING.with_name("syllables.txt")
BURST_LABELS = RECORDING.with_name("bursts.txt")


@dataclass(frozen=True, eq=False)
class Burst:
    """A whole syllable to listen to, whose samples from `start` up to `end` are the burst."""

    label: str
    syllable: NDArray[np.float64]
    start: int
    end: int

    @property
    def signal(self) -> NDArray[np.float64]:
        """The burst alone, which is all that the recogniser sees."""
        return self.syllable[self.start : self.end]


@cache
def load() -> tuple[Burst, ...]:
    """Every burst, in the order of the recording."""
    recording = read_audio(RECORDING).signal
    recording.flags.writeable = False
    bursts = []
    tiers = [read_labels(path)[AUDACITY_TIER] for path in (SYLLABLE_LABELS, BURST_LABELS)]
    for syllable, burst in zip(*tiers, strict=True):
        first, last, start, end = (
            round(seconds * SAMPLE_RATE) for seconds in (syllable.start, syllable.end, burst.start, burst.end)
        )
        bursts.append(Burst(burst.text, recording[first:last], start - first, end - first))
    return tuple(bursts)


def split(seed: int) -> tuple[tuple[Burst, ...], tuple[Burst, ...]]:
    """Draw `TRAINING_SIZES` bursts for training and hold out the rest. Both come shuffled within a class."""
    rng = np.random.default_rng(seed)
    training: list[Burst] = []
    held_out: list[Burst] = []
    for label, size in TRAINING_SIZES.items():
        members = [burst for burst in load() if burst.label == label]
        drawn = [members[index] for index in rng.permutation(len(members))]
        training += drawn[:size]
        held_out += drawn[size:]
    return tuple(training), tuple(held_out)


def as_cases(labels: Sequence[str] = (), before: Sequence[str] = ()) -> Cases:
    """The bursts in the form that a user's recordings take, and chosen as `read_cases` chooses those."""
    cases = tuple(
        Case(f"Burst {number}", burst.label, burst.signal, SAMPLE_RATE, None, burst.syllable)
        for number, burst in enumerate(load(), 1)
        if (not labels or burst.label in labels) and (not before or VOWEL in before)
    )
    available = Counter(sorted(burst.label for burst in load()))
    notes = notes_on_choice(cases, available, labels, before, following=[VOWEL])
    return Cases(cases, SAMPLE_RATE, tuple(notes), "segments", (), dict(available))
