"""A learner's pseudocode, lit line by line."""

from collections.abc import Collection, Mapping, Sequence

from gi_core.views.linear.strings import Speller
from gi_core.views.scene import Node, el, scroller, timed


def pseudocode(lines: Mapping[int, str], running: Sequence[Collection[int]], word: Speller) -> Node:
    """`running` has the numbers of the lines that each step carries out."""
    nodes = [
        timed(
            el("", el("span.note", str(number)), word.phrase(text)),
            hot=[now for now, numbers in enumerate(running) if number in numbers],
        )
        for number, text in lines.items()
    ]
    return scroller(el(".pseudocode.fill", *nodes, tabindex=0))
