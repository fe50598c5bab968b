"""From a context-free grammar to a DL one, by a subset construction that may give up.

A new non-terminal is a set of items: the sentential forms that may remain after some prefix. Its rule for a
symbol reads that symbol from each item, and takes off the terminals that all of them end in.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from gi_core.linear.grammar.budget import OverBudgetError, spend, within
from gi_core.linear.grammar.reach import closure, useful_rules
from gi_core.linear.grammar.rules import Rule, Symbol
from gi_core.linear.grammar.table import StateRules, Table
from gi_core.linear.grammar.words import Word

SPARE_ITEMS = 10_000
ITEMS_PER_SYMBOL = 10
SPARE_LENGTH = 50
MOST_STEPS = 2_000_000


class _After(NamedTuple):
    """What remains of a left-recursive `goal` once its left corner `corner` has been read."""

    goal: int
    corner: int


_Item = tuple[str | int | _After, ...]  # non-terminals are numbered, and 0 is the start


def determinise(rules: Sequence[Rule], suffixes: bool = True) -> Table | None:
    """A trimmed table for the same language. None says only that the budget ran out.

    Without `suffixes`, the table is a finite automaton.
    """
    start: frozenset[_Item] = frozenset({(0,)})
    return within(
        MOST_STEPS, lambda: Table.explore(start, _Subsets(_spelled_out(useful_rules(rules)), suffixes).row)
    )


def _spelled_out(rules: Sequence[Rule]) -> list[Rule]:
    """Put b for B where B → b is its only rule, so that b can be taken off as a suffix."""
    counts = Counter(rule.head for rule in rules)
    words: dict[Symbol, tuple[Symbol, ...]] = {
        rule.head: rule.body for rule in rules if counts[rule.head] == 1 and not rule.nonterminals
    }
    spend(0, sum(len(words.get(symbol, ())) for _, body in rules for symbol in body))
    return [
        Rule(head, tuple(s for symbol in body for s in words.get(symbol, (symbol,)))) for head, body in rules
    ]


class _Subsets:
    def __init__(self, rules: Sequence[Rule], suffixes: bool) -> None:
        self._suffixes = suffixes
        number = {head: i for i, head in enumerate(dict.fromkeys(rule.head for rule in rules))}
        self._written: defaultdict[int, list[_Item]] = defaultdict(list)
        for head, body in rules:
            self._written[number[head]].append(tuple(s if isinstance(s, str) else number[s] for s in body))
        self._bodies: dict[int | _After, list[_Item]] = {}
        size = sum(1 + len(body) for _, body in rules)
        self._items_left = SPARE_ITEMS + ITEMS_PER_SYMBOL * size
        self._longest = SPARE_LENGTH + size

    def row(self, items: frozenset[_Item]) -> StateRules[frozenset[_Item]]:
        expanded = closure(items, self._expand)
        rests = defaultdict(list)
        for item in expanded:
            if item and isinstance(item[0], str):
                rests[item[0]].append(item[1:])
        spend(5 * len(rests))
        if not self._suffixes:
            return () in expanded, {a: (frozenset(rest), ()) for a, rest in rests.items()}
        return () in expanded, {a: _take_off_suffix(rest) for a, rest in rests.items()}

    def _expand(self, item: _Item) -> Iterator[_Item]:
        """Replace a leading non-terminal by each of its bodies."""
        self._items_left -= 1
        if self._items_left < 0 or len(item) > self._longest:
            raise OverBudgetError
        spend(3, len(item) / 3)
        if item and not isinstance(first := item[0], str):
            if first not in self._bodies:
                self._learn_bodies(first.goal if isinstance(first, _After) else first)
            rest = item[1:]
            for body in self._bodies[first]:
                spend(0.5, (len(body) + len(rest)) / 3)
                repeats_a_star = rest and body[-1:] == rest[:1] and _is_star(rest[0])
                yield body + rest[1:] if repeats_a_star else body + rest

    def _learn_bodies(self, goal: int) -> None:
        """The bodies as written, unless `goal` is left-recursive: then the left-corner transform's."""
        corners = closure(self._corners(goal), self._corners)
        if goal not in corners:
            self._bodies[goal] = self._written[goal]
            return
        self._bodies[goal] = []
        self._bodies.update((_After(goal, corner), []) for corner in corners)
        self._bodies[_After(goal, goal)].append(())
        for head in corners:
            spend(2 + 2 * len(self._written[head]))
            for body in self._written[head]:
                if body and isinstance(body[0], int):
                    self._bodies[_After(goal, body[0])].append((*body[1:], _After(goal, head)))
                else:
                    self._bodies[goal].append((*body, _After(goal, head)))

    def _corners(self, head: int) -> list[int]:
        spend(1, len(self._written[head]))
        return [body[0] for body in self._written[head] if body and isinstance(body[0], int)]


def _is_star(symbol: object) -> bool:
    """Whether it stands for any number of turns of a left recursion, so that twice is the same as once."""
    return isinstance(symbol, _After) and symbol.goal == symbol.corner


def _take_off_suffix(items: list[_Item]) -> tuple[frozenset[_Item], Word]:
    columns = zip(*map(reversed, items), strict=False)
    shared = takewhile(lambda column: isinstance(column[0], str) and len(set(column)) == 1, columns)
    suffix = tuple(str(column[0]) for column in shared)[::-1]
    return frozenset(item[: len(item) - len(suffix)] for item in items), suffix
