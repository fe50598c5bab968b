"""Seeded random members of a DL language, and near misses: strings one or two edits outside it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import chain
from random import Random

from gi_core.errors import InputError
from gi_core.linear.grammar.budget import USUAL, Budget, spend
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.sample import Sample
from gi_core.linear.grammar.table import Move, Table
from gi_core.linear.grammar.words import Word

REACHES = (8, 12, 18, 27, 40, 60, 90)  # the most choices for which a walk is kept going, round by round
PATIENCE = 12  # draws in a row that bring nothing new, before the next round
EDIT_ATTEMPTS = 8
STEPS_A_DRAW = 1000

_Choice = tuple[str, Move] | None  # a rule of the table; None is the rule to λ


def random_member(table: Table, rng: Random) -> Word | None:
    """A member, or None if the language is empty. Every rule that some member uses has a chance."""
    return _Sampler(table, rng).member(REACHES[0])


def random_members(table: Table, rng: Random, draws: int) -> list[Word]:
    """As many draws of `random_member`, at less cost. Some may be equal."""
    sampler = _Sampler(table, rng)
    return [word for _ in range(draws) if (word := sampler.member(REACHES[0])) is not None]


def near_miss(table: Table, rng: Random) -> Word | None:
    """An edited member that is not in the language, or None if none turns up, as for Σ*."""
    return next(iter(_distinct(_Sampler(table, rng).near_miss, 1)), None)


def random_sample(grammar: Grammar, draws: int, seed: int) -> Sample:
    """`draws` members and as many near misses, or fewer where the language has few of moderate length.

    >>> sample = random_sample(Grammar.parse("S -> aSa | bSb | c"), draws=20, seed=0)
    >>> len(sample.positive), len(sample.negative)
    (20, 20)
    """
    if draws < 0:
        raise InputError(f"The number of draws cannot be negative, and is {draws}.")
    if grammar.dl_table is None and grammar.mirrored.dl_table:
        backwards = random_sample(grammar.mirrored, draws, seed)
        return Sample(*([word[::-1] for word in words] for words in (backwards.positive, backwards.negative)))
    if grammar.dl_table is None:
        raise InputError("Sampling needs a DL grammar, and this one could not be brought to DL form.")
    sampler = _Sampler(grammar.dl_table, Random(seed))
    with Budget("Drawing this sample", USUAL + STEPS_A_DRAW * draws, "The grammar's strings are too long."):
        return Sample(_distinct(sampler.member, draws), _distinct(sampler.near_miss, draws))


def _distinct(draw: Callable[[int], Word | None], wanted: int) -> set[Word]:
    """Draw until there are enough, reaching further whenever short words run out."""
    words: set[Word] = set()
    for reach in REACHES:
        wasted = 0
        while len(words) < wanted and wasted < PATIENCE:
            word = draw(reach)
            if word is None or word in words:
                wasted += 1
            else:
                words.add(word)
                wasted = 0
    return words


class _Sampler:
    """Random walks in three stages: keep going, then stop by chance, then take a shortest way to a stop."""

    def __init__(self, table: Table, rng: Random) -> None:
        self._table, self._rng = table, rng
        self._alphabet = sorted({b for row in table.moves for a, (_, u) in row.items() for b in (a, *u)})
        distance, endless = _survey(table)
        self._stages: dict[int, tuple[list[_Choice], list[_Choice], list[_Choice]]] = {}
        for state in distance:
            moves = [(a, move) for a, move in sorted(table.moves[state].items()) if move.target in distance]
            stop: list[_Choice] = [None] * (state in table.final)
            onward: list[_Choice] = [(a, move) for a, move in moves if move.target in endless]
            nearer: list[_Choice] = [
                (a, move) for a, move in moves if distance[move.target] < distance[state]
            ]
            self._stages[state] = onward or [*moves, *stop], [*moves, *stop], nearer or stop

    def member(self, reach: int) -> Word | None:
        if 0 not in self._stages:
            return None
        left: list[str] = []
        tails: list[Word] = []
        state, choices_left = 0, self._rng.randrange(reach)
        while True:
            onward, every, nearer = self._stages[state]
            stage = onward if choices_left > 0 else every if choices_left > -len(self._stages) else nearer
            choices_left -= len(every) > 1
            if (choice := self._rng.choice(stage)) is None:
                spend(len(left), sum(map(len, tails)))
                return (*left, *chain.from_iterable(reversed(tails)))
            a, (state, suffix) = choice
            left.append(a)
            tails.append(suffix)

    def near_miss(self, reach: int) -> Word | None:
        member = self.member(reach)
        if member is None or not self._alphabet:
            return None
        for _ in range(EDIT_ATTEMPTS):
            spend(2, 2 * len(member))
            if not self._table.accepts(word := edited(member, self._alphabet, self._rng)):
                return word
        return None


def edited(word: Word, alphabet: Sequence[str], rng: Random) -> Word:
    """Insert, delete or replace one symbol; one time in three, do so twice."""
    for _ in range(rng.choice([1, 1, 2])):
        cut, put = rng.choice([(0, 1), (1, 0), (1, 1)]) if word else (0, 1)
        at = rng.randint(0, len(word) - cut)
        word = (*word[:at], *rng.choices(alphabet, k=put), *word[at + cut :])
    return word


def _survey(table: Table) -> tuple[dict[int, int], set[int]]:
    """Each productive non-terminal's fewest moves to a stop, and those whose language is infinite."""
    sources = defaultdict(list)
    for state, row in enumerate(table.moves):
        for target, _ in row.values():
            sources[target].append(state)
    queue = sorted(table.final)
    distance = dict.fromkeys(queue, 0)
    for target in queue:
        for state in sources[target]:
            if state not in distance:
                distance[state] = distance[target] + 1
                queue.append(state)
    ways_on = Counter(state for target in distance for state in sources[target])
    finite = [state for state in distance if not ways_on[state]]
    for target in finite:
        for state in sources[target]:
            ways_on[state] -= 1
            if not ways_on[state]:
                finite.append(state)
    return distance, distance.keys() - finite
