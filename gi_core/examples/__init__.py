"""The built-in examples. Their data is in assets/examples."""

from collections.abc import Mapping
from typing import TypeVar

from gi_core.errors import InputError

T = TypeVar("T")


def example_named(name: str, examples: Mapping[str, T]) -> T:
    if name not in examples:
        raise InputError(f"There is no example {name!r}. Choose from: {', '.join(examples)}.")
    return examples[name]
