import pickle
import random
from itertools import takewhile

import pytest
from languages import LANGUAGES, all_strings, derive

from gi_core.errors import InputError
from gi_core.linear import Grammar, NonTerminal, Rule

AWKWARD = [*"abSAλε|'\"\\<>-:=#→ \n\t$é1", "<b>", "=1+1", "a b", "epsilon", "->", "S1", "\u2028", "‘"]
AWKWARD += [*";.,*+?/…Λ∣𝑎\u200b\u0301[]", "eps", "...", "\\to"]
NAMES = ["S", "A", "S1", "S'", "expr", "<long name>", "a", "[λ]"]


def random_grammar(rng, terminals, names):
    heads = [NonTerminal(name) for name in names]
    bodies = [tuple(rng.choices([*terminals, *heads], k=rng.randint(0, 3))) for _ in range(len(heads) + 3)]
    return Grammar(map(Rule, heads + rng.choices(heads, k=3), bodies))


@pytest.mark.parametrize(
    "text",
    [
        "S → a S b | ε",
        "S ::= aSb |",
        "\ufeff# aⁿbⁿ\r\nS->aSb\r\n\r\nS->epsilon",
        "S -> 'a' S \"b\"\n  | ''",
        "S --> ‘a’S‘b’ | λ",
    ],
)
def test_ways_of_writing_one_grammar(text):
    assert str(Grammar.parse(text)) == "S -> aSb | λ"


def test_words_as_symbols():
    grammar = Grammar.parse("<stmt> ::= if Cond then <stmt> fi | skip\nCond ::= 'A'")
    assert grammar.accepts(("if", "A", "then", "skip", "fi"))
    assert grammar.accepts("skip") and not grammar.accepts(tuple("skip"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("S -> a\nb", "Line 2 has no arrow"),
        ("S A -> a", "cannot name"),
        ("S -> 'a", "never closed"),
        ("T -> int | T -> T", "second arrow"),
        ("S -> 0S1 | 1\nS1 -> 0", "S1 could be one non-terminal"),
    ],
)
def test_unclear_text_gets_a_message(text, cause):
    with pytest.raises(InputError, match=cause):
        Grammar.parse(text)


def test_text_round_trips_with_awkward_symbols():
    rng = random.Random(0)
    for _ in range(3000):
        grammar = random_grammar(rng, rng.sample(AWKWARD, 3), rng.sample(NAMES, rng.randint(1, 3)))
        assert Grammar.parse(str(grammar)) == grammar


def test_any_context_free_grammar_accepts_what_it_derives():
    rng = random.Random(1)
    for _ in range(100):
        grammar = random_grammar(rng, "abab", "SA")
        assert {tuple(w) for w in all_strings("ab", 4) if grammar.accepts(w)} == derive(grammar, 4)
        assert not grammar.accepts("z")
        assert pickle.loads(pickle.dumps(grammar)) == grammar


@pytest.mark.parametrize("name", LANGUAGES)
def test_tables_accept_and_list_their_language_in_order(name):
    alphabet, member, text = LANGUAGES[name]
    grammar, strings = Grammar.parse(text), all_strings(alphabet, 7)
    listed = ["".join(w) for w in takewhile(lambda w: len(w) <= 7, grammar.table.members())]
    assert listed == list(filter(member, strings)) == list(filter(grammar.accepts, strings))


def test_no_rules_is_the_empty_language():
    empty = Grammar.parse("")
    assert not empty.accepts("") and not empty.nonterminals and list(empty.table.members()) == []
