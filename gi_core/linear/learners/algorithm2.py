"""Algorithm 2 of de la Higuera and Oncina, with the check and the fallback that follow it."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import filterfalse, pairwise

from gi_core.linear.grammar.budget import LONG, Budget, spend
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.sample import Sample
from gi_core.linear.grammar.table import Move, Table
from gi_core.linear.grammar.words import Word, in_order, lcs
from gi_core.linear.learners.steps import Check, Decide, Fallback, Final, Start, Step, Take
from gi_core.linear.learners.teachers import OracleTeacher, SampleTeacher, Teacher

LARGEST_TREE = 50_000  # symbols of the positives, past which the fallback's branches are shortened
STEPS_A_RULE = 35  # to make it, and later to write and show it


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

    def steps() -> Iterator[Step]:
        table = yield from algorithm2(OracleTeacher(target))
        yield Check(Grammar(table.rules()), rejected=(), accepted=())

    return Budget("Algorithm 2 with an oracle", LONG, "The target is too large.").over(steps())


def prefix_tree(words: Iterable[Word]) -> Table:
    """The grammar that derives just these words, with one non-terminal for each of their prefixes.

    In a large tree, a branch that only one word takes is a single rule, whose suffix spells the rest.
    """
    ordered = in_order(words)
    is_large = sum(map(len, ordered)) > LARGEST_TREE
    moves: list[dict[str, Move]] = [{}, {}] if is_large else [{}]
    final = {1} if is_large else set()  # where all shortened branches end
    for word, shared in zip(ordered, _shared_prefixes(ordered), strict=True):
        state, known = 0, len(moves)
        for depth, a in enumerate(word):
            if is_large and depth == shared:
                moves[state][a] = Move(1, word[depth + 1 :])
            elif a not in moves[state]:
                moves[state][a] = Move(len(moves), ())
                moves.append({})
            state = moves[state][a].target
            if is_large and state == 1:
                break
        final.add(state)
        spend(STEPS_A_RULE * (1 + len(moves) - known))
    return Table(moves, frozenset(final))


def _shared_prefixes(words: Sequence[Word]) -> list[int]:
    """For each word, the length of the longest prefix that another word has too: a neighbour, once sorted."""
    shared = dict.fromkeys(words, 0)
    for one, other in pairwise(sorted(words)):
        length = len(lcs([one[::-1], other[::-1]]))
        shared[one], shared[other] = max(shared[one], length), length
    return list(shared.values())
