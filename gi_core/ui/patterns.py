"""The views of the /hml page that find patterns. Each fills the rest of the toolbar, then plays."""

from dataclasses import replace
from functools import partial
from typing import get_args

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gi_core import formats
from gi_core.examples.menus import LANGUAGES
from gi_core.formats.saving import saved_kind
from gi_core.formats.signals.settings import Settings
from gi_core.runs.description import Agglomerate, Criterion, Pieces
from gi_core.runs.opening import with_input_file
from gi_core.ui.downloads import offer
from gi_core.ui.frame import (
    done_button,
    echoing_errors,
    editor,
    line_box,
    menu,
    run_menu,
    text_box,
)
from gi_core.ui.jobs import computed
from gi_core.ui.player import play
from gi_core.ui.state import Slot, choose, run_slot
from gi_core.ui.uploads import record, show_file, upload
from gi_core.views.hml import summaries

OWN_TEXT, OWN_FILE = "agglomerate/own", "agglomerate/file"
CRITERIA = {name: name.title() for name in get_args(Criterion)}
SIZES = 12, 40, 60, 100, 300, 600


def one_input(bar: DeltaGenerator) -> None:
    with bar:
        st.space("stretch")
        slot = run_menu("Example", "agglomerate", 170, dict.fromkeys([OWN_TEXT, OWN_FILE], "input_editor"))
        if (view := slot.get().view) != "symbols":
            with editor("Settings", "settings_editor"):
                if view != "criteria":
                    menu("Criterion", CRITERIA, slot["criterion"], 215)
                _number("Rules", SIZES, slot["rules"], 215)
        _edit_input(slot)
        if view == "detect":
            _edit_unknown(slot)
    play(slot)
    if view in ("climb", "inside", "results"):
        offer(slot.get(), "run")


def word_pieces(bar: DeltaGenerator) -> None:
    with bar:
        st.space("stretch")
        slot = run_menu("Run", "pieces", 170)
        menu("Learned from", {**{name: name for name in LANGUAGES}, "": "Your own"}, slot["language"], 250)
        _edit_training_text(slot)
    with st.container(key="to-cut"):
        hint = "Type anything"
        line_box(hint, slot["text"], hint, label_visibility="collapsed", autocomplete="off", live="50ms")
    play(slot)


def _edit_training_text(slot: Slot[Pieces]) -> None:
    use_own = partial(slot.update, language="")
    with editor("Your own", "training_editor"), st.container(width=640), echoing_errors():
        if not slot.get().file:
            text_box("Type or paste a long text to learn from", slot["own_text"].then(use_own), 150)
        upload("Or a text file", "training", slot["file"].then(use_own).put)
        show_file(slot["file"], in_use=not slot.get().language)
        done_button("Learn its pieces", "training_editor", use_own)
        computed(summaries.check_training_text, replace(slot.get(), text=""))


def language_race(bar: DeltaGenerator) -> None:
    with bar:
        line_box("Your sentence", (slot := run_menu("Run", "race", 200))["sentence"])
    play(slot)


def _edit_input(slot: Slot[Agglomerate]) -> None:
    """The box and the uploader lead to the run of their kind, unless this one is of that kind."""
    run = slot.get()
    text_name = OWN_TEXT if run.example or slot.path.startswith(OWN_FILE) else slot.path
    file_name = slot.path if slot.path.startswith(OWN_FILE) else OWN_FILE

    def take(file: formats.File) -> None:
        run_slot(file_name).put(computed(with_input_file, run_slot(file_name).get(), file))
        choose(file_name)

    with editor("Your own", "input_editor"), st.container(width=640), echoing_errors():
        text_box("Type or paste a text", run_slot(text_name)["text"].then(partial(choose, text_name)), 110)
        left, right = st.columns(2)
        with left:
            upload("Text, FASTA, a table of numbers, sound or an image", "input", take)
        with right:
            record("Or record a sound", "recorded input", take)
        show_file(run_slot(file_name)["file"], in_use=bool(run.file))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            done_button(
                "Find patterns", "input_editor", partial(choose, slot.path if run.file else text_name)
            )
            if not run.example and not (run.file and saved_kind(run.file)):
                _edit_settings(run.file, slot["settings"])
        if not run.example:
            st.text(computed(summaries.of_input, run))


def _number(label: str, choices: range | tuple[int, ...], slot: Slot[int], width: int = 150) -> None:
    menu(label, {number: str(number) for number in choices}, slot, width)


def _edit_settings(file: formats.File | None, slot: Slot[Settings]) -> None:
    kind = formats.kind_of(file) if file else "text"
    if kind == "audio":
        _number("Window", range(3, 8), slot["order"])
        _number("Delay", range(1, 9), slot["delay"])
    elif file and kind == "table":
        names = computed(summaries.columns_in, file)
        column = slot.through(
            "column", lambda each: each.column or names[-1], lambda each, to: replace(each, column=to)
        )
        menu("Column", {name: name for name in names}, column, 220)
    elif kind == "image":
        from gi_core.hml.encoding import SCANS

        menu("Scan", {scan: scan for scan in SCANS}, slot["scan"], 170)
    elif kind != "fasta":
        menu("Symbols", {False: "characters", True: "words"}, slot["words"], 170)
    if kind in ("table", "image"):
        _number("Levels", (2, 3, 4, 6, 8, 12, 16), slot["levels"])


def _edit_unknown(slot: Slot[Agglomerate]) -> None:
    file = slot["unknown_file"]
    with editor("Unknown", "unknown_editor"), st.container(width=640):
        if not file.get():
            text_box("A text to run the grammar along", slot["unknown_text"], 110)
        left, right = st.columns(2)
        with left:
            upload("Or a file of the kind that it learned from", "unknown", file.put)
        with right:
            record("Or record a sound", "recorded unknown", file.put)
        show_file(file, "Unknown")
        done_button("Run", "unknown_editor")
        if "editor's error" not in st.session_state:
            with echoing_errors():
                computed(summaries.check_unknown, slot.get())
