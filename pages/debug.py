"""/debug: is this grammar right, on which string does it fail, and why?"""

import streamlit as st

from gi_core.ui import debugger
from gi_core.ui.downloads import offer
from gi_core.ui.frame import buttons, run_menu, toolbar
from gi_core.ui.player import cue, play
from gi_core.ui.sample_editor import edit_problem
from gi_core.ui.state import choose, run_slot, set_state, work

VIEWS = {
    "parse": "Parse and test",
    "compare": "Compare",
    "classes": "Classes",
    "algorithm1": "Algorithm 1",
    "canonical": "Canonical form",
}
learned = work().name("debug").removeprefix("debug/")


def go_to_step(step: int) -> None:
    run_slot(learned).update(curve=False, rival="")
    choose(learned)
    set_state("turn to page", True)
    cue(step)


with toolbar():
    slot = run_menu("Grammar", "debug", 380, dict.fromkeys(["debug/typed", "debug/opened"], "grammar_editor"))
    st.space("stretch")
    if slot.get().learned:
        edit_problem(run_slot(learned))
    else:
        debugger.edit_grammars(slot)
with toolbar("toolbar-below"):
    if (view := buttons("View", VIEWS, slot["view"])) == "parse":
        debugger.edit_tests(slot)
play(slot, step=go_to_step)
debugger.show_readings(run := slot.get())
offer(run, "debug")
