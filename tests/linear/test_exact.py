import random
from itertools import islice, takewhile

import pytest
from languages import (
    LANGUAGES,
    derive,
    mutated,
    random_context_free,
    random_dl,
    random_periodic,
)

from gi_core import linear
from gi_core.errors import InputError
from gi_core.linear import Grammar
from gi_core.linear.grammar.words import in_order
from gi_core.linear.learners.teachers import SampleTeacher

parse = Grammar.parse
PALINDROMES = "S -> aSa | bSb | a | b | λ"
ONLY_FROM_THE_RIGHT = "S -> A | B\nA -> aAb | ab\nB -> aBc | ac"


def up_to(longest, words):
    return list(takewhile(lambda word: len(word) <= longest, words))


def assert_advanced(grammar):
    """Definition 10, judged from the first words of each non-terminal."""
    table = grammar.table
    languages = [tuple(islice(table.members(state), 12)) for state in range(len(table.moves))]
    assert table.reachable() == set(range(len(languages)))
    if len(set(languages)) < len(languages):
        assert len({tuple(islice(table.members(T), 200)) for T in table.reachable()}) == len(languages)
    for target in {move.target for row in table.moves for move in row.values()}:
        words = islice(table.members(target), 5000)
        first = next(words)
        assert first == () or any(word[-1] != first[-1] for word in words)


def test_canonical_forms_keep_the_language_and_are_advanced():
    rng = random.Random(0)
    for _ in range(1000):
        grammar = random_dl(rng)
        canonical = linear.canonical(grammar)
        assert derive(canonical, 6) == derive(grammar, 6)
        assert_advanced(canonical)
        assert str(linear.canonical(canonical)) == str(canonical)


def test_canonical_forms_of_languages_that_are_periodic_or_nearly():
    rng = random.Random(1)
    for _ in range(300):
        grammar = random_periodic(rng)
        canonical = linear.canonical(grammar)
        assert list(islice(linear.members(canonical), 30)) == list(islice(grammar.table.members(), 30))
        assert_advanced(canonical)


def test_a_loop_with_two_ways_out_to_the_same_ending():
    grammar = parse("S -> aA | cC\nA -> aB\nB -> aS | cC\nC -> λ")
    canonical = linear.canonical(grammar)
    assert derive(canonical, 20) == derive(grammar, 20)
    assert_advanced(canonical)


def test_loops_that_agree_for_long_are_not_taken_for_periodic():
    fibonacci = ["a", "ab"]
    while len(fibonacci[-1]) < 50:
        fibonacci.append(fibonacci[-1] + fibonacci[-2])
    x, y = (word[::-1] for word in fibonacci[-2:])
    grammar = parse(f"S -> A | B\nA -> {x}A | λ\nB -> {y}B | λ")
    expected = in_order({tuple(word * n) for word in (x, y) for n in range(20)})[:20]
    assert list(islice(linear.members(linear.canonical(grammar)), 20)) == expected


@pytest.mark.parametrize("name", LANGUAGES)
def test_known_canonical_grammars_are_fixed_points(name):
    text = LANGUAGES[name][2]
    assert str(linear.canonical(parse(text))) == text


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("S -> aSb | ab", "a^n b^n, n > 0"),
        ("S -> ASB | λ\nA -> a\nB -> b", "a^n b^n"),
        ("S -> aSb | aaSbb | λ", "a^n b^n"),
        ("S -> aSa | bSb | aa | bb | λ", "even palindromes"),
        ("S -> aS | bS | ab", "ends in ab"),
        ("S -> Aab\nA -> Aa | Ab | λ", "ends in ab"),
        ("S -> aA | λ\nA -> bS", "(ab)*"),
        ("S -> SS | ab | λ", "(ab)*"),
        ("S -> abS | c", "(ab)*c"),
        ("S -> AB\nA -> aA | λ\nB -> bBc | λ", "a^m b^n c^n"),
        ("S -> aSb | λ | SUS\nU -> aU\nV -> VSV | a", "a^n b^n"),
    ],
)
def test_grammars_as_courses_write_them(text, name):
    assert str(linear.canonical(parse(text))) == LANGUAGES[name][2]


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("", ""),
        ("S -> aS", ""),
        ("S -> SS\nA -> a", ""),
        ("S -> λ", "S -> λ"),
        ("S -> aA | λ\nA -> bA\nB -> λ", "S -> λ"),
        ("S -> S | SS | λ", "S -> λ"),
    ],
)
def test_the_smallest_languages(text, canonical):
    grammar = parse(text)
    assert str(linear.canonical(grammar)) == canonical
    assert list(linear.members(grammar)) == ([()] if canonical else [])
    assert linear.counterexample(grammar, parse("S -> a")) == (() if canonical else ("a",))
    assert linear.counterexample(grammar, parse(canonical)) is None


def test_even_palindromes_and_a_left_recursion_reach_dl_form():
    assert linear.counterexample(parse("S -> aSa | bSb | aa | bb"), parse("S -> aSa | bSb | λ")) == ()
    assert str(linear.canonical(parse("S -> aS | Sb | λ"))) == "S -> aS | bA | λ\nA -> bA | λ"


def test_a_canonical_grammar_can_have_more_than_one_extra_nonterminal():
    assert len(linear.canonical(parse("S -> aA\nA -> bSa | λ")).nonterminals) == 4


def test_odd_palindromes_are_dl_but_not_all_palindromes():
    odd = linear.canonical(parse("S -> aSa | bSb | a | b"))
    assert derive(odd, 7) == {word for word in derive(parse(PALINDROMES), 7) if len(word) % 2}
    teacher = SampleTeacher(linear.Sample(derive(parse(PALINDROMES), 17)))
    classes = {teacher.middles(teacher.next(("a",) * n)[0])[:8] for n in range(5)}
    assert len(classes) == 5


