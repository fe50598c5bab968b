import math
import random
from dataclasses import replace
from itertools import accumulate, chain, product

import numpy as np
import pytest
from hml import reference

from gi_core import hml
from gi_core.errors import InputError
from gi_core.hml import basic
from gi_core.hml.candidates import Candidates
from gi_core.hml.entropy import Entropy, PairScorer


def close(value):
    return pytest.approx(value, abs=1e-11)


def words(model):
    return ["".join(model.expand(rule.symbol)) for rule in model.rules]


@pytest.mark.parametrize("criterion", hml.CRITERIA)
@pytest.mark.parametrize("seed", range(40))
def test_every_step_equals_the_basic_loop(seed, criterion):
    sequences = reference.random_sequences(random.Random(seed))
    start, *merges = hml.agglomerate(sequences, 600, criterion, rivals=4)
    assert [s.tolist() for s in start.symbols] == sequences
    assert (start.length, start.rate) == (sum(map(len, sequences)), close(basic.rate(sequences, criterion)))
    assert start.shannon == close(basic.rate(sequences, "shannon"))

    widths = dict.fromkeys(start.alphabet, 1)
    for merge in merges:
        rule = merge.rule
        choices, expected = basic.candidates(sequences, rule.symbol, criterion), []
        while choices:
            choices.remove(best := basic.best(choices, criterion))
            expected.append(
                hml.Candidate(best.left, best.right, best.count, close(best.gain), len(expected) + 1)
            )
        assert hml.Candidate(rule.left, rule.right, rule.count, rule.gain, 1) == expected[0]
        assert list(merge.rivals) == expected[:4]
        assert merge.commonest == max(expected, key=lambda candidate: candidate.count)

        assert rule.symbol not in widths
        widths[rule.symbol] = widths[rule.left] + widths[rule.right]
        sequences = [basic.replace(sequence, rule.left, rule.right, rule.symbol) for sequence in sequences]
        offsets = accumulate((widths[symbol] for symbol in chain(*sequences)), initial=0)
        places = [at for symbol, at in zip(chain(*sequences), offsets, strict=False) if symbol == rule.symbol]
        assert merge.places.tolist() == places
        assert merge.length == sum(map(len, sequences))
        assert merge.rate == close(basic.rate(sequences, criterion))
        assert merge.shannon == close(basic.rate(sequences, "shannon"))

    rules, residual = basic.learn([s.tolist() for s in start.symbols], criterion=criterion)
    model = hml.learn(start.symbols, criterion=criterion)
    assert model.rules == tuple(merge.rule for merge in merges)
    assert list(model.rules) == [replace(rule, gain=close(rule.gain)) for rule in rules]
    assert [sequence.tolist() for sequence in model.residual] == residual == sequences


def test_the_basic_loop_on_an_example_worked_by_hand():
    """1 2 1 2 1 2 3 3 has shares ⅜ ⅜ ¼, and 4 4 4 3 3 has ⅗ ⅖."""
    before, after = -0.75 * math.log2(3 / 8) + 0.5, -0.6 * math.log2(0.6) - 0.4 * math.log2(0.4)
    rules, residual = basic.learn([[1, 2, 1, 2, 1, 2, 3, 3]], criterion="shannon")
    assert (rules, residual) == ([hml.Rule(4, 1, 2, 3, close(after - before))], [[4, 4, 4, 3, 3]])
    assert basic.rate([[1, 2]], "multinomial") == 0.5


@pytest.mark.parametrize("criterion", hml.CRITERIA)
@pytest.mark.parametrize("seed", range(4))
def test_skipping_rare_pairs_never_loses_the_best(seed, criterion):
    rng = np.random.default_rng(seed)
    common = rng.zipf(1.5, size=20_000) % 40
    for word in range(100, 140, 2):
        for place in rng.integers(len(common) - 1, size=rng.integers(3, 200)):
            common[place : place + 2] = word, word + 1
    _, *merges = hml.agglomerate([common], 150, criterion, rivals=1)
    assert len(merges) == 150
    for merge in merges:
        rule = merge.rule
        assert merge.rivals == (hml.Candidate(rule.left, rule.right, rule.count, rule.gain, rank=1),)


