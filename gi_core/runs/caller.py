"""Whoever asks for a run: they are told of its progress, and keep their last results."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, partial
from typing import Any, NamedTuple, ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")


class _Caller(NamedTuple):
    progress: Callable[[str, float], None]
    last_results: dict[object, Any]


_caller: ContextVar[_Caller] = ContextVar("caller")


@contextmanager
def calling(progress: Callable[[str, float], None], last_results: dict[object, Any]) -> Iterator[None]:
    token = _caller.set(_Caller(progress, last_results))
    try:
        yield
    finally:
        _caller.reset(token)


def progress_of(job: str) -> Callable[[float], None]:
    """A function to tell the share of the job that is done."""
    caller = _caller.get(None)
    return partial(caller.progress, job) if caller else lambda _: None


def remembered(function: Callable[P, T]) -> Callable[P, T]:
    """Keeps a few results for everyone, and each caller's last one, which a busy class cannot crowd out."""
    shared = cast(Callable[P, T], lru_cache(maxsize=12)(function))

    def recalled(*args: P.args, **kwargs: P.kwargs) -> T:
        last = caller.last_results if (caller := _caller.get(None)) else {}
        if last.get(function, [None])[0] != (args, kwargs):
            last[function] = (args, kwargs), shared(*args, **kwargs)
        return cast(T, last[function][1])

    return recalled
