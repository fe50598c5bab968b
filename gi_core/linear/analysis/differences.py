"""The shortest words on which two DL languages differ, by reading both from the left at once."""

from collections import Counter
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, islice
from typing import NamedTuple

from gi_core.linear.grammar.budget import spend
from gi_core.linear.grammar.endings import endings
from gi_core.linear.grammar.table import Table
from gi_core.linear.grammar.words import Word, lcs, length_lex

SPARE_BRANCHES = 400


class _Rest(NamedTuple):
    """What may follow a prefix: a word of `state` and then `pending`, or one of the `finished` words."""

    state: int | None
    pending: Word = ()
    finished: frozenset[Word] = frozenset()

    def endings(self) -> list[Word]:
        return [*self.finished] if self.state is None else [self.pending, *self.finished]

    def cut(self, length: int) -> "_Rest":
        return _Rest(self.state, self.pending[:-length], frozenset(w[:-length] for w in self.finished))


_NOTHING = _Rest(None)


class Language(NamedTuple):
    """The words that `start` derives in a trimmed table, with the least word of every non-terminal."""

    table: Table
    least_words: Sequence[Word | None]
    start: int = 0

    @classmethod
    def of(cls, table: Table) -> "Language":
        return cls(table, [next(iter(ending.words), None) for ending in endings(table, depth=0)])

    def at(self, start: int) -> "Language":
        return Language(self.table, self.least_words, start)

    def least(self, rest: _Rest) -> Word | None:
        word = None if rest.state is None else self.least_words[rest.state]
        if not rest.finished:
            return None if word is None else word + rest.pending
        return min(rest.finished if word is None else [word + rest.pending, *rest.finished], key=length_lex)

    def read(self, rest: _Rest) -> dict[str, _Rest]:
        """What remains after each symbol that can come next."""
        state, pending, finished = rest
        rests = {}
        if state is not None:
            rests = {a: _Rest(U, u + pending) for a, (U, u) in self.table.moves[state].items()}
        for word in (pending, *finished) if state in self.table.final else finished:
            if word:
                state, pending, others = rests.get(word[0], _NOTHING)
                rests[word[0]] = _Rest(state, pending, others | {word[1:]})
        return rests


def shortest_difference(first: Language, second: Language) -> tuple[Word, bool]:
    """A shortest word in just one of two languages, and whether that is the first. They must differ."""
    branches = _branches(first, second, both_ways=True, visits=1)
    return next((word, in_first) for word, in_first, in_second in branches if in_first != in_second)


def only_in(first: Language, second: Language, most: int) -> list[Word]:
    """The shortest words of the first language that the second lacks: `most`, or all that a budget finds."""
    budget = SPARE_BRANCHES + most * (len(first.table.moves) + len(second.table.moves))
    found: dict[Word, None] = {}
    for word, _, is_shared in islice(_branches(first, second, both_ways=False, visits=most), budget):
        if not is_shared and word not in found and not second.table.accepts(word):
            found[word] = None
            if len(found) == most:
                break
    return list(found)


def _branches(
    first: Language, second: Language, both_ways: bool, visits: int
) -> Iterator[tuple[Word, bool, bool]]:
    """The least word after each prefix, shortest first, and whether it is the least on either side.

    The word comes from the first language, or with `both_ways` from either. A prefix is passed over when
    `visits` others have left the same two rests.
    """
    queue: list[tuple[int, Word, int, bool, bool, Word, Word, _Rest, _Rest]] = []
    seen: Counter[tuple[_Rest, _Rest]] = Counter()
    order = count()

    def offer(prefix: Word, tail: Word, one: _Rest, other: _Rest) -> None:
        middle = ours = first.least(one)
        theirs = second.least(other)
        if both_ways and theirs is not None and (ours is None or length_lex(theirs) < length_lex(ours)):
            middle = theirs
        if middle is not None:
            word = prefix + middle + tail
            spend(5, 2 * len(word))
            sides = middle == ours, middle == theirs
            heappush(queue, (len(word), word, next(order), *sides, prefix, tail, one, other))

    offer((), (), _Rest(first.start), _Rest(second.start))
    while queue:
        _, word, _, in_first, in_second, prefix, tail, one, other = heappop(queue)
        if shared := lcs(one.endings() + other.endings()):
            tail, one, other = shared + tail, one.cut(len(shared)), other.cut(len(shared))
        seen[one, other] += 1
        if seen[one, other] <= visits:
            yield word, in_first, in_second
            ones, others = first.read(one), second.read(other)
            for a in ones | others:
                offer((*prefix, a), tail, ones.get(a, _NOTHING), others.get(a, _NOTHING))