@pytest.mark.parametrize("criterion", ["multinomial", "shannon"])
@pytest.mark.parametrize("totals", [[40], [20, 20], [60, 3, 3], [9, 8, 7, 30, 2], [5] * 12])
def test_no_pair_gains_more_than_the_upper_bound(totals, criterion):
    scorer = PairScorer(Entropy.of(criterion, sum(totals)), np.array(totals), sum(totals))
    for (left, lefts), (right, rights) in product(enumerate(totals), repeat=2):
        counts = np.arange(1, (lefts // 2 if left == right else min(lefts, rights)) + 1)
        gains = scorer.gains(np.full_like(counts, left), np.full_like(counts, right), counts)
        for count in range(1, sum(totals) // 2 + 1):
            assert gains[:count].max() <= scorer.upper_bound(count) + 1e-13


@pytest.mark.parametrize("n", [1, 2**14 - 1, 2**14, 2**14 + 1, 2**15, 50_000])
def test_the_multinomial_table_holds_for_large_counts(n):
    exact = (n * math.log(n) - math.lgamma(n + 1) - n) / math.log(2)
    assert Entropy.multinomial(n).phi[n] == pytest.approx(exact, abs=1e-9)


def test_a_run_is_counted_without_overlap():
    assert hml.learn(["aaa", "aaa"]).rules == ()
    assert hml.learn(["aaa"] * 3).rules[0].count == 3


def test_no_pair_spans_two_sequences():
    assert hml.learn(["a", "b"] * 5).rules == ()


@pytest.mark.parametrize("criterion", hml.CRITERIA)
def test_a_tie_goes_to_the_lower_symbols(criterion):
    assert words(hml.learn(["yz", "cb", "ad"] * 3, criterion=criterion)) == ["ad", "cb", "yz"]


def test_a_tie_in_gain_goes_to_the_more_frequent_pair():
    symbols, gains = np.array([1, 2, 3]), np.array([0.5, 0.5, 0.4])
    assert Candidates(symbols, symbols, symbols, np.array([3, 4, 9]), gains, score=gains).winner() == 1


def test_shannon_falls_twice_then_climbs_on_a_cycle():
    gains = [rule.gain for rule in hml.learn(["123" * 101], criterion="shannon").rules]
    assert gains[0] < 0 and gains[1] < 0 < gains[2]


def test_min_gain_and_max_rules_cut_the_same_run_short():
    text = ["".join(random.Random(0).choices("abcd", k=500))]
    rules = hml.learn(text, criterion="shannon").rules
    first_low = next(k for k, rule in enumerate(rules) if rule.gain < 0.05)
    assert first_low > 0
    assert hml.learn(text, criterion="shannon", min_gain=0.05).rules == rules[:first_low]
    assert hml.learn(text, max_rules=5, criterion="shannon").rules == rules[:5]
    assert hml.learn(text, max_rules=0).rules == ()
    assert hml.learn(text, max_rules=10**12, criterion="shannon").rules == rules


@pytest.mark.parametrize("seed", range(10))
def test_a_planted_word_is_found_sooner_by_multinomial_than_by_shannon_entropy(seed):
    rng = random.Random(seed)
    noise = ["".join(rng.choices("abcdefghijklmnopqrstuvwxyz", k=rng.randint(10, 40))) for _ in range(30)]
    multinomial, shannon = (
        words(hml.learn(["pattern".join(noise)], criterion=name)) for name in ("multinomial", "shannon")
    )
    assert multinomial.index("pattern") < shannon.index("pattern")


def test_a_long_run_halves_with_each_rule():
    model = hml.learn([np.zeros(2**18, dtype=int)])
    assert [rule.count for rule in model.rules] == [2**power for power in range(17, 1, -1)]


def test_steps_cannot_be_changed():
    start, merge = hml.agglomerate(["ababab"])
    for array in start.symbols[0], merge.places:
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1


@pytest.mark.parametrize(
    ("sequences", "cause"),
    [
        ("ababab", "in a list"),
        (np.array([1, 2, 1, 2]), "in a list"),
        ([1, 2, 1, 2], "in a list"),
        (None, "must be a list"),
        ([], "no symbols"),
        (["", []], "no symbols"),
        (["ab", [1, 2]], "mix text and integers"),
        ([["a", 1]], "text or a flat run"),
        ([[[1, 2], [3]]], "text or a flat run"),
        ([np.zeros((2, 2), dtype=int)], "flat run"),
        ([np.array([0.5, 1.0])], "permutation_symbols"),
        ([[2**70]], "64-bit"),
        ([[2**63]], "too large"),
        ([[2**63 - 1] * 6], "too large"),
    ],
)
def test_bad_sequences_are_refused(sequences, cause):
    with pytest.raises(InputError, match=cause):
        hml.learn(sequences)


@pytest.mark.parametrize(
    "setting",
    [{"criterion": "gini"}, {"max_rules": -1}, {"max_rules": 2.5}, {"min_gain": np.nan}, {"rivals": -1}],
)
def test_bad_settings_are_refused(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        next(hml.agglomerate(["ababab"], **setting))
