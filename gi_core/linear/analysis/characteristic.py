"""Characteristic samples (Definition 14): what Algorithm 2 must see to find a target, and why."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import filterfalse
from typing import NamedTuple

from gi_core.errors import InputError
from gi_core.linear.analysis.differences import Language, shortest_difference
from gi_core.linear.grammar.budget import LONG, Budget, spend
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.sample import Sample
from gi_core.linear.grammar.table import Move, Table
from gi_core.linear.grammar.words import Word, in_order, lcs, length_lex, spell
from gi_core.linear.learners.teachers import Middles, OracleTeacher, by_first_symbol, without_suffix


class Reason(NamedTuple):
    """A condition of Definition 14, applied to `prefix`.

    1 offers the prefix, 2 fixes its tail, 3 tells it from the short prefix `other`, and 4 gives it the rule
    to λ. 0 is ours: some negative must use only the symbols of the positives.
    """

    condition: int
    prefix: Word
    other: Word | None = None


@dataclass(frozen=True)
class Need:
    """A string for the sample, with its label and the conditions that it serves."""

    word: Word
    positive: bool
    reasons: tuple[Reason, ...]


Demand = tuple[Word, bool, Reason]


def characteristic_sample(target: Grammar) -> Sample:
    """A sample from which Algorithm 2 finds the canonical grammar, whatever true strings are added.

    >>> sample = characteristic_sample(Grammar.parse("S -> aSb | λ"))
    >>> sorted(sample.positive), sorted(sample.negative)
    ([(), ('a', 'b')], [('a',)])
    """
    with _budget():
        labels = {word: positive for word, positive, _ in Conditions(Sample(), target).all()}
    return Sample((word for word in labels if labels[word]), (word for word in labels if not labels[word]))


def needs(target: Grammar) -> tuple[Need, ...]:
    """The strings of the characteristic sample, shortest first."""
    return lacking(Sample(), target)


def lacking(sample: Sample, target: Grammar) -> tuple[Need, ...]:
    """The strings of the characteristic sample that mend the conditions which `sample` fails."""
    with _budget():
        conditions = Conditions(sample, target)
        return conditions.gather(conditions.all())


def _budget() -> Budget:
    return Budget("Finding a characteristic sample", LONG, "The grammar is too large.")


def check_labels(sample: Sample, target: Grammar) -> None:
    """Refuse a sample that contradicts the target."""
    wrong = [*filterfalse(target.accepts, sample.positive), *filter(target.accepts, sample.negative)]
    if wrong:
        word = min(wrong, key=length_lex)
        label, verdict = ("positive", "rejects") if word in sample.positive else ("negative", "accepts")
        raise InputError(f"{spell(word)} is {label} in the sample, but the target {verdict} it.")


class Conditions:
    """Definition 14 for one sample. Each method yields strings that meet a condition, unless it is met."""

    def __init__(self, sample: Sample, target: Grammar) -> None:
        self._oracle = oracle = OracleTeacher(target)
        check_labels(sample, target)
        self._sample = sample
        self._positive: dict[Word, Middles] = {(): dict.fromkeys(sample.positive)}  # cut by the true tails
        self._negative: dict[Word, Middles] = {(): dict.fromkeys(sample.negative)}
        self.short_prefixes: list[Word] = [()]
        self.extensions: list[Word] = []
        for x in self.short_prefixes:
            positive, negative = by_first_symbol(self._positive[x]), by_first_symbol(self._negative[x])
            for xa in oracle.next(x):
                self._positive[xa] = without_suffix(positive[xa[-1]], oracle.right(xa))
                self._negative[xa] = without_suffix(negative[xa[-1]], oracle.right(xa))
                self.extensions.append(xa)
                if oracle.state[xa] == len(self.short_prefixes):
                    self.short_prefixes.append(xa)

    def all(self) -> Iterator[Demand]:
        for xa in self.extensions:
            yield from self.offered(xa)
            yield from self.tail_fixed(xa)
            yield from self.told_apart(xa, self.short_prefixes)
        for x in self.short_prefixes:
            yield from self.final(x)
        yield from self.some_negative()

    def offered(self, xa: Word) -> Iterator[Demand]:
        if not self._positive[xa]:
            yield self._string(xa, self._oracle.middles(xa)[0]), True, Reason(1, xa)

    def tail_fixed(self, xa: Word) -> Iterator[Demand]:
        middles = list(self._positive[xa])
        for middle in self._oracle.middles(xa):
            shared = lcs(middles) if middles else None
            if shared is None or (shared and shared[-1:] != middle[-1:]):
                middles.append(middle)
                yield self._string(xa, middle), True, Reason(2, xa)

    def told_apart(self, xa: Word, others: Iterable[Word]) -> Iterator[Demand]:
        state, witness = self._oracle.state, self._oracle.witness
        T, positive, negative = state[xa], self._positive[xa].keys(), self._negative[xa].keys()
        for y in others:
            spend(1, min(len(positive) + len(negative), len(self._positive[y]) + len(self._negative[y])))
            if (
                state[y] != T
                and positive.isdisjoint(self._negative[y].keys())
                and negative.isdisjoint(self._positive[y].keys())
            ):
                middle, after_xa = witness(T, state[y])
                reason = Reason(3, xa, y)
                yield self._string(xa, middle), after_xa, reason
                yield self._string(y, middle), not after_xa, reason

    def final(self, x: Word) -> Iterator[Demand]:
        if self._oracle.isfinal(x) and () not in self._positive[x]:
            yield self._string(x, ()), True, Reason(4, x)

    def some_negative(self) -> Iterator[Demand]:
        """With two short prefixes or more, condition 3 has seen to this."""
        if len(self.short_prefixes) > 1:
            return
        table = self._oracle.table
        symbols = {symbol for a, (_, u) in table.moves[0].items() for symbol in (a, *u)}
        everything = Table([dict.fromkeys(symbols, Move(0, ()))], frozenset({0}))
        if table != everything and not any(map(symbols.issuperset, self._sample.negative)):
            word, _ = shortest_difference(Language.of(everything), Language.of(table))
            yield word, False, Reason(0, ())

    def gather(self, demands: Iterable[Demand]) -> tuple[Need, ...]:
        """One Need for each string that the sample does not hold, shortest first."""
        reasons = defaultdict(list)
        labels = {}
        for word, positive, reason in demands:
            labels[word] = positive
            reasons[word].append(reason)
        missing = reasons.keys() - self._sample.positive - self._sample.negative
        return tuple(Need(word, labels[word], tuple(reasons[word])) for word in in_order(missing))

    def _string(self, x: Word, middle: Word) -> Word:
        word = x + middle + self._oracle.tail(x)
        spend(1.5, len(word))
        return word
