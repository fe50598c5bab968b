"""The app's entry point, for `streamlit run app.py`: navigation and nothing else."""

import streamlit as st

from gi_core.ui.launch import forbid_lookups
from gi_core.ui.server import lifespan
from gi_core.ui.shell import show
from gi_core.ui.transfer import routes


def main() -> None:
    show(
        [
            st.Page("pages/home.py", title="Home", default=True),
            st.Page("pages/learn.py", title="Learn a grammar", url_path="learn"),
            st.Page("pages/debug.py", title="Debug", url_path="debug"),
            st.Page("pages/hml.py", title="Find patterns", url_path="hml"),
            st.Page("pages/lessons.py", title="Lessons", url_path="lessons"),
        ]
    )


forbid_lookups()
# With a plain script, a folder named pages/ would take over deep links at cold start.
app = st.App(main, lifespan=lifespan, routes=routes())
