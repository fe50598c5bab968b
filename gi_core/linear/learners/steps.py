"""What Algorithm 2 reports as it runs. Each step holds one change and the evidence for it."""

from dataclasses import dataclass
from typing import NamedTuple

from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.words import Word


class Split(NamedTuple):
    """A string as a grammar sees it: the rules for `prefix` also account for `tail`."""

    prefix: Word
    middle: Word
    tail: Word

    @property
    def word(self) -> Word:
        return self.prefix + self.middle + self.tail


class Clash(NamedTuple):
    """Proof that two prefixes differ: the same middle, with opposite answers."""

    positive: Split
    negative: Split


@dataclass(frozen=True)
class Start:
    waiting: tuple[Word, ...]


@dataclass(frozen=True)
class Take:
    """`prefix` leaves W. Positive strings go on as prefix + middle + right + tail."""

    prefix: Word
    right: Word
    tail: Word
    middles: tuple[Word, ...]


@dataclass(frozen=True)
class Decide:
    """A rule for `prefix` leads to `target`: a member of Sp, or `prefix` itself if all clashed."""

    prefix: Word
    right: Word
    target: Word
    clashes: dict[Word, Clash]
    waiting: tuple[Word, ...]

    @property
    def is_new(self) -> bool:
        return self.target == self.prefix


@dataclass(frozen=True)
class Final:
    """`prefix` gets the rule to λ, since prefix + tail is positive."""

    prefix: Word
    tail: Word


@dataclass(frozen=True)
class Check:
    """The finished grammar, with the positives that it rejects and the negatives that it accepts."""

    grammar: Grammar
    rejected: tuple[Word, ...]
    accepted: tuple[Word, ...]

    @property
    def passed(self) -> bool:
        return not self.rejected and not self.accepted


@dataclass(frozen=True)
class Fallback:
    """The grammar of the positives and nothing else."""

    grammar: Grammar


Step = Start | Take | Decide | Final | Check | Fallback
