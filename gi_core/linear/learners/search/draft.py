"""A grammar in the making, with every sample string parsed as far as its rules go, and its score."""

from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from gi_core.linear.grammar.sample import Sample
from gi_core.linear.grammar.words import in_order
from gi_core.linear.learners.search.bags import (
    Bag,
    BagItems,
    Meter,
    Push,
    common_prefix,
    common_suffix,
    most_wrong,
    push,
    usual_suffix,
)
from gi_core.linear.learners.search.choices import Choices
from gi_core.linear.learners.search.code import END, Code, CodedSet, Packed
from gi_core.linear.learners.search.steps import Objection

EXCEPTION_BITS = 20  # for a string that is set aside, beside spelling a positive one out
WIDE = 500  # symbols of one non-terminal, or open slots, from which going through them counts as work
REFUSAL: Packed = b"\0"  # a suffix that no string has: the move that takes it sets its bag aside


class DraftRule(NamedTuple):
    """source → read target suffix. `symbol` is the member of `read` whose turn it was."""

    source: int
    symbol: int
    read: CodedSet
    target: int
    suffix: Packed

    @property
    def slots(self) -> list[int]:
        numbers = self.read.numbers
        return [self.source + a for a in numbers] if len(numbers) > 1 else [self.source + self.symbol]


