"""Where the work goes: sweep from each start, then repair and widen until the result convinces."""

from collections.abc import Generator, Iterator
from math import inf

from gi_core.linear.learners.search.beam import STRINGS_PER_RULE, sweep
from gi_core.linear.learners.search.choices import Choices
from gi_core.linear.learners.search.code import CHANCE_STRINGS, END
from gi_core.linear.learners.search.draft import Draft, DraftRule

FIRST_WIDTH = 8  # drafts in the first beam
STRINGS_PER_WIDTH = 4  # a small sample starts with a narrower beam, to answer at once
LARGE_SAMPLE = 100_000  # symbols; so does a larger one, where evidence makes up for it
WIDENING = 4
WORTH = 50  # the work that wider beams may take, for each string times each symbol; positives alone earn less
LEAST_WORTH = 40_000  # about a hundredth of a second
REPAIR_WIDTH = 2
REPAIR_SHARE = 0.5  # of the work so far
LONELY_SHARE = 0.01  # of the positives, which may each have a rule to themselves
GAIN = 1e-6  # bits; less is rounding


def improve(root: Draft, effort: float) -> Generator[None, None, tuple[Draft, Draft]]:
    """The best finished draft that the search finds, and the start from which to look for others."""
    code, meter = root.code, root.meter
    narrowing = min(1, LARGE_SAMPLE / (1 + code.length), code.strings / STRINGS_PER_WIDTH / FIRST_WIDTH)
    width = max(2, round(effort * FIRST_WIDTH * narrowing))
    telling = min(code.strings, 2 * len(code.negatives) + code.positives / STRINGS_PER_RULE)
    worth = effort * max(LEAST_WORTH, WORTH * telling * code.length)
    start, *others = starts(root)
    (best, *_) = yield from sweep(start, width, inf)
    last_sweep = meter.work
    for other in others if not (root.code.well_tested and convincing(best)) else ():
        if found := (yield from sweep(other, max(2, width // 2), best.score.bits - GAIN)):
            best, start = found[0], root
    gained = True
    while not (convincing(best) or meter.spent):
        best = yield from repair(start, best, until=min(worth, meter.work * (1 + REPAIR_SHARE)))
        if convincing(best) or not gained or meter.work + WIDENING * last_sweep > worth:
            break
        width, before = width * WIDENING, meter.work
        found = yield from sweep(start, width, best.score.bits - GAIN)
        best, gained, last_sweep = (*found, best)[0], bool(found), meter.work - before
    return best, start


def starts(root: Draft) -> Iterator[Draft]:
    """A coarse move gets far at once, and can crowd better ones out of the beam. So some starts bar it.

    Without sets, the negatives of a large automaton can tell its symbols apart. Without cycles, the four
    numbers of an IP address do not become one loop.
    """
    if root.code.kind_of and root.code.well_tested:
        without_sets = root.copy()
        without_sets.choices = Choices(root.code, False, root.tolerant)
        yield without_sets
    yield root
    if root.code.kind_of or not root.code.well_tested:
        without_cycles = root.copy()
        without_cycles.cycles = False
        yield without_cycles


def convincing(draft: Draft) -> bool:
    """Whether a finished draft is too well supported to be chance.

    It has few choices for its sample (Occam's razor), and few rules that just one string uses: their share
    estimates how often a new string will need a rule that is missing (Good-Turing).
    """
    choices = sum(len(draft.tallies[move.source].uses) > len(move.read.numbers) for move in draft.moves)
    uses = [sum(map(draft.uses, move.slots)) for move in draft.moves]
    lonely = [*uses, *(draft.uses(at + END) for at in draft.tallies)].count(1)
    code = draft.code
    return (
        choices * STRINGS_PER_RULE + CHANCE_STRINGS <= code.strings
        and lonely <= LONELY_SHARE * code.positives
    )


def repair(start: Draft, best: Draft, until: float) -> Generator[None, None, Draft]:
    """Take out one non-terminal after another and search on, now with all the other rules as evidence."""
    turn = idle = 0
    while idle < len(best.tallies) and start.meter.work < until and not start.meter.spent:
        doubted = list(best.tallies)[~(turn % len(best.tallies))]
        found = yield from sweep(retrace(start, best, doubted), REPAIR_WIDTH, best.score.bits - GAIN)
        best, idle = (found[0], 0) if found else (best, idle + 1)
        turn += 1
    return best


def retrace(start: Draft, finished: Draft, doubted: int) -> Draft:
    """Make the finished draft's moves again, fullest slot first, except those that lead to `doubted`."""
    draft, size = start.copy(), start.code.size
    made = {slot: move for move in finished.moves for slot in move.slots if move.target != doubted}
    old = {at: at for at in draft.tallies}
    new = dict(old)

    def earlier(slot: int) -> int:
        return old[slot - slot % size] + slot % size

    while slots := [slot for slot in draft.open if earlier(slot) in made]:
        slot = max(slots, key=draft.weight)
        _, _, read, target, suffix = made.pop(earlier(slot))
        if target not in new:
            new[target], old[draft.fresh] = draft.fresh, target
        draft.meter.work += len(slots)
        if draft.apply(DraftRule(slot - slot % size, slot % size, read, new[target], suffix)):
            break  # exceptions can come in a heap that no one move is allowed
    return draft
