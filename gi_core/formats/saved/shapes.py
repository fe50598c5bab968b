"""Checking plain data against a type. pydantic is slow to import, and a first visit has nothing to check."""

from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar, cast

if TYPE_CHECKING:
    from pydantic import TypeAdapter

T = TypeVar("T")


def validated(shape: type[T], plain: object) -> T:
    """The data as a value of that type, or pydantic's `ValidationError`, which is a `ValueError`."""
    return cast(T, _adapter(cast(Any, shape)).validate_python(plain))


@cache
def _adapter(shape: type) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    return TypeAdapter(shape)
