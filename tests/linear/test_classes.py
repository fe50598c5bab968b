"""Class tests, Algorithm 1 and the hierarchy, against plain readings of the paper's definitions."""

from collections import Counter
from itertools import combinations, permutations, takewhile
from random import Random

import pytest
from languages import LANGUAGES, all_strings, derive

from gi_core.errors import InputError
from gi_core.linear import Grammar, NonTerminal, Rule, canonical
from gi_core.linear.analysis.algorithm1 import algorithm1, rewritten
from gi_core.linear.analysis.classes import classify
from gi_core.linear.analysis.hierarchy import INSIDE, standings
from gi_core.linear.grammar.words import lcs


def random_rules(rng, shapes, heads=3, most=3):
    """Bodies follow `shapes`, where t is a terminal and N a non-terminal."""
    names = [NonTerminal.numbered(i) for i in range(rng.randint(1, heads))]
    return [
        Rule(head, tuple(rng.choice("ab" if kind == "t" else names) for kind in rng.choice(shapes)))
        for head in names
        for _ in range(rng.randint(1, most))
    ]


LINEAR = ["", "", "t", "tt", "tN", "tN", "tNt", "tNt", "ttN", "ttNt", "N", "Nt", "Ntt"]
GRAMMARS = [
    Grammar(random_rules(Random(seed), shapes))
    for seed in range(600)
    for shapes in (LINEAR, ["", "tN", "tNt"], ["t", "tN", "tNt"], [*LINEAR, "NtN"])
]


def shape(rule):
    return "".join("t" if isinstance(symbol, str) else "N" for symbol in rule.body)


def opening(rule):
    return "".join(takewhile(lambda symbol: isinstance(symbol, str), rule.body))


def rivals(g):
    return [(r, s) for r, s in permutations(g.rules, 2) if r.head == s.head]


def size(g):
    return sum(len(body) + 1 for _, body in g.rules)


def language(g, body, longest):
    return derive(Grammar([Rule(NonTerminal("Start"), body), *g.rules]), longest)


def contexts(g):
    """Each T with the first symbol of v, for S ⇒* uTv."""
    found = {(g.nonterminals[0], ())}
    for _ in range(10):
        found |= {
            (U, (*body[body.index(U) + 1 :], *v)[:1])
            for T, v in found
            for head, body in g.rules
            for U in body
            if head == T and isinstance(U, NonTerminal)
        }
    return found


def is_ll1(g):
    words = {rule: language(g, rule.body, 8) for rule in g.rules}
    return not any(
        {(w + v)[:1] for w in words[r]} & {(w + v)[:1] for w in words[s]}
        for T, v in contexts(g)
        for r, s in rivals(g)
        if r.head == T
    )


def is_advanced(g):
    words = {T: language(g, (T,), 8) for T in g.nonterminals}
    return (
        all(words.values())
        and {T for T, _ in contexts(g)} == set(words)
        and all(lcs(w[1:] for w in words[T] if w[:1] == body[:1]) == body[2:] for T, body in g.rules if body)
        and all(words[T] != words[U] for T, U in combinations(words, 2))
    )


def by_definition(g):
    if any(shape(rule).count("N") > 1 for rule in g.rules):
        return set()
    stems = {shape(rule).rstrip("t") or shape(rule) for rule in g.rules}
    one_each = all(r.body[:1] != s.body[:1] for r, s in rivals(g))
    prefixes = [(r, s) for r, s in rivals(g) if opening(s).startswith(opening(r))]
    dl = stems <= {"tN", ""} and one_each
    holds = {
        "linear": True,
        "DL": dl,
        "Gen-DL": not any(r.body for r, _ in prefixes),
        "NH": stems <= {"tN", "t"} and one_each,
        "IJR": not prefixes,
        "linear LL(1)": is_ll1(g),
        "advanced form": dl and is_advanced(g),
    }
    return {name for name in holds if holds[name]}


def passed(g):
    return {name for name, found in classify(g).items() if not found}


def test_verdicts_follow_the_definitions():
    seen = Counter()
    for g in GRAMMARS:
        assert passed(g) == by_definition(g), g
        seen.update((name, not found) for name, found in classify(g).items())
    assert len(seen) == 14 and min(seen.values()) > 20


def test_the_rules_named_break_the_test_on_their_own():
    for g in GRAMMARS:
        for name, found in classify(g).items():
            assert not found or (found.rules and set(found.rules) <= set(g.rules))
            if found and name not in ("linear LL(1)", "advanced form"):
                assert name not in passed(Grammar(found.rules))


@pytest.mark.parametrize(
    ("text", "name", "reason"),
    [
        ("S -> SS | a", "NH", "S → SS has 2 non-terminals on its right."),
        ("S -> aSa | bSb | λ", "linear LL(1)", "S → aSa and S → λ both fit when the next symbol is a."),
        ("S -> aAb\nA -> aAb | bB\nB -> λ", "advanced form", "every string of A ends in b."),
        ("S -> aA | λ\nA -> aS | λ", "advanced form", "S and A derive the same strings."),
        ("S -> λ\nA -> aS", "advanced form", "the start does not lead to A."),
        ("S -> aA | λ", "advanced form", "A derives no string."),
    ],
)
def test_reasons(text, name, reason):
    assert classify(Grammar.parse(text))[name].reason.endswith(reason)


