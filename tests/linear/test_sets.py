"""Sets of terminals, as they are typed and written."""

import random
import re
import string
from collections import Counter
from itertools import product

import pytest

from gi_core.errors import InputError
from gi_core.formats import read_typed_grammar, write_grammar
from gi_core.linear import Grammar, NonTerminal, Rule
from gi_core.runs.description import Learn
from gi_core.runs.problems import draw_name


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("S -> 0S | 1S | 2S | λ", "S -> [0-2]S | λ"),
        ("S -> Sa | Sc | Se | Sg | Si | b", "S -> S[a|c|e|g|i] | b"),
        ("S -> the [ cat | dog ] S | λ", "S -> 'the' [cat|dog] S | λ"),
        ("S -> [New York|e-mail] S | λ", "S -> ['New York'|'e-mail'] S | λ"),
        ("S -> [a-zA-Z0-9_]S | λ", "S -> [0-9A-Za-z|'_']S | λ"),
        ("S -> ['_'|a-z|0|...|9]S | λ", "S -> [0-9a-z|'_']S | λ"),
        ("S -> [a-f, A-F]x | [0–9]y | [а..я]z", "S -> [A-Fa-f]x | [0-9]y | [а-я]z"),
        ("S -> 'a' [0-9] ' '", "S -> a [0-9] ' '"),
        ("S -> [A|C|G|T]A\nA -> λ", "S -> 'A' A | 'C' A | 'G' A | 'T' A\nA -> λ"),
        ("S -> [+|-|λ]1", "S -> + 1 | - 1 | 1"),
        ("S -> [a-z]S[0-9] | λ", "S -> [a-z] N1 | λ\nN1 -> S [0-9]"),
        ("S -> S[a-z][0-9] | λ", "S -> N1 [0-9] | λ\nN1 -> S [a-z]"),
        # Too few for a set, or brackets that are terminals.
        ("S -> [a-d]S | λ", "S -> aS | bS | cS | dS | λ"),
        ("S -> [ S ] | a", "S -> [S] | a"),
        ("S -> [S]S | [ab]", "S -> [S]S | [ab]"),
        ("S -> [S | a | S]", "S -> [S | a | S]"),
        ("E -> [E-T] | a[n-1]\nT -> x", "E -> [ E - T ] | a [ n - 1 ]\nT -> x"),
    ],
)
def test_typed_and_written(typed, written):
    grammar = read_typed_grammar(typed)
    assert str(grammar) == written
    assert read_typed_grammar(written) == grammar
    assert grammar.rule_count == written.count(" | ") + written.count("->")


def test_several_sets_in_a_body_derive_their_product():
    grammar = Grammar.parse("S -> [a-c][0-2]-[b-d]")
    for word in map("".join, product("ad0-", "a03", "-0", "abd")):
        assert grammar.accepts(word) == bool(re.fullmatch("[a-c][0-2]-[b-d]", word))
    assert len(Grammar.parse("S -> " + "[0-9]" * 16).rules) == 160


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("[0-9]+", "regular expression"),
        ("[A-Z]{3}-x", "regular expression"),
        ("[^0-9]", r"cannot hold the \^"),
        ("[0-255]", "single characters"),
        ("[A-z]", "A-z is not a range"),
        ("[一-龥]" * 100, "Use smaller sets"),
    ],
    ids=range(6),
)
def test_messages(body, cause):
    with pytest.raises(InputError, match=cause):
        read_typed_grammar(f"S -> {body}")


def random_grammar(rng):
    names = list(map(NonTerminal, rng.choice(["SABCE", "EGT", ["<s>", "expr"], ["[λ]", "[0-9]"]])))
    pools = [
        string.digits,
        "ABCDEFGT",
        "ikλεαβγδ",
        "[]|-'\" #,.;\\",
        ["cat", "GET", "a-z", "eps", "expr", "…"],
    ]
    rules = []
    for head in [*names, *rng.choices(names, k=2)]:
        pool = list(rng.choice(pools))
        around = [rng.choice([*names, *rng.choice(pools)]) for _ in range(rng.randint(0, 3))]
        at = rng.randint(0, len(around))
        members = rng.sample(pool, rng.randint(1, len(pool)))
        rules += [Rule(head, (*around[:at], member, *around[at:])) for member in members]
    return Grammar(rules)


def test_any_grammar_reads_back():
    rng = random.Random(0)
    for grammar in (random_grammar(rng) for _ in range(300)):
        assert read_typed_grammar(str(grammar)) == grammar, str(grammar)
        assert Counter(rule for group in grammar.groups for rule in group.rules) == Counter(grammar.rules)


def test_exports():
    grammar = Grammar.parse("S -> [0-9A-F|_]S | ' ' A\nA -> [cat|dog] A x | λ")
    for kind in "text", "latex", "nltk":
        assert read_typed_grammar(write_grammar(grammar, kind).decode()) == grammar
    dot = write_grammar(grammar, "dot").decode()
    assert all(f'"{label}"' in dot for label in ["[0-9A-F|'_']·λ", "' '·λ", "[cat|dog]·x"])
    wide = Grammar.parse("S -> [0-9a-z]S | ' ' S | [а-я]A\nA -> [0-9a-zа-я]S | λ")
    assert read_typed_grammar(write_grammar(wide, "jflap").decode()) == wide
    assert len(wide.rules) > 120 and b"<svg" in write_grammar(wide, "svg")


def test_the_names_of_drawn_samples_are_those_in_saved_work():
    runs = [Learn(target=text, source="random") for text in ["S -> 0S | 1S | 2S | λ", "S -> '['a | b']'"]]
    assert list(map(draw_name, runs)) == ["random_914bb870", "random_0ce1c87c"]
