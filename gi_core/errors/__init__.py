"""The exception type that the project raises on purpose."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Input that cannot be used. The message names the cause, in words fit to show to a user."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Start the message of an `InputError` with where the input is."""
    try:
        yield
    except InputError as error:
        error.args = (f"{place}{error}",)
        raise
