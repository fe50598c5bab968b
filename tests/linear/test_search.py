import os
import random
import subprocess
import sys

import pytest
from languages import all_strings, random_dl

from gi_core import linear
from gi_core.errors import InputError
from gi_core.linear import Grammar, Sample
from gi_core.linear.analysis.sampling import random_sample
from gi_core.linear.learners.algorithm2 import from_sample
from gi_core.linear.learners.search import Begin, Choice, Finish, Progress, search
from gi_core.linear.learners.search.draft import Draft
from gi_core.linear.learners.search.line import follow
from gi_core.linear.learners.steps import Fallback

STRINGS = [tuple(word) for word in all_strings("ab", 6)]
TAGS = "S -> '<' 'b' '>' S '<' '/' 'b' '>' | '<' 'i' '>' S '<' '/' 'i' '>' | 'x'"
TYPED = [
    ("S -> aSb | λ", ",ab,aabb,aaabbb,aaaabbbb", "a,b,ba,aab,abb,abab"),
    ("S -> aSbb | λ", ",abb,aabbbb,aaabbbbbb", "a,b,ab,aabb,abbb,bba"),
    ("S -> aSa | bSb | λ", ",aa,bb,abba,baab,aabbaa,abaaba,babbab", "ab,aba,abb,aabb"),
    (TAGS, "x,<b>x</b>,<i>x</i>,<b><i>x</i></b>,<i><b>x</b></i>,<b><b>x</b></b>", "<b>x,<b>x</i>,<b></b>"),
]


def labelled(words, accepts):
    labels = {word: accepts(word) for word in words}
    return Sample([w for w in labels if labels[w]], [w for w in labels if not labels[w]])


def noise(seed, count=30):
    rng = random.Random(seed)
    return labelled(rng.sample(STRINGS, count), lambda _: rng.random() < 0.5)


def agrees(grammar, sample):
    return all(map(grammar.accepts, sample.positive)) and not any(map(grammar.accepts, sample.negative))


def line(sample, **options):
    begin, *choices, finish = (step for step in search(sample, **options) if not isinstance(step, Progress))
    assert isinstance(begin, Begin) and isinstance(finish, Finish)
    assert all(isinstance(choice, Choice) for choice in choices)
    return begin, choices, finish


def decision(choice, option=None):
    option = option or choice.chosen
    return choice.source, choice.symbol, option.target, option.suffix


def resting_place(decisions, word):
    """Where the decisions leave a word, as a non-terminal and a middle. None if a suffix is wrong."""
    rules = {(source, symbol): (target, suffix) for source, symbol, target, suffix in decisions}
    at = ()
    while word and (at, word[0]) in rules:
        at, suffix = rules[at, word[0]]
        word, tail = word[1 : len(word) - len(suffix)], word[1:][max(0, len(word) - 1 - len(suffix)) :]
        if tail != suffix:
            return None
    return at, word


@pytest.mark.parametrize(("target", "positive", "negative"), TYPED)
@pytest.mark.parametrize("with_negatives", [True, False])
def test_a_dozen_typed_strings_are_enough(target, positive, negative, with_negatives):
    sample = Sample(positive.split(","), negative.split(",") if with_negatives else [])
    assert linear.equivalent(linear.learn(sample), Grammar.parse(target))


def test_random_targets_are_found_from_random_samples():
    rng = random.Random(0)
    targets = [random_dl(rng, 5) for _ in range(30)]
    learned = [linear.learn(random_sample(target, 100, seed)) for seed, target in enumerate(targets)]
    assert sum(map(linear.equivalent, learned, targets)) >= 24


def test_near_misses_settle_a_close_call():
    positive = ",aba,b,baababa,baba,babababa,bbabbbababbbab,bbbbbaabababbbb"
    negative = "a,aabaa,aabba,ab,abaa,abab,abb,abbab,ba,"
    negative += "baabbabbabba,bababbbababbaba,bbaabaab,bbbabbbaabb,bbbabbbb"
    sample = Sample(positive.split(","), negative.split(","))
    target = Grammar.parse("S -> aAba | bB | λ\nA -> λ\nB -> aSba | bBb | λ")
    assert linear.equivalent(linear.learn(sample), target)


