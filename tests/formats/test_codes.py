"""Lines with spaces: codes are read as characters and spaces, and sentences and tokens as words."""

import random
from string import ascii_uppercase

import pytest

from gi_core import formats, linear
from gi_core.formats.samples.typed import Reader, read_typed
from gi_core.linear import Grammar, Sample

MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]


def capitals(rng, count):
    return "".join(rng.choices(ascii_uppercase, k=count))


CODES = [
    lambda r: f"{r.randint(1, 28)} {r.choice(MONTHS)} {r.randint(2000, 2024)}",
    lambda r: f"{r.choice(MONTHS)} {r.randint(1, 28)}, {r.randint(2000, 2024)}",
    lambda r: f"{r.choice(['ERROR', 'INFO'])} {r.choice([200, 404, 500])} in {r.randint(1, 999)} ms",
    lambda r: f"{capitals(r, 2)}{r.randint(1, 99)} {r.randint(1, 9)}{capitals(r, 2)}",
    lambda r: f"+44 20 {r.randint(7000, 8999)} {r.randint(0, 9999):04}",
    lambda r: f"{r.randint(200, 999)} {r.randint(1000, 9999)}",
    lambda r: f"{r.uniform(-90, 90):.2f}, {r.uniform(-90, 90):.2f}",
    lambda r: f"{r.randint(10, 999)} kg",
]
WORDS = [
    lambda r: f"the {r.choice(['cat', 'old dog', 'hen', 'fox'])} {r.choice(['runs', 'sleeps', 'eats'])}",
    lambda r: " + ".join(r.choices(["id", "( id )", "x1", "x2 * num"], k=r.randint(2, 5))),
    lambda r: " ".join(str(r.randrange(50)) for _ in range(r.randint(2, 12))),
    lambda r: " ".join(f"s{r.randrange(200)}" for _ in range(r.randint(2, 12))),
    lambda r: f"{r.choice(['Ann', 'Bob', 'Eve'])} has {r.randint(2, 9)} {r.choice(['cats', 'hats'])}",
]


@pytest.mark.parametrize("count", [3, 5, 30, 2500])
@pytest.mark.parametrize(("kinds", "read"), [(CODES, tuple), (WORDS, str.split)])
def test_boxes_and_files(kinds, read, count):
    for number, draw in enumerate(kinds):
        rng = random.Random(number)
        lines = [draw(rng) for _ in range(count)]
        meant, text = Sample(map(read, lines)), "\n".join(lines)
        assert read_typed(text, "").sample == meant, lines[:3]
        assert formats.read_sample(formats.File("list.txt", text.encode())) == meant, lines[:3]


@pytest.mark.parametrize(
    ("positive", "negative", "reading"),
    [
        ("12:30\n11: 45\n09:15\n23:58\n17:46", "", "characters"),
        ("12:30\n11:45\n09:15", "12 :30", "text"),
        ("12 kg\n15kg\n340 kg\n78kg\n96kg", "", "text"),
        ("0011\n000 111\n01", "", "characters"),
        ("Dogs bark.\nA cat sleeps.\nBirds sing loudly.\nWe eat.\nShe has 12 hens.", "", "words"),
        ("\n".join(f"{first}a {last}o" for first in "ABCD" for last in "KLMN"), "", "words"),
        ("\n".join(f"GET /{first}/{last}" for first in "abcd" for last in "klmn"), "", "text"),
    ],
)
def test_what_is_meant(positive, negative, reading):
    assert read_typed(positive, negative).reader.reading == reading


@pytest.mark.parametrize("kind", formats.SAMPLE_FORMATS)
@pytest.mark.parametrize("negative", [["14 Mar", "3  May 2020"], [" 14 Mar 2021", "9 ", " ", ""]])
def test_a_sample_with_spaces_is_written_and_read_back(kind, negative):
    sample = Sample(["14 Mar 2021", "3 May 2020", "+44 20 7946"], negative)
    file = formats.File(f"sample{formats.SAMPLE_FORMATS[kind].suffix}", formats.write_sample(sample, kind))
    assert formats.read_sample(file) == sample
    assert formats.open_sample(file, grammars=[linear.learn(sample, method="algorithm2")]).sample == sample


@pytest.mark.parametrize("asked", [None, "text", "characters"])
def test_strings_against_a_grammar_with_a_space(asked):
    reader = Reader.of(Grammar.parse("S -> [0-9] ' ' [a-z]"), asked=asked)
    assert reader.read(" 1\xa0a ") == tuple("1 a") and reader.read("1 ?") == tuple("1 ?")
    assert reader.write(tuple(" 1 a ")) == "␣1 a␣" and reader.read("␣1 a␣") == tuple(" 1 a ")
