"""/debug: is this grammar right, on which string does it fail, and why?"""

import streamlit as st

from gi_core.examples.grammars import WRITTEN
from gi_core.ui import debugger
from gi_core.ui.bench import TITLES
from gi_core.ui.downloads import grammar_files, offer
from gi_core.ui.frame import menu, toolbar
from gi_core.ui.state import set_state

VIEWS = {
    "Parse and test": debugger.parse_and_test,
    "Compare": debugger.compare,
    "Classes": debugger.classes,
    "Algorithm 1": debugger.to_dl_form,
    "Canonical form": debugger.canonical_form,
}
GRAMMARS = {key: written.title for key, written in WRITTEN.items()}
GRAMMARS |= {key: f"Learned: {title}" for key, title in TITLES.items()}


def invite_typing() -> None:
    set_state("grammar_editor", st.session_state["debugged"] in ("typed", "opened"))


with toolbar():
    view = menu("View", {name: name for name in VIEWS}, "debug_view", width=210)
    key = menu("Grammar", GRAMMARS, "debugged", "faulty", width=320, on_change=invite_typing)
    extras = debugger.gap()
    case = debugger.typed_case(key) if key in WRITTEN else debugger.learned_case(key)
VIEWS[view](case, extras)
debugger.show_readings(case)
offer(grammar_files(case.grammar), "debug")
