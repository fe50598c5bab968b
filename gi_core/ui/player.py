"""The player as a Streamlit component."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from gi_core.runs.actions import acted
from gi_core.ui.frame import raise_echoed
from gi_core.ui.jobs import computed, later
from gi_core.ui.state import WORK, Slot, set_state, work
from gi_core.ui.uploads import list_files_again
from gi_core.views import bundle
from gi_core.views.scene import Node, Scene
from gi_core.views.scenes import json_of

LAST = 10**9


def play(slot: Slot[Any], listens: bool = True, **own_actions: Callable[..., None]) -> None:
    """Show a run. A `sends` button takes it to the next description, unless the page has its own action."""
    raise_echoed()
    set_state("scene", scene := computed(json_of, slot.get(), work().empty))

    def act(name: str, *arguments: Any) -> None:
        slot.put(computed(acted, slot.get(), name, *arguments))
        if name in ("switch", "set_aside", "overrule"):
            cue(len(arguments[1]) if name == "overrule" else LAST)

    def receive() -> None:
        if message := st.session_state["player"].get("message"):
            name, *arguments = message
            later(own_actions.get(name) or partial(act, name), *arguments)

    data = {"scene": scene, "cue": st.session_state.pop("cue", None), "listens": listens}
    _mount("player", data | {"notation": work().notation}, receive)
    list_files_again()


def still(picture: Node, key: str) -> None:
    """Show a picture with no controls."""
    _mount(key, {"scene": Scene(picture).to_json(), "cue": None})


def cue(step: int | None) -> None:
    """Have the next scene open at this step."""
    set_state("cue", step)


def _mount(key: str, data: dict[str, object], receive: Callable[[], None] = lambda: None) -> None:
    component = st.components.v2.component(
        "gi_player",
        js=bundle.script(bundle.PLAYER / "streamlit.js"),
        css=bundle.styles(),
        isolate_styles=False,
    )
    component(data=data, key=key, on_message_change=receive, on_notation_change=_keep_notation)


def _keep_notation() -> None:
    if switch := st.session_state["player"].get("notation"):
        WORK.update(notation=bool(switch["on"]))
