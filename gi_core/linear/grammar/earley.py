"""Earley's parser, for any context-free grammar.

An item is a rule with a dot in its body. After each symbol of the word, a column of the chart says which
items are under way, and where each may have begun. Those origins are the bits of one integer.
"""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gi_core.linear.grammar.budget import Budget, spend
from gi_core.linear.grammar.reach import useful_rules
from gi_core.linear.grammar.rules import NonTerminal, Rule
from gi_core.linear.grammar.words import Word

_Symbol = str | int
_START = 0


class _Span(NamedTuple):
    """The body of an item, up to its dot, derives word[origin:end]."""

    item: int
    origin: int
    end: int


class _Way(NamedTuple):
    """The symbol before a span's dot began at `middle`. For a non-terminal, `child` is its finished item."""

    middle: int
    child: int | None


class Earley:
    """Items are numbered, and moving the dot adds 1. Non-terminals are numbered too, and 0 is the start."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        number = {head: n for n, head in enumerate(dict.fromkeys(rule.head for rule in rules))}
        self.items = [(rule, dot) for rule in useful_rules(rules) for dot in range(len(rule.body) + 1)]
        self.heads = [number[rule.head] for rule, _ in self.items]
        self.first_items: defaultdict[_Symbol | None, list[int]] = defaultdict(list)
        self.last_items: defaultdict[_Symbol | None, list[int]] = defaultdict(list)
        self.after_dot: list[_Symbol | None] = []
        for item, (rule, dot) in enumerate(self.items):
            symbol = rule.body[dot] if dot < len(rule.body) else None
            self.after_dot.append(number[symbol] if isinstance(symbol, NonTerminal) else symbol)
            if dot == 0:
                self.first_items[self.heads[item]].append(item)
            if symbol is None:
                self.last_items[self.heads[item]].append(item)

    def accepts(self, word: Word) -> bool:
        with Budget(f"Parsing {len(word):,} symbols with this grammar", advice="Try a shorter string."):
            return Chart(self, word, traced=False).accepted

    def chart(self, word: Word) -> "Chart":
        """Its caller opens the budget, since reading a derivation off it is work too."""
        return Chart(self, word, traced=True)


class Chart:
    """The columns for as much of the word as some member starts with. Only a `traced` one has derivations."""

    def __init__(self, parser: Earley, word: Word, traced: bool) -> None:
        self._parser, self._word, self._traced = parser, word, traced
        self._origins: list[dict[int, int]] = []  # by column, then by item
        self._waiting: list[dict[_Symbol, list[int]]] = []  # by column, then by the symbol after the dot
        self._first_ways: list[defaultdict[int, list[tuple[int, _Way]]]] = []  # how origins first came
        news = [(item, 1) for item in parser.first_items[_START]]
        while news:
            self._fill(news)
            column = len(self._origins) - 1
            ready = self._waiting[-1].get(word[column], []) if column < len(word) else []
            news = [(item + 1, self._origins[-1][item]) for item in ready]

    def _fill(self, news: list[tuple[int, int]]) -> None:
        """A new column: the items that have just read a symbol, and all that they predict or complete."""
        parser, here = self._parser, len(self._origins)
        origins: dict[int, int] = {}
        waiting: dict[_Symbol, list[int]] = {}
        finished: dict[int, int] = {}
        empty: dict[int, int] = {}  # the item by which a non-terminal derives λ here
        self._origins.append(origins)
        self._waiting.append(waiting)
        self._first_ways.append(defaultdict(list))
        agenda: deque[tuple[int, int]] = deque()

        def add(item: int, begun: int, middle: int, child: int | None) -> None:
            if fresh := begun & ~origins.get(item, 0):
                if item not in origins and (symbol := parser.after_dot[item]) is not None:
                    waiting.setdefault(symbol, []).append(item)
                origins[item] = origins.get(item, 0) | fresh
                agenda.append((item, fresh))
                if self._traced:
                    self._first_ways[here][item].append((fresh, _Way(middle, child)))

        for item, begun in news:
            add(item, begun, here - 1, None)
        while agenda:
            item, fresh = agenda.popleft()
            adds = 0
            if (symbol := parser.after_dot[item]) is None:
                head = parser.heads[item]
                fresh &= ~finished.get(head, 0)
                finished[head] = finished.get(head, 0) | fresh
                if fresh >> here:
                    empty[head] = item
                for origin in _bits(fresh):
                    adds += len(parents := tuple(self._waiting[origin].get(head, ())))
                    for parent in parents:
                        add(parent + 1, self._origins[origin][parent], origin, item)
            elif not isinstance(symbol, str):
                if waiting[symbol][0] == item:
                    for first in parser.first_items[symbol]:
                        add(first, 1 << here, here, None)
                if symbol in empty:
                    add(item + 1, fresh, here, empty[symbol])
            spend(
                (3 if self._traced else 1.3) + adds * (0.25 + here / 4000)
            )  # an integer of origins grows with the word

    @property
    def read(self) -> int:
        """How many symbols some member starts with, or −1 if the language is empty."""
        return len(self._origins) - 1

    @property
    def accepted(self) -> bool:
        return bool(self._roots())

    def derivation(self) -> tuple[Rule, ...] | None:
        """A leftmost derivation of the word."""
        return tuple(self._rules(roots[0])) if (roots := self._roots()) else None

    def second_derivation(self) -> tuple[Rule, ...] | None:
        """Another, if the word is ambiguous. It leaves the first at one choice, as high up as any."""
        roots = self._roots()
        if len(roots) > 1:
            return tuple(self._rules(roots[1]))
        spans = deque(roots)
        while spans:
            span = spans.popleft()
            if self._parser.items[span.item][1]:
                first = self._first_way(span)
                if other := next((way for way in self._ways(span) if way != first), None):
                    return tuple(self._rules(roots[0], {span: other}))
                spans += self._parts(span, first)
        return None

    def attempt(self) -> tuple[tuple[Rule, ...], Rule | None]:
        """The start of a leftmost derivation that writes what was `read`, and the rule that is stuck.

        That is the innermost rule which has written something, and has more to write.
        """
        if self.read < 0:
            return (), None
        spans = [
            _Span(item, origin, self.read)
            for item, origins in self._origins[-1].items()
            for origin in _bits(origins)
            if origin < self.read and self._parser.after_dot[item] is not None
        ]
        if not spans:  # nothing was read, or a member was and nothing can follow it
            whole = self._roots(self.read)
            return tuple(self._rules(whole[0])) if whole else (), None
        path = [max(spans, key=lambda span: span.origin)]
        while parent := self._parent(path[-1]):
            path.append(parent)
        rules = tuple(rule for span in reversed(path) for rule in self._rules(span))
        return rules, self._parser.items[path[0].item][0]

    def _parent(self, span: _Span) -> _Span | None:
        """The span that first called for this one's head."""
        head = self._parser.heads[span.item]
        if span.origin == 0 and head == _START:
            return None
        item = self._waiting[span.origin][head][0]
        first_origins, _ = self._first_ways[span.origin][item][0]
        return _Span(item, next(_bits(first_origins)), span.origin)

    def _roots(self, end: int | None = None) -> list[_Span]:
        end = len(self._word) if end is None else end
        if self.read < end:
            return []
        last = set(self._parser.last_items[_START])
        return [
            _Span(item, 0, end)
            for item, origins in self._origins[end].items()
            if item in last and origins & 1
        ]

    def _first_way(self, span: _Span) -> _Way:
        """It rests on spans that were found earlier, so following first ways always ends."""
        ways = self._first_ways[span.end][span.item]
        spend(4, len(ways))
        return next(way for origins, way in ways if origins >> span.origin & 1)

    def _ways(self, span: _Span) -> Iterator[_Way]:
        for child in self._parser.last_items.get(self._parser.after_dot[span.item - 1], ()):
            middles = self._origins[span.end].get(child, 0)
            spend(0.2 + middles.bit_count() / 2)
            for middle in _bits(middles):
                if self._origins[middle].get(span.item - 1, 0) >> span.origin & 1:
                    yield _Way(middle, child)

    def _parts(self, span: _Span, way: _Way) -> list[_Span]:
        before = _Span(span.item - 1, span.origin, way.middle)
        return [before] if way.child is None else [before, _Span(way.child, way.middle, span.end)]

    def _rules(self, span: _Span, chosen: dict[_Span, _Way] | None = None) -> Iterator[Rule]:
        """The span's rule and all below it. A `chosen` way is taken once, in place of the first."""
        pending = [span]
        while pending:
            span = pending.pop()
            rule, dot = self._parser.items[span.item]
            if dot == 0:
                yield rule
            else:
                way = chosen.pop(span) if chosen and span in chosen else self._first_way(span)
                pending += reversed(self._parts(span, way))


def _bits(number: int) -> Iterator[int]:
    """The places of its ones, highest first."""
    while number:
        yield (place := number.bit_length() - 1)
        number ^= 1 << place
