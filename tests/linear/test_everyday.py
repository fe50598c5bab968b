"""Strings that people have: wide alphabets, wrong labels, questions, and how sure a result is."""

import random
import re
import string

import pytest

from benchmarks.families import TUNING
from benchmarks.problems import problem, with_flips
from gi_core import linear
from gi_core.errors import InputError
from gi_core.linear import Grammar, Sample
from gi_core.linear.analysis.usage import Usage
from gi_core.linear.learners.evaluation import balanced_accuracy
from gi_core.linear.learners.register import Options
from gi_core.linear.learners.search import Choice, search
from gi_core.linear.learners.trust import exceptions, held_out, suspects, trust

SENTENCES = "the cat sleeps,the dog sleeps,the cat eats,the big cat sleeps,the big dog eats"


def drawn(count, draw):
    rng = random.Random(0)
    return [draw(rng) for _ in range(count)]


def time_of_day(rng):
    return f"{rng.randrange(24):02}:{rng.randrange(60):02}"


def words(text):
    return [tuple(line.split()) for line in text.split(",")]


@pytest.mark.parametrize("name", TUNING)
def test_300_everyday_strings_give_their_rule(name):
    task = TUNING[name].task(300, 0)
    assert task.is_solved_by(linear.learn(Sample(task.lines)).accepts)


def test_times_of_day_keep_their_shape_and_their_ranges():
    grammar = linear.learn(Sample(drawn(200, time_of_day)))
    assert all(grammar.accepts(f"{hour:02}:{minute:02}") for hour in range(24) for minute in range(60))
    assert not any(map(grammar.accepts, ["30:47:27", "12:47:27", "30:47", "12:75", "1:47"]))


def test_a_set_holds_members_that_were_not_seen():
    assert linear.regex(linear.learn(Sample(["ABC-123", "XYZ-789", "KLM-405"]))) == "[A-Z]{3}-[0-9]{3}"


def test_a_letter_is_itself_in_a_tag_and_any_letter_between_tags():
    def tagged(rng):
        tags = rng.choices("bi", k=rng.randint(1, 3))
        text = "".join(rng.choices(string.ascii_lowercase, k=rng.randint(1, 5)))
        return "".join(f"<{t}>" for t in tags) + text + "".join(f"</{t}>" for t in reversed(tags))

    grammar = linear.learn(Sample(drawn(40, tagged)))
    assert grammar.accepts("<i><b>bib</b></i>")
    assert not grammar.accepts("<b>x</i>") and not grammar.accepts("<q>x</q>")


def test_a_fixed_length_over_two_symbols_is_no_loop():
    grammar = linear.learn(Sample(drawn(100, lambda rng: rng.choices("01", k=8))))
    assert [len(word) for word in linear.members(grammar)] == [8] * 256


@pytest.mark.parametrize("direction", ["left", "right"])
def test_a_set_takes_in_no_negative(direction):
    rng = random.Random(1)
    for _ in range(15):
        strings = {"".join(rng.choices("0123456789abcXY-", k=rng.randint(1, 3))) for _ in range(25)}
        positive = {text for text in sorted(strings) if rng.random() < 0.8}
        sample = Sample(positive, strings - positive)
        assert not exceptions(linear.learn(sample, effort=0.3, direction=direction), sample)


def test_a_line_with_sets_can_be_forced_and_overruled():
    sample = Sample(drawn(8, time_of_day), ["99:99"])
    _, *choices, finish = (step for step in search(sample) if not hasattr(step, "share"))
    made = [choice.decision(choice.chosen) for choice in choices]
    *_, again = search(sample, forced=made)
    assert again.grammar == finish.grammar and again.bits == pytest.approx(finish.bits)
    assert any(len(choice.chosen.symbols) == 10 for choice in choices)
    for n, choice in enumerate(choices):
        for rival in [rival for rival in choice.rivals if rival.bits is not None][:2]:
            steps = list(search(sample, 0.1, forced=[*made[:n], choice.decision(rival)], rivals=0))
            assert [step for step in steps if isinstance(step, Choice)][n].chosen == rival
            assert not exceptions(steps[-1].grammar, sample)


def test_wrong_labels_are_set_aside_only_on_request_and_are_named():
    target = Grammar.parse("S -> aSb | bA\nA -> cA | aSc | λ")
    clean = linear.sampling.random_sample(target, 100, 0)
    sample, wrong = with_flips(random.Random(0), clean, 0.02)
    strict, tolerant = linear.learn(sample, effort=0.1), linear.learn(sample, tolerant=True)
    assert not exceptions(strict, sample) and strict.rule_count > 2 * target.rule_count
    assert linear.equivalent(tolerant, target) and set(exceptions(tolerant, sample)) == wrong
    found = suspects(strict, sample, Options())
    assert set(found.words) == wrong and str(found) == "Without these 4 strings, 5 rules suffice."
    assert not exceptions(linear.learn(clean, tolerant=True), clean)
    assert suspects(linear.learn(clean), clean, Options()) is None


