import random

import pytest
from languages import LANGUAGES, all_strings, random_dl, random_periodic

from gi_core import linear
from gi_core.errors import InputError
from gi_core.linear import Grammar, Sample
from gi_core.linear.analysis.characteristic import Need, Reason, lacking, needs
from gi_core.linear.grammar.words import in_order, lcs
from gi_core.linear.learners.algorithm2 import from_oracle, from_sample
from gi_core.linear.learners.diagnosis import divergence, next_example
from gi_core.linear.learners.steps import Check, Decide, Take

STRINGS = [tuple(word) for word in all_strings("ab", 6)]


def targets(seed, count):
    rng = random.Random(seed)
    for i in range(count):
        yield rng, random_dl(rng, 5) if i % 20 else random_periodic(rng)


def labelled(words, target):
    return Sample(filter(target.accepts, words), [word for word in words if not target.accepts(word)])


def extended(sample, additions):
    return Sample(
        sample.positive | {item.word for item in additions if item.positive},
        sample.negative | {item.word for item in additions if not item.positive},
    )


def learned(sample):
    return str(linear.learn(sample, "algorithm2"))


def test_characteristic_samples_and_their_supersets_give_the_canonical_grammar():
    for rng, target in targets(0, 1000):
        sample, canonical = linear.characteristic_sample(target), str(linear.canonical(target))
        words = [*sample.positive, *sample.negative]
        assert sample == labelled(words, target)
        assert learned(sample) == learned(labelled(words + rng.sample(STRINGS, 20), target)) == canonical


def test_needs_explain_the_characteristic_sample():
    for _, target in targets(1, 200):
        wanted, sample = needs(target), linear.characteristic_sample(target)
        assert extended(Sample(), wanted) == sample and not lacking(sample, target)
        assert [need.word for need in wanted] == in_order(sample.positive | sample.negative)
        size = len(linear.canonical(target).rules) + 1
        assert len(wanted) <= 2 * size * (size + 1)
        symbols = sorted({a for word in sample.positive for a in word})
        assert sample.negative or all(map(target.accepts, all_strings(symbols, 5)))
        assert all(set(word) <= set(symbols) for word in sample.negative)


def test_the_needs_of_a_small_language():
    a = ("a",)
    assert needs(Grammar.parse("S -> aSb | λ")) == (
        Need((), True, (Reason(4, ()),)),
        Need(a, False, (Reason(0, ()),)),
        Need(("a", "b"), True, (Reason(1, a), Reason(2, a))),
    )


@pytest.mark.parametrize(
    ("text", "sample"),
    [("", Sample([], [""])), ("S -> λ", Sample([""])), ("S -> aS | λ", Sample(["", "a"]))],
)
def test_the_smallest_characteristic_samples(text, sample):
    target = Grammar.parse(text)
    assert linear.characteristic_sample(target) == sample
    assert divergence(sample, target) is None and next_example(sample, target) is None


def test_other_strings_can_meet_a_condition():
    assert not lacking(Sample(["", "ab"], ["bbb"]), Grammar.parse("S -> aSb | λ"))
    assert not lacking(Sample(["", "aa", "ab", "ba", "bb"]), Grammar.parse("S -> aS | bS | λ"))


def test_adding_what_is_lacking_makes_a_sample_characteristic():
    for rng, target in targets(2, 300):
        sample = labelled(rng.sample(STRINGS, rng.randint(0, 100)), target)
        missing = lacking(sample, target)
        assert {need.word for need in missing}.isdisjoint(sample.positive | sample.negative)
        assert {need.word for need in missing} <= {need.word for need in needs(target)}
        mended = extended(sample, missing)
        assert not lacking(mended, target) and learned(mended) == str(linear.canonical(target))


def test_the_oracle_gives_the_canonical_grammar_with_true_evidence():
    for _, target in targets(3, 200):
        *steps, check = from_oracle(target)
        assert isinstance(check, Check) and check.passed
        assert str(check.grammar) == str(linear.canonical(target))
        for step in steps:
            if isinstance(step, Take):
                assert lcs(step.middles) == ()
                assert all(target.accepts(step.prefix + m + step.right + step.tail) for m in step.middles)
            for yes, no in step.clashes.values() if isinstance(step, Decide) else ():
                assert target.accepts(yes.word) and not target.accepts(no.word) and yes.middle == no.middle
                for middle in STRINGS[: 2 ** min(4, len(yes.middle)) - 1]:
                    assert len({target.accepts(s.prefix + middle + s.tail) for s in (yes, no)}) == 1


def taken(text):
    return [step for step in from_oracle(Grammar.parse(text)) if isinstance(step, Take)]


def test_tails_add_up():
    a, ab = taken("S -> abS | λ")
    assert (a.right, ab.right, ab.tail) == (("b",), ("a",), ("b",))


def test_next_looks_at_the_middles():
    assert [step.prefix for step in taken("S -> aSb | ab")] == [("a",), ("a", "a")]


def test_each_remedy_moves_the_divergence_on_until_the_target_is_found():
    kinds = set()
    for rng, target in targets(4, 150):
        sample, step = labelled(rng.sample(STRINGS, rng.randint(0, 40)), target), -1
        while found := divergence(sample, target):
            assert step < found.step < len(list(from_sample(sample))) and found.remedy
            sample, step = extended(sample, found.remedy), found.step
            kinds.add(found.kind)
        assert learned(sample) == str(linear.canonical(target))
    assert kinds == {"next", "right", "equiv", "isfinal"}


@pytest.mark.parametrize(
    ("positive", "fault"),
    [
        ([], (0, "next", ("a",), None)),
        (["aabb"], (1, "right", ("a",), ("b",))),
        (["ab", "aabb"], (2, "equiv", ("a",), ("a",))),
    ],
)
def test_the_first_wrong_step(positive, fault):
    found = divergence(Sample(positive), Grammar.parse("S -> aSb | ab"))
    assert (found.step, found.kind, found.prefix, found.expected) == fault


def taught(target):
    sample = Sample()
    while example := next_example(sample, target):
        assert example.positive == target.accepts(example.word)
        assert example.word not in sample.positive | sample.negative
        sample = extended(sample, [example])
    return sample


@pytest.mark.parametrize("name", LANGUAGES)
def test_examples_alone_reach_the_known_languages(name):
    canonical = LANGUAGES[name][2]
    assert learned(taught(Grammar.parse(canonical))) == canonical


def test_examples_alone_reach_random_languages():
    rng = random.Random(5)
    for target in (random_dl(rng) for _ in range(150)):
        sample = taught(target)
        assert linear.equivalent(linear.learn(sample, "algorithm2"), target)
        assert len(sample) <= 2 * len(needs(target))


@pytest.mark.parametrize("call", [lacking, divergence, next_example])
def test_a_sample_that_contradicts_the_target_is_refused(call):
    target = Grammar.parse("S -> aSb | λ")
    with pytest.raises(InputError, match="aab is positive in the sample, but the target rejects it"):
        call(Sample(["ab", "aab"]), target)
    with pytest.raises(InputError, match="λ is negative"):
        call(Sample([], [""]), target)
