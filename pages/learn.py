"""/learn: a grammar being learned, step by step."""

import streamlit as st

from gi_core.ui.frame import run_menu, toolbar
from gi_core.ui.learning import choose_learner, show_result
from gi_core.ui.player import play
from gi_core.ui.sample_editor import edit_problem
from gi_core.ui.state import choose

with toolbar():
    slot = run_menu("Example", "learn", 270, dict.fromkeys(["learn/own", "learn/file"], "sample_editor"))
    choose_learner(slot)
    st.space("stretch")
    edit_problem(slot)
    if st.button("Debug it", help="Open the result on the Debug page"):
        choose(f"debug/{slot.path}")
        st.switch_page("pages/debug.py")
play(slot)
if not slot.get().curve and not slot.get().rival:
    with st.container(key="spoilers"):
        show_result(slot)