class Score(NamedTuple):
    """`settled` bits are for the rules and the choices among them. `waiting` bits are a guess at the rest.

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


@dataclass(slots=True)
class Tally:
    """A non-terminal: how often positives read each symbol there, the sets with rules, and what it costs."""

    uses: dict[int, int]
    sets: tuple[CodedSet, ...] = ()
    bits: float = 0
    rules: int = 0
    visits: int = 0

    def copy(self) -> "Tally":
        """Its counts and sets, to be changed and priced anew. Drafts share all other tallies."""
        return Tally(self.uses.copy(), self.sets)


_UNUSED = Tally({})


class Shared(NamedTuple):
    """How the positive middles in a bag all begin and end, and what rules will save by spelling that once."""

    prefix: Packed
    suffix: Packed
    shortest: int
    strays: int  # the positives that lack the suffix
    saving: float


class Effect(NamedTuple):
    """What a move would change."""

    score: Score
    tallies: dict[int, Tally]
    shared: dict[int, Shared]
    pushed: Push


class Draft:
    """A draft agrees with the sample, unless it is `tolerant`. It is finished when no slot is open."""

    def __init__(self, sample: Sample, tolerant: bool = False) -> None:
        self.code = code = Code(sample)
        self.tolerant, self.meter = tolerant, Meter()
        self.choices = Choices(code, bool(code.kind_of), tolerant)
        self.cycles = True  # whether a move may close a cycle, other than a run
        self.moves: list[DraftRule] = []
        self.rules: dict[int, tuple[int, Packed]] = {}
        self.bags: dict[int, Bag] = {}
        self.tallies = {0: _UNUSED}
        self.open: dict[int, Shared] = {}  # the slots at which positives wait for a rule
        self._rule_count = 0  # with those that open slots are likely to need
        middles: BagItems = [(code.pack(word), (1, 0, word)) for word in in_order(sample.positive)]
        self.score = Score(0, sum(code.plain_bits(word) + code.plain[END] for word, _ in middles), 0, 0)
        middles += [(code.pack(word), (0, 1, word)) for word in code.negatives]
        pushed = push(middles, 0, {}, {}, 0, self.meter)
        assert isinstance(pushed, Push)
        self._absorb(self._effect(pushed, None))

    @property
    def fresh(self) -> int:
        """The non-terminal that a move would add."""
        return len(self.tallies) * self.code.size

    def uses(self, slot: int) -> int:
        """How many positives took the slot."""
        symbol = slot % self.code.size
        tally = self.tallies.get(slot - symbol)
        return tally.uses.get(symbol, 0) if tally else 0

    def weight(self, slot: int) -> int:
        """How much evidence waits at an open slot. Positives count twice, since they also test suffixes."""
        return self.uses(slot) + len(self.bags[slot])

    def is_final(self, nonterminal: int) -> bool:
        ended = self.bags.get(nonterminal + END, {}).values()
        return any(positives > negatives for positives, negatives, _ in ended)

    def middles(self, move: DraftRule) -> BagItems:
        """What the move hands to its target. Short middles come first, since they clash soonest."""
        bags = [self.bags[slot] for slot in move.slots if slot in self.bags]
        middles = sorted((item for bag in bags for item in bag.items()), key=lambda item: len(item[0]))
        self.meter.work += 10 + len(middles)
        if not (cut := len(move.suffix)):
            return middles
        return [(middle[:-cut], entry) for middle, entry in middles if middle[-cut:] == move.suffix]

    def attempt(self, move: DraftRule, middles: BagItems) -> Effect | Objection:
        """Unless the draft is tolerant, the move's suffix must end all its positive middles."""
        slots, allowed = move.slots, most_wrong(len(middles)) if self.tolerant else 0
        for slot in slots:
            self.rules[slot] = move.target, move.suffix
        pushed = push(middles, move.target, self.rules, self.bags, allowed, self.meter)
        effect = self._effect(pushed, move) if isinstance(pushed, Push) else pushed
        for slot in slots:
            del self.rules[slot]
        return effect

    def apply(self, move: DraftRule, effect: Effect | None = None) -> Objection | None:
        """Make the move, unless the sample objects."""
        attempted = effect or self.attempt(move, self.middles(move))
        if isinstance(attempted, Objection):
            return attempted
        self.moves.append(move)
        for slot in move.slots:
            self.rules[slot] = move.target, move.suffix
            self.bags.pop(slot, None)
            self.open.pop(slot, None)
        self._absorb(attempted)
        self.meter.pay()
        return None

    def copy(self) -> "Draft":
        """It shares the bags, which no move changes in place."""
        other = object.__new__(Draft)
        other.code, other.tolerant, other.meter = self.code, self.tolerant, self.meter
        other.choices, other.cycles = self.choices, self.cycles
        other.score, other._rule_count = self.score, self._rule_count
        other.rules, other.bags, other.tallies = dict(self.rules), dict(self.bags), dict(self.tallies)
        other.open, other.moves = dict(self.open), list(self.moves)
        self.meter.work += 30 + len(self.bags) // 4 + max(0, len(self.open) - WIDE)
        return other

    def _absorb(self, effect: Effect) -> None:
        self.score = effect.score
        self._rule_count += sum(
            tally.rules - self.tallies.get(at, _UNUSED).rules for at, tally in effect.tallies.items()
        )
        self.tallies.update(effect.tallies)
        self.open.update(effect.shared)
        for slot, bag in effect.pushed.arrivals.items():
            self.bags[slot] = self.bags.get(slot, {}) | bag
            self.meter.work += len(self.bags[slot]) // 16

    def _effect(self, pushed: Push, move: DraftRule | None) -> Effect:
        """The score after a push, from the counts that it changes."""
        code, (settled, waiting, agreements, caution) = self.code, self.score
        tallies, rules, nonterminals = self._tallies(pushed, move), self._rule_count, len(self.tallies)
        settled += EXCEPTION_BITS * pushed.exceptions - code.target_bits(rules, nonterminals)
        for at, tally in tallies.items():
            before = self.tallies.get(at, _UNUSED)
            settled += tally.bits - before.bits
            rules += tally.rules - before.rules
        if move:
            taken, exceptions = self._taken(move)
            closed = [slot for slot in move.slots if slot in self.open]
            settled += EXCEPTION_BITS * exceptions
            waiting += sum(self.open[slot].saving for slot in closed)
            if move.suffix and move.suffix != REFUSAL:
                settled += code.suffix_bits(move.suffix)
                waiting -= taken * code.plain_bits(move.suffix)
            if move.target == self.fresh:
                nonterminals += 1
                caution += sqrt(sum(len(self.bags[slot]) for slot in closed))
        shared = {}
        for slot, more in pushed.uses.items():
            waiting -= more * code.plain[slot % code.size]
            if slot in self.rules:
                if suffix := self.rules[slot][1]:
                    waiting -= (more - pushed.strays.get(slot, 0)) * code.plain_bits(suffix)
            elif slot % code.size != END:
                shared[slot] = self._shared(slot, pushed.arrivals[slot], self.uses(slot) + more)
                waiting += (self.open[slot].saving if slot in self.open else 0) - shared[slot].saving
        self.meter.work += 15 + 15 * len(pushed.uses)
        settled += code.target_bits(rules, nonterminals)
        return Effect(
            Score(settled, waiting, agreements + pushed.agreements, caution), tallies, shared, pushed
        )

    def _taken(self, move: DraftRule) -> tuple[int, int]:
        """The positives that have the move's suffix, and the exceptions that the others add."""
        taken, exceptions = sum(map(self.uses, move.slots)), 0
        if self.tolerant and move.suffix:
            for slot in move.slots:
                for middle, (positives, negatives, _) in self.bags.get(slot, {}).items():
                    if positives and middle[-len(move.suffix) :] != move.suffix:
                        taken -= positives
                        exceptions += positives - min(positives, negatives)
        return taken, exceptions

    def _tallies(self, pushed: Push, move: DraftRule | None) -> dict[int, Tally]:
        """The non-terminals that the push reached, and the move's source."""
        size, old = self.code.size, self.tallies
        tallies = {move.source: old[move.source].copy()} if move else {}
        for slot, more in pushed.uses.items():
            at = slot - (symbol := slot % size)
            if at not in tallies:
                tallies[at] = old.get(at, _UNUSED).copy()
            uses = tallies[at].uses
            uses[symbol] = uses.get(symbol, 0) + more
        if move and move.symbol in self.code.kind_of and move.suffix != REFUSAL:
            tallies[move.source].sets += (move.read,)
        for at, tally in tallies.items():
            uses = tally.uses
            if self.tolerant:
                uses = tally.uses = {a: n for a, n in uses.items() if self.rules.get(at + a) != (at, REFUSAL)}
            if len(uses) > WIDE:
                self.meter.work += 4 * len(uses)
            tally.bits, tally.rules = self.choices.cost(tuple(sorted(uses.items())), tally.sets)
            tally.visits = sum(uses.values())
        return tallies

    def _shared(self, slot: int, arrivals: Bag, positives: int) -> Shared:
        code, middles = self.code, [middle for middle, entry in arrivals.items() if entry[0]]
        old = self.open.get(slot)
        prefix, suffix, shortest, strays, _ = old or (middles[0], middles[0], len(middles[0]), 0, 0)
        suffix, shortest = common_suffix([suffix, *middles]), min(shortest, *map(len, middles))
        if self.tolerant and not (old and old.suffix == suffix):
            bag = self.bags.get(slot, {}) | arrivals
            suffix, strays = usual_suffix([m for m, entry in bag.items() for _ in range(entry[0])])
        prefix = common_prefix([prefix, *middles]) if prefix and self.choices.with_sets else prefix[:0]
        self.meter.work += 5 + len(suffix) // 2
        saving = 0.0
        if suffix:
            saved = (positives - strays) * code.plain_bits(suffix)
            saving = max(0, saved - code.suffix_bits(suffix) - strays * EXCEPTION_BITS)
        if spelled := prefix[: max(0, shortest - len(suffix))]:
            saving += max(0, positives * code.plain_bits(spelled) - code.chain_bits(spelled))
        return Shared(prefix, suffix, shortest, strays, saving)
