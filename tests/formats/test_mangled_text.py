"""On damaged samples and grammars, a reader returns a result or raises InputError."""

import random

import pytest
from formats.test_grammar_files import JFLAP_7, JFLAP_8, PRODUCTION
from formats.test_mangled import mangled

from gi_core import formats
from gi_core.errors import InputError

SAMPLES = [
    "+ a b\n- a\n?\n",
    "2 2\n1 1 a\n0 0\n",
    "T\nstring,label\nab,1\n,0\n",
    "a;b;1\nb;b;0",
    "ab accept\nreject",
    "string\nab\nλ\n",
    "2 2:1\n1 2 a:1 b:2/x\n0 0\n",
    ">one\nACGT\n",
]
GRAMMARS = [
    "S -> aSb | 'A' | λ\n| <x y>\n<x y> ::= b",
    "%start S\nS -> 'a' NP [0.5] | [0.5]\nNP -> \"b\" [1.0]",
    "S -> 'a' NP |\nNP -> 'b'",
    JFLAP_7.format(PRODUCTION.format("S", "aSb")),
    JFLAP_8,
]


@pytest.mark.parametrize("text", SAMPLES + GRAMMARS)
def test_mangled_text(text):
    reader = formats.open_sample if text in SAMPLES else formats.read_grammar
    clean = reader(formats.File("x.txt", text.encode()))
    assert clean.sample.positive if text in SAMPLES else clean.rules
    rng = random.Random(0)
    for _ in range(1000):
        file = formats.File(rng.choice(["x.csv", "x.txt"]), mangled(text.encode(), rng))
        try:
            assert type(reader(file)) is type(clean)
        except InputError as error:
            assert file.name in str(error)
