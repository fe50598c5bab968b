"""Why Algorithm 2 missed a target, and which string to show it next."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Literal

from gi_core.linear.analysis.characteristic import Conditions, Demand, Need, check_labels, lacking
from gi_core.linear.analysis.exact import canonical_table, counterexample
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.sample import Sample
from gi_core.linear.grammar.words import Word
from gi_core.linear.learners.algorithm2 import from_oracle, from_sample
from gi_core.linear.learners.steps import Check, Decide, Fallback, Final, Start, Step, Take

TeacherCall = Literal["next", "right", "equiv", "isfinal"]


@dataclass(frozen=True)
class Divergence:
    """The first step of `from_sample` that the oracle takes otherwise, and the strings that put it right.

    next: `prefix` should have joined W. right: its suffix should be `expected`. equiv: its rule should lead
    to `expected`, which is `prefix` itself for a new non-terminal. isfinal: this step should be its `Final`.
    """

    step: int
    kind: TeacherCall
    prefix: Word
    expected: Word | None
    remedy: tuple[Need, ...]


@dataclass(frozen=True)
class LabelledString:
    """A string to add to the sample: a counterexample, or after a fallback one that the sample lacks."""

    word: Word
    positive: bool
    after_fallback: bool


def divergence(sample: Sample, target: Grammar) -> Divergence | None:
    """Where the run on the sample first leaves the oracle's run, or None if it never does."""
    conditions = Conditions(sample, target)
    for index, (ours, oracle) in enumerate(zip(from_sample(sample), from_oracle(target), strict=True)):
        if fault := _fault(ours, oracle, conditions):
            kind, prefix, expected, demands = fault
            return Divergence(index, kind, prefix, expected, conditions.gather(demands))
    return None


def _fault(
    ours: Step, oracle: Step, conditions: Conditions
) -> tuple[TeacherCall, Word, Word | None, Iterable[Demand]] | None:
    match ours, oracle:
        case Take(), Take(prefix=xa) if ours.right != oracle.right:
            return "right", xa, oracle.right, conditions.tail_fixed(xa)
        case Decide(), Decide(prefix=xa) if ours.target != oracle.target:
            demands = chain(
                conditions.told_apart(xa, oracle.clashes), *map(conditions.offered, oracle.waiting)
            )
            return "equiv", xa, oracle.target, demands
        case ((Start() | Decide()), (Start() | Decide())) if ours.waiting != oracle.waiting:
            missing = [xa for xa in oracle.waiting if xa not in ours.waiting]
            return "next", missing[0], None, chain(*map(conditions.offered, missing))
        case _, Final(prefix=x) if ours != oracle:
            return "isfinal", x, None, conditions.final(x)
    return None


def next_example(sample: Sample, target: Grammar) -> LabelledString | None:
    """The string to add next, or None once Algorithm 2 finds the language. Repeating this always ends.

    The fallback derives only positives, so its counterexamples are all positive and may never help.
    """
    table = canonical_table(target)
    check_labels(sample, target)
    *_, result = (step for step in from_sample(sample) if isinstance(step, Check | Fallback))
    if isinstance(result, Check):
        word = counterexample(result.grammar, target)
        return None if word is None else LabelledString(word, target.accepts(word), after_fallback=False)
    if all(word in sample.positive for word in table.members()):
        return None
    need = lacking(sample, target)[0]
    return LabelledString(need.word, need.positive, after_fallback=True)
