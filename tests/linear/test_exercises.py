import pytest

from gi_core.errors import InputError
from gi_core.linear import Grammar, Sample
from gi_core.linear.learners.exercises import mark_grammar, mark_sample

TARGET = Grammar.parse("S -> aSb | ab")


def test_a_sample_is_marked_by_what_algorithm_2_makes_of_it():
    assert mark_sample(Sample(["ab", "aabb"], [""]), TARGET).comparison.same
    memorised = mark_sample(Sample(["ab", "aabb"]), TARGET)
    assert memorised.comparison.only_second == (memorised.counterexample,) == (tuple("aaabbb"),)
    assert (memorised.missing.word, memorised.missing.positive) == ((), False)
    with pytest.raises(InputError, match="aab is not in the language"):
        mark_sample(Sample(["aab"]), TARGET)


def test_an_answer_with_no_exact_test_is_marked_up_to_a_length():
    mark = mark_grammar(Grammar.parse("S -> aSb | Sb | λ"), Grammar.parse("S -> aSb | bA | λ\nA -> bA | λ"))
    assert mark.counterexample is None and mark.comparison.up_to >= 10


@pytest.mark.parametrize(("target", "cause"), [("", "no target"), ("S -> aS", "derives no string")])
def test_a_blank_answer_is_never_right(target, cause):
    assert mark_grammar(Grammar(), TARGET).counterexample == ("a", "b")
    with pytest.raises(InputError, match=cause):
        mark_grammar(Grammar(), Grammar.parse(target))


def test_an_answer_is_read_over_the_targets_symbols():
    assert mark_grammar(Grammar.parse("S -> a S bb | λ"), Grammar.parse("S -> aSbb | λ")).comparison.same
    assert "e is read as written" in mark_grammar(Grammar.parse("S -> aSb | e"), TARGET).doubt
