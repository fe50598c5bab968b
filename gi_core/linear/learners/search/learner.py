"""The search from end to end: each direction asked for, then the winning line."""

from collections import deque
from collections.abc import Generator, Iterator, Sequence
from math import inf
from typing import NamedTuple

from gi_core.errors import InputError
from gi_core.linear.grammar.budget import spend
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.sample import Sample
from gi_core.linear.learners.search.draft import Draft
from gi_core.linear.learners.search.guarantee import guaranteed
from gi_core.linear.learners.search.line import follow, tabulate, tell
from gi_core.linear.learners.search.rivals import close_rivals
from gi_core.linear.learners.search.steps import Begin, Decision, Finish, Progress, SearchStep
from gi_core.linear.learners.search.strategy import convincing, improve
from gi_core.linear.learners.sides import Side, seen_from, sides_of

BASE_WORK = 20_000_000  # the budget, which is about ten seconds
WORK_PER_SYMBOL = 100  # on top of that
MOST_WORK = 24_000_000
REPORT_EVERY = 0.01  # of the budget


class Result(NamedTuple):
    side: Side
    root: Draft
    winner: Draft
    guaranteed: bool


def search(
    sample: Sample,
    effort: float = 1.0,
    direction: str = "left",
    forced: Sequence[Decision] = (),
    rivals: int = 6,
    tolerant: bool = False,
    told: bool = True,
) -> Iterator[SearchStep]:
    """Yield `Progress` now and then, and at last the winning line: `Begin`, a `Choice` a rule, `Finish`.

    The search goes on from the `forced` decisions. Each choice lists up to `rivals` other live moves.
    If it is `tolerant`, it may disagree with a label that costs more bits than an exception does. Unless
    the line is `told`, there are no choices, and `Finish` has no names.

    >>> *_, finish = search(Sample(positive=["ab", "aabb", "aaabbb", "aaaabbbb", ""]))
    >>> print(finish.grammar)
    S -> aSb | λ
    """
    sides = sides_of(direction)
    if forced and len(sides) > 1:
        raise InputError("Forced decisions belong to one direction: give 'left' or 'right'.")
    results = []
    for side in sides:
        seen = seen_from(side, sample)
        root = _root(seen, effort, tolerant)
        if winner := None if forced or tolerant else guaranteed(seen, root):
            results.append(Result(side, root, winner, guaranteed=True))
            continue
        rounds = _ranked(follow(root, forced), effort, with_rivals=False)
        winner, *_ = yield from _reported(rounds, root, sides.index(side), len(sides))
        results.append(Result(side, root, winner, guaranteed=False))
    exhausted = any(result.root.meter.spent and not result.guaranteed for result in results)
    best = min(results, key=lambda result: round(result.winner.score.bits, 6))
    yield Begin(best.side, best.root.score.bits)
    names = (yield from tell(best.root, best.winner, len(forced), rivals)) if told else {}
    table, order = tabulate(best.winner)
    grammar = Grammar(table.rules())
    yield Finish(
        grammar.mirrored if best.side == "right" else grammar,
        best.winner.score.bits,
        exhausted,
        best.guaranteed,
        tuple(names[at] for at in order[: len(grammar.nonterminals)] if told),
    )


def contenders(sample: Sample, effort: float = 1.0, tolerant: bool = False) -> list[Grammar]:
    """The grammar that `search` finds from the left, and then others that are nearly as brief."""
    root, drafts = _root(sample, effort, tolerant), list[Draft]()

    def rounds() -> Generator[None, None, None]:
        drafts.extend((yield from _ranked(root, effort, with_rivals=True)))

    if not tolerant and (winner := guaranteed(sample, root)):
        drafts.append(winner)
    deque(rounds(), maxlen=0)
    return list(dict.fromkeys(Grammar(tabulate(draft)[0].rules()) for draft in drafts))


def _root(sample: Sample, effort: float, tolerant: bool) -> Draft:
    if not 0 < effort < inf:
        raise InputError(f"The effort must be a number above 0, and is {effort}.")
    root = Draft(sample, tolerant)
    spend(3 * len(sample), 2 * root.code.length)
    root.meter.budget = effort * min(BASE_WORK + WORK_PER_SYMBOL * root.code.length, MOST_WORK)
    root.meter.restart()
    return root


def _ranked(root: Draft, effort: float, with_rivals: bool) -> Generator[None, None, list[Draft]]:
    """The winner first. Where the briefest draft does not convince, the negatives settle a close call."""
    root.meter.restart()
    best, start = yield from improve(root, effort)
    is_settled = convincing(best) or root.meter.spent or not root.code.negatives
    close = (yield from close_rivals(start, best)) if with_rivals or not is_settled else []
    return [best, *close] if is_settled else close


def _reported(
    rounds: Generator[None, None, list[Draft]], root: Draft, part: int, parts: int
) -> Generator[Progress, None, list[Draft]]:
    reported = 0.0
    while True:
        try:
            next(rounds)
        except StopIteration as end:
            return list(end.value)
        if (share := min(root.meter.work / root.meter.budget, 1)) > reported + REPORT_EVERY:
            reported = share
            yield Progress((part + share) / parts)
