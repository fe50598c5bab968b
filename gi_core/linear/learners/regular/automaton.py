"""The prefix tree of a sample, as an automaton whose states can be merged."""

from bisect import insort
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from gi_core.linear.grammar.budget import spend
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.reach import useful_rules
from gi_core.linear.grammar.sample import Sample
from gi_core.linear.grammar.table import Move, Table
from gi_core.linear.grammar.words import Word

Transition = tuple[int, str]  # a state, and the symbol that is read there


class Witness(NamedTuple):
    """A string of the sample that ends in a state."""

    word: Word
    positive: bool


Contradiction = tuple[Witness, Witness]  # strings with opposite labels that end in one state


@dataclass(slots=True)
class Fold:
    """What a merge changed, up to any `clash`."""

    pairs: list[tuple[int, int]]  # a state that stays, and one that was folded into it
    new_arrows: list[Transition]
    new_labels: list[int]
    score: int  # the pairs whose labels agreed
    clash: Contradiction | None


class Automaton:
    """State 0 is the start. Negative strings are in the tree too, so that a fold meets any clash."""

    def __init__(self, sample: Sample) -> None:
        self.moves: list[dict[str, int]] = [{}]
        self._origins: list[tuple[int, Word]] = [
            (0, ())
        ]  # the state's depth, and the first string through it
        moves, origins, ends = self.moves, self._origins, {}
        for word in sorted(sample.positive | sample.negative):
            state, known = 0, len(moves)
            for depth, a in enumerate(word, 1):
                if a in (row := moves[state]):
                    state = row[a]
                else:
                    state = row[a] = len(moves)
                    moves.append({})
                    origins.append((depth, word))
            spend(1 + 4 * (len(moves) - known), len(word))
            ends[state] = Witness(word, word in sample.positive)
        self.labels: list[Witness | None] = list(map(ends.get, range(len(moves))))
        self.red = [0]
        self.blue: list[int] = []
        self._into: dict[int, Transition] = {}  # the one arrow into each blue state
        self._trial: Fold | None = None
        self._turn_blue((0, a) for a in moves[0])

    def prefix(self, state: int) -> Word:
        """What led to the state in the tree. After any merges it still does."""
        depth, word = self._origins[state]
        return word[:depth]

    def promote(self, blue: int) -> None:
        self._undo()
        self.blue.remove(blue)
        self.red.append(blue)
        self._turn_blue((blue, a) for a in self.moves[blue])

    def try_merge(self, red: int, blue: int) -> Fold:
        """The trial stands until the next call, so that a `merge` of the same two need not fold again."""
        self._undo()
        self._trial = self._fold(red, blue)
        spend(2.5 + 0.4 * len(self._trial.pairs) + 0.2 * len(self._trial.new_arrows))
        return self._trial

    def merge(self, red: int, blue: int) -> Fold:
        """Make a merge that the sample allows."""
        fold = (
            self._trial if self._trial and self._trial.pairs[0] == (red, blue) else self.try_merge(red, blue)
        )
        self._trial = None
        self.blue.remove(blue)
        self._turn_blue((state, a) for state, a in fold.new_arrows if state in self.red)
        return fold

    def _undo(self) -> None:
        if trial := self._trial:
            for state, a in trial.new_arrows:
                del self.moves[state][a]
            for state in trial.new_labels:
                self.labels[state] = None
            source, a = self._into[blue := trial.pairs[0][1]]
            self.moves[source][a], self._trial = blue, None

    def _fold(self, red: int, blue: int) -> Fold:
        """Turn the arrow into blue towards red, then fold the tree below blue into what follows red."""
        moves, labels = self.moves, self.labels
        source, a = self._into[blue]
        moves[source][a] = red
        pairs, score = [(red, blue)], 0
        new_arrows: list[Transition] = []
        new_labels: list[int] = []
        for kept, folded in pairs:
            if label := labels[folded]:
                if not (own := labels[kept]):
                    labels[kept] = label
                    new_labels.append(kept)
                elif own.positive == label.positive:
                    score += 1
                else:
                    return Fold(pairs, new_arrows, new_labels, score, (label, own))
            row = moves[kept]
            for a, child in moves[folded].items():
                if a in row:
                    pairs.append((row[a], child))
                else:
                    row[a] = child
                    new_arrows.append((kept, a))
        return Fold(pairs, new_arrows, new_labels, score, None)

    def _turn_blue(self, arrows: Iterable[Transition]) -> None:
        """Blue states stay in order: shorter prefixes first, then alphabetically."""
        for source, a in arrows:
            self._into[state := self.moves[source][a]] = source, a
            insort(self.blue, state, key=self._origins.__getitem__)

    def table(self) -> Table:
        """The red states, numbered in their order, once no state is blue."""
        number = {state: n for n, state in enumerate(self.red)}
        moves = [{a: Move(number[to], ()) for a, to in self.moves[state].items()} for state in self.red]
        final = (n for state, n in number.items() if (label := self.labels[state]) and label.positive)
        return Table(moves, frozenset(final))


def grammar_of(automaton: Table) -> Grammar:
    """Its rules, without the states from which nothing is accepted. The others keep their letters."""
    return Grammar(useful_rules(automaton.rules()) if automaton.final else ())
