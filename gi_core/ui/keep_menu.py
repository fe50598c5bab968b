"""The Keep menu: saving, exporting, and opening whatever the app saves."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gi_core.formats import File
from gi_core.runs import saving
from gi_core.runs.opening import opened, run_in
from gi_core.ui import keeping
from gi_core.ui.frame import menu
from gi_core.ui.jobs import computed
from gi_core.ui.player import cue
from gi_core.ui.state import WORK, set_work, work
from gi_core.ui.transfer import MOST_MEGABYTES
from gi_core.ui.uploads import upload
from gi_core.views import standalone


def show() -> DeltaGenerator | None:
    """Before a page runs, so that work can be saved during a job. If open, it gives the export's place."""
    with st.popover("Keep", key="keep", on_change="rerun") as panel, st.container(width=400):
        if not panel.open:
            return None
        st.markdown(
            "**The address** of this page opens this run, at this step. Copy it from the browser."
            if keeping.is_linkable(work().page)
            else "**The address cannot hold** this much input, or a file. Share a file from here."
        )
        save = partial(saving.write_work, work(), st.session_state["shown step"])
        st.download_button("Save all my work", save, "work.gi.json", on_click="ignore")
        place = st.empty()
        label = "Open saved work, a model, a recogniser, a lesson, a grammar or a sample"
        upload(label, "any", _open, megabytes=MOST_MEGABYTES)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            menu("The empty string is written", {"λ": "λ", "ε": "ε"}, WORK["empty"], width=230)
            st.button("Start afresh", on_click=keeping.start_afresh, help="Erase all that this browser keeps")
    return place


def offer_export(place: DeltaGenerator | None, title: str) -> None:
    """After a page has run, when its scene is known."""
    if place and (scene := st.session_state["scene"]):
        export = partial(standalone.html, scene, f"{title} · gi-explorer")
        place.download_button("Export this run as one HTML file", export, "run.html", on_click="ignore")


def _open(file: File) -> None:
    new, step = opened(work(), file, lambda each: computed(run_in, each))
    set_work(new)
    cue(step)
    st.session_state.update({"keep": False, "turn to page": True})
