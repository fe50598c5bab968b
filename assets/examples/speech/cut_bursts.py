"""Cut the built-in speech example from festvox-ru.

Usage: python assets/examples/speech/cut_bursts.py FESTVOX_DIR

FESTVOX_DIR is any folder that holds the voice's `lab` and `wav` folders, such as Debian's unpacked package.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

from gi_core.examples.bursts import BURST_LABELS, RECORDING, SAMPLE_RATE, SYLLABLE_LABELS, Burst
from gi_core.formats.signals.audio import read_audio

STOPS = ("k", "p", "t")
VOWELS = ("u", "uu")

MS = SAMPLE_RATE // 1000
BURST = 25 * MS
LABEL_LAG = 20 * MS  # the corpus labels run up to this much early
PAUSE = 100 * MS


def phones(path: Path) -> list[tuple[str, int]]:
    """Each phone of a Festival label file, with the sample at which it ends."""
    rows = (line.split() for line in path.read_text(encoding="ascii").splitlines())
    return [(row[2], round(float(row[0]) * SAMPLE_RATE)) for row in rows if len(row) == 3]


def release(syllable: NDArray[np.float64], stop_length: int) -> int:
    """The sample at which the closure opens: the sharpest rise in energy.

    The energy is that of the differenced signal, which favours the burst's noise over the vowel's hum.
    """
    energy = np.concatenate(([0], np.cumsum(np.diff(syllable, prepend=syllable[0]) ** 2)))
    after, before = 3 * MS, 10 * MS
    times = np.arange(before, stop_length + LABEL_LAG)
    rise = (energy[times + after] - energy[times]) / (energy[times] - energy[times - before])
    return int(times[rise.argmax()])


def cut(folder: Path) -> Iterator[tuple[str, Burst]]:
    """Every stop before /u/, with the name of its utterance."""
    for path in sorted(folder.glob("**/lab/*.lab")):
        marks = phones(path)
        for (_, first), (stop, middle), (vowel, last) in zip(marks, marks[1:], marks[2:], strict=False):
            if stop in STOPS and vowel in VOWELS:
                speech = read_audio(path.parents[1] / "wav" / f"{path.stem}.wav").signal
                syllable = speech[first : last + LABEL_LAG]
                start = release(syllable, middle - first)
                yield path.stem, Burst(stop, syllable, start, start + BURST)


def write(cuts: list[tuple[str, Burst]]) -> None:
    """Save the syllables as one recording with pauses between, and two label files."""
    pieces, syllables, bursts, offset = [], [], [], 0
    for utterance, burst in cuts:
        syllables.append(label_line(offset, offset + len(burst.syllable), f"{burst.label}u {utterance}"))
        bursts.append(label_line(offset + burst.start, offset + burst.end, burst.label))
        pieces.append(np.pad(burst.syllable, (0, PAUSE)))
        offset += len(pieces[-1])
    soundfile.write(RECORDING, (np.concatenate(pieces) * 2**15).astype(np.int16), SAMPLE_RATE)
    SYLLABLE_LABELS.write_text("".join(syllables), encoding="utf-8")
    BURST_LABELS.write_text("".join(bursts), encoding="utf-8")


def label_line(start: int, end: int, text: str) -> str:
    return f"{start / SAMPLE_RATE:.6f}\t{end / SAMPLE_RATE:.6f}\t{text}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description="Cut the built-in speech example from festvox-ru.")
    parser.add_argument("folder", type=Path, metavar="FESTVOX_DIR")
    folder = parser.parse_args().folder
    cuts = sorted(cut(folder), key=lambda item: item[1].label)
    if not cuts:
        parser.error(f"no lab/*.lab file under {folder} has k, p or t before u")
    write(cuts)
    print(f"Wrote {len(cuts)} syllables to {RECORDING}")


if __name__ == "__main__":
    main()
