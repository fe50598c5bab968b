"""Visitors hear a syllable and guess, and then see what the grammars make of its burst."""

import random

from gi_core.runs.trials import Trial
from gi_core.views.chart import LineChart, finished
from gi_core.views.hml import sound
from gi_core.views.hml.figure5 import LEAD, class_curves, class_name
from gi_core.views.parts import caption, heading, layout, note, say, verdict
from gi_core.views.questions import question
from gi_core.views.scene import Node, Scene, el, frames

SOUNDS = 6


def scene(trial: Trial, seed: int) -> Scene:
    """The cases are drawn at random from those held out, so the grammars' mistakes turn up too."""
    cases = random.Random(seed).sample(range(len(trial.cases)), SOUNDS)
    names = {label: class_name(trial, label) for label in trial.rules}
    captions = [
        caption(
            "Can you tell the sounds apart as well as the grammars can?",
            "Step forward, listen to the syllable, and guess the sound that it starts with.",
        )
    ]
    examples = (_example(trial, label) for label in names)
    opening = el(".stack.spacious", heading("Hear one of each first"), *examples)
    right = [note("Each grammar was learned from bursts like these: a sound’s first fortieth of a second.")]
    asked = {}
    for step, case in enumerate(cases, 1):
        burst, answer = trial.cases[case], trial.winners[case]
        listen = el(".row", sound.listen(burst.syllable, trial.sample_rate))
        asked[step] = question(
            f"Syllable {step}: which sound does it start with?",
            [listen],
            names[burst.label],
            list(names.values()),
            shuffle=False,
        )
        captions.append(
            caption(
                say(
                    "Syllable {} was {}, and the grammars say {}.",
                    str(step),
                    names[burst.label],
                    names[answer],
                ),
                "Each curve is one grammar’s lead in explaining the burst. The highest at the end wins.",
            )
        )
        judged = verdict(
            answer == burst.label, f"The grammars are {'right' if answer == burst.label else 'wrong'}"
        )
        burst_shown = el(".transform", sound.waveform(burst.signal))
        right.append(
            el(
                ".stack.spacious",
                judged,
                heading("The burst", "all that the grammars got"),
                burst_shown,
                listen,
            )
        )
    charts = finished(
        [None, *(LineChart(class_curves(trial.rules, trial.leads[case]), LEAD) for case in cases)]
    )
    picture = layout(captions, el(".stack", frames({0: opening, 1: ""}), charts), frames(right))
    return Scene(picture, SOUNDS + 1, unit="Sound", first=0, questions=asked, quiz=True)


def _example(trial: Trial, label: str) -> Node:
    burst = next(burst for burst in trial.training if burst.label == label)
    wave = el(".fill", sound.waveform(burst.signal))
    return el(
        ".row", heading(class_name(trial, label)), wave, sound.listen(burst.syllable, trial.sample_rate)
    )
