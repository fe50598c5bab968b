"""A run of RPNI or EDSM played again, to see its automaton before and after each decision."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from gi_core.linear import NonTerminal, Sample
from gi_core.linear.grammar.words import Word
from gi_core.linear.learners.regular.automaton import Automaton, Witness
from gi_core.linear.learners.regular.merging_steps import Join, MergingStep, Promote

LARGEST_TREE = 48  # states that are drawn whole; so also the decisions that are played again
MOST_ENDINGS = 7


@dataclass(frozen=True)
class Snapshot:
    """`moves` and `labels` hold all states of a small tree, and else the red ones and the one in hand."""

    red: dict[int, NonTerminal]
    blue: list[int]
    moves: dict[int, dict[str, int]]
    labels: dict[int, bool]


class Meeting(NamedTuple):
    """Two states that a fold made one, with the labels that they had."""

    kept: int
    folded: int
    labels: tuple[Witness | None, Witness | None]


@dataclass(frozen=True)
class Turn:
    """`endings` lead from the blue state to the nearest labels."""

    step: Join | Promote
    blue: int
    before: Snapshot
    after: Snapshot
    endings: list[tuple[Word, bool]]
    meetings: list[Meeting]


class Replay:
    def __init__(self, sample: Sample, steps: Sequence[MergingStep]) -> None:
        self._automaton = Automaton(sample)
        self.prefix, self.size = self._automaton.prefix, len(self._automaton.moves)
        self.is_whole = self.size <= LARGEST_TREE
        made = [step for step in steps if isinstance(step, Join | Promote)]
        self.tree = self._snapshot()
        self.decisions = [self._decide(step) for step in made[:LARGEST_TREE]]
        self.skipped = len(made) - len(self.decisions)

    def _decide(self, step: Join | Promote) -> Turn:
        blue = step.trial.blue if isinstance(step, Join) else step.blue
        before, endings = self._snapshot(blue), list(islice(self._endings(blue), MOST_ENDINGS))
        meetings = []
        if isinstance(step, Join):
            labels = self._automaton.labels[:]
            for kept, folded in self._automaton.merge(step.trial.red, blue).pairs:
                meetings.append(Meeting(kept, folded, (labels[kept], labels[folded])))
                labels[kept] = labels[kept] or labels[folded]
        else:
            self._automaton.promote(blue)
        return Turn(step, blue, before, self._snapshot(), endings, meetings)

    def _endings(self, blue: int) -> Iterator[tuple[Word, bool]]:
        queue: list[tuple[int, Word]] = [(blue, ())]
        for state, ending in queue:
            if label := self._automaton.labels[state]:
                yield ending, label.positive
            queue += [(to, (*ending, a)) for a, to in sorted(self._automaton.moves[state].items())]

    def _snapshot(self, *in_hand: int) -> Snapshot:
        automaton, shown = self._automaton, [*self._automaton.red, *in_hand]
        for state in shown if self.is_whole else ():
            shown += {to for to in automaton.moves[state].values() if to not in shown}
        return Snapshot(
            {state: NonTerminal.numbered(number) for number, state in enumerate(automaton.red)},
            automaton.blue[:],
            {state: {a: to for a, to in automaton.moves[state].items() if to in shown} for state in shown},
            {state: label.positive for state in shown if (label := automaton.labels[state])},
        )
