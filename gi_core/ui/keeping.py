"""Keeping the work in the visitor's browser, and the run in the address. assets/keeper is the other half.

A session starts with no work, also after a reload, a long sleep or a restart. Where a cookie says that the
browser keeps some, the page waits for that to come back.
"""

from collections import defaultdict
from dataclasses import replace
from typing import Any

import streamlit as st

from gi_core.errors import InputError
from gi_core.formats.source import File, decoding
from gi_core.paths import ASSETS
from gi_core.runs import saving
from gi_core.runs.description import MissingInputError
from gi_core.runs.work import Work
from gi_core.ui.player import cue
from gi_core.ui.state import set_state, set_work, work
from gi_core.ui.transfer import Shelf
from gi_core.views import bundle

COOKIE = "gi-explorer-keeps-work"
UNSHARED = "none"  # in the address, in place of a run that it cannot hold
_EMPTY_VERSION_1 = "1.eNqrrgUAAXUA-Q"  # such a link had only a step


def arrive(page: str) -> bool:
    """Before a page runs. Whether the work is there."""
    state = st.session_state
    if "shelf" not in state:
        state.update(shelf=Shelf(), waiting=COOKIE in st.context.cookies, erasures=0)
        state["arrived at"] = st.query_params.to_dict()
        if not state["waiting"]:
            _follow_link(page)
    answer = state.pop("browser's answer", None) or {}
    state["shown step"] = answer.get("shown", state.get("shown step"))
    for key, text in answer.get("typed", {}).items():
        if (slot := state.get("text slots", {}).get(key)) and slot.get() != text:
            slot.put(text)
    if "work" in answer:
        state["waiting"] = False
        _restore(answer, page)
    return not state["waiting"]


def _restore(answer: dict[str, Any], page: str) -> None:
    shelf: Shelf = st.session_state["shelf"]
    contents, shelf.incoming = defaultdict(bytes, shelf.incoming), {}
    if text := answer["work"]:
        if answer["version"] != saving.VERSION:
            raise InputError("The work that this browser keeps is from a newer release. Update gi-explorer.")
        with decoding(File("The work that this browser keeps", b""), "ours"):
            kept = saving.work_from_text(text, contents)
        set_work(work().opening(kept) if answer["earlier"] else kept)
        st.session_state.update(drafts=answer["drafts"], cue=answer["step"] if answer["earlier"] else None)
    if answer["earlier"]:
        set_state("turn to page", True)
    elif answer["followed"] or not text:
        _follow_link(page)


def _follow_link(page: str) -> None:
    query = st.session_state["arrived at"]
    if query.get("s") == UNSHARED:
        advice = "Ask for the saved work or the exported run, and open it under “Keep”."
        if is_linkable(page):  # or else it is the visitor's own address
            set_state("notice", MissingInputError(f"This address could not hold its run. {advice}"))
    elif query.keys() & {"s", "step"} and (link := saving.read_link(query.get("s", _EMPTY_VERSION_1), page)):
        set_work(replace(work().receiving(link.name, link.run), empty=link.empty, notation=link.notation))
        step = query.get("step", "")
        cue(int(step) if step.isdecimal() and len(step) < 9 else None)


def start_afresh() -> None:
    st.session_state.update(work=Work(), touched=False, keep=False, drafts={})
    st.session_state["erasures"] += 1


def keep(page: str) -> None:
    """Tell the browser what to store, and what the address is."""
    state, current = st.session_state, work()
    text, link, files = _written(current, page)
    state["shelf"].outgoing = files
    name = current.shown(page)
    data = {
        "shelf": state["shelf"].address,
        "cookie": COOKIE,
        "waiting": state["waiting"],
        "erasures": state["erasures"],
        "work": text,
        "touched": state.get("touched", False),
        "version": saving.VERSION,
        "files": tuple(files),  # Streamlit would import pandas to tell whether a list is a table
        "page": page,
        "link": link or UNSHARED,
        "is_usual": not name or (name, current.run(name), current.empty, current.notation) == _usual(page),
    }
    component = st.components.v2.component(
        "gi_keeper", js=bundle.script(ASSETS / "keeper" / "keeper.js"), isolate_styles=False
    )
    component(
        data=data,
        key="keeper",
        on_answer_change=lambda: set_state("browser's answer", state["keeper"].get("answer")),
    )


def _usual(page: str) -> tuple[object, ...]:
    fresh = Work()
    name = fresh.shown(page) or ""
    return name, fresh.run(name), fresh.empty, fresh.notation


def _written(current: Work, page: str) -> tuple[str, str | None, dict[str, bytes]]:
    if st.session_state.get("written", [None])[0] != (current, page):
        files = {file.digest: file.data for file in saving.files_in(current)}
        set_state(
            "written", ((current, page), (saving.as_text(current), saving.write_link(current, page), files))
        )
    written: tuple[str, str | None, dict[str, bytes]] = st.session_state["written"][1]
    return written


def is_linkable(page: str) -> bool:
    return not work().shown(page) or _written(work(), page)[1] is not None
