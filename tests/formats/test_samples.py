"""Strings as people type them."""

import random
from collections import Counter

import pytest

from gi_core import formats
from gi_core.errors import InputError
from gi_core.examples.samples import EXAMPLES
from gi_core.formats.samples.readings import UnclearError
from gi_core.formats.samples.typed import Reader, edited, read_typed
from gi_core.formats.saved.lessons import read_lesson
from gi_core.linear import Grammar, Sample
from gi_core.linear.analysis.sampling import random_sample

ANBN = Sample(["", "ab"], ["a"])
SUMS = Grammar.parse("E -> E + T | T\nT -> T * F | F\nF -> ( E ) | id")
EMPTY = ["λ", "ε", "ϵ", "Λ", "𝜀", "lambda", "Epsilon", "eps", '""', "“”", "''"]


@pytest.mark.parametrize(
    ("positive", "reading"),
    [("λ\nab", "characters"), (' ""\r\n\r\nab \na\u200bb', "characters"), ("ε\na b", "words")],
)
def test_typed_strings(positive, reading):
    strings = read_typed(positive, "a")
    assert (strings.sample, strings.reader.reading) == (ANBN, reading)


@pytest.mark.parametrize("mark", EMPTY)
def test_marks_for_the_empty_string(mark):
    assert read_typed(f"{mark}\nab", "a").sample == ANBN
    assert Reader.of(SUMS).read(mark) == ()


def test_a_mark_is_a_string_where_its_symbols_are_in_use():
    assert read_typed("lambda\nlamb\nbad", "").sample == Sample(["lambda", "lamb", "bad"])
    reader = Reader.of(Grammar.parse("E -> 'λ' x . E | x"))
    assert (reader.read("λ"), reader.write(())) == (("λ",), '""')


@pytest.mark.parametrize(
    ("positive", "meant"),
    [
        ("ab\naa bb\naaabbb", ["ab", "aabb", "aaabbb"]),
        ("a\na,a\na,a,a", ["a", "a,a", "a,a,a"]),
        ("(a,b)\n(a,(a,b))", ["(a,b)", "(a,(a,b))"]),
        ("1. ab\n2. aabb", ["ab", "aabb"]),
        ("1.\tab\n3.\taabb", ["ab", "aabb"]),
        ("1.5\n2.25", ["1.5", "2.25"]),
        ('"ab"\n“aabb”', ["ab", "aabb"]),
        ("hi\nhi hi", [["hi"], ["hi", "hi"]]),
        ("go\nstop\nturn left", [["go"], ["stop"], ["turn", "left"]]),
        ("the cat sleeps", [["the", "cat", "sleeps"]]),
    ],
)
def test_evident_readings(positive, meant):
    assert read_typed(positive, "").sample == Sample(meant)


@pytest.mark.parametrize(
    ("positive", "negative", "cause"),
    [
        ("a\nab", "\n\nab", "ab is both positive and negative: positive line 2 and negative line 3"),
        ("ab, aabb", "", "Positive line 1 looks like a list"),
        ("ab,aabb,aaabbb", "", "Positive line 1 looks like a list"),
        ("ab,\naabb,\naaabbb,\nab,\nabab", "", "Positive line 1 looks like a list"),
        ("L = {ab, aabb, aaabbb, ...}", "", "Positive line 1 looks like a list"),
        ("(id + id) * id\nid", "", "could be one word, or id and a bracket"),
        ("ab aabb aaabbb", "", "Positive line 1 looks like a list"),
        ("ab\naabb", "a;b;ba", "Negative line 1 looks like a list"),
        ("a b", "abb", "Negative line 1: abb could be one symbol or 3"),
        ("ab\naa bb", "", "Positive line 2: the space in aa bb could be a slip"),
        ("the cat runs\nthe c at sleeps", "", "Positive line 2: c at could be two words, or cat"),
    ],
)
def test_unclear_strings_get_a_message(positive, negative, cause):
    with pytest.raises(InputError, match=cause):
        read_typed(positive, negative)


def test_a_stated_reading_settles_it():
    assert read_typed("a b", "abb", "characters").sample == Sample(["ab"], ["abb"])


@pytest.mark.parametrize(
    ("grammar", "text", "word"),
    [
        (SUMS, "(id + id) * id", "(|id|+|id|)|*|id"),
        (SUMS, "id+id*id", "id|+|id|*|id"),
        ("S -> to S | 'New York'", "to  New York", "to|New York"),
        ("S -> 'if' S 'fi' | 'skip'", "skip", "skip"),
        ("S -> a S bb | λ", "a b b", "a|bb"),
        ("S -> ab S ba | a", "ababa", "ab|a|ba"),
        ("S -> a ' ' b", "a b", "a| |b"),
    ],
)
def test_a_grammar_splits_the_strings_that_are_tested_against_it(grammar, text, word):
    grammar = Grammar.parse(str(grammar))
    reader = Reader.of(grammar)
    assert reader.read(text) == tuple(word.split("|")) and grammar.accepts(text)
    assert reader.read(reader.write(reader.read(text))) == reader.read(text)
    assert read_typed(text, "", grammars=[grammar]).sample == Sample([word.split("|")])


