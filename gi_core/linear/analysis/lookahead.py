"""FIRST and FOLLOW for linear grammars."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from gi_core.linear.grammar.parsing import Sides
from gi_core.linear.grammar.reach import productive
from gi_core.linear.grammar.rules import NonTerminal, Rule

NOTHING = ""  # what comes first in λ, and next at the end of a string

Links = Iterable[tuple[NonTerminal, NonTerminal]]
TerminalSets = defaultdict[NonTerminal, set[str]]


def first_symbols(rules: Sequence[Rule]) -> TerminalSets:
    """FIRST, for rules that are all productive."""
    sides = [(rule.head, Sides.of(rule)) for rule in rules]
    leading = [(T, U, v) for T, (u, U, v) in sides if U and not u]
    nullable = productive([rule for rule in rules if len(rule.nonterminals) == len(rule.body)])
    seeds = [(T, u[0]) for T, (u, _, _) in sides if u]
    seeds += [(T, v[0]) for T, U, v in leading if v and U in nullable]
    first = _spread(seeds, ((U, T) for T, U, _ in leading))
    for T in nullable:
        first[T].add(NOTHING)
    return first


def lookaheads(rules: Sequence[Rule]) -> dict[Rule, set[str]]:
    """For each of these useful rules, the symbols that can come next when a derivation picks it."""
    sides = {rule: Sides.of(rule) for rule in rules}
    first = first_symbols(rules)
    seeds = [(rule.head, NOTHING) for rule in rules[:1]]
    seeds += [(U, v[0]) for _, U, v in sides.values() if U and v]
    follow = _spread(seeds, ((rule.head, U) for rule, (_, U, v) in sides.items() if U and not v))
    found = {}
    for rule, (u, U, v) in sides.items():
        found[rule] = {u[0]} if u else first[U] if U else {NOTHING}
        if NOTHING in found[rule]:
            found[rule] = found[rule] - {NOTHING} | ({v[0]} if v else follow[rule.head])
    return found


def _spread(seeds: Iterable[tuple[NonTerminal, str]], links: Links) -> TerminalSets:
    """Give each non-terminal its own symbols and those of all that link to it."""
    onward = defaultdict(list)
    for source, target in links:
        onward[source].append(target)
    found: TerminalSets = defaultdict(set)
    stack = list(seeds)
    while stack:
        T, a = stack.pop()
        if a not in found[T]:
            found[T].add(a)
            stack += ((U, a) for U in onward[T])
    return found
