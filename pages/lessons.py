"""/lessons: guided lessons and exercises."""

import streamlit as st

from gi_core.ui.frame import raise_echoed, run_menu, toolbar
from gi_core.ui.lessons import edit_lesson, show_page, turn_pages

with toolbar():
    slot = run_menu("Lesson", "study", 440)
    turning = st.container(horizontal=True, vertical_alignment="center", width="content")
    st.space("stretch")
    edit_lesson(slot)
raise_echoed()
with turning:
    turn_pages(slot)
show_page(slot)
