"""The views of the /hml page that show one grammar. Each fills the rest of the toolbar, then plays."""

from functools import cache, partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gi_core import hml
from gi_core.examples.sequences import EXAMPLES, LANGUAGES, declaration
from gi_core.runs.agglomeration import Agglomeration
from gi_core.sources import Encoded
from gi_core.ui.downloads import offer, run_files
from gi_core.ui.frame import line_box
from gi_core.ui.inputs import (
    CRITERIA,
    choose_criterion,
    choose_example,
    choose_size,
    edit_input,
    edit_unknown,
    run_of,
)
from gi_core.ui.player import play
from gi_core.ui.state import recall, set_state
from gi_core.views.hml import climb, criteria, detection, inside, race, results, transform
from gi_core.views.scene import Scene

RACE_RULES = 300
SENTENCE = "the children were playing in the garden"


def _chosen_run(bar: DeltaGenerator, for_detection: bool = False) -> Agglomeration:
    with bar:
        key = choose_example()
        criterion, rules = choose_criterion(key), choose_size(key)
        st.space("stretch")
        source = edit_input(key)
    if for_detection and key in EXAMPLES and (known := EXAMPLES[key].known):
        source = known()
    return run_of(source, criterion, rules)


def climb_the_hill(bar: DeltaGenerator) -> None:
    play(climb.scene, run := _chosen_run(bar))
    offer(run_files(run), "run")


def look_inside(bar: DeltaGenerator) -> None:
    run = _chosen_run(bar)
    chosen = max(recall(key := f"rule_{st.session_state['source']}", 0), 0) or inside.longest_rule(run)
    play(inside.scene, run, min(chosen, len(run.merges)), rule=partial(set_state, key))
    offer(run_files(run), "run")


def generate(bar: DeltaGenerator) -> None:
    seed = abs(recall("text_seed", 0))
    play(results.scene, run := _chosen_run(bar), seed, seed=partial(set_state, "text_seed"))
    offer(run_files(run), "run")


def detect(bar: DeltaGenerator) -> None:
    run = _chosen_run(bar, for_detection=True)
    with bar:
        unknown = edit_unknown(st.session_state["source"], run.source)
    play(detection.scene, run, unknown)


def compare_criteria(bar: DeltaGenerator) -> None:
    with bar:
        rules = choose_size(key := choose_example())
        st.space("stretch")
        source = edit_input(key)
    play(_criteria, source, rules)


def _criteria(source: Encoded, rules: int) -> Scene:
    return criteria.scene({name: run_of(source, criterion, rules) for criterion, name in CRITERIA.items()})


def into_symbols(bar: DeltaGenerator) -> None:
    with bar:
        key = choose_example()
        st.space("stretch")
        source = edit_input(key)
    play(transform.scene, source)


def language_race(bar: DeltaGenerator) -> None:
    with bar:
        sentence = line_box("Your sentence", "sentence", SENTENCE)
    play(_race, sentence)


@cache
def _language_models() -> dict[str, hml.Model]:
    return {language: hml.learn([declaration(language)], RACE_RULES) for language in LANGUAGES}


def _race(sentence: str) -> Scene:
    return race.scene(_language_models(), sentence)
