"""Small and large inputs for timing. They are drawn from seeds on which nothing was tuned."""

import random
import shutil
from pathlib import Path

import numpy as np
import soundfile

from benchmarks.problems import problem
from gi_core import formats, linear
from gi_core.examples import bursts
from gi_core.examples.menus import LANGUAGES
from gi_core.examples.sequences import declaration
from gi_core.runs.songs.repertoire import EXAMPLES

SEED = 77
SIZES = ("small", "large")


def write(folder: Path) -> None:
    """A sample, a grammar, a text, a sound, labelled sounds and songs, in each size."""
    rng = random.Random(SEED)
    words = " ".join(map(declaration, LANGUAGES)).split()
    cases = bursts.as_cases().cases
    for size, shape, length, sounds in (
        ("small", (3, "ab", 10), 200, 4),
        ("large", (12, "abcd", 5000), 300_000, 45),
    ):
        target, training, _ = problem(*shape, SEED)
        (folder / f"{size}.csv").write_bytes(formats.write_sample(training, "csv"))
        (folder / f"{size}.cfg").write_text(str(linear.Grammar(target.rules())), encoding="utf-8")
        (folder / f"{size}.txt").write_text(" ".join(rng.choices(words, k=length)), encoding="utf-8")
        speech = np.concatenate([case.context for case in rng.choices(cases, k=1 + length // 500)])
        soundfile.write(folder / f"{size}.wav", speech, bursts.SAMPLE_RATE)
        (folder / f"{size}-songs").mkdir()
        for take in sorted(EXAMPLES["finch"].glob("*.ogg"))[:sounds]:
            shutil.copy(take, folder / f"{size}-songs")
        for label in "kpt":
            (folder / size / label).mkdir(parents=True)
            for number, case in enumerate([case for case in cases if case.label == label][:sounds]):
                soundfile.write(folder / size / label / f"{number}.wav", case.signal, case.sample_rate)
