"""Two context-free grammars side by side: exactly where that is possible, else by trying strings."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from math import inf
from random import Random

from gi_core.errors import InputError
from gi_core.linear.analysis.differences import Language, only_in, shortest_difference
from gi_core.linear.analysis.exact import Aligned, align, over_the_same_symbols
from gi_core.linear.grammar.budget import LONG, SHORT, USUAL, Budget, OverBudgetError, spend, within
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.derivations import Derivation, Derivations
from gi_core.linear.grammar.listing import Layers
from gi_core.linear.grammar.reach import useful_rules
from gi_core.linear.grammar.rules import derived
from gi_core.linear.grammar.words import Word, in_order

LONGEST = 200  # the length to which all words may be compared
WORK = 150_000  # words built while doing so
STEPS_A_WORD = 10  # more only where the words are long, or most parts of the grammar have none
PARSING = 6_000  # symbols of random words, that each grammar gives the other to parse
COVERING = 2_000  # words through each rule and pair of rules, that are tried first
TRIAL_STEPS = 2_000_000  # for the trials of each side, where parsing is slow


@dataclass(frozen=True)
class Comparison:
    """Words that only one of two grammars derives.

    With `up_to` None the verdict is exact: both lists are empty just when the languages are the same, and
    otherwise they hold a shortest counterexample. Each side is searched within a budget, so one empty or
    short list beside a difference means that no more was found, not that one language includes the other.

    Otherwise every word of up to `up_to` symbols was compared and, if all agreed, `tried` longer ones.
    """

    only_first: tuple[Word, ...]
    only_second: tuple[Word, ...]
    up_to: int | None
    tried: int = field(default=0, repr=False)
    grammars: tuple[Grammar, ...] = field(
        default=(), repr=False, compare=False
    )  # the two, as they were given

    @property
    def words(self) -> list[Word]:
        """Those of both sides, shortest first."""
        return in_order([*self.only_first, *self.only_second])

    @property
    def same(self) -> bool:
        """Whether the languages are proven equal."""
        return self.up_to is None and not self.only_first and not self.only_second

    @property
    def extent(self) -> str:
        """What was compared, in words, where the verdict is not exact."""
        longer = f", and {self.tried:,} longer ones" if self.tried else ""
        return f"all strings up to length {self.up_to}{longer}"

    def is_shortest(self, word: Word) -> bool:
        """Whether it is known that the grammars agree on every shorter word."""
        return len(word) == len(self.words[0]) and (self.up_to is None or len(word) <= self.up_to + 1)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        from gi_core.notebook import pictures

        return pictures.of_comparison(self)


def compare(first: Grammar, second: Grammar, most: int = 4, effort: float = 1.0) -> Comparison:
    """Compare any two grammars, and list up to `most` words on each side. `effort` scales what is tried.

    >>> compare(Grammar.parse("S -> aSb | λ"), Grammar.parse("S -> aSb | ab"))
    Comparison(only_first=((),), only_second=(), up_to=None)
    """
    if most < 1:
        raise InputError(f"most must be at least 1, not {most}.")
    if not 0 < effort < inf:
        raise InputError(f"The effort must be a number above 0, and is {effort}.")
    return replace(_compared(*over_the_same_symbols(first, second), most, effort), grammars=(first, second))


def _compared(first: Grammar, second: Grammar, most: int, effort: float) -> Comparison:
    aligned = align(first, second)
    if aligned and (exact := within(USUAL, lambda: _exactly(aligned, most))):
        return exact
    if within(SHORT, lambda: _same_but_for_names(first, second)):
        return Comparison((), (), None)
    found = _by_length(first, second, most, effort * WORK)
    if found.words:
        return found
    assert found.up_to is not None
    ours, one = _by_trial(first, second, found.up_to, effort)
    theirs, other = _by_trial(second, first, found.up_to, effort)
    return Comparison(ours, theirs, found.up_to, len(one | other))


def _exactly(aligned: Aligned, most: int) -> Comparison:
    if aligned.first == aligned.second:
        return Comparison((), (), None)
    one, other = Language.of(aligned.first), Language.of(aligned.second)
    ours, theirs = only_in(one, other, most), only_in(other, one, most)
    shortest, in_first = shortest_difference(one, other)
    (ours if in_first else theirs).append(shortest)

    def listed(words: list[Word]) -> tuple[Word, ...]:
        return tuple(in_order({word[:: aligned.direction] for word in words})[:most])

    return Comparison(listed(ours), listed(theirs), None)


def _same_but_for_names(first: Grammar, second: Grammar) -> bool:
    """Split the non-terminals into kinds until each kind has one set of rules, and so one language."""
    sides = [useful_rules(grammar.rules) for grammar in (first, second)]
    if not all(sides):
        return not any(sides)
    kinds = {(side, rule.head): 0 for side, rules in enumerate(sides) for rule in rules}
    while kinds[0, sides[0][0].head] == kinds[1, sides[1][0].head]:
        spend(sum(1 + len(body) / 2 for rules in sides for _, body in rules))
        bodies: dict[object, set[tuple[str | int, ...]]] = {name: set() for name in kinds}
        for side, rules in enumerate(sides):
            for head, body in rules:
                bodies[side, head].add(tuple(s if isinstance(s, str) else kinds[side, s] for s in body))
        numbers: dict[object, int] = {}
        finer = {name: numbers.setdefault(frozenset(bodies[name]), len(numbers)) for name in kinds}
        if len(numbers) == len(set(kinds.values())):
            return True
        kinds = finer
    return False


def _by_length(first: Grammar, second: Grammar, most: int, work: float) -> Comparison:
    size = sum(len(body) for _, body in first.rules + second.rules)
    widest = 2 + int(work) // (1 + size)
    one, other = Layers(first, widest), Layers(second, widest)
    only_first: list[Word] = []
    only_second: list[Word] = []
    up_to = 0
    with suppress(OverBudgetError), Budget("Comparing", min(LONG, STEPS_A_WORD * work)):
        for length in range(LONGEST + 1):
            ours, theirs = set(one.of_length(length)), set(other.of_length(length))
            if widest in (len(ours), len(theirs)):
                break
            only_first += sorted(ours - theirs)
            only_second += sorted(theirs - ours)
            up_to = length
            if one.work + other.work > work or min(len(only_first), len(only_second)) >= most:
                break
    return Comparison(tuple(only_first[:most]), tuple(only_second[:most]), up_to)


def _by_trial(
    grammar: Grammar, other: Grammar, up_to: int, effort: float
) -> tuple[tuple[Word, ...], set[Word]]:
    """A word of `grammar` that `other` rejects, if one is found, and the words that were tried."""
    derivations = Derivations(grammar)
    found: tuple[Word, ...] = ()
    tried: set[Word] = set()
    with suppress(OverBudgetError), Budget("Comparing", effort * TRIAL_STEPS):
        for derivation in _trials(derivations, effort):
            if len(word := derived(derivation)) > up_to and word not in tried:
                is_shared = other.accepts(word)
                tried.add(word)
                if not is_shared:
                    found = (word,)  # in case the budget ends while it is shrunk
                    return (derivations.shrunk(derivation, lambda word: not other.accepts(word)),), tried
    return found, tried


def _trials(derivations: Derivations, effort: float) -> Iterator[Derivation]:
    covering = chain(derivations.of_each_rule(), derivations.of_each_pair())
    yield from sorted(islice(covering, int(effort * COVERING)), key=lambda each: len(derived(each)))
    symbols = 0
    for derivation in derivations.at_random(Random(0)):
        yield derivation
        if (symbols := symbols + len(derived(derivation)) + 1) > effort * PARSING:
            return
