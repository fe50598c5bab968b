"""What L* reports as it runs. Each step holds one change to the observation table, or one verdict."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.table import Table
from gi_core.linear.grammar.words import Word

Answers = tuple[bool, ...]
Closing = Literal[
    "right",  # the guess is proven to be the target
    "unrefuted",  # no string was found on which it is wrong
    "endless",  # it is wrong, and the target is not known to be regular
    "tired",  # the teacher will answer no more
    "waiting",  # a person has yet to answer
]


@dataclass(frozen=True)
class Start:
    alphabet: tuple[str, ...]


@dataclass(frozen=True)
class Ask:
    """The empty cells are filled."""

    answers: Mapping[Word, bool]


@dataclass(frozen=True)
class NotClosed:
    """No row of S is like that of `prefix`, which therefore joins S."""

    prefix: Word


@dataclass(frozen=True)
class NotConsistent:
    """`one` and `other` have equal rows, but the new `column` tells them apart."""

    one: Word
    other: Word
    column: Word


@dataclass(frozen=True)
class Conjecture:
    """`states` has the first row of S for each state of the `automaton`."""

    automaton: Table
    states: tuple[Word, ...]
    grammar: Grammar


@dataclass(frozen=True)
class Counterexample:
    """The guess is wrong on `word`, whose `new` prefixes join S."""

    word: Word
    positive: bool
    new: tuple[Word, ...]


@dataclass(frozen=True)
class End:
    """`grammar` is the last guess. A run that ends among its `answers` has the `question` that got none."""

    grammar: Grammar
    reason: Closing
    question: Word | None = None
    answers: Mapping[Word, bool] = field(default_factory=dict)


LstarStep = Start | Ask | NotClosed | NotConsistent | Conjecture | Counterexample | End
