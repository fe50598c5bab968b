"""A grammar in the making, with every sample string parsed as far as its rules go.

A slot is a non-terminal with a symbol, held as their sum: non-terminals are multiples of `Code.size`.
A string whose next slot has no rule leaves its middle in that slot's bag.
"""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from math import inf, sqrt
from typing import NamedTuple

from gi_core.linear.grammar.sample import Sample
from gi_core.linear.grammar.words import Word, in_order
from gi_core.linear.learners.search.code import END, Code, Packed, common_ending
from gi_core.linear.learners.search.steps import Objection

SHORT_SUFFIXES = 8  # of a longer common suffix, only the whole is tried as well

Entry = tuple[int, Word]  # how many positives have this middle (0: it is negative), and one whole string
Bag = dict[Packed, Entry]
BagItems = list[tuple[Packed, Entry]]


class DraftRule(NamedTuple):
    slot: int
    target: int
    suffix: Packed


class Push(NamedTuple):
    """Where middles went: the bags' new entries, the slots that positives took, and labels that agreed."""

    arrivals: dict[int, Bag]
    uses: dict[int, int]
    endings: dict[int, Packed]  # the new common suffix of each open slot that positives reached
    agreements: int


class Score(NamedTuple):
    """`settled` bits, for the rules and the choices among them, can only grow. `waiting` bits end at 0.

    `agreements` counts equal middles that met with the same label. `caution` sums the root of the size of
    each bag that got a new non-terminal. Those two only steer the beam.
    """

    settled: float
    waiting: float
    agreements: int
    caution: float

    @property
    def bits(self) -> float:
        return self.settled + self.waiting


@dataclass
class Meter:
    """Work done, in units of about one symbol read."""

    work: int = 0
    budget: float = inf

    @property
    def spent(self) -> bool:
        return self.work > self.budget


