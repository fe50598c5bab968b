"""What the learner reports: one `Start`, then one `Merge` a rule."""

from collections.abc import Mapping
from dataclasses import dataclass

from gi_core.hml.alphabet import InputSymbol
from gi_core.hml.arrays import Ints


@dataclass(frozen=True)
class Rule:
    """`left right → symbol`, which replaced `count` occurrences and changed the entropy rate by `gain`."""

    symbol: int
    left: int
    right: int
    count: int
    gain: float


@dataclass(frozen=True)
class Candidate:
    """A pair that could have become the rule. The chosen pair has rank 1."""

    left: int
    right: int
    count: int
    gain: float
    rank: int


@dataclass(frozen=True, eq=False)
class Start:
    """The input as symbol numbers. `rate` is by the criterion's measure; both rates are in bits a symbol."""

    symbols: tuple[Ints, ...]
    alphabet: Mapping[int, InputSymbol]
    criterion: str
    length: int
    rate: float
    shannon: float


@dataclass(frozen=True, eq=False)
class Merge:
    """One rule, and the length and rates of the residual after it.

    `places` holds, in rising order, where each replaced occurrence begins in the inputs laid end to end.
    `rivals` and `commonest` are filled only when the learner was asked for rivals.
    """

    rule: Rule
    places: Ints
    length: int
    rate: float
    shannon: float
    rivals: tuple[Candidate, ...] = ()
    commonest: Candidate | None = None