def test_any_grammar_keeps_its_language_in_dl_form_and_lists_it_in_order():
    rng = random.Random(2)
    converted = 0
    for _ in range(300):
        grammar = random_context_free(rng, rng.randint(1, 2))
        words = in_order(derive(grammar, 6))
        assert up_to(6, linear.members(grammar)) == words
        if table := grammar.dl_table:
            converted += 1
            assert table == table.trimmed()
            assert up_to(6, linear.canonical(grammar).table.members()) == words
    assert 150 < converted < 300


def test_members_of_wide_sparse_and_finite_languages():
    wide = parse(f"S -> {'A' * 40}P\nA -> a | b\nP -> aPa | bPb | a | b")
    assert ["".join(w) for w in islice(linear.members(wide), 2)] == ["a" * 41, "a" * 40 + "b"]
    *_, last = islice(linear.members(parse(ONLY_FROM_THE_RIGHT)), 1200)
    assert "".join(last) == "a" * 600 + "c" * 600
    doubling = parse("\n".join(f"{a} -> {b}{b}" for a, b in zip("ABCDEFGHIJKL", "BCDEFGHIJKLa", strict=True)))
    assert list(linear.members(doubling)) == [("a",) * 4096]


def assert_shortest_of_each_side(comparison, first, second, longest):
    ours, theirs = derive(first, longest), derive(second, longest)
    for listed, truth in (comparison.only_first, ours - theirs), (comparison.only_second, theirs - ours):
        short = [word for word in listed if len(word) <= longest]
        assert truth.issuperset(short) and len(set(listed)) == len(listed)
        assert list(map(len, short)) == sorted(map(len, truth))[:4]


def test_counterexamples_are_shortest():
    rng = random.Random(3)
    equal = 0
    for _ in range(1000):
        first = random_dl(rng)
        second = mutated(rng, first)
        difference = derive(first, 6) ^ derive(second, 6)
        word = linear.counterexample(first, second)
        assert linear.equivalent(first, second) == (word is None)
        if word is None:
            equal += 1
            assert not difference
        else:
            assert first.accepts(word) != second.accepts(word)
            assert min(len(word), 7) == min(map(len, difference), default=7)
    assert 100 < equal < 900


def test_exact_comparisons_list_the_shortest_of_each_side():
    rng = random.Random(4)
    for _ in range(200):
        first = random_dl(rng)
        second = mutated(rng, first)
        comparison = linear.compare(first, second)
        assert comparison.up_to is None and comparison.same == linear.equivalent(first, second)
        assert_shortest_of_each_side(comparison, first, second, 5)


def test_any_two_grammars_can_be_compared():
    rng = random.Random(5)
    for _ in range(25):
        first, second = random_context_free(rng), random_context_free(rng)
        comparison = linear.compare(first, second)
        assert_shortest_of_each_side(comparison, first, second, min(5, comparison.up_to or 5))


def test_a_comparison_up_to_a_length_never_says_same():
    comparison = linear.compare(parse(PALINDROMES), parse(PALINDROMES + " | aa"))
    assert comparison.up_to >= 12 and not comparison.same
    assert comparison.only_first == comparison.only_second == ()


@pytest.mark.parametrize(
    ("body", "levels"), [("a {0}", 200), ("a {0} | b {0}", 200), ("a {0} a | b {0} b", 100)]
)
def test_grammars_that_first_differ_at_length_200(body, levels):
    whole = parse(f"S -> {body.format('S')} | λ")
    lines = [f"N{i} -> {body.format(f'N{(i + 1) % (levels + 1)}')}" for i in range(levels + 1)]
    gapped = parse("\n".join(lines + [f"N{i} -> λ" for i in range(levels)]))
    assert linear.counterexample(whole, gapped) == ("a",) * 200
    comparison = linear.compare(gapped, whole)
    assert len(comparison.only_second[0]) == 200 and not comparison.only_first


def test_right_deterministic_grammars_get_exact_answers():
    grammar = parse(ONLY_FROM_THE_RIGHT)
    assert grammar.dl_table is None
    assert str(linear.canonical(linear.mirror(grammar))) == LANGUAGES["b^n a^n or c^n a^n"][2]
    assert linear.equivalent(grammar, parse("S -> aAb | aBc\nA -> aAb | λ\nB -> aBc | λ"))
    assert linear.counterexample(grammar, parse("S -> aAb | ac\nA -> aAb | λ")) == tuple("aacc")
    assert linear.compare(grammar, parse("S -> aS | bS | λ"), 1) == linear.Comparison(
        (("a", "c"),), ((),), None
    )


@pytest.mark.parametrize("text", ["S -> aSb | λ", "S -> aSb | ab", ONLY_FROM_THE_RIGHT, "S -> Sa | Sb | a"])
def test_ten_thousand_symbols(text):
    word = "a" * 5000 + "b" * 5000
    assert parse(text).accepts(word) and not parse(text).accepts("b" + word)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: linear.canonical(parse(PALINDROMES)), "could not be brought to DL form"),
        (lambda: linear.canonical(parse("S -> aSbS | λ")), "the rule S -> aSbS"),
        (lambda: linear.canonical(parse(ONLY_FROM_THE_RIGHT)), "from the right"),
        (lambda: linear.characteristic_sample(parse(ONLY_FROM_THE_RIGHT)), "from the right"),
        (lambda: linear.equivalent(parse(""), parse(PALINDROMES)), "second grammar could not"),
        (lambda: linear.equivalent(g := parse(ONLY_FROM_THE_RIGHT), linear.mirror(g)), "same end"),
        (lambda: linear.compare(parse(""), parse(""), most=0), "at least 1"),
    ],
)
def test_refusals_say_what_is_in_the_way(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
