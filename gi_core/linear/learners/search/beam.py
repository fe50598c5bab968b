"""One sweep of beam search: add a rule at a time to the few most promising drafts."""

from bisect import insort
from collections import Counter
from collections.abc import Generator
from heapq import nsmallest
from math import inf, log2

from gi_core.linear.grammar.budget import spend
from gi_core.linear.learners.search.draft import Draft, DraftRule, Effect
from gi_core.linear.learners.search.moves import AGREEMENT_BITS, attempts

CAUTION_BITS = 3  # a wrong merge looks cheap long before it fails, so a large bag must bring evidence
CROWDING_BITS = 50  # paid each time the better drafts with as many non-terminals double

# A sweep that outgrows either allowance has lost its way, and finishes with one draft.
WORK_PER_SYMBOL = 20  # for each draft in the beam
LEAST_WORK = 30_000
RULES_PER_WIDTH = 8
STRINGS_PER_RULE = 8
STEPS_TO_MEMORISE = 80  # one rule: to make it, and later to tell, write and show it

ScoredMove = tuple[Effect, Draft, DraftRule]


def sweep(
    start: Draft, width: int, bound: float = inf, slack: float = 0
) -> Generator[None, None, list[Draft]]:
    """Drafts that finish under `bound` bits, the briefest first. Without a bound there is always one.

    Each lowers the bound to its own bits plus `slack`. The sweep yields after each round, so that the
    caller can report progress.
    """
    meter, beam = start.meter, [start]
    found: list[Draft] = []
    most_work = meter.work + width * (LEAST_WORK + WORK_PER_SYMBOL * start.code.length)
    most_rules = len(start.moves) + max(RULES_PER_WIDTH * width, start.code.strings / STRINGS_PER_RULE)
    while beam:
        live: list[ScoredMove] = []
        for draft in beam:
            meter.pay()
            if not draft.open:
                if draft.score.bits < bound:
                    insort(found, draft, key=lambda finished: finished.score.bits)
                    bound = min(bound, draft.score.bits + slack)
                continue
            for move, effect in attempts(draft, max(draft.open, key=draft.weight)):
                if meter.spent:
                    return [memorise(beam[0])] if bound == inf else found
                if isinstance(effect, Effect) and effect.score.settled < bound:
                    live.append((effect, draft, move))
        lost = meter.work >= most_work or len(beam[0].moves) >= most_rules
        beam = []
        for effect, draft, move in promising(live, 1 if lost else width):
            beam.append(draft.copy())
            beam[-1].apply(move, effect)
        yield
    return found


def promising(live: list[ScoredMove], width: int) -> list[ScoredMove]:
    """The candidates to keep. The bonuses steer the search only: finished drafts compete on bits alone."""
    crowd: Counter[int] = Counter()

    def promise(candidate: ScoredMove) -> float:
        score = candidate[0].score
        return score.bits - AGREEMENT_BITS * score.agreements - CAUTION_BITS * score.caution

    def handicapped(candidate: ScoredMove) -> float:
        _, draft, move = candidate
        size = len(draft.tallies) + (move.target == draft.fresh)
        crowd[size] += 1
        return promise(candidate) + CROWDING_BITS * log2(crowd[size])

    return nsmallest(width, sorted(live, key=promise), key=handicapped)


def memorise(draft: Draft) -> Draft:
    """Finish without searching: a new non-terminal for every open slot, which the sample always allows."""
    draft, code = draft.copy(), draft.code
    while draft.open:
        for slot, shared in list(draft.open.items()):
            spend(STEPS_TO_MEMORISE)
            symbol = slot % code.size
            draft.apply(DraftRule(slot - symbol, symbol, code.singles[symbol], draft.fresh, shared.suffix))
    return draft
