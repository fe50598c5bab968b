"""The prefix tree of a sample, as an automaton whose states can be merged."""

from typing import NamedTuple

from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.reach import useful_rules
from gi_core.linear.grammar.sample import Sample
from gi_core.linear.grammar.table import Table
from gi_core.linear.grammar.words import Word

Transition = tuple[int, str]  # a state, and the symbol that is read there


class Witness(NamedTuple):
    """A string of the sample that ends in a state."""

    word: Word
    positive: bool


class Fold(NamedTuple):
    """What a merge did. It stops at a `clash`: two strings with opposite labels that end in one state."""

    pairs: list[tuple[int, int]]  # a state that stays, and one that was folded into it
    score: int  # the pairs whose labels agreed
    clash: tuple[Witness, Witness] | None
    new_arrows: list[Transition]
    new_labels: list[int]


class Automaton:
    """State 0 is the start. Negative strings are in the tree too, so that a fold meets any clash."""

    def __init__(self, sample: Sample) -> None:
        self.moves: list[dict[str, int]] = [{}]
        self._origins: list[tuple[int, Word]] = [(0, ())]  # the state's depth, and a string through it
        moves, origins, ends = self.moves, self._origins, {}
        for word in sorted(sample.positive | sample.negative):
            state = 0
            for depth, a in enumerate(word, 1):
                if a in (row := moves[state]):
                    state = row[a]
                else:
                    state = row[a] = len(moves)
                    moves.append({})
                    origins.append((depth, word))
            ends[state] = Witness(word, word in sample.positive)
        self.labels: list[Witness | None] = list(map(ends.get, range(len(moves))))

    def prefix(self, state: int) -> Word:
        """What led to the state in the tree. After any merges it still does."""
        depth, word = self._origins[state]
        return word[:depth]

    def rank(self, state: int) -> tuple[int, int]:
        """A sort key: shorter prefixes first, then alphabetically."""
        return self._origins[state][0], state

    def merge(self, red: int, blue: int, arrow: Transition) -> Fold:
        """Turn the `arrow` from blue to red, then fold the tree below blue into what follows red."""
        moves, labels = self.moves, self.labels
        moves[arrow[0]][arrow[1]] = red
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
                    return Fold(pairs, score, (label, own), new_arrows, new_labels)
            row = moves[kept]
            for a, child in moves[folded].items():
                if a in row:
                    pairs.append((row[a], child))
                else:
                    row[a] = child
                    new_arrows.append((kept, a))
        return Fold(pairs, score, None, new_arrows, new_labels)

    def undo(self, fold: Fold, arrow: Transition) -> None:
        for state, a in fold.new_arrows:
            del self.moves[state][a]
        for state in fold.new_labels:
            self.labels[state] = None
        self.moves[arrow[0]][arrow[1]] = fold.pairs[0][1]


def grammar_of(automaton: Table) -> Grammar:
    """Its rules, without the states from which nothing is accepted. The others keep their letters."""
    return Grammar(useful_rules(automaton.rules()) if automaton.final else ())
