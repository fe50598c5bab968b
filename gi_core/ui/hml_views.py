"""The views of the /hml page, and the choice among them."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gi_core.ui import patterns, songs, sounds
from gi_core.ui.frame import menu
from gi_core.ui.player import play
from gi_core.ui.state import WORK, Slot, run_slot, set_state, work

# What is in sight, and the views that each of those holds. A click on one opens its first view.
GROUPS = {
    "The hill": {
        "climb": "Climb the hill",
        "figure3": "Figure 3",
        "symbols": "Into symbols",
        "inside": "Inside a rule",
        "criteria": "Three criteria",
        "results": "Results, new text",
    },
    "Figure 5": {"figure5": "Figure 5"},
    "Songs": {"songs": "Songs"},
    "Word pieces": {"pieces": "Word pieces"},
    "Recognition": {
        "recognise": "Train on sounds",
        "detect": "Detect",
        "guess": "Guess the sound",
        "race": "Language race",
    },
}
# These are kinds of run. The other views are of an `Agglomerate`.
KINDS = {
    "figure3": lambda _bar: play(run_slot(work().name("figure3"))),
    "figure5": sounds.tell_sounds_apart,
    "pieces": patterns.word_pieces,
    "songs": songs.songs,
    "recognise": sounds.train_a_recogniser,
    "guess": sounds.guess_the_sound,
    "race": patterns.language_race,
}


def _view() -> str:
    return work().on_hml if work().on_hml in KINDS else run_slot(work().name("agglomerate")).get().view


def _set_view(name: str) -> None:
    WORK.update(on_hml=name if name in KINDS else "agglomerate")
    if name not in KINDS:
        run_slot(work().name("agglomerate")).update(view=name)


def _open_group(shown: str) -> None:
    """A click on the group that is `shown` leaves the widget with no choice."""
    _set_view(next(iter(GROUPS[st.session_state["hml-views"] or shown])))


def choose_view() -> None:
    set_state("hml-views", group := next(title for title, views in GROUPS.items() if _view() in views))
    st.segmented_control(
        "Views", GROUPS, key="hml-views", on_change=partial(_open_group, group), label_visibility="collapsed"
    )
    if len(GROUPS[group]) > 1:
        menu("View", GROUPS[group], Slot("view", _view, _set_view), width=175)


def show_view(bar: DeltaGenerator) -> None:
    KINDS.get(_view(), patterns.one_input)(bar)
