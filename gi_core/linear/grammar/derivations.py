"""Derivations that try a grammar out: short ones through each rule and pair of rules, and random ones.

A derivation is leftmost, so the rules below a non-terminal are a slice of it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import count
from random import Random

from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.reach import useful_rules
from gi_core.linear.grammar.rules import NonTerminal, Rule, derived
from gi_core.linear.grammar.words import Word

Derivation = tuple[Rule, ...]
_Context = tuple[Derivation, Derivation]  # the rules before and after those below one non-terminal

MOST_RULES = 300  # in one derivation
MOST_CHOICES = 25  # that a random derivation makes before it takes the shortest way out


class Derivations:
    def __init__(self, grammar: Grammar) -> None:
        rules = useful_rules(grammar.rules)
        self._shortest = _shortest_derivations(rules)
        self._rules: defaultdict[NonTerminal, list[Rule]] = defaultdict(list)
        for rule in rules:
            if all(name in self._shortest for name in (rule.head, *rule.nonterminals)):
                self._rules[rule.head].append(rule)
        self._start = rules[0].head if rules and rules[0].head in self._shortest else None
        self._contexts = self._shortest_contexts()

    def of_each_rule(self) -> Iterator[Derivation]:
        for name, (before, after) in self._contexts.items():
            for rule in self._rules[name]:
                yield (*before, rule, *self._finish(rule.nonterminals), *after)

    def of_each_pair(self) -> Iterator[Derivation]:
        """Each rule, with each of its non-terminals rewritten by each rule of that."""
        for name, context in self._contexts.items():
            for rule in self._rules[name]:
                for inner, (before, after) in self._inside(rule, context):
                    for child in self._rules[inner]:
                        yield (*before, child, *self._finish(child.nonterminals), *after)

    def at_random(self, rng: Random) -> Iterator[Derivation]:
        """Without end, unless the language is empty. Rules that lead on are favoured, so that they nest."""
        while self._start:
            derivation = self._shortest[self._start]
            for _ in range(rng.randint(2, MOST_CHOICES)):
                at = rng.randrange(len(derivation))
                rules = self._rules[derivation[at].head]
                rule = max(rng.choices(rules, k=2), key=lambda rule: bool(rule.nonterminals))
                derivation = self._rewritten(derivation, at, rule, rng)
            yield derivation

    def _rewritten(self, derivation: Derivation, at: int, rule: Rule, rng: Random) -> Derivation:
        """With another rule at one place. What stood there goes below it if it can."""
        end, names = _end(derivation, at), rule.nonterminals
        below = [self._shortest[name] for name in names]
        if places := [n for n, name in enumerate(names) if name == rule.head]:
            below[rng.choice(places)] = derivation[at:end]
        changed = (*derivation[:at], rule, *(each for part in below for each in part), *derivation[end:])
        return changed if len(changed) <= MOST_RULES else derivation

    def shrunk(self, derivation: Derivation, fails: Callable[[Word], bool]) -> Word:
        """The word of a derivation that still `fails`, and of which no simpler one does."""
        word, passing = derived(derivation), set()
        while True:
            for simpler in self._simpler(derivation):
                shorter = derived(simpler)
                if len(shorter) < len(word) and shorter not in passing:
                    if fails(shorter):
                        derivation, word = simpler, shorter
                        break
                    passing.add(shorter)
            else:
                return word

    def _simpler(self, derivation: Derivation) -> Iterator[Derivation]:
        """A part of the tree put in its shortest context, made shortest, or replaced by a part of it."""
        ends = [_end(derivation, at) for at in range(len(derivation))]
        for at, (rule, end) in enumerate(zip(derivation, ends, strict=True)):
            before, after = self._contexts.get(rule.head, (derivation[:at], derivation[end:]))
            yield (*before, *derivation[at:end], *after)
            inner = (derivation[n : ends[n]] for n in range(at + 1, end) if derivation[n].head == rule.head)
            for part in self._shortest[rule.head], *inner:
                yield (*derivation[:at], *part, *derivation[end:])

    def _finish(self, names: list[NonTerminal]) -> Derivation:
        return tuple(rule for name in names for rule in self._shortest[name])

    def _inside(self, rule: Rule, context: _Context) -> Iterator[tuple[NonTerminal, _Context]]:
        """The context of each non-terminal of a rule, given that of its head."""
        (before, after), names = context, rule.nonterminals
        for at, name in enumerate(names):
            yield name, ((*before, rule, *self._finish(names[:at])), (*self._finish(names[at + 1 :]), *after))

    def _shortest_contexts(self) -> dict[NonTerminal, _Context]:
        contexts: dict[NonTerminal, _Context] = {}
        order = count(1)
        queue: list[tuple[int, int, NonTerminal, _Context]] = (
            [(0, 0, self._start, ((), ()))] if self._start else []
        )
        while queue:
            _, _, name, context = heappop(queue)
            if name not in contexts:
                contexts[name] = context
                for rule in self._rules[name]:
                    for inner, (before, after) in self._inside(rule, context):
                        if inner not in contexts and len(before + after) <= MOST_RULES:
                            heappush(queue, (_length(before + after), next(order), inner, (before, after)))
        return contexts


def _shortest_derivations(rules: list[Rule]) -> dict[NonTerminal, Derivation]:
    """Knuth's form of Dijkstra's algorithm. A non-terminal that needs over `MOST_RULES` is left out."""
    shortest: dict[NonTerminal, Derivation] = {}
    users = defaultdict(list)
    queue: list[tuple[int, int, Derivation]] = []

    def offer(number: int) -> None:
        if all(name in shortest for name in rules[number].nonterminals):
            whole = (rules[number], *(rule for name in rules[number].nonterminals for rule in shortest[name]))
            if len(whole) <= MOST_RULES:
                heappush(queue, (_length(whole), number, whole))

    for number, rule in enumerate(rules):
        for name in set(rule.nonterminals):
            users[name].append(number)
        offer(number)
    while queue:
        *_, derivation = heappop(queue)
        if (head := derivation[0].head) not in shortest:
            shortest[head] = derivation
            for number in users[head]:
                offer(number)
    return shortest


def _length(rules: Derivation) -> int:
    return sum(isinstance(symbol, str) for rule in rules for symbol in rule.body)


def _end(derivation: Derivation, at: int) -> int:
    """Where the part of the tree that starts at this rule ends."""
    open_names = 1
    while open_names:
        open_names += len(derivation[at].nonterminals) - 1
        at += 1
    return at
