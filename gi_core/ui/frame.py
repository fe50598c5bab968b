"""The widgets that pages are made of. Each shows a slot of the work, and writes back to it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from secrets import token_hex
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gi_core.errors import InputError
from gi_core.formats.saved.lessons import as_markdown
from gi_core.runs.description import MissingInputError
from gi_core.ui.jobs import HaltError, try_again
from gi_core.ui.state import Slot, name_slot, run_slot, set_state, work
from gi_core.views.summaries import Summary

T = TypeVar("T")


class QuestionError(InputError):
    """Input that can be read in several ways, with what to do for each answer."""

    def __init__(self, message: str, answers: Mapping[str, Callable[[], None]]) -> None:
        super().__init__(message)
        self.answers = answers


def toolbar(key: str = "toolbar") -> DeltaGenerator:
    """A second row has the key `toolbar-below`."""
    return st.container(key=key, horizontal=True, vertical_alignment="center")


def _bound(slot: Slot[Any]) -> dict[str, Any]:
    """A widget's key and callback. Where something else has changed the slot, a new widget takes over.

    Setting the old one's value would not do: in a closed editor it never hears of that.
    """
    keys = st.session_state.setdefault("widget keys", {})
    if slot.key not in keys or st.session_state.get(keys[slot.key], slot.get()) != slot.get():
        keys[slot.key] = f"{slot.key}--{token_hex(4)}"
    key = keys[slot.key]
    return {"key": key, "on_change": lambda: slot.put(st.session_state[key])}


def _bound_text(slot: Slot[str]) -> dict[str, Any]:
    """Text that was still being typed when the last session ended comes back as a draft."""
    st.session_state.setdefault("text slots", {})[slot.key] = slot
    if (draft := st.session_state.get("drafts", {}).pop(slot.key, None)) not in (None, slot.get()):
        slot.put(str(draft))
        st.rerun()
    return _bound(slot)


def menu(label: str, choices: Mapping[T, str], slot: Slot[T], width: int = 290) -> T:
    """It takes no typing, so the player keeps its keys. A value from a link or a file joins the choices."""
    titles = {**choices, slot.get(): choices.get(slot.get(), str(slot.get()))}
    st.selectbox(
        label,
        list(titles),
        list(titles).index(slot.get()),
        titles.__getitem__,
        filter_mode=None,
        width=width,
        **_bound(slot),
    )
    return slot.get()


def buttons(label: str, choices: Mapping[T, str], slot: Slot[T], labelled: bool = False) -> T:
    """Like a menu, with all its choices in sight."""
    titles = {**choices, slot.get(): choices.get(slot.get(), str(slot.get()))}
    st.segmented_control(
        label,
        list(titles),
        default=slot.get(),
        required=True,
        wrap=True,
        format_func=titles.__getitem__,
        label_visibility="visible" if labelled else "collapsed",
        **_bound(slot),
    )
    return slot.get()


def run_menu(label: str, kind: str, width: int = 290, editors: Mapping[str, str] = {}) -> Slot[Any]:
    """Chooses a run, where there is a choice. One that awaits input opens its editor, by that one's key."""

    def invite() -> None:
        for key in editors.values():
            set_state(key, work().name(kind) in editors)

    if len(titles := work().titles(kind)) > 1:
        menu(label, titles, name_slot(kind).then(invite), width)
    return run_slot(work().name(kind))


def text_box(label: str, slot: Slot[str], height: int = 260) -> None:
    st.text_area(label, slot.get(), height=height, **_bound_text(slot))


def line_box(label: str, slot: Slot[str], hint: str | None = None, **options: Any) -> None:
    st.text_input(label, slot.get(), placeholder=hint, **options, **_bound_text(slot))


def number_box(label: str, slot: Slot[int], most: int) -> None:
    st.number_input(label, 0, most, slot.get(), **_bound(slot))


def toggle(label: str, slot: Slot[bool]) -> None:
    st.toggle(label, slot.get(), **_bound(slot))


def next_seed_button(label: str, slot: Slot[int], about: str | None = None) -> None:
    st.button(label, on_click=slot.put, args=(slot.get() + 1,), help=about)


def editor(label: str, key: str) -> DeltaGenerator:
    """A panel that drops from the toolbar. Its `done_button` closes it."""
    return st.popover(label, key=key, on_change="rerun")


def done_button(label: str, editor_key: str, then: Callable[[], None] = lambda: None) -> None:
    def close() -> None:
        set_state(editor_key, False)
        try_again()
        then()

    st.button(label, key=f"{label} {editor_key}", type="primary", on_click=close)


@contextmanager
def echoing_errors() -> Iterator[None]:
    """Show bad input here too, since an open editor hides the page. `raise_echoed` then ends the page."""
    try:
        yield
    except MissingInputError:
        pass
    except InputError as error:
        if not isinstance(error, HaltError):  # each of several editors would offer to try again
            show_error(error, "editor")
        st.session_state.setdefault("editor's error", error)


def raise_echoed() -> None:
    if error := st.session_state.pop("editor's error", None):
        raise error


def show_error(error: InputError, key: str) -> None:
    is_asking = isinstance(error, QuestionError | MissingInputError | HaltError)
    (st.info if is_asking else st.error)(as_markdown(str(error)))
    if isinstance(error, HaltError):
        st.button("Try again", key=f"again {key}", on_click=try_again, type="primary")
    if isinstance(error, QuestionError):
        with st.container(horizontal=True):
            for label, answer in error.answers.items():
                st.button(as_markdown(label), key=f"answer {key} {label}", on_click=answer, type="primary")


def show_summary(summary: Summary | None, title: str = "") -> None:
    """How a typed grammar was read."""
    if summary:
        st.text(f"{title}{summary.text}")
    if summary and summary.finding:
        st.info(as_markdown(f"{title}{summary.finding}"))
