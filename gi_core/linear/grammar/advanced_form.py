"""The canonical table of Definition 11: every suffix as early as it can be, and no two equal non-terminals.

Each CSF of Definition 7 is a pair (T, k): the words of T that have k symbols or more, less their last k.
"""

from collections.abc import Hashable, Iterable
from functools import cache
from math import gcd
from typing import NamedTuple

from gi_core.linear.grammar.budget import spend
from gi_core.linear.grammar.endings import endings
from gi_core.linear.grammar.table import StateRules, Table
from gi_core.linear.grammar.words import Word, ends_with

_Pair = tuple[int, int]


class _Loop(NamedTuple):
    """The words xⁿ·exit·yⁿ."""

    x: Word
    exits: list[Word]
    y: Word

    def is_chain(self) -> bool:
        """Whether the words are all suffixes of one another. docs/linear.md has the argument."""
        x, exits, y = self
        if not y:
            last = min(exits, key=len)
            return all(x + w == w[: len(w) - len(last)] + x + last for w in exits)
        longest, step = x + max(exits, key=len) + y, gcd(len(x), len(y))
        return longest[step:] == longest[:-step] and all(ends_with(longest, x + w + y) for w in exits)


def advance(table: Table) -> Table:
    """The canonical table for the language of a trimmed one."""
    return _merge_equals(Table.explore((0, 0), _Pairs(table).row))


class _Pairs:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._depth = 8
        self._endings = endings(table, self._depth)
        self._chain = cache(self._find_chain)
        self._first_alike: dict[Hashable, _Pair] = {}

    def row(self, pair: _Pair) -> StateRules[_Pair]:
        T, k = pair
        row = {}
        spend(3 + 3 * len(self._table.moves[T]))
        for a, (U, u) in self._table.moves[T].items():
            common = self._common_suffix(U, shortest=k - len(u))
            if common is not None:
                row[a] = self._pair(U, len(common)), (common + u)[: len(common) + len(u) - k]
        return k in map(len, self._endings[T].words), row

    def _common_suffix(self, T: int, shortest: int) -> Word | None:
        """That of the words of T with at least `shortest` symbols, or None if there are none."""
        while True:
            ending = self._endings[T]
            length = next((len(word) for word in ending.words if len(word) >= shortest), None)
            if length is None and not ending.closed:
                return None
            common = ending.spine if length is None else ending.spine[max(0, len(ending.spine) - length) :]
            if len(common) < self._depth:
                return common
            self._depth *= 2
            self._endings = endings(self._table, self._depth)

    def _pair(self, T: int, k: int) -> _Pair:
        """(T, k), or an earlier pair with the same words where k would grow for ever."""
        loop = self._chain(T) if k > len(self._endings[T].words[0]) else None
        if loop is None:
            return T, k
        turn = len(loop.x + loop.y)
        lengths = frozenset((len(word) - k) % turn for word in loop.exits)
        return self._first_alike.setdefault((loop.x, turn, lengths), (T, k))

    def _find_chain(self, T: int) -> _Loop | None:
        loop = self._loop(T)
        return loop if loop and loop.is_chain() else None

    def _loop(self, T: int) -> _Loop | None:
        """The words of T, if it lies on one cycle and each way out of that derives one word."""
        x: Word = ()
        y: Word = ()
        exits, state = [], T
        for _ in self._table.moves:
            spend(1, len(self._table.moves[state]) * (len(x) + len(y)))
            if state in self._table.final:
                exits.append(x + y)
            onward = []
            for a, (U, u) in self._table.moves[state].items():
                ending = self._endings[U]
                if len(ending.words) == 1 and not ending.closed:
                    exits.append((*x, a, *ending.words[0], *u, *y))
                else:
                    onward.append((U, (*x, a), u + y))
            if len(onward) != 1:
                return None
            [(state, x, y)] = onward
            if state == T:
                return _Loop(x, exits, y)
        return None


def _merge_equals(table: Table) -> Table:
    """Moore's partition refinement, where a symbol and its suffix count as one letter."""
    rows = list(enumerate(table.moves))
    targets = [[move.target for move in row.values()] for row in table.moves]
    block = _numbered((T in table.final, *((a, move.suffix) for a, move in row.items())) for T, row in rows)
    while (finer := _numbered((block[T], *[block[U] for U in targets[T]]) for T, _ in rows)) != block:
        spend(len(rows), sum(map(len, targets)))
        block = finer
    member = {block[T]: T for T, _ in rows}

    def row_of(number: int) -> StateRules[int]:
        T = member[number]
        return T in table.final, {a: (block[U], u) for a, (U, u) in table.moves[T].items()}

    return Table.explore(block[0], row_of)


def _numbered(keys: Iterable[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(key, len(numbers)) for key in keys]
