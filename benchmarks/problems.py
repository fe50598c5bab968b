"""Random learning problems whose target is a known deterministic linear grammar."""

from random import Random
from typing import NamedTuple

from gi_core.linear import Sample
from gi_core.linear.analysis.sampling import edited
from gi_core.linear.grammar.table import Move, Table
from gi_core.linear.grammar.words import Word, in_order
from gi_core.linear.learners.evaluation import unseen

SIZES = [(3, "ab", 25), (6, "abc", 50), (6, "abc", 200), (12, "abcd", 200), (12, "abcd", 1000)]
"""Non-terminals, alphabet, and draws of each label."""

RULE, FINAL, STOP = 0.75, 0.4, 0.3  # the chances of a rule, of a rule to λ, and of using the latter
SUFFIX_LENGTHS = (0, 1, 1, 2)
DEEPEST = 30
TEST_DRAWS, FEWEST_UNSEEN = 1500, 20


class Problem(NamedTuple):
    target: Table
    training: Sample
    test: Sample


def problem(size: int, alphabet: str, draws: int, seed: int) -> Problem:
    rng = Random(f"{size} {alphabet} {draws} {seed}")
    while True:
        table = _table(rng, size, alphabet)
        if len(table.trimmed().moves) == size < sum(map(len, table.moves)):
            training = draw(rng, table, alphabet, draws)
            test = unseen(draw(rng, table, alphabet, TEST_DRAWS), training)
            if min(len(test.positive), len(test.negative)) >= FEWEST_UNSEEN:
                return Problem(table, training, test)


def _table(rng: Random, size: int, alphabet: str) -> Table:
    def move() -> Move:
        return Move(rng.randrange(size), tuple(rng.choices(alphabet, k=rng.choice(SUFFIX_LENGTHS))))

    rows = [{a: move() for a in alphabet if rng.random() < RULE} for _ in range(size)]
    return Table(rows, frozenset(state for state in range(size) if rng.random() < FINAL))


def draw(rng: Random, table: Table, alphabet: str, draws: int) -> Sample:
    """Draws repeat, as they do in real data, so the sample has fewer than `draws` strings of each label."""

    def near_miss() -> Word | None:
        edits = (edited(_member(rng, table), alphabet, rng) for _ in range(100))
        return next((word for word in edits if not table.accepts(word)), None)

    positive = [_member(rng, table) for _ in range(draws)]
    return Sample(positive, [word for _ in range(draws) if (word := near_miss()) is not None])


def with_flips(rng: Random, sample: Sample, share: float) -> tuple[Sample, set[Word]]:
    """The sample with this share of its labels wrong, and those strings."""
    wrong = set(rng.sample(in_order(sample.positive | sample.negative), round(share * len(sample))))
    return Sample(sample.positive ^ wrong, sample.negative ^ wrong), wrong


def _member(rng: Random, table: Table) -> Word:
    state, left, right = 0, list[str](), list[str]()
    while table.moves[state] and not (state in table.final and rng.random() < STOP):
        left.append(rng.choice(list(table.moves[state])))
        state, suffix = table.moves[state][left[-1]]
        right[:0] = suffix
        if len(left) == DEEPEST:
            state, left, right = 0, [], []
    return (*left, *right)
