import random

import pytest
from languages import LANGUAGES, all_strings, derive

from gi_core import linear
from gi_core.errors import InputError
from gi_core.linear.learners.algorithm2 import from_sample
from gi_core.linear.learners.steps import Check, Decide, Fallback, Take


def labelled(strings, member):
    return linear.Sample([w for w in strings if member(w)], [w for w in strings if not member(w)])


def random_sample(seed):
    rng = random.Random(seed)
    strings = rng.sample(all_strings("ab", 5), rng.randint(0, 30))
    cut = rng.randint(0, len(strings))
    return linear.Sample(strings[:cut], strings[cut:])


@pytest.mark.parametrize("name", LANGUAGES)
def test_all_strings_up_to_ten_give_the_canonical_grammar(name):
    alphabet, member, canonical = LANGUAGES[name]
    assert str(linear.learn(labelled(all_strings(alphabet, 10), member), "algorithm2")) == canonical


def test_the_result_agrees_with_any_sample():
    endings = set()
    for seed in range(500):
        sample = random_sample(seed)
        language = derive(linear.learn(sample, "algorithm2"), 5)
        assert sample.positive <= language and not sample.negative & language
        endings.add(type(list(from_sample(sample))[-1]))
    assert endings == {Check, Fallback}


def test_the_evidence_is_in_the_sample_and_prefixes_come_in_order():
    for seed in range(200):
        sample = random_sample(seed)
        steps = list(from_sample(sample))
        taken = [step for step in steps if isinstance(step, Take)]
        assert [s.prefix for s in taken] == sorted((s.prefix for s in taken), key=lambda w: (len(w), w))
        for step in taken:
            assert {step.prefix + m + step.right + step.tail for m in step.middles} <= sample.positive
            assert len({m[-1:] for m in step.middles}) > 1 or step.middles == ((),)
        for step in (s for s in steps if isinstance(s, Decide)):
            for other, (yes, no) in step.clashes.items():
                assert yes.word in sample.positive and no.word in sample.negative
                assert yes.middle == no.middle and {yes.prefix, no.prefix} == {step.prefix, other}


def test_the_fallback_derives_just_the_positives():
    sample = linear.Sample(["c", "aca", "bcb", "abcba"], ["a"])
    *_, check, fallback = from_sample(sample)
    assert tuple("abcba") in check.rejected
    assert derive(fallback.grammar, 9) == sample.positive


def test_no_positives_give_the_empty_language():
    assert linear.learn(linear.Sample([], ["a"]), "algorithm2") == linear.Grammar()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: linear.Sample(["ab"], [("a", "b")]), "ab is both"),
        (lambda: linear.Sample("ab"), "must be a list"),
        (lambda: linear.Sample([[0, 1]]), "must be text"),
        (lambda: linear.learn(linear.Sample(["a"]), "guess"), "Unknown method"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
