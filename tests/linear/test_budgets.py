"""Small inputs that hide much work are answered, or refused with a message."""

import random
from itertools import accumulate, islice
from zlib import crc32

import pytest
from languages import all_strings, derive

from gi_core import linear
from gi_core.errors import InputError
from gi_core.linear import Grammar, Sample
from gi_core.linear.analysis.hierarchy import standings
from gi_core.linear.grammar import budget
from gi_core.linear.grammar.budget import Budget, OverBudgetError, spend, within
from gi_core.linear.grammar.listing import first_members
from gi_core.linear.grammar.parsing import parse_all
from gi_core.linear.learners import algorithm2, asking, register
from gi_core.linear.learners.regular import lstar
from gi_core.runs.description import Learn, SampleInput
from gi_core.runs.learning import learning_of
from gi_core.runs.problems import problem_of
from gi_core.views.scenes import scene_of

DOUBLING = "\n".join([*(f"A{n} -> A{n + 1} A{n + 1}" for n in range(1, 30)), "A30 -> a"])


@pytest.fixture
def impatient(monkeypatch):
    """Every budget ends fifty times sooner."""
    plain = Budget.__init__

    def smaller(self, job, steps=budget.USUAL, advice=""):
        plain(self, job, steps / 50, advice)

    monkeypatch.setattr(Budget, "__init__", smaller)


def noise(longest):
    strings = all_strings("ab", longest)
    random.Random(0).shuffle(strings)
    return Sample(strings[::2], strings[1::2])


def test_steps_count_against_every_open_budget_but_not_those_outside_within():
    outer = Budget("Outer", 10)
    with pytest.raises(OverBudgetError, match="Outer"), outer, Budget("Inner", 100):
        assert within(5, lambda: spend(6) or "done") is None
        assert within(50, lambda: spend(40) or "done") == "done"
        spend(11)
    spend(1000)
    assert outer.spent == 11


def test_a_thousand_brackets_are_judged_as_counting_judges_them():
    grammar, rng = Grammar.parse("S -> SS | aSb | λ"), random.Random(0)
    words = [
        "ab" * 500,
        "ab" * 499 + "ba",
        "".join(rng.choices(["abab", "aabb"], k=250)),
        "a" * 501 + "b" * 499,
    ]
    for word in words:
        depths = list(accumulate(1 if symbol == "a" else -1 for symbol in word))
        assert grammar.accepts(word) == (min(depths) == depths[-1] == 0)


def test_a_string_of_exponential_length_is_not_listed(impatient):
    grammar = Grammar.parse(f"S -> b | A1\n{DOUBLING}")
    words = linear.members(grammar)
    assert next(words) == ("b",)
    with pytest.raises(InputError, match="Listing the strings of this grammar takes too much work"):
        next(words)
    assert first_members(grammar, 5) == [("b",)]
    assert standings(grammar)["context-free"].inside
    found = linear.compare(grammar, Grammar.parse("S -> b"))
    assert not found.same and not found.words and found.up_to > 1


def test_a_long_list_of_members_goes_on(impatient):
    words = list(islice(linear.members(Grammar.parse("S -> aS | bS | λ")), 2**15 - 1))
    assert words == list(map(tuple, all_strings("ab", 14)))


def test_a_derivation_of_exponential_length_is_not_traced(impatient):
    grammar = Grammar.parse(f"{DOUBLING} | λ")
    assert grammar.accepts("aa")
    with pytest.raises(InputError, match="a derivation is too long"):
        parse_all(grammar, [()])


@pytest.mark.parametrize("method", ["algorithm2", "rpni", "edsm"])
def test_a_learner_gives_up_on_random_labels(impatient, method):
    with pytest.raises(InputError, match="on this sample takes too much work"):
        linear.learn(noise(12), method)


def test_asking_stops_where_the_answers_follow_no_rule(monkeypatch):
    monkeypatch.setattr(asking, "STEPS", 100_000)
    *_, last = asking.ask(Sample(["ab", "bab"]), lambda word: crc32(word.encode()) % 2, 500)
    assert 0 < last.asked == len(last.sample) - 2 < 500
    assert all(last.grammar.accepts(word) == (word in last.sample.positive) for word in last.sample.counts)


def test_the_page_shows_l_star_stopped_before_its_first_guess(monkeypatch):
    monkeypatch.setattr(lstar, "LONG", 1)
    scene = scene_of(Learn(target="(ab)*", learner="lstar"))
    assert "we stop here" in scene.to_json() and "Guess 1" not in scene.to_json()


def test_a_shortened_fallback_derives_just_the_positives(monkeypatch):
    monkeypatch.setattr(algorithm2, "LARGEST_TREE", -1)
    rng = random.Random(0)
    for size in range(40):
        words = set(map(tuple, rng.sample(all_strings("ab", 6), size)))
        grammar = Grammar(algorithm2.prefix_tree(words).rules())
        assert not words or (grammar.table and derive(grammar, 8) == words)
    assert len(algorithm2.prefix_tree([tuple("ab" * 50), tuple("aa" * 50)]).moves) == 3


def test_a_sample_past_the_limit_opens_but_is_not_learned(monkeypatch):
    problem = problem_of(Learn(SampleInput("abab\nbaba", "aaa")))
    monkeypatch.setattr(register, "MOST_SYMBOLS", 10)
    with pytest.raises(InputError, match="has 11 symbols, which is past a learner's limit of 10"):
        learning_of(problem)
    monkeypatch.setattr(register, "MOST_SYMBOLS", 11)
    assert learning_of(problem).grammar.accepts("abab")


def test_algorithm_2_reports_the_share_of_positives_that_it_has_settled():
    shares = []
    register.run_learner(noise(5), "algorithm2", register.Options(), shares.append)
    assert len(shares) > 2 and shares == sorted(shares) and shares[0] > 0 and shares[-1] <= 1
