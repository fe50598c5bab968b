"""L* (Angluin, 1987): an automaton from a teacher, who answers on strings and on guesses."""

from collections.abc import Iterator, Mapping, Sequence

from gi_core.linear.grammar.budget import LONG, Budget, OverBudgetError, spend
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.table import Move, Table
from gi_core.linear.grammar.words import Word
from gi_core.linear.learners.regular.automaton import grammar_of
from gi_core.linear.learners.regular.lstar_steps import (
    Answers,
    Ask,
    Conjecture,
    Counterexample,
    End,
    LstarStep,
    NotClosed,
    NotConsistent,
    Start,
)
from gi_core.linear.learners.regular.teachers import AdequateTeacher, AnswersTeacher, TargetTeacher


def lstar(teacher: AdequateTeacher) -> Iterator[LstarStep]:
    """The paper's loop, under its names: the rows are S and S·A, the columns E, and the answers T."""
    A = teacher.alphabet
    S: dict[Word, None] = {(): None}  # a set that stays in order
    E: list[Word] = [()]
    T: dict[Word, bool] = {}
    row: dict[Word, Answers] = {}
    grammar = Grammar()
    yield Start(tuple(A))
    while True:
        prefixes = rows_of(list(S), A)
        spend(len(prefixes), sum(map(len, prefixes)))
        asked: dict[Word, bool] = {}
        for s in prefixes:
            for e in E[len(row.setdefault(s, ())) :]:
                spend(1, 2 * (len(s) + len(e)))
                if (word := s + e) not in T:
                    if (answer := teacher.member(word)) is None:
                        yield End(grammar, teacher.silence, word, asked)
                        return
                    T[word] = asked[word] = answer
                row[s] += (T[word],)
        yield Ask(asked)
        first = {row[s]: s for s in reversed(S)}
        if fault := _inconsistency(list(S), A, E, row, first):
            E.append(fault.column)
            yield fault
        elif (stray := next((s for s in prefixes if row[s] not in first), None)) is not None:
            S[stray] = None
            yield NotClosed(stray)
        else:
            states = [s for s in S if first[row[s]] == s]
            automaton = _automaton(states, A, row)
            grammar = grammar_of(automaton)
            yield Conjecture(automaton, tuple(states), grammar)
            if isinstance(verdict := teacher.judge(automaton), str):
                yield End(grammar, verdict)
                return
            spend(0, len(verdict) ** 2)
            new = [verdict[:n] for n in range(len(verdict) + 1) if verdict[:n] not in S]
            S |= dict.fromkeys(new)
            yield Counterexample(verdict, not automaton.accepts(verdict), tuple(new))


def rows_of(S: Sequence[Word], A: Sequence[str]) -> list[Word]:
    """S, then the rest of S·A."""
    return list(dict.fromkeys([*S, *((*s, a) for s in S for a in A)]))


def _inconsistency(
    S: Sequence[Word],
    A: Sequence[str],
    E: Sequence[Word],
    row: Mapping[Word, Answers],
    first: Mapping[Answers, Word],
) -> NotConsistent | None:
    """Two members of S with equal rows, whose rows differ after one more symbol."""
    for s in S:
        twin = first[row[s]]
        for a in A:
            if (one := row[*twin, a]) != (other := row[*s, a]):
                e = next(e for e, x, y in zip(E, one, other, strict=True) if x != y)
                return NotConsistent(twin, s, (a, *e))
    return None


def _automaton(states: Sequence[Word], A: Sequence[str], row: Mapping[Word, Answers]) -> Table:
    """A state for each different row. It accepts if its first column, λ, says so."""
    number = {row[s]: n for n, s in enumerate(states)}
    moves = [{a: Move(number[row[*s, a]], ()) for a in A} for s in states]
    return Table(moves, frozenset(n for cells, n in number.items() if cells[0]))


def from_target(target: Grammar) -> Iterator[LstarStep]:
    """
    >>> *_, end = from_target(Grammar.parse("S -> abS | λ"))
    >>> print(end.grammar)
    S -> aA | λ
    A -> bS
    """
    grammar = Grammar()
    try:
        for step in Budget("L*", LONG).over(lstar(TargetTeacher(target))):
            grammar = step.grammar if isinstance(step, Conjecture) else grammar
            yield step
    except OverBudgetError:
        yield End(grammar, "tired")


def from_answers(alphabet: Sequence[str], answers: Mapping[Word, bool]) -> Iterator[LstarStep]:
    """Run until a question comes that these answers leave open."""
    budget = Budget("L*", LONG, "Give it fewer or shorter strings.")
    return budget.over(lstar(AnswersTeacher(alphabet, answers)))
