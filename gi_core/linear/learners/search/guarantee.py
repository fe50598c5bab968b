"""The paper's guarantee: a sample that is characteristic gets Algorithm 2's grammar."""

from gi_core.linear.grammar.budget import USUAL, within
from gi_core.linear.grammar.sample import Sample
from gi_core.linear.grammar.words import Word
from gi_core.linear.learners.algorithm2 import algorithm2, from_sample
from gi_core.linear.learners.search.draft import Draft
from gi_core.linear.learners.search.line import follow
from gi_core.linear.learners.search.steps import Decision
from gi_core.linear.learners.steps import Check, Decide
from gi_core.linear.learners.teachers import SampleTeacher


def guaranteed(sample: Sample, root: Draft) -> Draft | None:
    """Algorithm 2's grammar as a finished draft, if the sample leaves it no doubt and agrees with it."""
    used = frozenset().union(*sample.positive)
    if not any(map(used.issuperset, sample.negative)):
        return None
    decisions = within(USUAL, lambda: _beyond_doubt(sample))
    return None if decisions is None else follow(root, decisions)


def _beyond_doubt(sample: Sample) -> list[Decision] | None:
    """Algorithm 2's decisions, unless a prefix fits two members of Sp (Definition 14) or the check fails."""
    teacher = SampleTeacher(sample)
    short: list[Word] = [()]
    merged: list[Word] = []
    decisions: list[Decision] = []
    for step in algorithm2(teacher):
        if isinstance(step, Decide):
            others = merged if step.is_new else short[len(step.clashes) + 1 :]
            if not all(teacher.clash(step.prefix, other) for other in others):
                return None
            (short if step.is_new else merged).append(step.prefix)
            decisions.append((step.prefix[:-1], step.prefix[-1], step.target, step.right))
    check = next(step for step in from_sample(sample) if isinstance(step, Check))
    return decisions if check.passed else None
