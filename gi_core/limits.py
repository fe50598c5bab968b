"""How much input is accepted."""

from typing import NamedTuple

from gi_core.errors import InputError


class Limit(NamedTuple):
    most: int
    unit: str

    def error(self, subject: str) -> InputError:
        return InputError(f"{subject} is past the limit of {self.most:,} {self.unit}.")


SYMBOLS = Limit(20_000_000, "symbols")
SAMPLES = Limit(SYMBOLS.most, "samples a channel")  # 6.9 minutes at 48 kHz
SONG_SAMPLES = Limit(60_000_000, "samples a channel")  # 20.8 minutes at 48 kHz
PIXELS = Limit(SYMBOLS.most, "pixels")
CELLS = Limit(SYMBOLS.most, "cells")
WORKBOOK_BYTES = Limit(200_000_000, "bytes when unpacked")
STRINGS = Limit(200_000, "strings")
STRING_LENGTH = Limit(10_000, "symbols a string")
SAMPLE_TEXT = Limit(40_000_000, "characters")  # to read; `register.MOST_SYMBOLS` is the limit to learn from
EXAMPLES = Limit(60, "examples")  # on the home page
EXAMPLE_LENGTH = Limit(60, "characters")
NON_TERMINALS = Limit(1_000, "non-terminals")


def check(count: int, limit: Limit, subject: str) -> None:
    """Refuse `subject`, such as a file's name, if its `count` is past the limit."""
    if count > limit.most:
        raise limit.error(subject)


def check_sound(samples: int, sample_rate: int, limit: Limit, subject: str) -> None:
    """As `check`, with the limit in minutes."""
    if samples > limit.most:
        minutes = limit.most * 10 // (60 * sample_rate) / 10
        raise InputError(
            f"{subject} is past the limit of {minutes:,g} minutes at {sample_rate / 1000:g} kHz "
            f"({limit.most:,} {limit.unit})."
        )
