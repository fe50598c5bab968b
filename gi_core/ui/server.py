"""What lasts as long as the server: its workers, and the letting go of visitors who have left."""

import asyncio
import gc
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

import streamlit as st
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from gi_core.workers import POOL

LINGER_SECONDS = 105  # Streamlit keeps a session for two minutes, but frees it only when another ends
SWEEP_SECONDS = 10
MODULES = ("player", "keep_menu", "learning", "debugger", "hml_views", "lessons")

loaded = threading.Event()
loaded.set()
_left: dict[str, float] = {}  # by session: when its browser disconnected


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    """The pages' modules load while the browser is still fetching Streamlit's own code.

    Pages wait for `loaded`, since two threads that import the same modules can trip over each other.
    """
    sweeper = asyncio.create_task(_sweep())
    POOL.start()
    loaded.clear()
    threading.Thread(target=_load, daemon=True).start()
    try:
        yield
    finally:
        sweeper.cancel()
        POOL.stop()


def _load() -> None:
    try:
        for name in MODULES:
            import_module(f"gi_core.ui.{name}")
        gc.freeze()  # collections need not look at the modules again
    finally:
        loaded.set()


def _leave(session: str) -> None:
    POOL.leave(session)
    _left[session] = time.monotonic()


async def _sweep() -> None:
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        due = [session for session, left in _left.copy().items() if time.monotonic() - left > LINGER_SECONDS]
        for session in due:
            if not (runtime := Runtime.instance()).is_active_session(session):
                runtime.close_session(session)
            del _left[session]
        if due:
            gc.collect()


@st.cache_resource(scope="session", on_release=_leave, show_spinner=False)
def visitor() -> str:
    """Streamlit releases it when the browser disconnects."""
    context = get_script_run_ctx()
    assert context
    return context.session_id