def test_what_the_terminals_cannot_spell_is_kept():
    assert Reader.of(SUMS).read("id+foo * (x1)") == ("id", "+", "foo", "*", "(", "x1", ")")
    assert not SUMS.accepts("id id")


def test_a_target_settles_a_list_but_not_the_strings_of_another_language():
    target = Grammar.parse("S -> aSb | λ")
    assert read_typed("λ, ab", "a", grammars=[target]).sample == ANBN
    assert read_typed("the dog runs", "", grammars=[target]).sample == Sample([["the", "dog", "runs"]])


def answers(positive, negative):
    """The sample, or the samples to which the answers to a question lead."""
    try:
        return [read_typed(positive, negative).sample]
    except UnclearError as question:
        found = [read_typed(positive, negative, reading).sample for reading in question.readings.values()]
        for edit in question.edits.values():
            found += answers(edited(positive, edit), edited(negative, edit))
        return found


@pytest.mark.parametrize("example", [key for key in EXAMPLES if key != "tags"])
def test_no_stray_space_changes_an_example_unasked(example):
    positive, negative = EXAMPLES[example].positive, EXAMPLES[example].negative
    for at in range(len(positive)):
        strayed = f"{positive[:at]} {positive[at:]}"
        assert read_typed(positive, negative).sample in answers(strayed, negative), strayed


def test_random_samples_read_back_or_get_a_question():
    rng, outcomes = random.Random(0), Counter()
    for seed in range(400):
        target = Grammar.parse(rng.choice(list(EXAMPLES.values())).target)
        sample = random_sample(target, rng.randint(4, 8), seed)
        usual = " " if target.has_words else ""

        def typed(words, gaps, between, mark):
            return between.join(rng.choice(gaps).join(word) or mark for word in sorted(words))

        clean = [typed(words, [usual], "\n", "λ") for words in (sample.positive, sample.negative)]
        assert read_typed(*clean).sample == sample
        gaps = rng.choice([[usual], [" "], [" ", "  ", "\xa0"], ["", " "]])
        style = gaps, rng.choice(["\n", "\r\n\r\n", " \n ", ",", ", ", "; "]), rng.choice(EMPTY)
        boxes = [typed(words, *style) for words in (sample.positive, sample.negative)]
        assert read_typed(*boxes, grammars=[target]).sample == sample, boxes
        if not target.has_words or "" not in gaps:  # words with no spaces are known only from a grammar
            found = answers(*boxes)
            assert sample in found, boxes
            outcomes[len(found) > 1] += 1
    assert outcomes[True] and outcomes[False]


@pytest.mark.parametrize(
    "text",
    [
        "λ: accept\nab: accept\na: reject",
        "# note\n+\n+ a b\n- a\n? b\n",
        "\ufeff+ λ\r\n+ ab\r\n- a",
        "4 2:0\n1 0\n1 2 a b\n0 1 a\n-1 1 b\n",
    ],
)
def test_files(tmp_path, text):
    (path := tmp_path / "sample.txt").write_bytes(text.encode())
    assert formats.read_sample(path) == ANBN


def test_a_labelled_string_may_hold_a_comma():
    assert formats.read_sample(formats.File("a.txt", b"+ 1,000\n+ 12\n- ,1")) == Sample(
        ["1,000", "12"], [",1"]
    )


@pytest.mark.parametrize("text", ["Valid:\nab\nInvalid:\na", "S+\nab\nS-\na", "ab valid\na invalid"])
def test_negatives_under_other_names_do_not_become_positives(text):
    with pytest.raises(InputError, match=r"negative|label"):
        formats.read_sample(formats.File("a.txt", text.encode()))


def test_a_sample_keeps_its_counts():
    sample = read_typed("ab\nab\nb", "a").sample
    assert sample.counts == Counter(map(tuple, ["ab", "ab", "b", "a"]))
    assert sample.joined(Sample(["ab"])).without({("b",)}).counts == {("a", "b"): 3, ("a",): 1}


def lesson_page(body):
    return read_lesson(formats.File("x.md", f"## A page\n{body}".encode())).pages[0]


def test_a_lesson_keeps_its_empty_string():
    show = lesson_page('```learn\npositive = ["", "ab"]\nnegative = ["a"]\n```').show
    assert read_typed(*show.boxes).sample == ANBN


def test_a_lesson_keeps_the_stars_of_a_pattern():
    text = lesson_page("*Write* a*b*c, (ab)* or `a*b*`, **now**.\n* one").text
    assert text == "*Write* a\\*b\\*c, (ab)\\* or `a*b*`, **now**.\n* one"
