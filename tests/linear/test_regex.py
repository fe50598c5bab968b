"""Regular expressions of grammars."""

import random
import re
from itertools import product

import pytest

from gi_core import linear
from gi_core.errors import InputError
from gi_core.linear import Grammar, NonTerminal, Rule
from gi_core.linear.grammar.table import Move, Table


@pytest.mark.parametrize(
    ("rules", "pattern"),
    [
        ("S -> [A-Z][A-Z][A-Z]-[0-9][0-9][0-9]", "[A-Z]{3}-[0-9]{3}"),
        ("S -> N.N.N.N\nN -> [0-9]N | [0-9]", r"[0-9]+(\.[0-9]+){3}"),
        ("S -> -N | N\nN -> I | I.I\nI -> [0-9] | I[0-9]", r"-?[0-9]+(\.[0-9]+)?"),
        ("S -> [a-z]A@x.org\nA -> [a-z]A | λ", r"[a-z]+@x\.org"),
        ("S -> [0-9]A\nA -> [0-9]B | λ\nB -> [0-9] | λ", "[0-9]{1,3}"),
        ("S -> the A [cat|dog] runs\nA -> big A | λ", "the( big)* (cat|dog) runs"),
        ("S -> [Jan|Feb] ' ' [0-9] ' '", "(Feb|Jan) [0-9][ ]"),
        ("S -> aS | bS | a" + "[a|b]" * 15, "[ab]*a[ab]{15}"),
        ("S -> users/N | orders/N\nN -> [1-9] | N[0-9]", "(orders|users)/[1-9][0-9]*"),
        ("S -> λ", "()"),
        ("S -> aS", "(?!)"),
    ],
)
def test_short_patterns(rules, pattern):
    assert linear.regex(Grammar.parse(rules)) == pattern


def random_grammar(rng, alphabet):
    """Each non-terminal is recursive at one end at most, and uses only later ones besides."""
    names = [NonTerminal.numbered(n) for n in range(rng.randint(1, 4))]
    rules = []
    for at, head in enumerate(names):
        direction = rng.choice([1, -1])
        for loop in [], *rng.choices([[], [head]], k=rng.randint(0, 3)):
            body = rng.choices([*alphabet, *names[at + 1 :]], k=rng.randint(0, 3)) + loop
            rules.append(Rule(head, tuple(body[::direction])))
    return Grammar(rules)


def random_automaton(rng, alphabet, states):
    moves = [
        {a: Move(rng.randrange(states), ()) for a in alphabet if rng.random() < 0.8} for _ in range(states)
    ]
    return Grammar(Table(moves, frozenset(range(0, states, 3))).rules())


@pytest.mark.parametrize("alphabet", ["ab", "]^", "-\\", " \n", "012", ["if", "x+"]], ids=range(6))
def test_a_pattern_matches_just_the_strings_of_its_grammar(alphabet):
    rng = random.Random(str(alphabet))
    words = [word for length in range(11 - 2 * len(alphabet)) for word in product(alphabet, repeat=length)]
    for _ in range(12):
        for grammar in random_grammar(rng, alphabet), random_automaton(rng, alphabet, rng.randint(1, 5)):
            pattern, gap = re.compile(linear.regex(grammar)), " " if "if" in alphabet else ""
            for word in words:
                assert bool(pattern.fullmatch(gap.join(word))) == grammar.earley.accepts(word), (
                    grammar,
                    word,
                )


@pytest.mark.parametrize(
    ("grammar", "cause"),
    [
        (Grammar.parse("S -> aSb | λ"), "with S -> aSb, S derives itself .* may not be regular"),
        (Grammar.parse("S -> aA | c\nA -> Sb"), "with S -> aA and A -> Sb,"),
        (random_automaton(random.Random(0), "abc", 100), "is regular, but"),
    ],
)
def test_a_refusal_says_why(grammar, cause):
    with pytest.raises(InputError, match=cause):
        linear.regex(grammar)
