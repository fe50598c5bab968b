"""Detection, generation, encodings and the split for an exam."""

from collections import Counter

import numpy as np
import pytest

from gi_core import hml
from gi_core.examples.menus import PRESETS
from gi_core.examples.sequences import EXAMPLES
from gi_core.hml import encoding
from gi_core.hml.detection import explained, glued
from gi_core.hml.holdout import hold_out
from gi_core.hml.stochastic import generate, start_probabilities


def test_glue_marks_what_the_rules_join():
    model = hml.learn(["abcabcabc"], criterion="frequency")
    assert "".join("-" if g else "|" for g in glued(model, ["xabcab", "c"])) == "||--|-|"


@pytest.mark.parametrize("key", EXAMPLES)
def test_a_grammar_explains_more_where_the_unknown_input_is_like_its_own(key):
    example = EXAMPLES[key]
    known, unknown = (example.known or example.load)(), example.unknown()
    model = hml.learn(known.sequences, PRESETS[key].rules, PRESETS[key].criterion)
    cuts = [start // 150 for start, _ in unknown.parts[1:]]
    before, alike, after = (part.mean() for part in np.split(explained(model, unknown.sequences, 150), cuts))
    assert alike > before
    assert alike > after or key == "speech"  # one grammar alone does not tell /t/ from /k/


def test_generated_text_is_seeded_and_follows_the_residual():
    model = hml.learn(["ab" * 30 + "c" * 10], max_rules=1, criterion="frequency")
    assert list(start_probabilities(model).values()) == [0.75, 0.25]
    text = "".join(generate(model, 7000, seed=1))
    assert text == "".join(generate(model, 7000, seed=1)) != "".join(generate(model, 7000, seed=2))
    assert set(text[:-1].replace("ab", "")) <= {"a", "c"} and text.count("c") == pytest.approx(1000, rel=0.1)


def test_levels_are_about_equally_common_and_keep_the_order():
    values = np.random.default_rng(0).lognormal(size=600)
    levels = encoding.quantise(values, encoding.level_edges(values, 6))
    assert set(Counter(levels.tolist()).values()) == {100}
    assert (np.diff(levels[values.argsort()]) >= 0).all()


@pytest.mark.parametrize("common", [0, 30, 255])
@pytest.mark.parametrize("levels", [3, 6, 16])
def test_a_very_common_value_gets_a_level_of_its_own(common, levels):
    values = np.append(np.arange(1, 61), [common] * 5000)
    symbols = encoding.quantise(values, encoding.level_edges(values, levels))
    assert set(symbols.tolist()) == set(range(levels))
    assert set(values[symbols == symbols[-1]].tolist()) == {common}


@pytest.mark.parametrize("seed", range(50))
def test_every_level_is_used_however_the_values_repeat(seed):
    rng = np.random.default_rng(seed)
    distinct, levels = rng.integers(1, 20), rng.integers(2, 12)
    values = np.arange(distinct).repeat(rng.choice([1, 2, 5, 300], distinct))
    symbols = encoding.quantise(values, encoding.level_edges(values, levels))
    assert np.unique(symbols).tolist() == list(range(min(distinct, levels)))


def test_no_speaker_is_on_both_sides_and_every_class_is_trained():
    labels, speakers = list("ab" * 8), [name for name in "wxyz" for _ in range(4)]
    for seed in range(5):
        held = hold_out(labels, speakers, seed)
        assert held.cases == {i for i, name in enumerate(speakers) if name in held.speakers} != set()
    one_speaker_a_class = hold_out(labels, labels)
    assert not one_speaker_a_class.speakers
    assert Counter(labels[i] for i in one_speaker_a_class.cases) == {"a": 2, "b": 2}
