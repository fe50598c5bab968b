"""Comparing, parsing and blaming with any context-free grammar."""

import random
from functools import cache

import pytest
from languages import all_strings, derive, random_context_free

from benchmarks import slips
from gi_core import linear
from gi_core.examples.grammars import WRITTEN
from gi_core.linear import Grammar, NonTerminal, Rule
from gi_core.linear.analysis.blame import run_tests, suggested_tests, suspects
from gi_core.linear.grammar.derivations import Derivations
from gi_core.linear.grammar.parsing import parse_all, second_parse
from gi_core.linear.grammar.reach import useful_rules
from gi_core.linear.grammar.rules import derived
from gi_core.linear.learners.evaluation import learning_curve

SUMS = "E -> E+T | T\nT -> T*F | F\nF -> (E) | D\nD -> 0|…|9"
parse = Grammar.parse


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("T -> (E) | id\nE -> T+E | T", "T -> ( E ) | id\nE -> T + E | T"),
        ("S -> a S bb | λ", "S -> aSbb | λ"),
        ("S -> to S | 'New York'", "S -> to S | New York"),
        (SUMS, "X -> Y | X+Y\nN -> 9|8|7|6|5|4|3|2|1|0\nZ -> N | (X)\nY -> Z | Y*Z\nU -> unused"),
    ],
)
def test_the_same_language_written_otherwise(one, other):
    assert linear.compare(parse(one), parse(other)).same and linear.compare(parse(other), parse(one)).same


def test_equivalent_and_counterexample_read_over_the_same_symbols_too():
    assert linear.equivalent(parse("S -> a S bb | λ"), parse("S -> aSbb | λ"))
    assert linear.counterexample(parse("S -> a S bb | λ"), parse("S -> aSbb | abb")) == ()


def test_a_slip_beyond_the_lengths_that_can_be_listed():
    grammar, target = parse(SUMS.replace("(E)", "(D)")), parse(SUMS)
    found = linear.compare(grammar, target)
    assert (found.only_first, found.only_second) == ((), (tuple("(0+0)"),))
    assert found.is_shortest(found.words[0]) == (found.up_to >= 4)
    assert not linear.compare(grammar, target, effort=0.01).is_shortest(tuple("(0+0)"))


def test_more_effort_tries_more():
    one, other = parse("S -> SS | aSb | λ"), parse("S -> aSbS | λ")
    little, more = (linear.compare(one, other, effort=effort) for effort in (0.02, 0.2))
    assert not more.words and not more.same and more.tried > little.tried > 0 and more.up_to > little.up_to


def test_slips_in_textbook_grammars_are_found():
    rng = random.Random(0)
    for text in slips.GRAMMARS.values():
        target = parse(text)
        while not slips.differ(grammar := slips.slipped(target, rng)[0], target, rng, draws=100):
            pass
        word = linear.compare(grammar, target, effort=0.1).words[0]
        assert slips.nltk_accepts(grammar, word) != slips.nltk_accepts(target, word)


def test_same_is_never_said_of_different_languages():
    rng, proven = random.Random(0), 0
    for _ in range(150):
        grammar = random_context_free(rng)
        names = {name: NonTerminal(f"N{rng.randrange(4)}") for name in grammar.nonterminals}  # some merge
        other = Grammar(
            Rule(names[head], tuple(names.get(s, s) for s in body)) for head, body in grammar.rules
        )
        found = linear.compare(grammar, other, effort=0.01)
        if found.same:
            proven += 1
            assert derive(grammar, 6) == derive(other, 6)
        else:
            assert len(set(names.values())) < len(names)
            assert all(grammar.accepts(word) != other.accepts(word) for word in found.words)
    assert proven > 75


def test_derivations_are_real_and_cover_every_useful_rule():
    rng = random.Random(1)
    for _ in range(100):
        grammar = random_context_free(rng)
        derivations, language = Derivations(grammar), derive(grammar, 6)
        each = list(derivations.of_each_rule())
        assert {rule for derivation in each for rule in derivation} == set(useful_rules(grammar.rules))
        drawn = [derivation for derivation, _ in zip(derivations.at_random(rng), range(3), strict=False)]
        for derivation in [*each, *derivations.of_each_pair(), *drawn]:
            assert len(word := derived(derivation)) > 6 or word in language


def test_a_grammar_whose_shortest_word_is_huge_gives_no_derivation():
    doubling = parse("\n".join(f"A{n} -> A{n + 1} A{n + 1}" for n in range(40)) + "\nA40 -> a")
    assert list(Derivations(doubling).of_each_rule()) == []


def trees(grammar, word):
    """0, 1 or 2 for more, by counting the trees up to a height that lets every cycle turn."""

    @cache
    def count(body, word, height):
        if not body:
            return int(not word)
        first, rest = body[0], body[1:]
        if isinstance(first, str):
            return count(rest, word[1:], height) if word[:1] == (first,) else 0
        below = [b for head, b in grammar.rules if head == first and height]
        cuts = range(len(word) + 1)
        return min(
            2,
            sum(count(b, word[:n], height - 1) * count(rest, word[n:], height) for b in below for n in cuts),
        )

    return count(grammar.nonterminals[:1], word, 20)


def test_a_second_tree_is_found_just_where_there_is_one():
    rng, counts = random.Random(2), set()
    for _ in range(60):
        grammar = random_context_free(rng)
        for first in parse_all(grammar, [tuple(text) for text in all_strings("ab", 3)]):
            second = second_parse(grammar, first)
            counts.add(expected := trees(grammar, first.word))
            assert first.accepted + bool(second) == expected
            assert not second or (second.rules != first.rules and derived(second.rules) == first.word)
    assert counts == {0, 1, 2}


@pytest.mark.parametrize(
    ("grammar", "target", "slip"),
    [
        (WRITTEN["slip"].grammar, WRITTEN["slip"].target, "S -> ab"),
        (SUMS.replace("(E)", "(D)"), SUMS, "F -> (D)"),
    ],
)
def test_the_slip_ranks_first(grammar, target, slip):
    grammar = parse(grammar)
    first = suspects(grammar, run_tests(grammar, suggested_tests(grammar, parse(target))))[0]
    assert str(first.rule) == slip and first.wrong


def test_a_rejection_names_the_rule_that_was_under_way():
    (rejected,) = parse_all(parse(SUMS.replace("(E)", "(D)")), [tuple("(0+0)")])
    assert list(map(str, rejected.rules)) == ["E -> T", "T -> F", "F -> (D)", "D -> 0"]
    assert (str(rejected.stuck.nearest), rejected.stuck.right) == ("F -> (D)", 3)


def test_the_learning_curve_of_all_strings_starts_at_a_half():
    scores = [point.accuracy for point in learning_curve(parse("S -> aS | bS | λ"), [2, 64], repeats=2)]
    assert (min(scores), scores[-1]) == (0.5, 1)


def test_the_learning_curve_says_from_which_end_it_learned():
    mirrored = parse("S -> aAb | aBc\nA -> aAb | λ\nB -> aBc | λ")
    assert {point.direction for point in learning_curve(mirrored, [2], repeats=1)} == {"right"}
