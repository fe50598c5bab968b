"""Pages compute nothing themselves. They wait for a worker, with a bar and a button to cancel."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, ParamSpec, TypeVar, cast

import streamlit as st

from gi_core.errors import InputError
from gi_core.runs.jobs.pool import Job
from gi_core.runs.jobs.worker import StoppedError
from gi_core.ui.server import visitor
from gi_core.ui.state import work
from gi_core.workers import POOL

P = ParamSpec("P")
T = TypeVar("T")

PATIENCE = 0.4  # seconds before the bar shows


class HaltError(InputError):
    """No more is computed for this work, until the visitor changes it or tries again."""


class _Bar:
    """Drawn once a run of the page has waited for a while."""

    def __init__(self) -> None:
        self._place, self._began = st.container(key="job").empty(), time.monotonic()
        self._line: Any = None

    def show(self, job: Job) -> None:
        if (seconds := time.monotonic() - self._began) < PATIENCE:
            return
        if self._line is None:
            with self._place.container(horizontal=True, vertical_alignment="center", wrap=False):
                self._line = st.empty()
                st.button("Cancel", on_click=_cancel)
        title = (
            job.headway.title if job.headway else "Working it out" if job.began else "Waiting for its turn"
        )
        share = min(job.headway.share, 1.0) if job.headway else 0.0
        self._line.progress(share, f"{title}: {share:.0%}" if 0 < share < 1 else f"{title}: {seconds:.0f} s")

    def clear(self) -> None:
        if self._line is not None:
            self._place.empty()


def begin() -> Callable[[], None]:
    """Before a page runs. Gives the function to call after it."""
    bar = st.session_state["job bar"] = _Bar()
    return bar.clear


def computed(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """The function's result. It and the arguments must be plain data, and the result depend on no more."""
    call = partial(function, *args, **kwargs)
    halted, message = st.session_state.get("halt", (None, ""))
    if halted == work() and not POOL.has_result(call):
        raise HaltError(message)
    try:
        # Streamlit ends a run that is no longer wanted when that next looks at its state.
        return cast(T, POOL.result(visitor(), call, lambda job: st.session_state["job bar"].show(job)))
    except StoppedError as error:
        message = f"This was stopped: it {error}. Try a smaller input, or the command line."
        st.session_state["halt"] = work(), message
        raise HaltError(message) from None


def later(action: Callable[..., object], *arguments: object) -> None:
    """For a callback that computes. It is done as the page's run begins, where a bar can be shown."""
    st.session_state.setdefault("pending", []).append(partial(action, *arguments))


def do_pending() -> None:
    """An action stays pending until it is over, so a second click does not undo the first."""
    pending = st.session_state.get("pending", [])
    while pending:
        action = pending[0]
        try:
            action()
        except InputError as error:
            st.session_state["notice"] = error
        except Exception:
            pending.clear()
            raise
        pending[:] = [each for each in pending if each is not action]


def try_again() -> None:
    st.session_state.pop("halt", None)


def _cancel() -> None:
    POOL.cancel(visitor())
    if not st.session_state.pop("pending", None):
        st.session_state["halt"] = work(), "Cancelled. Your input is as you left it."
