"""The widgets that pages are made of. What is put into them lasts: see `state`."""

import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gi_core.errors import InputError
from gi_core.linear import Grammar
from gi_core.linear.grammar.findings import finding, summary
from gi_core.ui.state import recall, set_state

T = TypeVar("T")


class QuestionError(InputError):
    """Input that can be read in several ways, with what to do for each answer."""

    def __init__(self, message: str, answers: Mapping[str, Callable[[], None]]) -> None:
        super().__init__(message)
        self.answers = answers


class Waiting(Exception):
    """Ends a page early, with a word on what it waits for."""


def progress(share: float, label: str) -> None:
    """Report on long work. It is also where Streamlit stops work that the user no longer wants."""
    if time.monotonic() - st.session_state["progress shown"] > 0.2:
        set_state("progress shown", time.monotonic())
        st.session_state["progress bar"].progress(min(share, 1.0), f"{label}: {share:.0%}")


def plain(text: str) -> str:
    """Markdown that shows `text` as it is.

    Streamlit makes emoji, arrows and links even of escaped text, so an invisible joiner breaks those up.
    """
    text = re.sub(r"(?<=[:@])(?=\S)|(?<=[-<>~])(?=[->=])|(?<=www)", "\u2060", text)
    return re.sub(r"[!#$&()*+:<=>@[\\\]_`{|}~-]|(?<=\d)\.", r"\\\g<0>", text)


def toolbar() -> DeltaGenerator:
    return st.container(key="toolbar", horizontal=True, vertical_alignment="center")


def menu(
    label: str,
    choices: Mapping[T, str],
    key: str,
    default: T | None = None,
    width: int = 290,
    on_change: Callable[[], None] | None = None,
    persist: bool = True,
) -> T:
    """A menu whose choice survives a change of page. It takes no typing, so the player keeps its keys."""
    usual = next(iter(choices), None) if default is None else default
    if (recall(key, usual) if persist else st.session_state.get(key)) not in choices:
        set_state(key, usual)
    return st.selectbox(
        label,
        list(choices),
        0,
        choices.__getitem__,
        key,
        on_change=on_change or "rerun",
        filter_mode=None,
        width=width,
        persist_state="session" if persist else None,
    )


def text_box(
    label: str, text: str, key: str, height: int = 260, on_change: Callable[[], None] | None = None
) -> str:
    """A box whose text survives errors and a change of page."""
    recall(key, text)
    return st.text_area(
        label, height=height, key=key, persist_state="session", on_change=on_change or "rerun"
    )


@contextmanager
def echoing_errors(place: str = "") -> Iterator[None]:
    """Show bad input here too, since an open editor hides the page. `place` says where the input is."""
    try:
        yield
    except InputError as error:
        error.args = (f"{place}{error}",)
        show_error(error, "editor")
        raise


def show_error(error: InputError, key: str) -> None:
    if not isinstance(error, QuestionError):
        st.error(plain(str(error)))
        return
    st.info(plain(str(error)))
    with st.container(horizontal=True):
        for label, answer in error.answers.items():
            st.button(plain(label), key=f"answer {key} {label}", on_click=answer, type="primary")


def show_reading(grammar: Grammar, title: str = "") -> None:
    """How a typed grammar was read."""
    st.text(f"{title}{summary(grammar)}")
    if found := finding(grammar):
        st.info(plain(f"{title}{found}"))


def editor(label: str, key: str) -> DeltaGenerator:
    """A panel that drops from the toolbar. Its `done_button` closes it."""
    return st.popover(label, key=key, on_change="rerun")


def done_button(label: str, editor_key: str) -> None:
    st.button(label, type="primary", on_click=set_state, args=(editor_key, False))


def line_box(label: str, key: str, text: str = "", hint: str | None = None) -> str:
    recall(key, text)
    return st.text_input(label, key=key, placeholder=hint, persist_state="session")


def number_box(label: str, key: str, default: int, most: int) -> int:
    if not 0 <= recall(key, default) <= most:
        set_state(key, default)
    return st.number_input(label, 0, most, key=key, persist_state="session")