def test_a_regular_target_is_found_from_uniform_strings():
    words = random.Random(0).sample([tuple(word) for word in all_strings("01", 11)], 300)
    grammar = linear.learn(labelled(words, lambda word: int("0" + "".join(word), 2) % 7 == 3))
    assert all(grammar.accepts(f"{n:b}") == (n % 7 == 3) for n in range(5000, 5200))


@pytest.mark.parametrize("direction", ["left", "right", "auto"])
@pytest.mark.parametrize("method", ["search", "algorithm2"])
def test_the_result_agrees_even_with_noise(method, direction):
    for seed in range(10):
        sample = noise(seed, 3 * seed)
        assert agrees(linear.learn(sample, method, 0.2, direction), sample)


def test_characteristic_samples_and_their_supersets_give_the_canonical_grammar():
    rng = random.Random(1)
    for _ in range(300):
        target = random_dl(rng, 5)
        sample = linear.characteristic_sample(target)
        if not sample.negative:
            continue
        for extra in [], rng.sample(STRINGS, 20):
            _, _, finish = line(labelled([*sample.positive, *sample.negative, *extra], target.accepts))
            assert finish.guaranteed and str(finish.grammar) == str(linear.canonical(target))


def test_positives_alone_do_not_give_every_string():
    sample = Sample(["a" * i + "b" * j for i in range(5) for j in range(5)])
    assert linear.equivalent(linear.learn(sample), Grammar.parse("S -> aS | bA | λ\nA -> bA | λ"))


def test_the_smallest_samples():
    assert linear.learn(Sample()) == linear.learn(Sample([], ["", "a"])) == Grammar()
    assert str(linear.learn(Sample([""], ["a"]))) == "S -> λ"


def test_the_direction_that_describes_more_briefly_wins():
    target = Grammar.parse("S -> aAb | aBc | λ\nA -> aAb | λ\nB -> aBc | λ")
    sample = Sample(["a" * n + end * n for n in range(7) for end in "bc"], ["a", "aabc", "aacb", "abb"])
    begin, _, finish = line(sample, direction="auto")
    assert begin.direction == "right" and finish.bits < line(sample)[2].bits
    assert linear.equivalent(finish.grammar.mirrored, target.mirrored)
    full = labelled(all_strings("abc", 6), target.accepts)
    assert linear.equivalent(linear.learn(full, "algorithm2", direction="auto").mirrored, target.mirrored)


def test_the_line_is_the_same_for_any_order_and_hash_seed():
    sample = noise(0)
    strings = sorted(sample.positive), sorted(sample.negative)
    script = (
        "from gi_core.linear import Sample; from gi_core.linear.learners.search import search;"
        f"print(ascii(list(search(Sample(*(words[::-1] for words in {strings}))))))"
    )
    for seed in "1", "2":
        environment = os.environ | {"PYTHONHASHSEED": seed, "PYTHONPATH": os.pathsep.join(sys.path)}
        output = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
        assert output.strip() == ascii(list(search(sample)))


