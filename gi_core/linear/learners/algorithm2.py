"""Algorithm 2 of de la Higuera and Oncina, with the check and the fallback that follow it."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from itertools import filterfalse

from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.sample import Sample
from gi_core.linear.grammar.table import Move, Table
from gi_core.linear.grammar.words import Word, in_order
from gi_core.linear.learners.steps import Check, Decide, Fallback, Final, Start, Step, Take
from gi_core.linear.learners.teachers import OracleTeacher, SampleTeacher, Teacher


def algorithm2(teacher: Teacher) -> Generator[Step, None, Table]:
    """The paper's loop, under the paper's names. `Sp` maps each short prefix to its non-terminal."""
    Sp: dict[Word, int] = {(): 0}
    P: list[dict[str, Move]] = [{}]
    W = deque(teacher.next(()))  # prefixes join in length-lexicographic order, so the least is first
    yield Start(tuple(W))
    while W:
        xa = W.popleft()
        x, a, right = xa[:-1], xa[-1], teacher.right(xa)
        yield Take(xa, right, teacher.tail(x), teacher.middles(xa))
        y = next((y for y in Sp if teacher.equiv(xa, y)), None)
        if y is not None:
            P[Sp[x]][a] = Move(Sp[y], right)
            yield Decide(xa, right, y, teacher.clashes(xa), waiting=())
        else:
            Sp[xa] = len(P)
            P.append({})
            W += (waiting := teacher.next(xa))
            P[Sp[x]][a] = Move(Sp[xa], right)
            yield Decide(xa, right, xa, teacher.clashes(xa), waiting)
    final = [x for x in Sp if teacher.isfinal(x)]
    for x in final:
        yield Final(x, teacher.tail(x))
    return Table(P, frozenset(Sp[x] for x in final))


def from_sample(sample: Sample) -> Iterator[Step]:
    """Run Algorithm 2, check its grammar against the sample, and fall back if that fails."""
    table = yield from algorithm2(SampleTeacher(sample))
    rejected = in_order(filterfalse(table.accepts, sample.positive))
    accepted = in_order(filter(table.accepts, sample.negative))
    yield Check(Grammar(table.rules()), tuple(rejected), tuple(accepted))
    if rejected or accepted:
        yield Fallback(Grammar(prefix_tree(sample.positive).rules()))


def from_oracle(target: Grammar) -> Iterator[Step]:
    """Run Algorithm 2 with answers from the whole language, which gives its canonical grammar."""
    table = yield from algorithm2(OracleTeacher(target))
    yield Check(Grammar(table.rules()), rejected=(), accepted=())


def prefix_tree(words: Iterable[Word]) -> Table:
    """The grammar that derives just these words, with one non-terminal for each of their prefixes."""
    moves: list[dict[str, Move]] = [{}]
    final = set()
    for word in in_order(words):
        state = 0
        for a in word:
            if a not in moves[state]:
                moves[state][a] = Move(len(moves), ())
                moves.append({})
            state = moves[state][a].target
        final.add(state)
    return Table(moves, frozenset(final))
