"""The plain call: drain a learner's steps and keep the grammar."""

from typing import NamedTuple

from gi_core.errors import InputError
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.sample import Sample
from gi_core.linear.learners.algorithm2 import from_sample
from gi_core.linear.learners.search import Finish, search
from gi_core.linear.learners.sides import Side, seen_from, sides_of
from gi_core.linear.learners.steps import Check, Fallback


class Outcome(NamedTuple):
    grammar: Grammar
    is_fallback: bool


def learn(sample: Sample, method: str = "search", effort: float = 1.0, direction: str = "left") -> Grammar:
    """A deterministic linear grammar that agrees with the sample.

    `effort` scales the search's budget. `direction` is "left", "right", or "auto" for the briefer of the two.

    >>> print(learn(Sample(positive=["", "ab", "aabb"], negative=["a", "b", "abb"])))
    S -> aSb | λ
    """
    if method == "search":
        steps = search(sample, effort, direction, rivals=0)
        return next(step.grammar for step in steps if isinstance(step, Finish))
    if method == "algorithm2":
        return by_algorithm2(sample, direction).grammar
    raise InputError(f"Unknown method {method!r}. Choose 'search' or 'algorithm2'.")


def by_algorithm2(sample: Sample, direction: str = "left") -> Outcome:
    """The briefer of Algorithm 2's grammars, from each side that `direction` names."""
    return min((_from_side(side, sample) for side in sides_of(direction)), key=_size)


def _from_side(side: Side, sample: Sample) -> Outcome:
    *_, last = (step for step in from_sample(seen_from(side, sample)) if isinstance(step, Check | Fallback))
    return Outcome(last.grammar.mirrored if side == "right" else last.grammar, isinstance(last, Fallback))


def _size(outcome: Outcome) -> int:
    return sum(1 + len(rule.body) for rule in outcome.grammar.rules)
