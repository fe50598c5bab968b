"""The paper's guarantee: a sample that is characteristic gets Algorithm 2's grammar."""

from gi_core.linear.grammar.sample import Sample
from gi_core.linear.grammar.words import Word
from gi_core.linear.learners.algorithm2 import algorithm2, from_sample
from gi_core.linear.learners.search.draft import Draft
from gi_core.linear.learners.search.line import follow
from gi_core.linear.learners.search.steps import Decision
from gi_core.linear.learners.steps import Decide, Fallback
from gi_core.linear.learners.teachers import SampleTeacher


def guaranteed(sample: Sample, root: Draft) -> Draft | None:
    """Algorithm 2's grammar as a finished draft, if the sample leaves it no doubt and agrees with it."""
    used = frozenset().union(*sample.positive)
    if not any(map(used.issuperset, sample.negative)):
        return None
    decisions = _beyond_doubt(SampleTeacher(sample))
    if decisions is None or any(isinstance(step, Fallback) for step in from_sample(sample)):
        return None
    return follow(root, decisions)


def _beyond_doubt(teacher: SampleTeacher) -> list[Decision] | None:
    """Algorithm 2's decisions, or None as soon as a prefix fits two members of Sp (Definition 14)."""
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
    return decisions
