"""The code in which a sample is described: symbols as numbers, and what each part costs in bits."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from math import lgamma, log, log2
from typing import cast

from gi_core.linear.grammar.sample import Sample
from gi_core.linear.grammar.words import Word, in_order, lcs

Packed = Sequence[int]  # a word of symbol numbers, which start at 1
END = 0  # the number that stands for the rule to λ


def common_ending(words: Iterable[Packed]) -> Packed:
    """`lcs` only slices and compares, so it serves packed words as well."""
    return cast(Packed, lcs(cast(Iterable[Word], words)))


class Code:
    """`size` counts a non-terminal's options: each symbol, and END. `length` counts the sample's symbols."""

    def __init__(self, sample: Sample) -> None:
        self.symbols = ["", *sorted(sample.alphabet)]
        self.numbers = {symbol: number for number, symbol in enumerate(self.symbols)}
        self.size = len(self.symbols)
        self.strings, self.positives = len(sample), len(sample.positive)
        self.negatives = in_order(sample.negative)
        self.length = sum(map(len, chain(sample.positive, sample.negative)))
        self._packer = bytes if self.size <= 256 else tuple
        seen = Counter(chain.from_iterable(sample.positive))
        seen[""] = len(sample.positive)
        total = seen.total() + self.size
        self.plain = [log2(total / (seen[symbol] + 1)) for symbol in self.symbols]

    def pack(self, word: Word) -> Packed:
        return self._packer(map(self.numbers.__getitem__, word))

    def unpack(self, packed: Packed) -> Word:
        return tuple(map(self.symbols.__getitem__, packed))

    def plain_bits(self, packed: Packed) -> float:
        """Symbols that no rule explains yet, each at the cost of its frequency in the positives."""
        return sum(map(self.plain.__getitem__, packed))

    def suffix_bits(self, suffix: Packed) -> float:
        return len(suffix) * log2(2 * self.size - 1)

    def saving(self, suffix: Packed, positives: int) -> float:
        """What a rule will save by spelling once the suffix that these positives share."""
        return max(0.0, positives * self.plain_bits(suffix) - self.suffix_bits(suffix))

    def target_bits(self, rules: int, nonterminals: int) -> float:
        """Each rule names its target and ends its suffix."""
        return rules * (log2(nonterminals) + 1)

    def nonterminal_bits(self, options: int, visits: int) -> float:
        """Which options a non-terminal has, and the first half of the cost of choosing among them.

        Choices follow a Dirichlet-multinomial with ½ an option. `option_bits` is the second half.
        """
        if not options:
            return 0.0
        which = lgamma(self.size + 1) - lgamma(options + 1) - lgamma(self.size - options + 1)
        return (log(self.size) + which + lgamma(visits + options / 2) - lgamma(options / 2)) / log(2)

    def option_bits(self, uses: int, more: int) -> float:
        """The change when an option that was taken `uses` times is taken `more` times again."""
        return (lgamma(uses + 0.5) - lgamma(uses + more + 0.5)) / log(2)
