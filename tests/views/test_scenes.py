"""A picture shows what was really computed."""

import numpy as np
import pytest
from languages import derive

from gi_core import formats, hml, linear
from gi_core.examples import bursts, samples, sequences
from gi_core.formats.samples.typed import read_typed
from gi_core.linear.learners.algorithm2 import from_sample
from gi_core.linear.learners.steps import Fallback
from gi_core.paths import ASSETS
from gi_core.runs.agglomeration import Agglomeration
from gi_core.runs.learning import learning_of
from gi_core.runs.problems import Problem
from gi_core.runs.trials import Trial, trial_of
from gi_core.views.hml import climb, hill
from gi_core.views.hml.tiles import Tiles
from gi_core.views.linear import algorithm2
from gi_core.views.linear.strings import Speller
from gi_core.views.scene import text_of


@pytest.mark.parametrize("key", samples.EXAMPLES)
def test_each_example_teaches_its_target_but_those_made_to_fail(key):
    example = samples.EXAMPLES[key]
    sample = read_typed(example.positive, example.negative).sample
    target = derive(linear.Grammar.parse(example.target), 10)
    assert sample.positive <= target and not sample.negative & target
    last = list(from_sample(sample))[-1]
    assert isinstance(last, Fallback) == (key in ("too-few", "from-the-right"))
    assert (derive(last.grammar, 10) != target) == (key in ("too-few", "from-the-right", "faulty"))


def test_a_long_run_is_cut_and_says_so():
    sample = linear.Sample(
        [f"{n:b}" for n in range(3000) if n % 97 == 0 or n % 7 == 3],
        [f"{n:b}" for n in range(3000) if n % 97 and n % 7 != 3],
    )
    learning = learning_of(Problem(sample))
    scene = algorithm2.scene(learning, Speller(spaced=False))
    assert scene.steps < len(learning.steps) and "later steps are not shown" in scene.to_json()


@pytest.mark.parametrize("key", sequences.EXAMPLES)
def test_tiles_and_hill_follow_the_residual(key):
    source = sequences.EXAMPLES[key].load()
    run = Agglomeration.of(source, "shannon", 12)
    start, merges = run.start, run.merges
    tiles, shares, drawn = (
        Tiles(start),
        climb.group_shares(run),
        climb.hill_of(run),
    )
    summit, lowest = np.log2(len(start.alphabet) + len(merges)), min(s.shannon for s in [start, *merges])
    for k, merge in enumerate(merges, 1):
        tiles.apply(merge)
        model = hml.learn(source.sequences, k, "shannon")
        residual = np.concatenate(model.residual).tolist()
        p = np.unique(residual, return_counts=True)[1] / len(residual)
        rate = -(p * np.log2(p)).sum()
        *place, height = drawn["trail"][k]["at"]
        assert lowest + height / hill.HEIGHT * (summit - lowest) == pytest.approx(rate, abs=0.01)
        assert hill.surface(0.998 * np.array(place)) * summit >= rate - 0.02
        assert shares[k, 2] == pytest.approx(np.mean([symbol not in model.alphabet for symbol in residual]))
        first = text_of(tiles.picture("text", merge.length)[3][2])
        assert tiles.text(residual[0], 200).startswith(first)


def test_figure5_names_the_recognisers_own_winners():
    recogniser, (training, cases) = hml.Recogniser(), bursts.split(3)
    trial = Trial.of(recogniser, training, cases)
    predicted = recogniser.predict([case.signal for case in cases]).tolist()
    assert trial.winners == predicted == [trial.leaders(case)[-1] for case in range(len(cases))]
    assert trial.leaders(0)[0] is None


def test_the_lesson_on_sounds_quotes_the_real_score():
    trial, lesson = trial_of(0), formats.read_text(ASSETS / "lessons" / "3-patterns.md")
    assert f" {len(trial.cases)} " in " ".join(lesson.split())
    assert f"they name {len(trial.cases) - len(trial.mistakes())} rightly" in lesson
