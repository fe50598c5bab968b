import os
import subprocess
import sys
from random import Random

import pytest
from languages import LANGUAGES, derive

from gi_core.errors import InputError
from gi_core.linear import Grammar
from gi_core.linear.analysis.sampling import near_miss, random_member, random_sample


def edits(word, alphabet):
    cuts = [(word[:i], word[i + n :]) for i in range(len(word) + 1) for n in (0, 1)]
    return {left + put + right for left, right in cuts for put in ("", *alphabet)}


@pytest.mark.parametrize("name", LANGUAGES)
def test_members_are_in_the_language_and_near_misses_just_outside(name):
    alphabet, holds, text = LANGUAGES[name]
    sample = random_sample(Grammar.parse(text), 20, seed=0)
    assert len(sample.positive) == len(sample.negative) == 20
    assert all(holds("".join(word)) for word in sample.positive)
    for word in map("".join, sample.negative):
        assert not holds(word)
        assert any(holds(w) for once in edits(word, alphabet) for w in edits(once, alphabet))


@pytest.mark.parametrize(
    ("text", "members", "misses"),
    [
        ("S -> aS", 0, 0),
        ("S -> λ", 1, 0),
        ("S -> ab | ba | bbb", 3, 10),
        ("S -> aS | bS | λ", 10, 0),
        ("S -> aSb | c", 10, 10),
        (f"S -> {'ab' * 300}A\nA -> aAb | λ", 10, 10),
    ],
    ids=["empty", "only λ", "finite", "everything", "one way out", "long"],
)
def test_awkward_languages(text, members, misses):
    g = Grammar.parse(text)
    sample = random_sample(g, 10, seed=1)
    assert (len(sample.positive), len(sample.negative)) == (members, misses)
    assert (random_member(g.dl_table, Random(0)) is None) == (not members)
    assert (near_miss(g.dl_table, Random(0)) is None) == (not misses)


def test_every_short_member_turns_up_even_beside_useless_rules():
    g, rng = Grammar.parse("S -> aSb | bA | cB | λ\nA -> cC\nC -> λ\nB -> aB"), Random(0)
    words = {random_member(g.table, rng) for _ in range(500)}
    assert {word for word in words if len(word) <= 6} == derive(g, 6)


def test_the_seed_alone_decides():
    code = (
        "from gi_core.linear import Grammar; from gi_core.linear.analysis.sampling import random_sample;"
        "s = random_sample(Grammar.parse('S -> aSa | bSb | aa | bb | c'), 30, 5);"
        "print(sorted(s.positive), sorted(s.negative))"
    )
    runs = [
        subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": order})
        for order in "12"
    ]
    g = Grammar.parse("S -> aSa | bSb | c")
    assert runs[0] == runs[1] and random_sample(g, 30, 5) != random_sample(g, 30, 6)


def test_bad_input():
    with pytest.raises(InputError, match="could not be brought to DL form"):
        random_sample(Grammar.parse("S -> aSbS | λ"), 5, 0)
    with pytest.raises(InputError, match="negative"):
        random_sample(Grammar.parse("S -> λ"), -1, 0)
