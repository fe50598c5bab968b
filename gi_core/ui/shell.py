"""What surrounds every page: its title and style, the Keep menu, and the reporting of bad input."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st
from streamlit.navigation.page import Page

from gi_core.errors import InputError
from gi_core.paths import ASSETS
from gi_core.ui import server
from gi_core.views import bundle


def show(pages: Sequence[Page]) -> None:
    """Run the chosen page. Bad input ends it with a message, below the widgets that hold what was typed."""
    page = st.navigation(pages, position="top")
    st.set_page_config(f"{page.title} · gi-explorer", layout="wide")
    st.html(f"<style>{bundle.colours()}{(ASSETS / 'app.css').read_text(encoding='utf-8')}</style>")
    server.loaded.wait()
    from gi_core.ui.jobs import taking_a_turn  # these load while the browser fetches Streamlit

    with taking_a_turn():
        _run(page, pages)


def _run(page: Page, pages: Sequence[Page]) -> None:
    from gi_core.ui import jobs, keep_menu, keeping
    from gi_core.ui.frame import show_error
    from gi_core.ui.state import work
    from gi_core.ui.uploads import list_files_again

    state = st.session_state
    try:
        is_ready = keeping.arrive(page.url_path)
    except InputError as error:
        is_ready, state["notice"] = True, error
    jobs.do_pending()
    if state.pop("turn to page", False) and work().page != page.url_path:
        st.switch_page(next((other for other in pages if other.url_path == work().page), pages[0]))
    state["work"] = replace(work(), page=page.url_path)
    corner = st.container(key="corner", horizontal=True, vertical_alignment="center", wrap=False)
    with corner:
        keeping.keep(page.url_path)
    if not is_ready:
        return
    with corner:
        for_export = keep_menu.show()
    state.update({"scene": None, "files shown": []})
    state.pop("editor's error", None)
    with st.container(key="page"):
        above = st.empty()
        if notice := state.pop("notice", None):
            with above.container():
                show_error(notice, "notice")
        try:
            page.run()
        except InputError as error:
            show_error(error, "page")
        list_files_again()
    keep_menu.offer_export(for_export, page.title)
