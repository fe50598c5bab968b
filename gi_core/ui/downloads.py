"""Downloads. A file is made when it is asked for, and never touches the server's disk."""

import json
import time
from base64 import b64encode
from collections.abc import Callable
from typing import Any

import streamlit as st

from gi_core import formats
from gi_core.errors import InputError
from gi_core.formats.saved.lessons import as_markdown
from gi_core.runs.description import Description
from gi_core.ui.frame import show_error
from gi_core.ui.jobs import computed, try_again
from gi_core.ui.state import work
from gi_core.views import downloads


def offer(run: Description, key: str) -> None:
    """A menu of the run's files. Choosing one makes it, so that a format's refusal can be shown."""
    names = computed(downloads.names_of, run)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        titles = ["Choose a file…", *names]
        title = st.selectbox(
            "Download", titles, key=f"download {key}", on_change=try_again, filter_mode=None, width=380
        )
        if not (name := names.get(title)):
            return
        try:
            content = computed(downloads.content_of, run, title, work().empty)
            st.download_button(as_markdown(f"Save {name}"), content, name, on_click="ignore", type="primary")
        except InputError as error:
            show_error(error, key)


def save_button(label: str, make: Callable[[], formats.File], **options: Any) -> None:
    """A download button would give what a box beside it held before, and could show no bar."""
    if st.button(label, on_click=try_again, **options):
        _save(make())


def _save(file: formats.File) -> None:
    address = f"data:application/octet-stream;base64,{b64encode(file.data).decode()}"
    link = json.dumps({"download": file.name, "href": address})
    script = f"Object.assign(document.createElement('a'), {link}).click(); // {time.time()}"
    st.html(f"<script>{script.replace('<', '')}\n</script>", width="content", unsafe_allow_javascript=True)
