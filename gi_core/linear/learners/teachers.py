"""The four questions that Algorithm 2 asks, answered from a sample or from the whole language."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from gi_core.linear.analysis.differences import Language, shortest_difference
from gi_core.linear.analysis.exact import canonical_table
from gi_core.linear.grammar.budget import spend
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.endings import endings
from gi_core.linear.grammar.sample import Sample
from gi_core.linear.grammar.words import Word, in_order, lcs
from gi_core.linear.learners.steps import Clash, Split

Middles = dict[Word, None]  # a set that stays in order, shortest first


class Teacher(ABC):
    """The paper's four functions, then the evidence for steps. Ask only about prefixes that `next` gave."""

    def __init__(self) -> None:
        self._clashes: dict[Word, dict[Word, Clash]] = defaultdict(dict)

    @abstractmethod
    def next(self, x: Word) -> tuple[Word, ...]:
        """The prefixes xa that have a middle, in order."""

    @abstractmethod
    def right(self, xa: Word) -> Word:
        """The suffix of the rule that reads a after x."""

    def equiv(self, x: Word, y: Word) -> bool:
        """Whether nothing tells x from y. What does is kept for `clashes`."""
        spend(1, len(x) + len(y))
        if clash := self.clash(x, y):
            spend(3)
            self._clashes[x][y] = clash
        return clash is None

    @abstractmethod
    def isfinal(self, x: Word) -> bool:
        """Whether λ is a middle of x."""

    @abstractmethod
    def clash(self, x: Word, y: Word) -> Clash | None:
        """Why `equiv(x, y)` is false, or None where it is true."""

    def clashes(self, x: Word) -> dict[Word, Clash]:
        """Hand over the reason for each y that `equiv(x, y)` has turned down."""
        return self._clashes.pop(x, {})

    @abstractmethod
    def tail(self, x: Word) -> Word:
        """The suffixes of all the rules that read x."""

    @abstractmethod
    def middles(self, x: Word) -> tuple[Word, ...]:
        """Words v with x·v·tail(x) in the language, shortest first."""


class OracleTeacher(Teacher):
    """The paper's oracle. It looks its answers up in the canonical grammar of the target."""

    def __init__(self, target: Grammar) -> None:
        super().__init__()
        self.table = canonical_table(target)
        self.state: dict[Word, int] = {(): 0}
        self._tails: dict[Word, Word] = {(): ()}
        self._endings = endings(self.table, depth=1)
        self._language = Language.of(self.table)
        self._witnesses: dict[tuple[int, int], tuple[Word, bool]] = {}

    def next(self, x: Word) -> tuple[Word, ...]:
        row = self.table.moves[self.state[x]]
        for a, (target, right) in row.items():
            spend(3, 3 * len(x) + len(right) + len(self._tails[x]))
            self.state[*x, a] = target
            self._tails[*x, a] = right + self._tails[x]
        return tuple((*x, a) for a in sorted(row))

    def right(self, xa: Word) -> Word:
        return self.table.moves[self.state[xa[:-1]]][xa[-1]].suffix

    def clash(self, x: Word, y: Word) -> Clash | None:
        T, U = self.state[x], self.state[y]
        if T == U:
            return None
        middle, after_x = self.witness(T, U)
        yes, no = (x, y) if after_x else (y, x)
        return Clash(Split(yes, middle, self._tails[yes]), Split(no, middle, self._tails[no]))

    def witness(self, T: int, U: int) -> tuple[Word, bool]:
        """A shortest word that just one of two different non-terminals derives, and whether that is T."""
        if (T, U) not in self._witnesses:
            word, in_first = shortest_difference(self._language.at(T), self._language.at(U))
            self._witnesses[T, U], self._witnesses[U, T] = (word, in_first), (word, not in_first)
        return self._witnesses[T, U]

    def isfinal(self, x: Word) -> bool:
        return self.state[x] in self.table.final

    def tail(self, x: Word) -> Word:
        return self._tails[x]

    def middles(self, x: Word) -> tuple[Word, ...]:
        """The shortest middle, and the shortest that ends otherwise."""
        first, *others = self._endings[self.state[x]].words
        return first, *[word for word in others if word[-1:] != first[-1:]][:1]


class _Prefix(NamedTuple):
    right: Word
    tail: Word
    positive: Middles
    negative: Middles


class SampleTeacher(Teacher):
    """Definition 7 applied to the sample: each prefix keeps the middles that remain of its strings.

    The paper's Definition 13 computes each tail afresh, which fails on (ab)*. See docs/papers.md.
    """

    def __init__(self, sample: Sample) -> None:
        super().__init__()
        positive, negative = (dict.fromkeys(in_order(words)) for words in (sample.positive, sample.negative))
        self._prefixes: dict[Word, _Prefix] = {(): _Prefix((), (), positive, negative)}

    def next(self, x: Word) -> tuple[Word, ...]:
        parent = self._prefixes[x]
        positive, negative = by_first_symbol(parent.positive), by_first_symbol(parent.negative)
        for a, rests in positive.items():
            spend(8, 2 * len(x) + len(parent.tail))
            right = lcs(rests)
            middles = without_suffix(rests, right), without_suffix(negative[a], right)
            self._prefixes[*x, a] = _Prefix(right, right + parent.tail, *middles)
        return tuple((*x, a) for a in sorted(positive))

    def right(self, xa: Word) -> Word:
        return self._prefixes[xa].right

    def clash(self, x: Word, y: Word) -> Clash | None:
        of_x, of_y = self._prefixes[x], self._prefixes[y]
        u, v = _first_shared(of_x.positive, of_y.negative), _first_shared(of_y.positive, of_x.negative)
        if u is not None and (v is None or len(u) <= len(v)):
            return Clash(Split(x, u, of_x.tail), Split(y, u, of_y.tail))
        return None if v is None else Clash(Split(y, v, of_y.tail), Split(x, v, of_x.tail))

    def isfinal(self, x: Word) -> bool:
        return () in self._prefixes[x].positive

    def tail(self, x: Word) -> Word:
        return self._prefixes[x].tail

    def middles(self, x: Word) -> tuple[Word, ...]:
        return tuple(self._prefixes[x].positive)


def by_first_symbol(middles: Middles) -> defaultdict[str, list[Word]]:
    spend(len(middles), sum(map(len, middles)))
    rests = defaultdict(list)
    for middle in middles:
        if middle:
            rests[middle[0]].append(middle[1:])
    return rests


def without_suffix(words: Iterable[Word], suffix: Word) -> Middles:
    """The words less their suffix. One that ends otherwise is dropped: the rule rejects it already."""
    if not suffix:
        return dict.fromkeys(words)
    cut = -len(suffix)
    return {word[:cut]: None for word in words if word[cut:] == suffix}


def _first_shared(some: Middles, others: Middles) -> Word | None:
    fewer, more = (some, others) if len(some) < len(others) else (others, some)
    shared = next(filter(more.__contains__, fewer), None)
    looked_at = len(fewer) if shared is None else 1
    spend(0.5, looked_at * (1 + len(next(reversed(fewer), ())) / 20))  # the last is the longest
    return shared
