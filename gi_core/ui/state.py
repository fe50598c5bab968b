"""The visitor's work in their session, and the slots through which widgets edit it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

import streamlit as st

from gi_core.runs.work import Work

T = TypeVar("T")
U = TypeVar("U")


def set_state(key: str, value: object) -> None:
    st.session_state[key] = value


def work() -> Work:
    current: Work = st.session_state.setdefault("work", Work())
    return current


def set_work(new: Work) -> None:
    """A change that the visitor made, and that their browser should therefore keep."""
    st.session_state.update(work=new, touched=True)


def choose(name: str) -> None:
    """Show another run, in the view that the last one of its kind had."""
    old, new = work().run(work().name(name.partition("/")[0])), work().run(name)
    same_view: dict[str, Any] = {"view": old.view} if hasattr(old, "view") else {}
    set_work(work().with_run(name, replace(new, **same_view)).showing(name))


@dataclass(frozen=True)
class Slot(Generic[T]):
    """A part of the work. `path` tells it from all others."""

    path: str
    get: Callable[[], T]
    put: Callable[[T], None]

    @property
    def key(self) -> str:
        """The start of its widget's key, which Streamlit writes into a class."""
        return re.sub(r"[^A-Za-z0-9_-]", "-", self.path)

    def __getitem__(self, field: str) -> "Slot[Any]":
        return self.through(
            field, lambda whole: getattr(whole, field), lambda whole, part: replace(whole, **{field: part})
        )

    def through(self, name: str, get: Callable[[Any], U], put: Callable[[Any, U], T]) -> "Slot[U]":
        return Slot(
            f"{self.path}.{name}", lambda: get(self.get()), lambda part: self.put(put(self.get(), part))
        )

    def then(self, action: Callable[[], None]) -> "Slot[T]":
        def put(value: T) -> None:
            self.put(value)
            action()

        return replace(self, put=put)

    def update(self, **fields: Any) -> None:
        self.put(replace(self.get(), **fields))  # type: ignore[type-var]


WORK = Slot("work", work, set_work)


def run_slot(name: str) -> Slot[Any]:
    return Slot(name, lambda: work().run(name), lambda run: set_work(work().with_run(name, run)))


def name_slot(kind: str) -> Slot[str]:
    """Which run of this kind is shown."""
    return Slot(f"chosen.{kind}", lambda: work().name(kind), choose)
