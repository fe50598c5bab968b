"""What surrounds every page: its title and style, the Keep menu, and the reporting of bad input."""

import time
from collections.abc import Sequence

import streamlit as st
from streamlit.navigation.page import Page

from gi_core.errors import InputError
from gi_core.paths import ASSETS
from gi_core.ui import keeping, warming
from gi_core.ui.frame import Waiting, plain, show_error
from gi_core.ui.state import begin_run, set_state


def show(pages: Sequence[Page]) -> None:
    """Run the chosen page. Bad input ends it with a message, below the widgets that hold what was typed."""
    page = st.navigation(pages, position="top")
    st.set_page_config(f"{page.title} · gi-explorer", str(ASSETS / "icon.svg"), layout="wide")
    st.html(ASSETS / "app.css")
    warming.loaded.wait()
    begin_run()
    set_state("scene", None)
    corner = st.container(key="corner", horizontal=True, vertical_alignment="center", wrap=False)
    script = (ASSETS / "app.js").read_text(encoding="utf-8")
    corner.html(f"<script>{script}</script>", unsafe_allow_javascript=True)
    set_state("progress bar", bar := corner.empty())
    set_state("progress shown", time.monotonic())
    with st.container(key="page"):
        try:
            keeping.arrive(pages, page)
        except InputError as error:
            st.error(plain(str(error)))
        try:
            page.run()
        except InputError as error:
            show_error(error, "page")
        except Waiting as reason:
            st.info(plain(str(reason)))
    bar.empty()
    with corner:
        keeping.keep_menu(page)
