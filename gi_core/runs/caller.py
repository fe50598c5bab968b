"""Whoever asks for a run: they are told of its progress, and its parts are remembered for their next."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from threading import Lock
from typing import Any, ParamSpec, TypeVar, cast

from cachetools import LRUCache, cached

P = ParamSpec("P")
T = TypeVar("T")

REMEMBERED = 40  # results of each function: enough for a class whose jobs take turns

_progress: ContextVar[Callable[[str, float], None]] = ContextVar("progress")
_results: list[LRUCache[Any, Any]] = []


@contextmanager
def calling(progress: Callable[[str, float], None]) -> Iterator[None]:
    token = _progress.set(progress)
    try:
        yield
    finally:
        _progress.reset(token)


def progress_of(job: str) -> Callable[[float], None]:
    """A function to tell the share of the job that is done."""
    progress = _progress.get(None)
    return partial(progress, job) if progress else lambda _: None


def remembered(function: Callable[P, T]) -> Callable[P, T]:
    _results.append(results := LRUCache[Any, Any](REMEMBERED))
    return cast(Callable[P, T], cached(results, lock=Lock())(function))


def forget_older(keep: int = 1) -> None:
    """All but each function's last results."""
    for results in _results:
        while len(results) > keep:
            results.popitem()
