"""Running a learner on a problem, and holding its result against the target."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gi_core import linear
from gi_core.errors import InputError
from gi_core.linear import Comparison, Grammar
from gi_core.linear.grammar.budget import LONG, USUAL, Budget, OverBudgetError, within
from gi_core.linear.grammar.words import in_order
from gi_core.linear.learners import limit
from gi_core.linear.learners.diagnosis import Divergence, divergence
from gi_core.linear.learners.evaluation import Point, learning_curve
from gi_core.linear.learners.register import learner_named, run_learner, sample_learners
from gi_core.linear.learners.search import Finish
from gi_core.linear.learners.trust import Doubt, HeldOut, Suspects, Trust, held_out, suspects, trust
from gi_core.runs.caller import progress_of, remembered
from gi_core.runs.problems import Problem

CURVE_SIZES, CURVE_REPEATS = (2, 4, 8, 16, 32, 64, 128), 5
ROUNDS = 20  # of two learners side by side


@dataclass(frozen=True, eq=False)
class Learning:
    """One finished run."""

    problem: Problem
    grammar: Grammar
    steps: Sequence[Any]

    @cached_property
    def comparison(self) -> Comparison | None:
        """With the target, where the sample is a sample of it."""
        goal = self.problem.goal
        return linear.compare(self.grammar, goal, most=1) if goal and not self.problem.oracle else None

    @cached_property
    def divergence(self) -> Divergence | None:
        """For Algorithm 2 with a wrong result: its first wrong step."""
        goal = self.problem.goal
        if goal and goal.dl_table and self.comparison and self.comparison.words:
            return within(USUAL, lambda: divergence(self.problem.sample, goal))
        return None

    @cached_property
    def trust(self) -> Trust:
        return trust(self.grammar, self.problem.sample)

    @property
    def doubt(self) -> Doubt | None:
        """There is none about a grammar that is known to be right."""
        is_right = self.comparison and self.comparison.same
        return None if is_right or self.problem.answers is not None else self.trust.doubt

    @cached_property
    def held_out(self) -> HeldOut | None:
        """Not where a target tells more, a person steered or taught, or the search would run out again."""
        problem, last, options = self.problem, self.steps[-1], self.problem.options
        ran_out = isinstance(last, Finish) and last.exhausted
        if problem.goal or options.forced or problem.answers is not None or ran_out:
            return None
        return held_out(self.problem.sample, self.problem.learner, options, progress_of("Testing"))

    @cached_property
    def suspects(self) -> Suspects | None:
        """For the search. Where a target agrees with every label, none is wrong."""
        problem = self.problem
        if problem.goal or problem.options.forced:
            return None
        return suspects(self.grammar, problem.sample, problem.options, progress_of("Checking the labels"))


@remembered
def learning_of(problem: Problem) -> Learning:
    learner = learner_named(problem.learner)
    if learner.from_answers and problem.answers is not None:
        given = problem.sample.without(added := dict(problem.answers))
        known = {word: word in given.positive for word in in_order(given.counts)} | added
        steps = list(learner.from_answers(sorted(problem.alphabet), known))
        return Learning(problem, steps[-1].grammar, steps)
    if not problem.oracle:
        return Learning(
            problem, *run_learner(problem.sample, learner.name, problem.options, progress_of("Learning"))
        )
    if not learner.from_oracle or not problem.target:
        raise InputError(
            f"{learner.title} learns from a sample, not an oracle. Choose another source under Target."
        )
    steps = list(learner.from_oracle(problem.target))
    return Learning(problem, steps[-1].grammar, steps)


def rounds_of(problem: Problem, rival: str) -> list[limit.Stage]:
    """The sample grows from the target, or else from the problem's own strings."""
    methods, tell = (problem.learner, rival), progress_of("Learning from a growing sample")
    for learner in map(learner_named, methods):
        if learner.from_answers:
            raise InputError(
                f"{learner.title} asks a teacher, so it cannot share a sample with another learner."
            )
    if not problem.goal and not problem.sample:
        raise InputError("Two learners need something to learn. Give a target, or some strings.")
    growing = (
        limit.on_a_target(problem.goal, methods, ROUNDS)
        if problem.goal
        else limit.on_a_sample(problem.sample, methods, ROUNDS)
    )
    rounds = []
    advice = "Give a smaller target or sample, or run one learner at a time."
    for each in Budget("Learning side by side", LONG, advice).over(growing):
        rounds.append(each)
        tell(len(rounds) / ROUNDS)
    return rounds


def curve_of(target: Grammar | None) -> list[Point]:
    """For a hard target, the curve ends at the last size that the budget covers."""
    if not target:
        raise InputError("A learning curve needs a target grammar. Type one under Target.")
    points, tell = [], progress_of("Learning from random samples")
    budget = Budget("The learning curve", LONG + USUAL, "Give a smaller target.")
    try:
        for point in budget.over(learning_curve(target, CURVE_SIZES, CURVE_REPEATS)):
            points.append(point)
            tell(len(points) / (len(CURVE_SIZES) * CURVE_REPEATS * len(sample_learners())))
    except OverBudgetError:
        if not (points := [point for point in points if point.draws < points[-1].draws]):
            raise
    return points
