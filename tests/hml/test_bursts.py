from collections import Counter
from statistics import fmean

import numpy as np
import pytest

from benchmarks.bursts import measure
from gi_core import formats
from gi_core.errors import InputError
from gi_core.examples import bursts
from gi_core.formats.signals.audio import read_audio


def test_the_example_is_complete_and_small():
    assert Counter(burst.label for burst in bursts.load()) == {"k": 95, "p": 45, "t": 76}
    assert read_audio(bursts.RECORDING).sample_rate == bursts.SAMPLE_RATE
    assert {len(burst.signal) / bursts.SAMPLE_RATE for burst in bursts.load()} == {0.025}
    assert sum(path.stat().st_size for path in bursts.RECORDING.parent.iterdir()) < 3_000_000


def test_each_burst_is_louder_than_the_closure_before_it():
    for burst in bursts.load():
        assert np.std(burst.signal) > np.std(burst.syllable[burst.start - 160 : burst.start])


def test_a_split_has_the_papers_training_sizes_and_holds_out_the_rest():
    training, held_out = bursts.split(0)
    assert Counter(burst.label for burst in training) == {"k": 33, "p": 20, "t": 28}
    assert Counter(training + held_out) == Counter(bursts.load())
    assert bursts.split(0) == (training, held_out)
    assert set(bursts.split(1)[0]) != set(training)


def test_mean_accuracy_on_held_out_bursts_meets_the_target():
    runs = [measure(seed) for seed in range(10)]
    assert fmean(run["plain"] for run in runs) >= 0.85
    assert fmean(run["balanced"] for run in runs) >= 0.85


@pytest.mark.parametrize("choice", ["", "k p", "t x", "x", "k before uh"])
def test_labels_choose_bursts_as_they_choose_from_the_same_files_uploaded(choice):
    def outcome(read):
        try:
            cases = read(*formats.parse_selection(choice))
        except InputError as error:
            return str(error)
        return [(case.label, case.signal.tolist()) for case in cases.cases], cases.notes, cases.available

    files = [bursts.RECORDING, formats.File("syllables.txt", bursts.BURST_LABELS.read_bytes())]
    assert outcome(bursts.as_cases) == outcome(lambda *choice: formats.read_cases(files, *choice))


def test_every_burst_comes_before_u():
    cases = bursts.as_cases(["p"], ["u", "a"])
    assert (len(cases.cases), cases.notes) == (45, ("There is no label a.",))
