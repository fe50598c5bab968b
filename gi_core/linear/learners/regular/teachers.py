"""The two questions that L* asks, answered by a target or by what people have said so far."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from gi_core.linear.analysis.comparison import compare
from gi_core.linear.grammar.budget import spend
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.dl_form import determinise
from gi_core.linear.grammar.table import Table
from gi_core.linear.grammar.words import Word
from gi_core.linear.learners.regular.automaton import grammar_of
from gi_core.linear.learners.regular.lstar_steps import Closing

MOST_QUESTIONS = 100_000
ENOUGH_STATES = 8  # of a wrong guess, where no automaton may be right


class AdequateTeacher(Protocol):
    alphabet: Sequence[str]
    silence: Closing  # what it means when `member` gives no answer

    def member(self, word: Word) -> bool | None:
        """Whether the word is in the language."""

    def judge(self, guess: Table) -> Word | Closing:
        """A counterexample, or why the run ends here."""


class TargetTeacher(AdequateTeacher):
    """Gives a shortest counterexample."""

    def __init__(self, target: Grammar) -> None:
        self.alphabet, self.silence = sorted(target.alphabet), "tired"
        self._target, self._automaton = target, determinise(target.rules, suffixes=False)
        self._asked = 0

    def member(self, word: Word) -> bool | None:
        self._asked += 1
        return self._target.accepts(word) if self._asked <= MOST_QUESTIONS else None

    def judge(self, guess: Table) -> Word | Closing:
        if self._automaton:
            return self._first_difference(guess, self._automaton)
        found = compare(grammar_of(guess), self._target, most=1)
        wrong = [word for word in found.words if guess.accepts(word) != self._target.accepts(word)]
        if not wrong:
            return "right" if found.same else "unrefuted"
        return wrong[0] if len(guess.moves) < ENOUGH_STATES else "endless"

    def _first_difference(self, guess: Table, target: Table) -> Word | Closing:
        """Walk both automata at once, breadth first. None is where the target has no arrow."""
        queue: list[tuple[int, int | None, Word]] = [(0, 0, ())]
        seen: set[tuple[int, int | None]] = {(0, 0)}
        for ours, theirs, word in queue:
            spend(len(self.alphabet) / 2, len(word))
            if (ours in guess.final) != (theirs in target.final):
                return word
            for a in self.alphabet:
                move = None if theirs is None else target.moves[theirs].get(a)
                if (pair := (guess.moves[ours][a].target, move.target if move else None)) not in seen:
                    seen.add(pair)
                    queue.append((*pair, (*word, a)))
        return "right"


class AnswersTeacher(AdequateTeacher):
    """The counterexample is the earliest answer that a guess gets wrong, so new answers change no step."""

    def __init__(self, alphabet: Sequence[str], answers: Mapping[Word, bool]) -> None:
        self.alphabet, self.silence, self._answers = alphabet, "waiting", answers

    def member(self, word: Word) -> bool | None:
        return self._answers.get(word)

    def judge(self, guess: Table) -> Word | Closing:
        wrong = [word for word, answer in self._answers.items() if guess.accepts(word) != answer]
        return wrong[0] if wrong else "waiting"
