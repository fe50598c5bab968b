"""What a grammar can reach, and which of its rules take part in deriving a word."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from gi_core.linear.grammar.rules import NonTerminal, Rule

Item = TypeVar("Item", bound=Hashable)


def closure(starts: Iterable[Item], successors: Callable[[Item], Iterable[Item]]) -> set[Item]:
    """The starts, their successors, and so on."""
    seen = set(starts)
    stack = list(seen)
    while stack:
        for node in successors(stack.pop()):
            if node not in seen:
                seen.add(node)
                stack.append(node)
    return seen


def productive(rules: Sequence[Rule]) -> set[NonTerminal]:
    """The non-terminals that derive a word."""
    unproven = [set(rule.nonterminals) for rule in rules]
    users = defaultdict(list)
    for rule, names in zip(rules, unproven, strict=True):
        for name in names:
            users[name].append((rule.head, names))

    def proven_by(name: NonTerminal) -> Iterable[NonTerminal]:
        for head, names in users[name]:
            names.remove(name)
            if not names:
                yield head

    return closure([rule.head for rule in rules if not rule.nonterminals], proven_by)


def useful_rules(rules: Sequence[Rule]) -> list[Rule]:
    """The rules that some derivation of a word uses, with those of the start symbol first."""
    if not rules:
        return []
    start, alive = rules[0].head, productive(rules)
    rules = [rule for rule in rules if alive.issuperset(rule.nonterminals)]
    used: defaultdict[NonTerminal, list[NonTerminal]] = defaultdict(list)
    for rule in rules:
        used[rule.head] += rule.nonterminals
    reached = closure([start], used.__getitem__)
    return sorted((rule for rule in rules if rule.head in reached), key=lambda rule: rule.head != start)