def test_canonical_grammars_are_advanced():
    for text in ["", "S -> λ", *(text for _, _, text in LANGUAGES.values())]:
        assert "advanced form" in passed(Grammar.parse(text) if text else Grammar())


def random_gen_dl(rng):
    rules = []
    for rule in random_rules(rng, [*LINEAR, "Nt", "Ntt", "ttt", "tttNt"], heads=4, most=5):
        if "Gen-DL" in passed(Grammar([*(r for r in rules if r.head == rule.head), rule])):
            rules.append(rule)
    return Grammar(rules)


def test_every_step_of_algorithm1_keeps_the_language_and_the_end_is_dl():
    kinds = Counter()
    for seed in range(1500):
        g = random_gen_dl(Random(seed))
        words, rules = derive(g, 7), set(g.rules)
        for step in algorithm1(g):
            assert rules >= set(step.removed) and rules.isdisjoint(step.added)
            rules = rules - set(step.removed) | set(step.added)
            assert derive(Grammar([Rule(NonTerminal("Start"), g.nonterminals[:1]), *rules]), 7) == words, g
            kinds[type(step).__name__, bool(getattr(step, "shared", None))] += 1
        end = rewritten(g)
        assert set(end.rules) == rules and end.table and derive(end, 7) == words, g
        if all(opening(rule) or not rule.body for rule in g.rules):
            assert size(end) <= 3 * size(g)
    assert len(kinds) == 5 and min(kinds.values()) > 20


def test_algorithm1_leaves_a_dl_grammar_alone_and_refuses_one_that_is_not_gen_dl():
    assert not list(algorithm1(Grammar.parse("S -> aSb | λ"))) and rewritten(Grammar()) == Grammar()
    with pytest.raises(InputError, match="S → aSb and S → ab"):
        list(algorithm1(Grammar.parse("S -> aSb | ab")))


def test_algorithm1_can_more_than_double_the_size():
    g = Grammar.parse("S -> aaaaaaS | λ")
    assert (size(g), size(rewritten(g))) == (9, 19)


def test_a_leading_nonterminal_beside_a_rule_to_lambda_can_leave_dl():
    g = Grammar.parse("S -> Aa | λ\nA -> aS | b | λ")
    assert "Gen-DL" not in passed(g)
    csf, shortest_with_b = derive(g, 30), []
    for _ in range(10):
        csf = {w[1:] for w in csf if w[:1] == ("a",)}
        assert lcs(csf) == ()
        shortest_with_b.append(min(len(w) for w in csf if "b" in w))
    assert shortest_with_b == list(range(3, 13))  # so no two of these CSFs are equal


def test_even_palindromes_are_dl_so_dl_is_not_inside_detlin():
    _, is_even_palindrome, text = LANGUAGES["even palindromes"]
    g = Grammar.parse(text)
    assert all(g.accepts(w) == is_even_palindrome(w) for w in all_strings("ab", 8))
    assert "DL" in passed(g) and not standings(g)["DetLin"].inside


def test_ll1_does_not_give_the_prefix_property():
    g = Grammar.parse("S -> aSb | λ")
    assert "linear LL(1)" in passed(g) and g.accepts("") and g.accepts("ab")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("S -> aSb | c", "yyyyyyyy"),
        ("S -> aSb | ab", "yyyyyyyy"),  # fails every grammar test but the first
        ("S -> aS", "yyyyyyyy"),
        ("S -> λ", "nyyyyyyy"),
        ("S -> aSb | λ", "nnyyyyyy"),
        ("S -> aS | bS | ab", "nnyyyyyy"),
        ("S -> aSa | bSb | λ", "nn?y??yy"),  # DL, and not deterministic context-free
        ("S -> aSa | bSb | a | b | λ", "nn????yy"),
        ("S -> aSbS | λ", "nn?????y"),
    ],
)
def test_standings_of_known_languages(text, expected):
    found = standings(Grammar.parse(text))
    assert "".join({True: "y", False: "n", None: "?"}[s.inside] for s in found.values()) == expected


def test_standings_nest_and_agree_with_the_members():
    for g in GRAMMARS[:240]:
        found, words = standings(g), derive(g, 8)
        prefix_free = not any(w[:n] in words for w in words for n in range(len(w)))
        assert not found["IJR-DL"].inside or prefix_free, g
        assert not found["NH-DL"].inside or () not in words, g
        assert all(found[large].inside for small in INSIDE for large in INSIDE[small] if found[small].inside)
        if g.dl_table:
            answers = [(s.inside, found[name].inside) for name, s in standings(canonical(g)).items()]
            assert (True, False) not in answers and (False, True) not in answers, g
