"""Running a learner on a problem, once, with its progress shown."""

from functools import partial

from gi_core.errors import InputError
from gi_core.linear import Grammar
from gi_core.linear.learners.evaluation import METHODS, learning_curve
from gi_core.ui.frame import progress
from gi_core.ui.state import remembered
from gi_core.views.linear import curve
from gi_core.views.linear.problem import Problem
from gi_core.views.linear.runs import Run
from gi_core.views.scene import Scene

CURVE_SIZES, CURVE_REPEATS = (2, 4, 8, 16, 32, 64, 128), 5


@remembered
def learned(problem: Problem) -> Run:
    return Run.of(problem, partial(progress, label="Searching"))


def run_scene(problem: Problem) -> Scene:
    return learned(problem).scene()


def curve_scene(target: Grammar | None) -> Scene:
    if not target:
        raise InputError("A learning curve needs a target grammar. Type one under Target.")
    points = []
    for point in learning_curve(target, CURVE_SIZES, CURVE_REPEATS):
        points.append(point)
        progress(
            len(points) / (len(CURVE_SIZES) * CURVE_REPEATS * len(METHODS)), "Learning from random samples"
        )
    return curve.scene(points)
