"""Where the work goes: sweep, repair, and widen the beam until the result convinces or stops changing."""

from collections.abc import Generator

from gi_core.linear.grammar.rules import Rule
from gi_core.linear.learners.search.beam import STRINGS_PER_RULE, sweep
from gi_core.linear.learners.search.code import Packed
from gi_core.linear.learners.search.draft import Draft, DraftRule
from gi_core.linear.learners.search.line import tabulate
from gi_core.linear.learners.search.misses import miss_bits, near_misses

FIRST_WIDTH = 8
LARGE_SAMPLE = 100_000  # symbols; beyond this, more evidence makes up for a narrower first beam
WIDENING = 4
WIDTH_PER_STRING = 3  # the widest beam that a sample is worth
PATIENCE = 2  # wider sweeps in a row that bring nothing
REPAIR_WIDTH = 2
REPAIR_SHARE = 0.5  # of the work so far
CONVINCING_STRINGS_PER_RULE = 8
CONVINCING_MARGIN = 25  # strings; a small sample convinces by chance, and is cheap to search on
POSITIVES_PER_SINGLE_USE = 100
CLOSE_BITS = 20
CLOSE_WIDTH = 4
CLOSE_RIVALS = 8
CLOSE_SHARE = 0.15  # of the work so far
CLOSE_WORK = 100_000  # allowed on top of that share
GAIN = 1e-6  # bits; less is rounding


def improve(start: Draft, effort: float) -> Generator[None, None, Draft]:
    """The best finished draft that the search finds from `start`."""
    code, meter = start.code, start.meter
    width = max(2, round(effort * FIRST_WIDTH * LARGE_SAMPLE / max(code.length, LARGE_SAMPLE)))
    best = (yield from sweep(start, width))[0]
    idle = 0
    while not (convincing(best) or meter.spent):
        best = yield from repair(start, best, until=meter.work * (1 + REPAIR_SHARE))
        width *= WIDENING
        if convincing(best) or idle == PATIENCE or width > effort * WIDTH_PER_STRING * code.strings:
            break
        found = yield from sweep(start, width, best.score.bits - GAIN)
        if not found and plausible(best):
            break
        best, idle = (found[0], 0) if found else (best, idle + 1)
    if convincing(best) or meter.spent:
        return best
    return (yield from reconsider(start, best))


def convincing(draft: Draft) -> bool:
    """Whether a finished draft is too well supported to be chance.

    It has few rules for its sample (Occam's razor), and few that just one string uses: their share
    estimates how often a new string will need a rule that is missing (Good-Turing).
    """
    code = draft.code
    single = sum(uses == 1 for uses in draft.uses.values())
    return len(draft.rules) * CONVINCING_STRINGS_PER_RULE + CONVINCING_MARGIN <= code.strings and (
        single * POSITIVES_PER_SINGLE_USE <= code.positives
    )


def plausible(draft: Draft) -> bool:
    """Whether a draft has few enough rules to be believed once a wider sweep has found nothing better."""
    return len(draft.rules) * STRINGS_PER_RULE <= draft.code.strings


def repair(start: Draft, best: Draft, until: float) -> Generator[None, None, Draft]:
    """Take out one non-terminal after another and search on, now with all the other rules as evidence."""
    turn = idle = 0
    while idle < len(best.totals) and start.meter.work < until and not start.meter.spent:
        doubted = list(best.totals)[~(turn % len(best.totals))]
        found = yield from sweep(retrace(start, best, doubted), REPAIR_WIDTH, best.score.bits - GAIN)
        best, idle = (found[0], 0) if found else (best, idle + 1)
        turn += 1
    return best


def reconsider(start: Draft, best: Draft) -> Generator[None, None, Draft]:
    """Of the grammars that are nearly as brief, the one that is briefest with the negatives told as well."""
    meter, misses = start.meter, near_misses(start.code)
    if not misses:
        return best
    until, close = meter.work * (1 + CLOSE_SHARE) + CLOSE_WORK, [best]
    for doubted in reversed(best.totals):
        if meter.work < until:
            close += yield from sweep(
                retrace(start, best, doubted), CLOSE_WIDTH, best.score.bits + CLOSE_BITS, CLOSE_BITS
            )
    distinct: dict[tuple[Rule, ...], Draft] = {}
    for draft in sorted(close, key=lambda draft: round(draft.score.bits, 6)):
        if len(distinct) < CLOSE_RIVALS:
            distinct.setdefault(tuple(tabulate(draft)[0].rules()), draft)
    return min(distinct.values(), key=lambda draft: draft.score.bits + miss_bits(draft, misses))


def retrace(start: Draft, finished: Draft, doubted: int) -> Draft:
    """Make the finished draft's moves again, fullest slot first, except those that lead to `doubted`."""
    draft, size = start.after(), start.code.size
    old = {at: at for at in draft.totals}
    new = dict(old)

    def rule(slot: int) -> tuple[int, Packed]:
        return finished.rules[old[slot - slot % size] + slot % size]

    while slots := [slot for slot in draft.open if rule(slot)[0] != doubted]:
        slot = max(slots, key=draft.weight)
        target, suffix = rule(slot)
        if target not in new:
            new[target], old[draft.fresh] = draft.fresh, target
        draft.meter.work += len(slots)
        draft.apply(DraftRule(slot, new[target], suffix))
    return draft
