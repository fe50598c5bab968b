"""Marking answers to exercises, with a counterexample as the feedback."""

from typing import NamedTuple

from gi_core.errors import InputError
from gi_core.linear.analysis.comparison import Comparison, compare
from gi_core.linear.analysis.exact import over_the_same_symbols
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.findings import doubt, finding
from gi_core.linear.grammar.reach import useful_rules
from gi_core.linear.grammar.sample import Sample
from gi_core.linear.grammar.words import Word, in_order, spell
from gi_core.linear.learners.diagnosis import LabelledString, next_example
from gi_core.linear.learners.register import learn


class Mark(NamedTuple):
    """With no counterexample the answer is right: exactly, or on all that the comparison tried."""

    answer: Grammar
    comparison: Comparison
    doubt: str = ""  # a symbol of a wrong answer that might have meant λ
    missing: LabelledString | None = None  # after a fallback: a string that the sample needs most

    @property
    def counterexample(self) -> Word | None:
        return next(iter(self.comparison.words), None)


def check_target(target: Grammar) -> None:
    if not target.rules:
        raise InputError("The exercise has no target. Give a grammar, such as S -> aSb | c.")
    if not useful_rules(target.rules):
        raise InputError(f"The target derives no string, so a blank answer would be right. {finding(target)}")


def mark_grammar(answer: Grammar, target: Grammar) -> Mark:
    """
    >>> mark_grammar(Grammar.parse("S -> aSb | ab"), Grammar.parse("S -> aSb | λ")).counterexample
    ()
    """
    check_target(target)
    answer, target = over_the_same_symbols(answer, target)
    found = compare(answer, target, most=1)
    return Mark(answer, found, doubt(answer, target.alphabet) if found.words else "")


def mark_sample(sample: Sample, target: Grammar) -> Mark:
    """Does Algorithm 2 learn the target from this sample?"""
    for word in in_order(sample.positive | sample.negative):
        if (inside := target.accepts(word)) != (word in sample.positive):
            raise InputError(
                f"{spell(word)} is {'' if inside else 'not '}in the language: move it to the other box."
            )
    mark = mark_grammar(learn(sample, "algorithm2"), target)
    advice = next_example(sample, target) if target.dl_table else None
    return mark._replace(missing=advice if advice and advice.after_fallback else None)
