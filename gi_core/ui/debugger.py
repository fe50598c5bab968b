"""The editors of the /debug page."""

from functools import partial

import streamlit as st

from gi_core.runs.description import Debug
from gi_core.ui.frame import done_button, echoing_errors, editor, line_box, show_summary, text_box
from gi_core.ui.jobs import computed
from gi_core.ui.sample_editor import two_boxes, write_into
from gi_core.ui.state import Slot
from gi_core.ui.uploads import upload
from gi_core.views import summaries


def edit_grammars(slot: Slot[Debug]) -> None:
    with editor("Edit grammars", "grammar_editor"), st.container(width=620), echoing_errors():
        if slot.path.startswith("debug/opened"):
            labels = {"grammar": "Textbook, NLTK or JFLAP", "target": "A target (optional)"}
            for column, (box, label) in zip(st.columns(2), labels.items(), strict=True):
                with column:
                    upload(label, box, partial(write_into, slot[box]))
        text_box("The grammar to debug", slot["grammar"], 100)
        below_the_grammar = st.container()
        text_box(
            "The target: a grammar or a regular expression to compare it with (optional)", slot["target"], 100
        )
        below_the_target = st.container()
        st.markdown("One head a line. Capitals are non-terminals; quotes make a terminal of anything.")
        done_button("Done", "grammar_editor")
        grammar, target = computed(summaries.of_subject, slot.get())
        with below_the_grammar:
            show_summary(grammar)
        with below_the_target:
            show_summary(target)


def edit_tests(slot: Slot[Debug]) -> None:
    line_box("String", slot["string"], hint="Any string, then Enter")
    with editor("Tests", "tests_editor"), st.container(width=620):
        two_boxes(slot["tests"])
        done_button("Add to the tests", "tests_editor")
        if "editor's error" not in st.session_state:
            with echoing_errors():
                computed(summaries.check_tests, slot.get())


def show_readings(run: Debug) -> None:
    grammar, target = computed(summaries.of_subject, run)
    show_summary(grammar, "This grammar. ")
    show_summary(target, "The target. ")
