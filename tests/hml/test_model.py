import random
from itertools import accumulate, pairwise

import numpy as np
import pytest
from hml import reference

from gi_core import hml
from gi_core.errors import InputError


def restore(model):
    return [[s for symbol in residual for s in model.expand(symbol)] for residual in model.residual]


@pytest.mark.parametrize("seed", range(10))
def test_expanding_the_residual_restores_the_input(seed):
    sequences = reference.random_sequences(random.Random(seed))
    assert restore(hml.learn(sequences)) == sequences


@pytest.mark.parametrize(
    "sequences",
    [
        ["да\0да🙂да\0", "", "да\0"],
        [["to", "be", "or", "to", "be", "to", "be"]],
        [np.array([10**15, -7, 10**15, -7, 3, 10**15, -7])],
        [np.array([255, 254] * 4, dtype=np.uint8)],
        [np.tile(np.arange(70_000), 3)],
        [np.tile(np.arange(255), 3)],
        [["to", "b"] * 3, "bob"],
    ],
    ids=["characters", "words", "sparse", "bytes", "many", "a full byte", "words and characters"],
)
def test_every_kind_of_input_is_restored(sequences):
    model = hml.learn(sequences, max_rules=5)
    assert model.rules
    assert restore(model) == [list(sequence) for sequence in sequences]


def test_integer_terminals_keep_their_numbers():
    (rule,) = hml.learn([[10**15, -7] * 3]).rules
    assert (rule.left, rule.right, rule.symbol) == (10**15, -7, 10**15 + 1)


def test_expand_follows_rules_nested_deeper_than_the_recursion_limit():
    rules = tuple(hml.Rule(symbol=k + 1, left=k, right=0, count=3, gain=0.0) for k in range(5000))
    assert hml.Model(rules, (), {0: "a"}, "shannon").expand(5000) == ("a",) * 5001


def test_the_first_steps_of_a_run_give_the_shorter_model():
    text = ["abracadabra " * 9]
    model, shorter = hml.Model.from_steps(list(hml.agglomerate(text))[:4]), hml.learn(text, max_rules=3)
    assert model.rules == shorter.rules
    assert model.residual[0].tolist() == shorter.residual[0].tolist()


@pytest.mark.parametrize("criterion", hml.CRITERIA)
@pytest.mark.parametrize("seed", range(15))
def test_applying_a_grammar_equals_a_plain_reapplication(seed, criterion):
    rng = random.Random(seed)
    training = reference.random_sequences(rng)
    model = hml.learn(training, criterion=criterion)
    strangers = [1000, *(rule.symbol for rule in model.rules)]
    noisy = [rng.choice(strangers) if rng.random() < 0.15 else symbol for symbol in training[0]]
    cases = [*training, noisy, [], training[0][:1], training[0][::-1]]
    for case, curve in zip(cases, model.explain_all(cases), strict=True):
        expected = pytest.approx(reference.explain(model, case), abs=1e-9)
        assert curve.tolist() == expected
        assert model.explain(case).tolist() == expected

    for case, uses in zip(cases, model.uses(cases), strict=True):
        stages = reference.residuals(model, case)
        assert uses.tolist() == [len(before) - len(after) for before, after in pairwise(stages)]
        left = [s if isinstance(s, int) else s[1] if s[1] in model.alphabet else -1 for s in stages[-1]]
        widths = [len(model.expand(s)) if isinstance(s, int) else 1 for s in stages[-1]]
        tiling = model.apply(case)
        assert tiling.symbols.tolist() == left
        assert tiling.starts.tolist() == [0, *accumulate(widths)][:-1]


def test_many_sequences_are_explained_as_each_is_alone():
    cases = np.random.default_rng(0).integers(3, size=(700, 30))
    model = hml.learn(cases, max_rules=60)
    assert model.explain_all(cases)[::50] == pytest.approx(np.array([model.explain(c) for c in cases[::50]]))


def test_no_sequences_and_no_rules_give_empty_tables():
    model, bare = hml.learn(["ababab"]), hml.learn(["ab"])
    assert model.uses([]).shape == model.explain_all([]).shape == (0, 1)
    assert bare.uses(["ab"]).shape == bare.explain_all(["ab"]).shape == (1, 0)


def test_an_unseen_symbol_is_not_taken_for_a_rule():
    model = hml.learn([[0, 1, 2]] * 3, criterion="frequency")
    assert [(rule.left, rule.right, rule.symbol) for rule in model.rules] == [(0, 1, 3), (3, 2, 4)]
    assert model.explain([3, 2, 3, 2, 0]).tolist() == [0, 0]


def test_text_is_explained_by_its_characters_not_by_their_rank():
    model = hml.learn(["bcd"] * 3, criterion="frequency")
    assert model.explain("abcx").tolist() == pytest.approx([np.log2(3)] * 2)
    assert model.explain("cdex").tolist() == [0, 0]


@pytest.mark.parametrize("case", ["ab", "ab" * 32, "b" + "ab" * 31 + "a"])
def test_a_case_that_is_one_tile_over_and_over_gets_the_highest_score(case):
    highest = (len(case) - 1) * np.log2(len(case))
    assert hml.learn(["ab"] * 3, criterion="shannon").explain(case).tolist() == pytest.approx([highest])


@pytest.mark.parametrize("criterion", hml.CRITERIA)
def test_a_grammar_that_explains_a_case_completely_beats_one_that_explains_a_part(criterion):
    whole, part = (hml.learn([text] * 3, criterion=criterion) for text in ("abcd", "ab"))
    assert whole.explain("abcd" * 20)[-1] > part.explain("abcd" * 20)[-1] > 0


def test_a_case_with_anything_else_in_it_keeps_the_papers_score():
    model = hml.learn(["ab"] * 3, criterion="shannon")
    assert model.explain("xababy").tolist() == pytest.approx([2 * 1.5])
    assert model.explain("aba").tolist() == pytest.approx([1])


def test_bad_requests_are_refused():
    model = hml.learn(["ababab"])
    with pytest.raises(InputError, match="99 is neither"):
        model.expand(99)
    with pytest.raises(InputError, match="learned from text"):
        model.explain([0, 1])
    with pytest.raises(InputError, match="learned from integers"):
        hml.learn([[0, 1] * 3]).explain("ab")
