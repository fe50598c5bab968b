"""From a grammar to a regular expression: by way of the smallest automaton, whose states are eliminated."""

from collections import defaultdict
from collections.abc import Iterator

from gi_core.errors import InputError
from gi_core.linear.analysis.patterns import (
    EMPTY,
    OneOf,
    Pattern,
    Repeat,
    alternation,
    concatenation,
    reverse,
    write_pattern,
)
from gi_core.linear.grammar.budget import USUAL, spend, within
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.dl_form import determinise
from gi_core.linear.grammar.reach import closure, useful_rules
from gi_core.linear.grammar.rules import Rule, Symbol
from gi_core.linear.grammar.table import StateRules, Table

MOST_STATES = 500
LONGEST_PATTERN = 10_000  # characters
MUCH_SHORTER = 2 / 3  # a pattern from the right must be, since people read from the left
FEW_STATES = 40  # with so few, more than one order of elimination is tried

_START, _END = -1, -2
_SPACE = OneOf(frozenset(" "))


def regex(grammar: Grammar) -> str:
    r"""A pattern for `re.fullmatch` that matches just the grammar's strings. Words have a space between them.

    >>> print(regex(Grammar.parse("S -> [A-Z][A-Z]-N\nN -> [0-9]N | [0-9]")))
    [A-Z]{2}-[0-9]+
    """
    if not useful_rules(grammar.rules):
        return "(?!)"
    spaced = grammar.has_words and " " not in grammar.alphabet
    forwards, backwards = _shortest(grammar, spaced), _shortest(grammar.mirrored, spaced, mirrored=True)
    if backwards and (not forwards or len(backwards) < MUCH_SHORTER * len(forwards)):
        return backwards
    if not forwards:
        raise _refusal(grammar)
    return forwards


def _shortest(grammar: Grammar, spaced: bool, mirrored: bool = False) -> str | None:
    automaton = determinise(grammar.rules, suffixes=False)
    if not automaton or not (smallest := within(USUAL, lambda: minimised(automaton))):
        return None
    try:
        texts = [write_pattern(reverse(each) if mirrored else each) for each in _patterns(smallest, spaced)]
    except RecursionError:  # brackets too deep for `re` as well
        return None
    return min(texts, key=len, default=None)


def minimised(automaton: Table) -> Table | None:
    """Moore's algorithm: split the states until those of a block act alike. None if there are too many."""
    block, count = [int(state in automaton.final) for state in range(len(automaton.moves))], 0
    while count < (count := len(set(block))):
        if count > MOST_STATES:
            return None
        spend(sum(1 + len(moves) / 4 for moves in automaton.moves))
        numbers: dict[object, int] = {}
        block = [
            numbers.setdefault((own, *((a, block[to]) for a, (to, _) in moves.items())), len(numbers))
            for own, moves in zip(block, automaton.moves, strict=True)
        ]
    example = {number: state for state, number in enumerate(block)}

    def row_of(number: int) -> StateRules[int]:
        state = example[number]
        return state in automaton.final, {a: (block[to], ()) for a, (to, _) in automaton.moves[state].items()}

    return Table.explore(block[0], row_of)


def _patterns(automaton: Table, spaced: bool) -> Iterator[Pattern]:
    """A pattern for each order of elimination that keeps it short enough."""
    states = list(range(len(automaton.moves)))
    orders = [None, states, states[::-1]] if len(states) <= FEW_STATES else [None]
    for order in orders:
        graph, left = _Graph(automaton, spaced), set(states)
        while left and graph.size <= LONGEST_PATTERN:
            state = order[-len(left)] if order else min(left, key=graph.cost)
            graph.eliminate(state)
            left.remove(state)
        if graph.size <= LONGEST_PATTERN:
            yield graph.arrows[_START][_END]


