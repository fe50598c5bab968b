"""The moves that are tried for an open slot: what the rule reads, its suffix, and its target."""

from collections.abc import Iterator
from itertools import takewhile
from math import log2

from gi_core.linear.grammar.reach import closure
from gi_core.linear.learners.search.bags import BagItems, common_suffix
from gi_core.linear.learners.search.code import END, CodedSet, Packed
from gi_core.linear.learners.search.draft import REFUSAL, Draft, DraftRule, Effect
from gi_core.linear.learners.search.steps import Objection

SHORT_SUFFIXES = 8  # of a longer common suffix, only the whole is tried as well
UNLIKE_BITS = 20  # a merge that loses more than this on the very next symbol is not tried
AGREEMENT_BITS = 4  # the worth of two equal labels that meet, which may make up for such a loss

# Where the first rules have hardly a suffix, the language is likely regular. An ending that a few positives
# share is then chance, and is tried only whole and with a new non-terminal, which spells them out.
REGULAR_RULES, REGULAR_SUFFIXES = 20, 2
FEW_POSITIVES = 4


def attempts(draft: Draft, slot: int, every: bool = False) -> Iterator[tuple[DraftRule, Effect | Objection]]:
    """The likely moves, or `every` one, with what would come of each. A run does not count as a cycle."""
    symbol = slot % draft.code.size
    source = slot - symbol
    barred = set() if draft.cycles else _leading_to(draft, source)
    is_regular = not every and _looks_regular(draft)
    for read in readable(draft, source, symbol):
        positives = sum(draft.uses(source + a) for a in read.numbers)
        common = suffix_for(draft, source, read)
        for suffix in _suffixes(draft, common):
            if suffix and len(read.members) > 1 and positives == 1:
                continue  # one string, spelled out, shows no set
            is_chance = bool(suffix) and is_regular and positives < FEW_POSITIVES
            if is_chance and suffix != common:
                continue
            middles = draft.middles(DraftRule(source, symbol, read, draft.fresh, suffix))
            known = () if is_chance else draft.tallies if every else _alike(draft, middles)
            for target in [*known, draft.fresh]:
                move = DraftRule(source, symbol, read, target, suffix)
                if target == source:
                    move = marked(draft, move, middles)
                if move.read.is_run or target not in barred:
                    yield move, draft.attempt(move, middles)
    if draft.tolerant:
        refusal = DraftRule(source, symbol, draft.code.singles[symbol], source, REFUSAL)
        yield refusal, draft.attempt(refusal, [])


def _looks_regular(draft: Draft) -> bool:
    if not draft.code.well_tested or len(draft.moves) < REGULAR_RULES:
        return False
    return sum(bool(move.suffix) for move in draft.moves[:REGULAR_RULES]) <= REGULAR_SUFFIXES


def readable(draft: Draft, source: int, symbol: int) -> list[CodedSet]:
    """The symbol alone, and the promising sets that hold it, less the symbols that have a rule."""
    tally, single = draft.tallies[source], draft.code.singles[symbol]
    found = {single.members: single}
    if symbol in draft.code.kind_of:
        waiting = tuple(sorted((a, n) for a, n in tally.uses.items() if source + a in draft.open))
        for read in draft.choices.outlook(waiting)[1]:
            if symbol in read.numbers:
                for a in read.numbers:
                    if source + a in draft.rules:
                        read = read.without(draft.code.singles[a])
                for taken in tally.sets:
                    read = read.without(taken)
                found.setdefault(read.members, read)
    return list(found.values())


def suffix_for(draft: Draft, source: int, read: CodedSet) -> Packed:
    """The longest that a rule for this set may have."""
    return common_suffix(draft.open[source + a].suffix for a in read.numbers if source + a in draft.open)


def marked(draft: Draft, move: DraftRule, middles: BagItems) -> DraftRule:
    """The move, marked as a run if it loops on the set that led here, for a varying number of turns."""
    if move.target != move.source or move.suffix or len(move.read.members) == 1 or not move.source:
        return move
    numbers = move.read.numbers
    entry = next(earlier.read for earlier in draft.moves if earlier.target == move.source)
    if len(entry.members) == 1 or numbers.isdisjoint(entry.numbers):
        return move
    turns = {len(list(takewhile(numbers.__contains__, middle))) for middle, each in middles if each[0]}
    varies = len(turns) > 1 or not numbers.issuperset(draft.tallies[move.source].uses)
    return move._replace(read=move.read._replace(is_run=varies))


def _suffixes(draft: Draft, common: Packed) -> Iterator[Packed]:
    """Few strings share more than a rule should take. But no suffix starts deep inside a word or a number."""
    kind, size = draft.code.first_of_kind, len(common)
    yield common
    for length in reversed(range(min(size, SHORT_SUFFIXES))):
        if length < 2 or not draft.choices.with_sets or kind[common[-length]] != kind[common[~length]]:
            yield common[size - length :]


def _alike(draft: Draft, middles: BagItems) -> Iterator[int]:
    """The non-terminals that go on with much the same kinds of symbols as these middles do."""
    kind = draft.code.first_of_kind
    ours: dict[int, int] = {}
    allowed = UNLIKE_BITS
    for middle, (positives, _, _) in middles:
        if positives:
            first = kind[middle[0]] if middle else END
            ours[first] = ours.get(first, 0) + positives
        else:
            allowed += AGREEMENT_BITS
    draft.meter.work += len(middles) // 2 + 3 * len(draft.tallies)
    size = sum(ours.values())
    for at, tally in draft.tallies.items():
        visits = tally.visits
        if size + visits < allowed or (visits and ours.keys() == tally.uses.keys()):
            yield at  # no merge loses more than a bit a string, and with the same symbols it loses nothing
        elif size and visits:
            only_ours, only_theirs, met = size, 0, set()
            for a, uses in tally.uses.items():
                if (first := kind[a]) not in ours:
                    only_theirs += uses
                elif first not in met:
                    met.add(first)
                    only_ours -= ours[first]
            if only_ours * log2(1 + visits / size) + only_theirs * log2(1 + size / visits) < allowed:
                yield at


def _leading_to(draft: Draft, nonterminal: int) -> set[int]:
    sources: dict[int, list[int]] = {}
    for move in draft.moves:
        sources.setdefault(move.target, []).append(move.source)
    return closure([nonterminal], lambda at: sources.get(at, ()))
