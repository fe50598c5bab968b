"""/lessons: guided lessons, exercises, and the teacher's homework panel."""

import streamlit as st

from gi_core.ui.frame import raise_echoed, run_menu, toolbar
from gi_core.ui.lessons import HOMEWORK, edit_lesson, show_page, turn_pages

with (bar := toolbar()):
    slot = run_menu("Lesson", "study", 440)
if slot.path.startswith(HOMEWORK):
    from gi_core.ui import homework

    with bar:
        settings = homework.choose_view()
    homework.show_panel(settings)
else:
    with bar:
        turning = st.container(horizontal=True, vertical_alignment="center", width="content")
        st.space("stretch")
        edit_lesson(slot)
    raise_echoed()
    with turning:
        turn_pages(slot)
    show_page(slot)
