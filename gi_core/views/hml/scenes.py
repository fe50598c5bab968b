"""The scene for a description of an HML run."""

from dataclasses import replace
from typing import get_args

from gi_core.runs import patterns, recognition
from gi_core.runs.description import (
    PANELS,
    Agglomerate,
    Criterion,
    Figure3,
    Figure5,
    Guess,
    MissingInputError,
    Pieces,
    Race,
    Recognise,
)
from gi_core.runs.pieces import cutting_of
from gi_core.runs.trials import trial_of
from gi_core.views.hml import (
    climb,
    confusion,
    criteria,
    detection,
    figure3,
    figure5,
    guessing,
    inside,
    pieces,
    race,
    results,
    transform,
)
from gi_core.views.scene import Scene


def scene_of(run: Agglomerate | Pieces | Race | Figure3 | Figure5 | Guess | Recognise) -> Scene:
    match run:
        case Agglomerate():
            return _agglomeration(run)
        case Pieces():
            return pieces.scene(cutting_of(run))
        case Race():
            return race.scene(patterns.language_models(), run.sentence)
        case Figure3():
            return figure3.scene()
        case Figure5():
            trial, cases = trial_of(run.seed), recognition.chosen_bursts(run)
            if not cases:
                raise MissingInputError(
                    f"This draw has no mistakes: all {len(trial.cases)} test sounds were recognised."
                )
            shown = cases[run.first if run.first < len(cases) else 0 :][:PANELS]
            return figure5.scene(trial, shown, run=f"figure 5 {run.mistakes}", at_end=run.mistakes)
        case Guess():
            return guessing.scene(trial_of(0), run.seed)
        case Recognise():
            return confusion.scene(recognition.exam_of(run), run.new)


def _agglomeration(run: Agglomerate) -> Scene:
    if run.view == "symbols":
        return transform.scene(patterns.input_of(run))
    if run.view == "criteria":
        return criteria.scene(
            {
                name.title(): patterns.agglomeration_of(replace(run, criterion=name))
                for name in get_args(Criterion)
            }
        )
    done = patterns.agglomeration_of(run)
    match run.view:
        case "inside":
            return inside.scene(done, min(run.rule or inside.longest_rule(done), len(done.merges)))
        case "results":
            return results.scene(done, run.seed)
        case "detect":
            return detection.scene(done, patterns.unknown_of(run))
    return climb.scene(done)
