"""Loads what the pages need while the browser is still fetching Streamlit's own code."""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from importlib.util import find_spec

MODULES = (
    "gi_core.ui.player",
    "pygraphviz" if find_spec("pygraphviz") else "networkx",
    "chardet",
    "gi_core.ui.keep_menu",
    "gi_core.ui.learning",
    "gi_core.ui.debugger",
    "gi_core.ui.hml_views",
    "gi_core.ui.lessons",
)

loaded = threading.Event()
loaded.set()


def _load() -> None:
    try:
        for name in MODULES:
            import_module(name)
    finally:
        loaded.set()


@asynccontextmanager
async def warm_up(_app: object) -> AsyncIterator[None]:
    """Pages wait for `loaded`, since two threads that import the same modules can trip over each other."""
    loaded.clear()
    threading.Thread(target=_load, daemon=True).start()
    yield