class Draft:
    """Every draft agrees with the sample. It is finished when no slot is open."""

    def __init__(self, sample: Sample) -> None:
        self.code = code = Code(sample)
        self.meter = Meter()
        self.rules: dict[int, tuple[int, Packed]] = {}  # in the order of their making
        self.bags: dict[int, Bag] = {}
        self.uses: dict[int, int] = {}  # by slot, the positives that took it
        self.open: dict[int, Packed] = {}  # the slots that need a rule, and their positives' common suffix
        self.totals = {0: (0, 0)}  # by non-terminal, its options and its visits
        middles: BagItems = [(code.pack(word), (1, word)) for word in in_order(sample.positive)]
        self.score = Score(0, sum(code.plain_bits(word) + code.plain[END] for word, _ in middles), 0, 0)
        middles += [(code.pack(word), (0, word)) for word in code.negatives]
        push = self._push(middles, 0)
        assert isinstance(push, Push)
        self.score = self._score(push, None)
        self._absorb(push)

    @property
    def fresh(self) -> int:
        """The non-terminal that a move would add."""
        return len(self.totals) * self.code.size

    def weight(self, slot: int) -> int:
        """How much evidence waits at an open slot. Positives count twice, since they also test suffixes."""
        return self.uses[slot] + len(self.bags[slot])

    def fullest(self) -> int:
        return max(self.open, key=self.weight)

    def options(self, slot: int) -> Iterator[tuple[DraftRule, Score | Objection]]:
        """Every move for an open slot, and what would come of it."""
        common = self.open[slot]
        for length in sorted({*range(min(len(common), SHORT_SUFFIXES)), len(common)}, reverse=True):
            suffix = common[len(common) - length :]
            middles = self._middles(slot, suffix)
            for target in [*self.totals, self.fresh]:
                move = DraftRule(slot, target, suffix)
                push = self._try(move, middles)
                yield move, self._score(push, move) if isinstance(push, Push) else push

    def apply(self, move: DraftRule) -> Objection | None:
        """Make the move, unless the sample objects. Its suffix must end the bag's positive middles."""
        push = self._try(move, self._middles(move.slot, move.suffix))
        if isinstance(push, Objection):
            return push
        self.score = self._score(push, move)
        self.rules[move.slot] = move.target, move.suffix
        del self.bags[move.slot], self.open[move.slot]
        self._absorb(push)
        return None

    def after(self, *moves: DraftRule) -> "Draft":
        """A copy with these live moves made. It shares the bags that they leave alone."""
        other = copy(self)
        other.rules, other.bags, other.totals = dict(self.rules), dict(self.bags), dict(self.totals)
        other.uses, other.open = dict(self.uses), dict(self.open)
        self.meter.work += 30 + len(self.uses) // 4
        for move in moves:
            other.apply(move)
        return other

    def line(self) -> list[DraftRule]:
        return [DraftRule(slot, *rule) for slot, rule in self.rules.items()]

    def _middles(self, slot: int, suffix: Packed) -> BagItems:
        """The bag without the suffix. Short middles come first, since they clash soonest."""
        bag, cut = self.bags[slot], len(suffix)
        self.meter.work += 10 + len(bag)
        if not cut:
            return [(middle, bag[middle]) for middle in sorted(bag, key=len)]
        return [(middle[:-cut], bag[middle]) for middle in sorted(bag, key=len) if middle[-cut:] == suffix]

    def _try(self, move: DraftRule, middles: BagItems) -> Push | Objection:
        self.rules[move.slot] = move.target, move.suffix
        push = self._push(middles, move.target)
        del self.rules[move.slot]
        return push

    def _push(self, middles: BagItems, start: int) -> Push | Objection:
        """Parse the middles from `start` until each waits again. This loop is most of the running time."""
        rules, bags = self.rules, self.bags
        arrivals: dict[int, Bag] = {}
        uses: dict[int, int] = {}
        agreements, work = 0, 5
        try:
            for middle, entry in middles:
                positives, word = entry
                at, left, right = start, 0, len(middle)
                while left < right:
                    slot = at + middle[left]
                    left += 1
                    if positives:
                        uses[slot] = uses.get(slot, 0) + positives
                    if slot not in rules:
                        break
                    at, suffix = rules[slot]
                    if suffix:
                        right -= len(suffix)
                        if right < left or middle[right : right + len(suffix)] != suffix:
                            slot = -1
                            break
                else:
                    slot = at + END
                    if positives:
                        uses[slot] = uses.get(slot, 0) + positives
                work += left + 3 + right // 64
                if slot < 0:
                    if positives:
                        return Objection(word, None)
                    continue
                rest = middle[left:right]
                if slot not in arrivals:
                    arrivals[slot] = {}
                met = arrivals[slot].get(rest) or (slot in bags and bags[slot].get(rest))
                if met:
                    if bool(positives) != bool(met[0]):
                        return Objection(word, met[1]) if positives else Objection(met[1], word)
                    agreements += 1
                    entry = met[0] + positives, met[1]
                arrivals[slot][rest] = entry
        finally:
            self.meter.work += work
        return Push(arrivals, uses, self._endings(arrivals, uses), agreements)

    def _endings(self, arrivals: dict[int, Bag], uses: dict[int, int]) -> dict[int, Packed]:
        endings = {}
        for slot, bag in arrivals.items():
            if slot in uses and slot % self.code.size != END:
                middles = [middle for middle, (positives, _) in bag.items() if positives]
                endings[slot] = ending = common_ending([self.open.get(slot, middles[0]), *middles])
                self.meter.work += 5 + len(ending) // 2
        return endings

    def _score(self, push: Push, move: DraftRule | None) -> Score:
        """The score after a push, from the counts that it changes."""
        code, (settled, waiting, agreements, caution) = self.code, self.score
        rules, nonterminals = len(self.rules) + len(self.open), len(self.totals)
        settled -= code.target_bits(rules, nonterminals)
        if move:
            if move.target == self.fresh:
                nonterminals += 1
                caution += sqrt(len(self.bags[move.slot]))
            settled += code.suffix_bits(move.suffix)
            waiting -= (self.uses[move.slot] + push.uses.get(move.slot, 0)) * code.plain_bits(move.suffix)
            waiting += code.saving(self.open[move.slot], self.uses[move.slot])
        for slot, ending in push.endings.items():
            if before := self.open.get(slot):
                waiting += code.saving(before, self.uses[slot])
            if ending:
                waiting -= code.saving(ending, self.uses.get(slot, 0) + push.uses[slot])
        for slot, more in push.uses.items():
            symbol, uses = slot % code.size, self.uses.get(slot, 0)
            settled += code.option_bits(uses, more)
            waiting -= more * code.plain[symbol]
            if slot in self.rules:
                waiting -= more * code.plain_bits(self.rules[slot][1])
            rules += not uses and symbol != END
        for nonterminal, totals in self._totals(push).items():
            settled += code.nonterminal_bits(*totals)
            settled -= code.nonterminal_bits(*self.totals.get(nonterminal, (0, 0)))
        self.meter.work += 15 + 10 * len(push.uses)
        settled += code.target_bits(rules, nonterminals)
        return Score(settled, waiting, agreements + push.agreements, caution)

    def _totals(self, push: Push) -> dict[int, tuple[int, int]]:
        changed: dict[int, tuple[int, int]] = {}
        for slot, more in push.uses.items():
            nonterminal = slot - slot % self.code.size
            options, visits = changed.get(nonterminal) or self.totals.get(nonterminal, (0, 0))
            changed[nonterminal] = options + (slot not in self.uses), visits + more
        return changed

    def _absorb(self, push: Push) -> None:
        self.totals.update(self._totals(push))
        for slot, more in push.uses.items():
            self.uses[slot] = self.uses.get(slot, 0) + more
        self.open.update(push.endings)
        for slot, bag in push.arrivals.items():
            self.bags[slot] = self.bags.get(slot, {}) | bag
            self.meter.work += len(self.bags[slot]) // 16