class _Graph:
    """An automaton whose arrows hold patterns. If `spaced`, a space goes before each word but the first."""

    def __init__(self, automaton: Table, spaced: bool) -> None:
        self.arrows: defaultdict[int, dict[int, Pattern]] = defaultdict(dict)
        self.size = 0  # characters on all arrows
        self._sources: defaultdict[int, dict[int, None]] = defaultdict(dict)
        self._costs: dict[int, tuple[int, int]] = {}
        for state, moves in enumerate(automaton.moves):
            symbols = defaultdict(set)
            for a, (target, _) in moves.items():
                symbols[target].add(a)
            for target, some in symbols.items():
                self._add(state, target, concatenation(_SPACE if spaced else EMPTY, OneOf(frozenset(some))))
                if spaced and state == 0:
                    self._add(_START, target, OneOf(frozenset(some)))
            if state in automaton.final:
                self._add(state, _END, EMPTY)
        if not spaced:
            self._add(_START, 0, EMPTY)
        elif 0 in automaton.final:
            self._add(_START, _END, EMPTY)

    def cost(self, state: int) -> tuple[int, int]:
        """By how many characters its elimination would lengthen the arrows. Later states win a tie."""
        if state not in self._costs:
            into = [
                len(self.arrows[source][state].text) for source in self._sources[state] if source != state
            ]
            out = [len(pattern.text) for target, pattern in self.arrows[state].items() if target != state]
            loop = len(self.arrows[state].get(state, EMPTY).text)
            growth = (
                sum(into) * (len(out) - 1) + sum(out) * (len(into) - 1) + loop * (len(into) * len(out) - 1)
            )
            self._costs[state] = growth, -state
        return self._costs[state]

    def eliminate(self, state: int) -> None:
        """Give each way through the state an arrow of its own."""
        out = self.arrows.pop(state)
        into = {
            source: self.arrows[source].pop(state)
            for source in self._sources.pop(state, {})
            if source != state
        }
        self.size -= sum(len(pattern.text) for pattern in [*into.values(), *out.values()])
        loop = Repeat(out.pop(state)) if state in out else EMPTY
        for target in out:
            del self._sources[target][state]
            self._costs.pop(target, None)
        for source, before in into.items():
            for target, after in out.items():
                self._add(source, target, concatenation(before, loop, after))

    def _add(self, source: int, target: int, pattern: Pattern) -> None:
        if target in self.arrows[source]:
            self.size -= len(self.arrows[source][target].text)
            pattern = alternation([self.arrows[source][target], pattern])
        self.arrows[source][target], self._sources[target][source] = pattern, None
        self.size += len(pattern.text)
        self._costs.pop(source, None)
        self._costs.pop(target, None)


def _refusal(grammar: Grammar) -> InputError:
    if rules := _nesting(useful_rules(grammar.rules)):
        return InputError(
            f"No regular expression was found: with {' and '.join(map(str, rules))}, {rules[0].head} derives "
            "itself with symbols on both sides. A regular expression cannot count such nesting, "
            "so the language may not be regular."
        )
    return InputError(
        "The language is regular, but no regular expression of a readable size was found: "
        f"the limits are {MOST_STATES} states of an automaton and {LONGEST_PATTERN:,} characters."
    )


def _nesting(rules: list[Rule]) -> list[Rule]:
    """Rules by which a non-terminal embeds itself. Without any, the language is regular (Chomsky, 1959)."""
    users: defaultdict[Symbol, list[Symbol]] = defaultdict(list)
    for head, body in rules:
        for symbol in body:
            users[symbol].append(head)
    terminals: list[Symbol] = [symbol for symbol in users if isinstance(symbol, str)]
    writing = closure(terminals, lambda symbol: users[symbol])
    cycle = _cycles(rules)
    left: dict[int, Rule] = {}
    right: dict[int, Rule] = {}
    for rule in rules:
        written = [at for at, symbol in enumerate(rule.body) if symbol in writing]
        for at in (at for at in written if cycle.get(rule.body[at]) == cycle[rule.head]):
            if written[0] < at < written[-1]:
                return [rule]
            if written[0] < at:
                left.setdefault(cycle[rule.head], rule)
            if at < written[-1]:
                right.setdefault(cycle[rule.head], rule)
    return next((list(dict.fromkeys([left[n], right[n]])) for n in left if n in right), [])


def _cycles(rules: list[Rule]) -> dict[Symbol, int]:
    """A number for each head, which those share that lead to each other."""
    import networkx as nx

    uses: nx.DiGraph[Symbol] = nx.DiGraph()
    uses.add_nodes_from(rule.head for rule in rules)
    uses.add_edges_from((rule.head, name) for rule in rules for name in rule.nonterminals)
    return {head: n for n, heads in enumerate(nx.strongly_connected_components(uses)) for head in heads}
