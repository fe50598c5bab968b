"""Keeping and sharing: the address, the saved file and the HTML export."""

import html
from collections.abc import Sequence
from functools import partial

import streamlit as st
from streamlit.navigation.page import Page

from gi_core.formats import File
from gi_core.formats.saved import work
from gi_core.ui import state, uploads
from gi_core.ui.frame import menu
from gi_core.ui.player import cue
from gi_core.views import standalone


def arrive(pages: Sequence[Page], current: Page) -> None:
    """Before a page runs: take in the link that began this session, or a file that was just opened."""
    if not st.session_state.get("arrived"):
        state.set_state("arrived", True)
        if "s" in st.query_params:
            state.restore(work.read_link(st.query_params["s"]))
        if (step := _step()) is not None:
            cue(step)
    if file := st.session_state.pop("work to open", None):
        saved = work.read_work(file)
        state.restore(saved.settings)
        uploads.restore(saved.files)
        if saved.step is not None:
            cue(saved.step)
        for page in pages:
            if page.url_path == saved.page != current.url_path:
                st.switch_page(page)


def _step() -> int | None:
    text = st.query_params.get("step", "")
    return int(text) if text.isdecimal() and len(text) < 9 else None


def keep_menu(page: Page) -> None:
    """After a page has run, when its scene and settings are known. assets/app.js writes the address."""
    with st.popover("Keep", key="keep", on_change="rerun") as panel, st.container(width=380):
        menu("The empty string is written", {"λ": "λ", "ε": "ε"}, "empty", width=380)
        settings = state.changes(this_page_only=True)
        link = work.write_link(settings)
        fits = len(link) <= work.LONGEST_LINK and not st.session_state.pop("shows a file", False)
        if panel.open:
            _offers(page, fits)
    st.html(f'<span id="gi-address" data-state="{html.escape(link) if fits and settings else ""}"></span>')


def _offers(page: Page, fits: bool) -> None:
    st.markdown(
        "**The address** of this page restores it, at this step. Copy it from the browser."
        if fits
        else "**The address cannot hold** this much input, or a file. Save your work instead."
    )
    saved = work.Work(
        page=page.url_path,
        step=_step(),
        settings=state.changes(this_page_only=False),
        files=dict(uploads.everything()),
    )
    st.download_button("Save all my work", partial(work.write_work, saved), "work.gi.json", on_click="ignore")
    if scene := st.session_state.get("scene"):
        export = partial(standalone.html, scene, f"{page.title} · gi-explorer")
        st.download_button("Export this run as one HTML file", export, "run.html", on_click="ignore")
    st.file_uploader("Open saved work, in place of what is here", key="work_upload", on_change=_received)


def _received() -> None:
    if upload := st.session_state["work_upload"]:
        state.set_state("work to open", File(upload.name, upload.getvalue()))
        state.set_state("keep", False)