@pytest.mark.parametrize("seed", range(6))
def test_the_line_tells_the_truth(seed):
    sample = noise(seed, 20) if seed % 2 else random_sample(random_dl(random.Random(seed), 5), 15, seed)
    _, choices, finish = line(sample)
    names = dict(zip(finish.grammar.nonterminals, finish.names, strict=True))
    rules = [(names[head], body) for head, body in finish.grammar.rules]
    made = [decision(choice) for choice in choices]
    assert set(made) == {(head, body[0], names[body[1]], body[2:]) for head, body in rules if body}
    if choices:
        assert sorted(x for c in choices for x in c.finals) == sorted(x for x, body in rules if not body)
        assert choices[-1].chosen.bits == pytest.approx(finish.bits)
    for n, choice in enumerate(choices):
        places = [resting_place(made[:n], word) for word in sample.positive]
        waiting = [rest[1:] for at, rest in places if (at, rest[:1]) == (choice.source, (choice.symbol,))]
        assert choice.positives == len(waiting) and set(choice.examples) <= set(waiting)
        for rival in choice.rivals:
            tried = [*made[:n], decision(choice, rival)]
            if rival.objection is None:
                assert follow(Draft(sample), tried).score.bits == pytest.approx(rival.bits)
                continue
            positive, negative = rival.objection
            assert positive in sample.positive and negative in {None, *sample.negative}
            expected = None if negative is None else resting_place(tried, negative)
            assert resting_place(tried, positive) == expected


def test_a_finished_grammar_costs_the_same_by_any_route():
    sample = Sample(["", "aa", "bb", "abba", "baab", "aaaa"])
    decisions = [((), a, (), (a,)) for a in "ab"]
    one, other = (follow(Draft(sample), order).score for order in (decisions, decisions[::-1]))
    assert one.bits == pytest.approx(other.bits) and one.waiting == pytest.approx(0, abs=1e-9)


def test_the_search_goes_on_from_an_overruled_choice():
    sample = Sample(TYPED[2][1].split(","), TYPED[2][2].split(","))
    _, choices, _ = line(sample)
    for n, choice in enumerate(choices):
        for rival in (rival for rival in choice.rivals if rival.bits is not None):
            forced = (*map(decision, choices[:n]), decision(choice, rival))
            _, after, finish = line(sample, forced=forced)
            assert tuple(decision(c) for c in after if c.forced) == forced
            assert agrees(finish.grammar, sample) and not finish.guaranteed


def test_a_spent_budget_is_flagged_and_still_agrees():
    sample = noise(0, 120)
    for effort in 1e-9, 1e-3:
        *steps, finish = search(sample, effort)
        shares = [step.share for step in steps if isinstance(step, Progress)]
        assert finish.exhausted and agrees(finish.grammar, sample)
        assert shares == sorted(shares) and all(0 <= share <= 1 for share in shares)
    assert shares


def test_long_strings_and_large_alphabets():
    grammar = linear.learn(Sample(["a" * n + "b" * n for n in (0, 1, 2, 3, 700, 5000)]))
    assert str(grammar) == "S -> aSb | λ"
    sample = Sample([(), *((f"<{n}>", f"</{n}>") for n in range(150))], [("<0>", "</1>")])
    assert agrees(linear.learn(sample, effort=0.05), sample)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"effort": 0}, "effort"),
        ({"effort": float("nan")}, "effort"),
        ({"direction": "up"}, "Unknown direction"),
        ({"forced": [((), "b", (), ())]}, "No positive string waits"),
        ({"forced": [((), "z", (), ())]}, "No positive string waits"),
        ({"forced": [((), "a", ("b",), ())]}, "No non-terminal"),
        ({"forced": [((), "a", (), ("a",))]}, "end in a"),
        ({"forced": [((), "a", (), ())]}, "ruled out by a+b+ and abb"),
        ({"forced": [((), "a", (), ("b",))], "direction": "auto"}, "one direction"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(InputError, match=message):
        list(search(Sample(["ab", "aabb"], ["abb"]), **options))


def test_a_sample_on_which_algorithm_2_falls_back_is_not_called_guaranteed():
    *_, finish = search(linear.Sample(["ab", "aabb", "aaabbb"], ["a", "b", "abb"]))
    assert not finish.guaranteed and finish.grammar.accepts("aaaabbbb")


def test_a_merge_that_a_later_non_terminal_fits_too_is_not_called_guaranteed():
    sample = Sample(["", "b", "aaa"], ["bb"])
    assert not any(isinstance(step, Fallback) for step in from_sample(sample))
    assert not line(sample)[2].guaranteed
