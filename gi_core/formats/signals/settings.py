"""The settings by which input becomes symbols for HML."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    """How each kind of input becomes symbols."""

    words: bool = False
    order: int = 5  # of a sound's windows
    delay: int = 1
    levels: int = 6  # of numbers and of pixels
    column: str | None = None  # the last, by default
    scan: str = "rows"
