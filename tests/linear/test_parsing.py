import random

import pytest
from languages import all_strings, derive

from gi_core.errors import InputError
from gi_core.linear import Grammar, NonTerminal, Rule, Sample
from gi_core.linear.analysis.blame import run_tests, suspects
from gi_core.linear.grammar.parsing import is_linear, parse_all

WORDS = [tuple(w) for w in all_strings("ab", 4)]


def leftmost(grammar, rules):
    form = [grammar.nonterminals[0]]
    for head, body in rules:
        at = next(i for i, symbol in enumerate(form) if isinstance(symbol, NonTerminal))
        assert form[at] == head
        form[at : at + 1] = body
    return tuple(form)


def test_a_parse_is_a_real_derivation_or_a_real_dead_end():
    rng, heads, kinds = random.Random(0), [NonTerminal("S"), NonTerminal("A")], set()
    for _ in range(200):
        bodies = [tuple(rng.choices([*"abab", *heads], k=rng.randint(0, 3))) for _ in range(5)]
        grammar = Grammar(map(Rule, heads + rng.choices(heads, k=3), bodies))
        language = derive(grammar, 4)
        for parse in parse_all(grammar, WORDS):
            assert parse.accepted == (parse.word in language)
            kinds.add((is_linear(grammar), parse.accepted))
            word, stuck = parse.word, parse.stuck
            if not stuck:
                assert leftmost(grammar, parse.rules) == word
            elif stuck.at:
                assert leftmost(grammar, parse.rules) == (*word[: stuck.left], stuck.at, *word[stuck.right :])
            elif stuck.right <= len(word):
                assert not any(w[: stuck.right] == word[: stuck.right] for w in language)
            if stuck and not stuck.at and parse.rules:
                assert leftmost(grammar, parse.rules)[: stuck.left] == word[: stuck.left]
    assert len(kinds) == 4


@pytest.mark.parametrize("text", ["S -> aSb | λ", "S -> aSb | ab"])
def test_ten_thousand_symbols(text):
    (parse,) = parse_all(Grammar.parse(text), [("a",) * 5000 + ("b",) * 5000])
    assert parse.accepted and len(parse.rules) >= 5000


def test_the_faulty_rule_ranks_first():
    grammar = Grammar.parse("S -> aSa | bSb | aa | ab")
    outcomes = run_tests(grammar, Sample(["aa", "aaaa", "baab"], ["ab", "aaba", "babb", "ba"]))
    assert ["".join(o.parse.word) for o in outcomes if o.wrong] == ["ab", "aaba", "babb"]
    first = suspects(grammar, outcomes)[0]
    assert first.rule.body == ("a", "b") and len(first.wrong) == 3


def test_a_grammar_that_is_not_linear_refuses_a_long_string_at_once():
    with pytest.raises(InputError, match="up to 1,000 symbols, not 1,001"):
        parse_all(Grammar.parse("S -> SS | a"), [("a",) * 1001])