@pytest.mark.parametrize("stray", ["n/a", "9:15", "time"])
def test_a_stray_positive_is_set_aside(stray):
    sample = Sample([*drawn(100, time_of_day), stray])
    assert exceptions(linear.learn(sample, tolerant=True), sample) == [tuple(stray)]
    assert linear.learn(sample).accepts(stray)


@pytest.mark.parametrize("seed", range(4))
def test_questions_make_up_for_missing_negatives(seed):
    target, training, test = problem(3, "ab", 10, seed)
    asked = {}

    def oracle(text):
        assert isinstance(text, str) and text not in asked and tuple(text) not in training.positive
        return asked.setdefault(text, target.accepts(tuple(text)))

    grammar = linear.learn(Sample(training.positive), oracle=oracle, questions=120)
    assert len(asked) <= 120 and all(grammar.accepts(text) == answer for text, answer in asked.items())
    assert balanced_accuracy(grammar.accepts, test) == 1


def test_questions_find_the_members_that_a_set_lacks():
    pattern = "[A-Z]{2}-[1-9][0-9]"
    grammar = linear.learn(
        Sample(["AB-12", "CD-34", "EF-56"]), oracle=re.compile(pattern).fullmatch, questions=200
    )
    assert linear.regex(grammar) == pattern


def test_a_stray_heading_is_named_and_shows_no_set():
    sample = Sample(["order_id", *drawn(40, lambda rng: f"ORD-{rng.randrange(10**5):05}")])
    grammar = linear.learn(sample)
    assert suspects(grammar, sample, Options()).words == (tuple("order_id"),) and not grammar.accepts(
        "xrder_id"
    )


@pytest.mark.parametrize("direction", ["left", "right", "auto"])
def test_an_oracle_gets_words_as_tuples(direction):
    def oracle(word):
        return re.fullmatch("the (big )?(cat|dog) (sleeps|eats)", " ".join(word))

    grammar = linear.learn(Sample(words(SENTENCES)), direction=direction, oracle=oracle, questions=60)
    assert grammar.accepts("the big dog sleeps") and not grammar.accepts("the big big cat eats")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"oracle": "a+"}, "must be a function"),
        ({"oracle": lambda _: "no"}, "True or False, not 'no'"),
        ({"oracle": bool, "questions": -1}, "whole number"),
        ({"oracle": bool, "method": "algorithm2"}, "asks no questions"),
        ({"tolerant": True, "method": "algorithm2"}, "Only the search"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(InputError, match=message):
        linear.learn(Sample(["a"]), **options)


def siblings(rng, depth=2):
    tags = rng.choices("bi", k=rng.randint(1, 3))
    return "".join(
        f"<{t}>{siblings(rng, depth - 1) if depth and rng.random() < 0.6 else 'x'}</{t}>" for t in tags
    )


def hairpin(rng):
    left, right = zip(*rng.choices(["AU", "UA", "GC", "CG", "GU", "UG"], k=rng.randint(1, 8)), strict=True)
    return (*left, "-", *right[::-1])


@pytest.mark.parametrize(
    ("positive", "doubts"),
    [
        (words(SENTENCES), {None}),
        (drawn(30, time_of_day), {None}),
        (drawn(60, lambda rng: rng.choices("01", k=8)), {None}),
        (["(" * n + "x" + ")" * n for n in range(20)], {None}),
        (["hello"], {"memorised"}),
        (words("it rains today,we like green tea,birds fly south in winter"), {"memorised", "jumbles"}),
        (drawn(30, siblings), {"unbalanced"}),
        (drawn(60, hairpin), {"unbalanced", "jumbles"}),
    ],
)
def test_a_result_says_when_it_is_not_to_be_trusted(positive, doubts):
    sample = Sample(positive)
    found = trust(grammar := linear.learn(sample, effort=0.3), sample)
    assert found.doubt in doubts
    assert all(grammar.accepts(word) and word not in sample.positive for word in found.typical)


def test_a_lonely_rule_is_one_that_no_other_string_needs():
    grammar, sample = Grammar.parse("S -> aSb | cS | λ"), Sample(["ab", "aabb", "accb"])
    ((group, word),) = Usage(grammar, sample).lonely().items()
    assert (str(group.rules[0]), word) == ("S -> cS", tuple("accb"))
    assert Usage(grammar.mirrored, Sample(["bcca"])).counts.total() == 4


def test_held_out_strings_are_really_held_out():
    unrelated = Sample(["aa", "bbb", "c", "dd", "abcd"])
    assert held_out(unrelated, "algorithm2", Options()) == (0, 5, 5)
    assert held_out(Sample(drawn(50, time_of_day)), "search", Options()) == (10, 10, 50)
