"""What a non-terminal costs: its rules, and the positives' choices among them."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from gi_core.linear.learners.search.code import END, OPTION_BITS, RULE_BITS, Code, CodedSet, choice_bits

TARGET_BITS = 3  # what naming a target will cost, roughly
NEARLY_BITS = 5  # a set that looks no worse than this is still tried

# A number or a word whose length varies is taken to have any length, until enough strings say otherwise.
RUN_FORGIVEN_BITS = 70  # of the bits that say where its runs end
RUN_LEAST_BITS = 1  # for each run

# Where labels may be wrong and no negative can expose a stray positive, it shows as a rule of its own.
STRAY_USES, STRAY_SHARE = 3, 0.05  # the most positives that take such a rule, and their share at its head
STRAY_BITS = 40  # for each of them

Uses = tuple[tuple[int, int], ...]  # symbols in order, each with how often positives read it


class CodedOption(NamedTuple):
    """One option of a non-terminal: the bits for what it reads, and how often it is taken."""

    bits: float
    uses: int


class Choices:
    """Symbols that have no rule yet are priced as they are likely to end up: in a set, or apart."""

    def __init__(self, code: Code, with_sets: bool, tolerant: bool) -> None:
        self._code, self.with_sets = code, with_sets
        self._doubts_rare_rules = tolerant and not code.well_tested
        self.cost = lru_cache(1 << 15)(self._cost)
        self.outlook = lru_cache(1 << 12)(self._outlook)

    def _cost(self, uses: Uses, sets: tuple[CodedSet, ...]) -> tuple[float, int]:
        """The bits and the number of rules, where these `sets` have their rules already."""
        undecided = dict(uses)
        options, loops = [], 0
        for each in sets:
            counts = [undecided.pop(a) for a in each.numbers if a in undecided]
            options.append(CodedOption(each.member_bits(counts), sum(counts)))
            loops = sum(counts) if each.is_run else loops
        options += self.outlook(tuple(undecided.items()))[0]
        if not options:
            return 0, 0
        bits = (len(options) - (END in undecided)) * RULE_BITS + _option_bits(options)
        if self._doubts_rare_rules:
            most = min(STRAY_USES, STRAY_SHARE * sum(option.uses for option in options))
            bits += STRAY_BITS * sum(option.uses for option in options if option.uses <= most)
        if loops:
            runs = sum(option.uses for option in options) - loops
            bits -= max(0, min(RUN_FORGIVEN_BITS, choice_bits([loops, runs], 2) - RUN_LEAST_BITS * runs))
        return bits, len(options)

    def _outlook(self, uses: Uses) -> tuple[list[CodedOption], list[CodedSet]]:
        """The briefest options for symbols that have no rule yet, and the sets that are worth a try."""
        code = self._code
        if not self.with_sets:
            return [CodedOption(code.singles[a].bits, n) for a, n in uses], []
        by_kind: dict[int, list[tuple[int, int]]] = {}
        for use in uses:
            by_kind.setdefault(code.first_of_kind[use[0]], []).append(use)
        worth: list[CodedSet] = []
        options = {
            first: self._briefer(group, [CodedOption(code.singles[a].bits, n) for a, n in group], worth)
            for first, group in by_kind.items()
        }
        mixing = [first for first in by_kind if first in code.kind_of and first in code.mixed[-1].numbers]
        if len(mixing) > 1:
            apart = [option for first in mixing for option in options.pop(first)]
            options[mixing[0]] = self._briefer(
                [use for first in mixing for use in by_kind[first]], apart, worth
            )
        return list(chain.from_iterable(options.values())), worth

    def _briefer(
        self, uses: Sequence[tuple[int, int]], apart: list[CodedOption], worth: list[CodedSet]
    ) -> list[CodedOption]:
        """These symbols in one set, or else `apart`. Sets that come close are added to `worth`."""
        code, (numbers, counts) = self._code, zip(*uses, strict=True)
        if numbers[0] not in code.kind_of or counts[0] > 1 == len(counts):
            return apart
        covering = next(
            each for each in (code.kind_of[numbers[0]], *code.mixed) if each.numbers.issuperset(numbers)
        )
        sets = [covering, code.listed(code.unpack(numbers))] if len(numbers) > 1 else [covering]
        costs = [each.member_bits(counts) for each in sets]
        apart_bits = _option_bits(apart) + (len(apart) - 1) * (RULE_BITS + TARGET_BITS)
        to_beat = apart_bits if code.negatives else min(apart_bits, *costs)  # negatives may rule the best out
        worth += [each for each, bits in zip(sets, costs, strict=True) if bits < to_beat + NEARLY_BITS]
        return [CodedOption(min(costs), sum(counts))] if min(costs) < apart_bits else apart


def _option_bits(options: Sequence[CodedOption]) -> float:
    bits, uses = zip(*options, strict=True)
    return float(sum(bits) + (len(options) - 1) * OPTION_BITS + choice_bits(uses, len(options)))
