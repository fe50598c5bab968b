"""Samples from a notebook's objects, and DataFrames of results."""

from io import StringIO

import pandas as pd
import pytest

from gi_core import formats, hml, linear, show, to_frame, to_sample
from gi_core.errors import InputError
from gi_core.linear import Sample, algorithm2
from gi_core.linear.grammar.words import spell

SAMPLE = Sample(["", "ab", "0011"], ["a"])
STRINGS, LABELS, NAN = ["", "ab", "0011", "a"], [1, 1, 1, 0], float("nan")


def frame(**columns):
    return pd.DataFrame(columns)


@pytest.mark.parametrize(
    "data",
    [
        dict(zip(STRINGS, LABELS, strict=True)),
        zip(STRINGS, ["yes", "Yes", "+", "no"], strict=True),
        {"positive": STRINGS[:3], "negative": ["a"]},
        {True: STRINGS[:3], False: ["a"]},
        [{"word": s, "ok": bool(label)} for s, label in zip(STRINGS, LABELS, strict=True)],
        pd.Series(LABELS, STRINGS),
        frame(string=["λ", "ab ", "0011", "a"], label=LABELS),
        frame(ok=[True, True, True, False], code=STRINGS, score=[0.5, 7, 2, 1]).iloc[::-1],
        frame(id=[9, 4, 7, 1], code=STRINGS, ok=pd.Categorical(["yes", "yes", "yes", "no"])),
        frame(code=[*STRINGS, None], ok=[*LABELS, NAN]),
        frame(code=STRINGS, ok=LABELS).set_index("code"),
        frame(code=STRINGS, ok=LABELS).set_axis([*"wxyz"]),
        frame(code=STRINGS, ok=LABELS).set_axis([0, 1], axis=1),
        frame(Positive=STRINGS[:3], Negative=["a", None, None]),
        pd.read_csv(StringIO(",code,ok\n5,λ,1\n3,ab,1\n8,0011,1\n1,a,0\n")),
    ],
)
def test_the_same_sample_in_many_shapes(data):
    assert to_sample(data) == SAMPLE


def test_unlabelled_strings_are_positive_and_repeats_are_counted():
    for data in ["ab", "ab", "b"], pd.Series(["ab", "ab", "b"]), frame(code=["ab", "ab", "b"]):
        sample = to_sample(data)
        assert sample == Sample(["ab", "b"]) and sample.counts["a", "b"] == 2
    assert to_sample([("the", "cat"), ("a", "dog")]) == to_sample(["the cat", "a dog"], reading="words")
    with pytest.warns(UserWarning, match="left out: 1"):
        assert to_sample(frame(code=["a", "b"], ok=[1, NAN])) == Sample(["a"])


def test_columns_can_be_named():
    table = frame(text=[*"wxyz"], label=[0, 0, 1, 1], code=STRINGS, ok=LABELS)
    assert to_sample(table, strings="code", labels="ok") == SAMPLE
    assert to_sample(table, strings="code") == Sample(STRINGS[2:], STRINGS[:2])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pd.read_csv(StringIO("code,ok\n0011,1\n10,0\n")), "Row 0: 11 is a number.*dtype=str"),
        (pd.read_csv(StringIO("string,label\nab,1\n,1\n")), "Row 1: the string is missing"),
        (frame(string=["a", "b"], label=[1, -1]), "-1 could mean"),
        (frame(string=["a", "b"], label=["good", "bad"]), "'good' is not a label"),
        (frame(string=[*"abcd"], group=[2, 3, 2, 3]), "unclear which of 'string', 'group'"),
        (frame(one=["ab", "b"], two=["cd", "d"], ok=[1, 0]), "unclear"),
        (frame(string=["a", "a"], label=[1, 0]), "both positive and negative: row 0 and row 1"),
        (frame(string=[], label=[]), "no strings"),
        (pd.DataFrame(), "no strings"),
        ({"good": ["a", "b"], "bad": ["c"]}, "name them positive and negative"),
        ((["ab", "aabb"], ["a"]), "Two lists could be"),
        ("sample.csv", "read_sample"),
    ],
)
def test_what_is_unclear_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        to_sample(data)


def test_a_table_is_read_as_its_file_is():
    text = "sentence,label\nthe cat runs,yes\nthe dog runs,yes\ncat the,no\n"
    assert to_sample(pd.read_csv(StringIO(text))) == formats.read_sample(formats.File("s.csv", text.encode()))


@pytest.mark.parametrize("sample", [SAMPLE, Sample([" a", "λ"], ["eps"]), Sample([("if", "x"), ()], ["x"])])
def test_a_sample_comes_back_from_its_frame(sample):
    assert to_sample(to_frame(sample)) == sample


def test_steps_and_rules_are_rows():
    steps = list(algorithm2.from_sample(SAMPLE))
    table = to_frame(show(SAMPLE, "algorithm2"))
    assert table.kind.tolist() == [type(step).__name__ for step in steps]
    assert table.prefix.dropna().tolist() == [spell(step.prefix) for step in steps if hasattr(step, "prefix")]
    assert to_frame(linear.search.search(SAMPLE)).grammar.iloc[-1] == str(linear.learn(SAMPLE))
    model, merges = hml.learn(["abcabcabcab"]), to_frame(hml.agglomerate(["abcabcabcab"]))
    assert to_frame(model).gain.tolist() == [rule.gain for rule in model.rules] == list(merges.rule_gain[1:])
    assert to_frame(model).expansion.tolist() == ["".join(model.expand(rule.symbol)) for rule in model.rules]
