"""Files. One that arrives goes into its run at once, and is then listed with a button that removes it."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import streamlit as st
from streamlit.runtime import Runtime
from streamlit.runtime.uploaded_file_manager import UploadedFile

from gi_core.errors import InputError
from gi_core.formats import File
from gi_core.formats.saved.lessons import as_markdown
from gi_core.ui.jobs import later
from gi_core.ui.server import visitor
from gi_core.ui.state import Slot, set_state

MICROPHONE_RATE = 16000

Receiver = Callable[..., str | None]  # takes the files, and may remark on them


def _receiving(key: str, receive: Receiver) -> dict[str, object]:
    """The widget is emptied by giving it a new key, so the same file can be given again."""
    turn, remark = st.session_state.get(f"upload {key}", (0, None))
    widget = f"upload {key} {turn}"

    def take(*files: File) -> None:
        outcome: str | InputError | None
        try:
            outcome = receive(*files)
        except InputError as error:
            outcome = error.with_traceback(None)
        set_state(f"upload {key}", (turn + 1, outcome))

    def arrive() -> None:
        given = st.session_state[widget]
        given = given if isinstance(given, list) else [given]
        if uploads := [each for each in given if isinstance(each, UploadedFile)]:  # not those removed below
            later(take, *(File(each.name, each.getvalue()) for each in uploads))
            set_state(f"upload {key}", (turn + 1, None))
            for each in uploads:  # or else Streamlit keeps every file that the session was ever given
                Runtime.instance().uploaded_file_mgr.remove_file(visitor(), each.file_id)  # type: ignore[attr-defined]

    if remark:
        (st.error if isinstance(remark, InputError) else st.info)(as_markdown(str(remark)))
        set_state(f"upload {key}", (turn, None))
    return {"key": widget, "on_change": arrive}


def upload(
    label: str,
    key: str,
    receive: Receiver,
    many: bool | Literal["directory"] = False,
    megabytes: int = 200,
) -> None:
    st.file_uploader(label, accept_multiple_files=many, max_upload_size=megabytes, **_receiving(key, receive))  # type: ignore[call-overload]


def record(label: str, key: str, receive: Receiver) -> None:
    st.audio_input(label, sample_rate=MICROPHONE_RATE, **_receiving(key, receive))  # type: ignore[arg-type]


def show_file(slot: Slot[File | None], role: str = "File", in_use: bool = True) -> None:
    if file := slot.get():
        show_files(f"{role}: {file.name}", slot.key, partial(slot.put, None), in_use)


def show_files(text: str, key: str, remove: Callable[[], None], in_use: bool = True) -> None:
    """In an editor and, if the run uses them, again on the page, in sight when the editor is closed."""
    _row(text, f"remove {key}", remove)
    if in_use:
        st.session_state["files shown"].append(partial(_row, text, f"remove {key} again", remove))


def list_files_again() -> None:
    while rows := st.session_state["files shown"]:
        rows.pop(0)()


def _row(text: str, key: str, remove: Callable[[], None]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text(text)
        st.button("Remove", key=key, on_click=remove)
