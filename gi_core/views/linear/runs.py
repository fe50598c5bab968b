"""One run of a learner on a problem, kept for the pictures that show it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from gi_core.errors import InputError
from gi_core.linear import Grammar, Rule
from gi_core.linear.learners.algorithm2 import from_oracle, from_sample
from gi_core.linear.learners.search import Begin, Choice, Finish, Progress, search
from gi_core.linear.learners.steps import Check, Fallback
from gi_core.views.linear import algorithm2
from gi_core.views.linear import search as search_view
from gi_core.views.linear.problem import Problem
from gi_core.views.scene import Scene


@dataclass(frozen=True)
class Run:
    grammar: Grammar
    scene: Callable[[], Scene]
    made_at: Callable[[], dict[Rule, int]]

    @staticmethod
    def of(problem: Problem, progress: Callable[[float], None] | None = None) -> "Run":
        return _search(problem, progress) if problem.direction else _algorithm2(problem)


def _algorithm2(problem: Problem) -> Run:
    steps = list(
        from_oracle(problem.target) if problem.target and problem.oracle else from_sample(problem.sample)
    )
    assert isinstance(steps[-1], Check | Fallback)
    return Run(
        steps[-1].grammar,
        partial(algorithm2.scene, problem, steps),
        partial(algorithm2.made_at, problem, steps),
    )


def _search(problem: Problem, progress: Callable[[float], None] | None) -> Run:
    if problem.oracle:
        raise InputError(
            "The search learns from a sample, not an oracle. Choose another source under Target."
        )
    steps = []
    for step in search(problem.sample, problem.effort, problem.direction, problem.forced):
        if not isinstance(step, Progress):
            steps.append(step)
        elif progress:
            progress(step.share)
    begin, *choices, finish = steps
    assert isinstance(begin, Begin) and isinstance(finish, Finish)
    line = search_view.Line(begin, [choice for choice in choices if isinstance(choice, Choice)], finish)
    return Run(
        finish.grammar, partial(search_view.scene, problem, line), partial(search_view.made_at, problem, line)
    )
