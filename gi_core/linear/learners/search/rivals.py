"""The grammars that are nearly as brief as the best, and the choice among them."""

from collections.abc import Generator

from gi_core.linear.grammar.rules import Rule
from gi_core.linear.learners.search.beam import sweep
from gi_core.linear.learners.search.draft import Draft
from gi_core.linear.learners.search.line import tabulate
from gi_core.linear.learners.search.misses import miss_bits, near_misses
from gi_core.linear.learners.search.strategy import LEAST_WORTH, retrace

CLOSE_BITS = 20
CLOSE_WIDTH = 4
CLOSE_SHARE = 0.15  # of the work so far
MOST_RIVALS = 8


def close_rivals(start: Draft, best: Draft) -> Generator[None, None, list[Draft]]:
    """Different finished drafts, the briefest first once the negatives are told as well."""
    meter, close = start.meter, [best]
    until = meter.work * (1 + CLOSE_SHARE) + LEAST_WORTH / 2
    for doubted in reversed(best.tallies):
        if meter.work < until:
            doubting = retrace(start, best, doubted)
            close += yield from sweep(doubting, CLOSE_WIDTH, best.score.bits + CLOSE_BITS, CLOSE_BITS)
    distinct: dict[tuple[Rule, ...], Draft] = {}
    for draft in sorted(close, key=lambda draft: round(draft.score.bits, 6)):
        if len(distinct) < MOST_RIVALS:
            distinct.setdefault(tuple(tabulate(draft)[0].rules()), draft)
    misses = near_misses(start.code) if len(distinct) > 1 else {}
    return sorted(distinct.values(), key=lambda draft: round(draft.score.bits + miss_bits(draft, misses), 6))
