"""What the search reports. A non-terminal is known by its prefix: the word that first reached it."""

from dataclasses import dataclass
from typing import NamedTuple

from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.words import Word
from gi_core.linear.learners.sides import Side

Decision = tuple[Word, str | Word, Word, Word]  # source, a symbol or a set of them, target, suffix


class Objection(NamedTuple):
    """A positive string that meets a wrong suffix, or one that would get the same answer as `negative`."""

    positive: Word
    negative: Word | None


@dataclass(frozen=True)
class Option:
    """One rule that a bag could get, with the description length after it or the strings against it.

    It reads any of the `symbols`. The first of them is the choice's own, after which a new target is named.
    """

    target: Word
    suffix: Word
    is_new: bool
    bits: float | None
    objection: Objection | None
    symbols: Word


@dataclass(frozen=True)
class Progress:
    """The share of the budget that is spent. Most searches settle before it ends."""

    share: float


@dataclass(frozen=True)
class Begin:
    """The winning line starts. If `direction` is "right", its words are all written backwards."""

    direction: Side
    bits: float


@dataclass(frozen=True)
class Choice:
    """The rule source → symbol target suffix, for the `positives` strings that waited for one.

    `finals` gained their rule to λ. The first choice also lists the start, if λ is a positive string.
    """

    source: Word
    symbol: str
    positives: int
    examples: tuple[Word, ...]
    chosen: Option
    rivals: tuple[Option, ...]
    forced: bool
    finals: tuple[Word, ...]

    def decision(self, option: Option) -> Decision:
        """What forces a search to take this option."""
        read = option.symbols if len(option.symbols) > 1 else self.symbol
        return self.source, read, option.target, option.suffix


@dataclass(frozen=True)
class Finish:
    """`exhausted`: the budget ended. `guaranteed`: this is Algorithm 2's grammar, on the paper's terms."""

    grammar: Grammar
    bits: float
    exhausted: bool
    guaranteed: bool
    names: tuple[Word, ...]


SearchStep = Progress | Begin | Choice | Finish
