"""The code in which a sample is described: symbols as numbers, and what each part costs in bits."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import chain
from math import lgamma, log, log2
from typing import NamedTuple

from gi_core.linear.grammar.sample import Sample
from gi_core.linear.grammar.words import Word, in_order
from gi_core.linear.learners.search.kinds import MIXED, kinds_in

Packed = Sequence[int]  # a word of symbol numbers, which start at 1
END = 0  # the number that stands for the rule to λ

CHANCE_STRINGS = 25  # so many can fit a small grammar by chance

RULE_BITS = 2  # whether its target is new, and where its suffix ends
OPTION_BITS = 2  # that a non-terminal has one more option
CLASS_BITS = 3  # which class a rule reads
LIST_BITS = 12  # that it reads a list of its own, such as [0-5], which few strings could show by chance


class CodedSet(NamedTuple):
    """What one rule reads. `numbers` are those of its `members` that the sample has, and `bits` name it."""

    members: frozenset[str]
    numbers: frozenset[int]
    bits: float
    is_run: bool = False  # the rule loops, and so reads the rest of a run such as [0-9]+

    def without(self, other: "CodedSet") -> "CodedSet":
        return CodedSet(self.members - other.members, self.numbers - other.numbers, self.bits)

    def member_bits(self, uses: Sequence[int]) -> float:
        """Naming the set, and a member for each use: all alike, or each by its frequency."""
        if (size := len(self.members)) == 1:
            return self.bits
        return self.bits + min(sum(uses) * log2(size), 1 + choice_bits(uses, size))


@lru_cache(1 << 16)
def _log_gamma(n: float) -> float:
    return lgamma(n) / log(2)


def choice_bits(uses: Collection[int], options: int) -> float:
    """Choices whose chances are learned on the way: a Dirichlet-multinomial with ½ an option.

    >>> round(choice_bits([100], 1)), round(choice_bits([50, 50], 2)), round(choice_bits([99, 1], 2))
    (0, 104, 12)
    """
    bits = _log_gamma(sum(uses) + options / 2) - _log_gamma(options / 2) + len(uses) * _log_gamma(0.5)
    for n in uses:
        bits -= _log_gamma(n + 0.5)
    return bits


class Code:
    """`size` counts a non-terminal's slots: each symbol, and END. `length` counts the sample's symbols.

    A sample is `well_tested` if it has enough negatives to rule out a grammar that is too loose.
    """

    def __init__(self, sample: Sample) -> None:
        self.symbols = ["", *sorted(sample.alphabet)]
        self.numbers = {symbol: number for number, symbol in enumerate(self.symbols)}
        self.size = len(self.symbols)
        self.strings, self.positives = len(sample), len(sample.positive)
        self.negatives = in_order(sample.negative)
        self.well_tested = len(self.negatives) >= max(CHANCE_STRINGS, self.positives / 2)
        self.length = sum(map(len, chain(sample.positive, sample.negative)))
        self._packer = bytes if self.size <= 256 else tuple
        seen = Counter(chain.from_iterable(sample.positive))
        seen[""] = len(sample.positive)
        total = seen.total() + self.size
        self.plain = [log2(total / (seen[symbol] + 1)) for symbol in self.symbols]
        kinds = [self.coded(kind, CLASS_BITS) for kind in kinds_in(sample.positive)]
        self.mixed = [self.coded(each, CLASS_BITS + log2(len(MIXED))) for each in MIXED]
        self.kind_of = {number: kind for kind in kinds for number in kind.numbers}
        self.singles = list(map(self._single, range(self.size)))
        first_of = {kind: min(kind.numbers) for kind in kinds}
        self.first_of_kind = [first_of[self.kind_of[a]] if a in self.kind_of else a for a in range(self.size)]

    def coded(self, members: Iterable[str], bits: float) -> CodedSet:
        members = frozenset(members)
        return CodedSet(members, frozenset(self.numbers[a] for a in members if a in self.numbers), bits)

    def _single(self, number: int) -> CodedSet:
        """One digit costs a bit more than [0-9] and a member, so that one string does not fix it."""
        kind = self.kind_of.get(number)
        return self.coded([self.symbols[number]], kind.member_bits([1]) + 1 if kind else log2(self.size))

    def listed(self, members: Collection[str]) -> CodedSet:
        """A set that is told member by member, but for the inside of a range."""
        points = {ord(a) for a in members if len(a) == 1}
        inside = sum(n - 1 in points and n + 1 in points for n in points)
        return self.coded(members, LIST_BITS + (len(members) - inside) * log2(self.size))

    def pack(self, word: Word) -> Packed:
        return self._packer(map(self.numbers.__getitem__, word))

    def unpack(self, packed: Packed) -> Word:
        return tuple(map(self.symbols.__getitem__, packed))

    def plain_bits(self, packed: Packed) -> float:
        """Symbols that no rule explains yet, each at the cost of its frequency in the positives."""
        return sum(map(self.plain.__getitem__, packed))

    def suffix_bits(self, suffix: Packed) -> float:
        return len(suffix) * log2(2 * self.size - 1)

    def chain_bits(self, prefix: Packed) -> float:
        """A rule and a new non-terminal for each symbol."""
        return len(prefix) * (log2(self.size) + RULE_BITS)

    def target_bits(self, rules: int, nonterminals: int) -> float:
        """Each rule names a non-terminal, but for the rule that first reaches one."""
        return (rules - nonterminals + 1) * log2(nonterminals)
