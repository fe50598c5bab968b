"""Sets of terminals, such as [0-9]. A set writes several rules as one, and a grammar holds them all."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple
from unicodedata import category

from gi_core.linear.grammar.rules import NonTerminal, Rule, Symbol
from gi_core.linear.grammar.words import is_empty_mark, needs_spaces, quote, tidy

FEWEST_MEMBERS = 5  # aS | bS | cS | dS is how a textbook has it
SHORTEST_RANGE = 3
LONGEST_BODY = 40  # in a longer one, only the ends are tried for a set


@dataclass(frozen=True)
class SymbolSet:
    members: tuple[str, ...]

    def __str__(self) -> str:
        return write_set(self.members)


class Group(NamedTuple):
    """Rules that differ only in the terminal at place `at` of their bodies, or one rule on its own."""

    rules: tuple[Rule, ...]
    at: int = 0

    @property
    def head(self) -> NonTerminal:
        return self.rules[0].head

    @property
    def symbols(self) -> tuple[str, ...]:
        """The terminals at that place."""
        return tuple(s for _, body in self.rules for s in body[self.at : self.at + 1] if isinstance(s, str))

    @property
    def body(self) -> tuple[Symbol | SymbolSet, ...]:
        body = self.rules[0].body
        if len(self.rules) == 1:
            return body
        return (*body[: self.at], SymbolSet(self.symbols), *body[self.at + 1 :])


def grouped(rules: Iterable[Rule]) -> list[Group]:
    """The rules as they are written. Each is in one group, and groups stand in the order of their rules.

    >>> S = NonTerminal("S")
    >>> digits, empty = grouped([*(Rule(S, (digit, S)) for digit in "0123456789"), Rule(S, ())])
    >>> len(digits.rules), "".join(map(str, digits.body)), empty.body
    (10, '[0-9]S', ())
    """
    rules = list(dict.fromkeys(rules))
    group_of: dict[Rule, Group] = {}
    for candidate in sorted(_alike(rules), key=lambda group: (-len(group.rules), group.at)):
        group = candidate._replace(rules=tuple(rule for rule in candidate.rules if rule not in group_of))
        if len(group.rules) > 1 and _is_worth_a_set(group):
            group_of.update(dict.fromkeys(group.rules, group))
    groups = (group_of.get(rule) or Group((rule,)) for rule in rules)
    return [group for rule, group in zip(rules, groups, strict=True) if group.rules[0] == rule]


def _alike(rules: Sequence[Rule]) -> list[Group]:
    """All the largest groups that might be worth a set. A rule may be in several."""
    terminals = {symbol for _, body in rules for symbol in body if isinstance(symbol, str)}
    has_digits = any(map(str.isdigit, terminals))
    fewest = 2 if needs_spaces(terminals) else SHORTEST_RANGE if has_digits else FEWEST_MEMBERS
    shapes = Counter((head, len(body)) for head, body in rules)
    alike = defaultdict(list)
    for rule in (rule for rule in rules if shapes[rule.head, len(rule.body)] >= fewest):
        head, body = rule
        for at in range(len(body)) if len(body) <= LONGEST_BODY else (0, len(body) - 1):
            if isinstance(body[at], str):
                alike[head, body[:at], body[at + 1 :]].append(rule)
    return [Group(tuple(same), len(before)) for (_, before, _), same in alike.items() if len(same) > 1]


def _is_worth_a_set(group: Group) -> bool:
    """Many symbols are, and a range of digits, and words that would each repeat a non-terminal."""
    symbols = group.symbols
    if len(symbols) >= FEWEST_MEMBERS:
        return True
    if needs_spaces(symbols):
        return bool(group.rules[0].nonterminals)
    return any(len(run) >= SHORTEST_RANGE and run[0].isdigit() for run in runs(symbols))


def runs(symbols: Iterable[str]) -> Iterator[list[str]]:
    """The symbols in order, with letters or digits that follow each other in Unicode in one list."""

    def run_of(numbered: tuple[int, str]) -> object:
        number, symbol = numbered
        is_plain = len(symbol) == 1 and symbol.isalnum() and tidy(symbol) == symbol
        return (ord(symbol) - number, category(symbol)) if is_plain else symbol

    in_order = sorted(set(symbols), key=lambda symbol: (len(symbol) > 1, symbol))
    for _, run in groupby(enumerate(in_order), run_of):
        yield [symbol for _, symbol in run]


def _bare_if_plain(symbol: str) -> str:
    return (
        symbol if symbol.isalnum() and tidy(symbol) == symbol and not is_empty_mark(symbol) else quote(symbol)
    )


def write_set(symbols: Collection[str], write: Callable[[str], str] = _bare_if_plain) -> str:
    """Ranges come first, with small letters among them. A bar stands before each other member.

    One symbol is itself.

    >>> print(*map(write_set, ["7", "0123456789abcdef", "135", "acdef", "+-", "абвг_", ["dog", "cat"]]))
    7 [0-9a-f] [1|3|5] [ac-f] ['+'|'-'] [а-г|'_'] [cat|dog]
    """
    if len(set(symbols)) == 1:
        return next(iter(symbols))
    ranges: list[str] = []
    others: list[str] = []
    has_range = any(len(run) >= SHORTEST_RANGE for run in runs(symbols))
    for run in runs(symbols):
        if len(run) >= SHORTEST_RANGE:
            ranges.append(f"{write(run[0])}-{write(run[-1])}")
        else:
            (ranges if has_range and re.fullmatch("[a-z]", run[0]) else others).extend(map(write, run))
    return f"[{'|'.join(filter(None, [''.join(ranges), *others]))}]"


def abridged(symbols: Iterable[str]) -> list[str]:
    """For a list of symbols that people read.

    >>> print(*abridged("ab0123456789 "))
    ' ' [0-9] a b
    """
    texts = []
    for run in sorted(runs(symbols)):
        if len(run) >= FEWEST_MEMBERS:
            texts.append(write_set(run))
        else:
            texts += [repr(s) if " " in s or not s.isprintable() else s for s in run]
    return texts
