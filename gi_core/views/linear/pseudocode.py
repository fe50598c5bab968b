"""A learner's pseudocode, lit line by line. The lines show no numbers, since the paper's have none."""

from collections.abc import Collection, Sequence

from gi_core.views.linear.strings import Speller
from gi_core.views.scene import Node, el, scroller, timed


def lit_lines(lines: Sequence[str], running: Sequence[Collection[int]], word: Speller) -> list[Node]:
    """`running` has, for each step, the places of the lines that it carries out, counted from 1."""
    return [
        timed(el("", word.phrase(text)), hot=[now for now, places in enumerate(running) if place in places])
        for place, text in enumerate(lines, 1)
    ]


def pseudocode(lines: Sequence[str], running: Sequence[Collection[int]], word: Speller) -> Node:
    return scroller(el(".pseudocode.fill", *lit_lines(lines, running, word), tabindex=0))
