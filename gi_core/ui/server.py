"""What lasts as long as the server: its workers, and the letting go of visitors who have left."""

import asyncio
import gc
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

import streamlit as st
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from gi_core.workers import POOL

LINGER_SECONDS = 110  # Streamlit keeps a session for two minutes, but frees it only when another ends
MODULES = ("player", "keep_menu", "learning", "debugger", "hml_views", "lessons")

loaded = threading.Event()
loaded.set()
_loops: list[asyncio.AbstractEventLoop] = []


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    """The pages' modules load while the browser is still fetching Streamlit's own code.

    Pages wait for `loaded`, since two threads that import the same modules can trip over each other.
    """
    _loops.append(asyncio.get_running_loop())
    POOL.start()
    loaded.clear()
    threading.Thread(target=_load, daemon=True).start()
    try:
        yield
    finally:
        _loops.clear()
        POOL.stop()


def _load() -> None:
    try:
        for name in MODULES:
            import_module(f"gi_core.ui.{name}")
    finally:
        loaded.set()


def _leave(session: str) -> None:
    POOL.leave(session)
    for loop in _loops:
        loop.call_soon_threadsafe(loop.call_later, LINGER_SECONDS, _close, session)


def _close(session: str) -> None:
    if not (runtime := Runtime.instance()).is_active_session(session):
        runtime.close_session(session)
        gc.collect()


@st.cache_resource(scope="session", on_release=_leave, show_spinner=False)
def visitor() -> str:
    """Streamlit releases it when the browser disconnects."""
    context = get_script_run_ctx()
    assert context
    return context.session_id
