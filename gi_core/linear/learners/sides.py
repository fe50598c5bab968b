"""The end from which a learner reads: from the right, it sees every string backwards."""

from typing import Literal

from gi_core.errors import InputError
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.sample import Sample

Side = Literal["left", "right"]


def sides_of(direction: str) -> tuple[Side, ...]:
    sides: dict[str, tuple[Side, ...]] = {"left": ("left",), "right": ("right",), "auto": ("left", "right")}
    if direction not in sides:
        raise InputError(f"Unknown direction {direction!r}. Choose 'left', 'right' or 'auto'.")
    return sides[direction]


def deterministic_ends(grammar: Grammar) -> list[Side]:
    """The ends from which a DL form is found. From another, a learner may never reach the language."""
    ends: dict[Side, Grammar] = {"left": grammar, "right": grammar.mirrored}
    return [side for side, seen in ends.items() if seen.dl_table]


def seen_from(side: Side, sample: Sample) -> Sample:
    """The sample as a left-deterministic learner must see it."""
    if side == "left":
        return sample
    return Sample(*([word[::-1] for word in sample.given(label)] for label in (True, False)))
