"""The search from end to end: each direction asked for, then the winning line."""

from collections.abc import Generator, Iterator, Sequence
from math import inf
from typing import NamedTuple

from gi_core.errors import InputError
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.sample import Sample
from gi_core.linear.learners.search.draft import Draft
from gi_core.linear.learners.search.guarantee import guaranteed
from gi_core.linear.learners.search.line import follow, tabulate, tell
from gi_core.linear.learners.search.steps import Begin, Decision, Finish, Progress, SearchStep
from gi_core.linear.learners.search.strategy import improve
from gi_core.linear.learners.sides import Side, seen_from, sides_of

BASE_WORK = 20_000_000
WORK_PER_SYMBOL = 100
REPORT_EVERY = 0.01


class Result(NamedTuple):
    side: Side
    root: Draft
    winner: Draft
    exhausted: bool
    guaranteed: bool


def search(
    sample: Sample,
    effort: float = 1.0,
    direction: str = "left",
    forced: Sequence[Decision] = (),
    rivals: int = 6,
) -> Iterator[SearchStep]:
    """Yield `Progress` now and then, and at last the winning line: `Begin`, a `Choice` a rule, `Finish`.

    The search goes on from the `forced` decisions. Each choice lists up to `rivals` other live moves.

    >>> *_, finish = search(Sample(positive=["ab", "aabb", "aaabbb", "aaaabbbb", ""]))
    >>> print(finish.grammar)
    S -> aSb | λ
    """
    if not 0 < effort < inf:
        raise InputError(f"The effort must be a number above 0, and is {effort}.")
    sides = sides_of(direction)
    if forced and len(sides) > 1:
        raise InputError("Forced decisions belong to one direction: give 'left' or 'right'.")
    results = []
    for side in sides:
        results.append((yield from _solve(sample, side, effort, forced, sides)))
    best = min(results, key=lambda result: round(result.winner.score.bits, 6))
    yield Begin(best.side, best.root.score.bits)
    names = yield from tell(best.root, best.winner, len(forced), rivals)
    table, order = tabulate(best.winner)
    grammar = Grammar(table.rules())
    yield Finish(
        grammar.mirrored if best.side == "right" else grammar,
        best.winner.score.bits,
        any(result.exhausted for result in results),
        best.guaranteed,
        tuple(names[at] for at in order[: len(grammar.nonterminals)]),
    )


def _solve(
    sample: Sample, side: Side, effort: float, forced: Sequence[Decision], sides: Sequence[Side]
) -> Generator[Progress, None, Result]:
    sample = seen_from(side, sample)
    root = Draft(sample)
    if not forced and (winner := guaranteed(sample, root)):
        return Result(side, root, winner, exhausted=False, guaranteed=True)
    start, meter = follow(root, forced), root.meter
    meter.work, meter.budget = 0, effort * (BASE_WORK + WORK_PER_SYMBOL * root.code.length)
    rounds, reported = improve(start, effort), 0.0
    while True:
        try:
            next(rounds)
        except StopIteration as end:
            return Result(side, root, end.value, meter.spent, guaranteed=False)
        if (share := min(meter.work / meter.budget, 1)) > reported + REPORT_EVERY:
            reported = share
            yield Progress((sides.index(side) + share) / len(sides))
