"""The scenes of RPNI, EDSM, L* and two learners side by side."""

import json
from dataclasses import replace

import pytest

from gi_core.runs.actions import acted
from gi_core.runs.description import Debug, Learn, SampleInput
from gi_core.runs.learning import learning_of
from gi_core.runs.problems import problem_of
from gi_core.runs.work import Work
from gi_core.views.linear.regular import merging
from gi_core.views.linear.strings import Speller
from gi_core.views.scenes import scene_of

RUNS = [
    Work().run("learn/tags"),
    Work().run("learn/ab-star"),
    Learn(target="S -> aSa | bSb | c", source="random", draws=12),
    Learn(SampleInput("", "a")),
    Learn(SampleInput("λ"), "S -> λ"),
]


@pytest.mark.parametrize("learner", ["rpni", "edsm", "lstar"])
@pytest.mark.parametrize("run", RUNS)
def test_any_run_is_shown_and_debugged_with_the_courses_empty_string(run, learner):
    run = replace(run, learner=learner)
    usual, other = (json.loads(scene_of(run, empty).to_json()) for empty in "λε")
    assert str(other) == str(usual).replace("λ", "ε")
    assert scene_of(Debug(learned=run)).steps


def test_each_rule_points_to_the_step_that_made_it():
    learning = learning_of(problem_of(Learn(SampleInput("λ\naa", "a\naaa"), learner="rpni")))
    made = {str(rule): step for rule, step in merging.made_at(learning, Speller(False)).items()}
    assert made == {"S -> λ": 0, "S -> aA": 2, "A -> aS": 4}


def test_the_class_answers_what_the_sample_does_not_and_can_take_it_back():
    def question(run):
        return learning_of(problem_of(run)).steps[-1].question

    first = Learn(SampleInput("λ"), learner="lstar")
    second = acted(first, "add", [(["a"], False)])
    assert (question(first), question(second)) == (("a",), ("b",))
    assert acted(second, "add", [(["a"], False)]) == second and acted(second, "take_back") == first


def test_with_no_target_two_learners_share_the_samples_own_strings():
    scene = scene_of(Learn(SampleInput("ab\naabb", "a"), rival="rpni"))
    assert scene.steps == 4 and "The sample has 3 strings" in scene.to_json()
