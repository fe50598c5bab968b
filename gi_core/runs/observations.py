"""A run of L* played again, to see its observation table at each step."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from gi_core.linear.grammar.table import Table
from gi_core.linear.grammar.words import Word
from gi_core.linear.learners.regular.lstar import rows_of
from gi_core.linear.learners.regular.lstar_steps import (
    Ask,
    Conjecture,
    Counterexample,
    End,
    LstarStep,
    NotClosed,
    NotConsistent,
    Start,
)


@dataclass(frozen=True)
class Observations:
    """The table after a step, and the latest guess."""

    A: tuple[str, ...] = ()
    S: tuple[Word, ...] = ((),)
    E: tuple[Word, ...] = ((),)
    T: Mapping[Word, bool] = field(default_factory=dict)
    guess: Conjecture | None = None
    guesses: int = 0

    @property
    def prefixes(self) -> list[Word]:
        return rows_of(self.S, self.A)

    def row(self, prefix: Word) -> tuple[bool | None, ...]:
        return tuple(self.T.get(prefix + e) for e in self.E)

    def after(self, step: LstarStep) -> "Observations":
        match step:
            case Start(alphabet):
                return replace(self, A=alphabet)
            case Ask(answers) | End(answers=answers):
                return replace(self, T={**self.T, **answers})
            case NotClosed(prefix):
                return replace(self, S=(*self.S, prefix))
            case NotConsistent(column=column):
                return replace(self, E=(*self.E, column))
            case Conjecture():
                return replace(self, guess=step, guesses=self.guesses + 1)
            case Counterexample(new=new):
                return replace(self, S=self.S + new)


def observed(steps: Sequence[LstarStep]) -> Iterator[Observations]:
    table = Observations()
    for step in steps:
        yield (table := table.after(step))


def claims(table: Observations, most: int = 5) -> tuple[list[Word], list[Word]]:
    """The shortest strings, not yet asked, that the guess accepts, and those that it rejects."""
    assert table.guess
    automaton = table.guess.automaton
    others = Table(automaton.moves, frozenset(range(len(automaton.moves))) - automaton.final)
    accepted, rejected = (
        list(islice((word for word in each.members() if word not in table.T), most))
        for each in (automaton, others)
    )
    return accepted, rejected
