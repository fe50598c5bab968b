"""Pages compute nothing themselves. They wait for a worker, with a bar and a button to cancel."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from threading import Semaphore
from typing import Any, ParamSpec, TypeVar, cast

import streamlit as st

from gi_core.errors import InputError
from gi_core.runs.description import MissingInputError
from gi_core.runs.jobs.pool import Job
from gi_core.runs.jobs.worker import Headway, StoppedError
from gi_core.ui.server import visitor
from gi_core.ui.state import work
from gi_core.workers import POOL

P = ParamSpec("P")
T = TypeVar("T")

PATIENCE = 0.4  # seconds before the bar shows
LONGEST_QUEUE = 2  # seconds, after which a page runs out of turn

_turns = Semaphore(2)  # one page runs while another waits for a quick job


class HaltError(InputError):
    """No more is computed for this work, until the visitor changes it or tries again."""


class _Waiting:
    """A run of the page that waits for a job gives up its turn, and soon shows a bar."""

    def __init__(self, turn: ExitStack) -> None:
        self._turn, self._began = turn, time.monotonic()
        self._place = st.container(key="job").empty()
        self._line: Any = None

    def show(self, job: Job) -> None:
        self._turn.close()
        if (seconds := time.monotonic() - self._began) < PATIENCE:
            return
        if self._line is None:
            with self._place.container(horizontal=True, vertical_alignment="center", wrap=False):
                self._line = st.empty()
                st.button("Cancel", on_click=_cancel)
        headway = job.headway or Headway("Working it out" if job.began else "Waiting for its turn", 0)
        how_far = f"{headway.share:.0%}" if 0 < headway.share < 1 else f"{seconds:.0f} s"
        self._line.progress(min(headway.share, 1.0), f"{headway.title}: {how_far}")

    def clear(self) -> None:
        if self._line is not None:
            self._place.empty()


@contextmanager
def taking_a_turn() -> Iterator[None]:
    """Around a run of the page. If a whole class ran at once, all would finish as late as the last."""
    with ExitStack() as turn:
        if _turns.acquire(timeout=LONGEST_QUEUE):
            turn.callback(_turns.release)
        waiting = st.session_state["job bar"] = _Waiting(turn)
        yield
        waiting.clear()


def computed(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """The function's result. It and the arguments must be plain data, and the result depend on no more."""
    call = partial(function, *args, **kwargs)
    halted, message = st.session_state.get("halt", (None, ""))
    is_the_pages = not st.session_state.get("pending")  # a halt neither stops an action nor comes from one
    if is_the_pages and halted == work() and not POOL.has_result(call):
        raise HaltError(message)
    try:
        # Streamlit ends a run that is no longer wanted when that next looks at its state.
        return cast(T, POOL.result(visitor(), call, lambda job: st.session_state["job bar"].show(job)))
    except StoppedError as error:
        message = f"This was stopped: it {error}. Try a smaller input, or the command line."
        if is_the_pages:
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
    """Also for any other widget that asks for a result and leaves the work as it is."""
    st.session_state.pop("halt", None)


def _cancel() -> None:
    POOL.cancel(visitor())
    if st.session_state.pop("pending", None):
        st.session_state["notice"] = MissingInputError("Cancelled. Your work is as it was before that.")
    else:
        st.session_state["halt"] = work(), "Cancelled. Your input is as you left it."
