"""RPNI (Oncina and García, 1992) and EDSM (Lang, Pearlmutter and Price, 1998): one loop, two ways to choose.

Red states are settled. Blue ones are one arrow beyond them, and each is the root of a tree.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from heapq import nlargest

from gi_core.linear.grammar.budget import spend
from gi_core.linear.grammar.sample import Sample
from gi_core.linear.learners.regular.automaton import Automaton, grammar_of
from gi_core.linear.learners.regular.merging_steps import Attempt, Done, Join, MergingStep, Promote, Tree
from gi_core.linear.learners.search import Progress

RIVALS = 6  # merges that EDSM reports, the best first

Try = Callable[[int, int], Attempt]
Choose = Callable[[Sequence[int], Sequence[int], Try], Join | Promote]


def rpni(red: Sequence[int], blue: Sequence[int], attempt: Try) -> Join | Promote:
    """The first blue state joins the first red one that the sample allows."""
    refused: list[Attempt] = []
    for r in red:
        if not (trial := attempt(r, blue[0])).clash:
            return Join(trial, tuple(refused))
        refused.append(trial)
    return Promote(blue[0], tuple(refused))


def edsm(red: Sequence[int], blue: Sequence[int], attempt: Try) -> Join | Promote:
    """A blue state that can join no red one turns red. Else the merge with the best score is made."""
    allowed: list[Attempt] = []
    for b in blue:
        spend(0.3 * len(red))
        trials = [attempt(r, b) for r in red]
        if not (possible := [trial for trial in trials if not trial.clash]):
            return Promote(b, tuple(trials))
        allowed += possible
    best, *rivals = nlargest(RIVALS, allowed, key=lambda trial: trial.score)
    return Join(best, tuple(rivals))


def red_blue(sample: Sample, choose: Choose) -> Iterator[MergingStep | Progress]:
    automaton = Automaton(sample)
    tried: defaultdict[int, dict[int, Attempt]] = defaultdict(dict)  # by blue state, then by red

    def attempt(r: int, b: int) -> Attempt:
        if r not in (known := tried[b]):
            fold = automaton.try_merge(r, b)
            known[r] = Attempt(r, b, fold.score, fold.clash)
        return known[r]

    yield Tree(size := len(automaton.moves))
    folded = 0
    while automaton.blue:
        spend(10, len(automaton.blue))
        yield (step := choose(automaton.red, automaton.blue, attempt))
        if isinstance(step, Join):
            folded += len(automaton.merge(step.trial.red, step.trial.blue).pairs)
            del tried[step.trial.blue]
            for b in tried:  # scores may have changed, but the strings of a clash never part again
                tried[b] = {r: trial for r, trial in tried[b].items() if trial.clash}
        else:
            automaton.promote(step.blue)
            del tried[step.blue]
        yield Progress((folded + len(automaton.red)) / size)
    yield Done(grammar_of(automaton.table()), len(automaton.red))
