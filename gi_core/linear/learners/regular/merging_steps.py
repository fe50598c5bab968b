"""What RPNI and EDSM report as they run. A state goes by its number in `Automaton(sample)`."""

from dataclasses import dataclass
from typing import NamedTuple

from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.learners.regular.automaton import Contradiction


class Attempt(NamedTuple):
    """A merge that was tried. `score` counts the labels that agreed, and a `clash` forbids it."""

    red: int
    blue: int
    score: int
    clash: Contradiction | None


@dataclass(frozen=True)
class Tree:
    states: int


@dataclass(frozen=True)
class Join:
    """The `others` are those that RPNI tried first, or EDSM's next best."""

    trial: Attempt
    others: tuple[Attempt, ...]


@dataclass(frozen=True)
class Promote:
    """`blue` turns red, since every merge was `refused`."""

    blue: int
    refused: tuple[Attempt, ...]


@dataclass(frozen=True)
class Done:
    grammar: Grammar
    states: int


MergingStep = Tree | Join | Promote | Done
