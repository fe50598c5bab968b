"""How often a sample's positives use each rule, and the strings that are typical by those counts."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from math import inf, log2
from random import Random

from gi_core.errors import InputError
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.rules import NonTerminal, Rule
from gi_core.linear.grammar.sample import Sample
from gi_core.linear.grammar.sets import Group
from gi_core.linear.grammar.words import Word, in_order

UNSEEN = 0.5  # the count that each written rule gets for nothing, shared among the members of its set
LONGEST = 10  # times the longest positive: a walk that goes on may never end, and is begun again


class Usage:
    """For a grammar in DL form from either end, as every learner gives. Rejected positives do not count.

    >>> usage = Usage(Grammar.parse("S -> aSb | λ"), Sample(["", "ab", "aabb"]))
    >>> [(str(rule), count) for rule, count in usage.counts.items()], usage.bits(tuple("ab"))
    ([('S -> λ', 3), ('S -> aSb', 3)], 2.0)
    """

    def __init__(self, grammar: Grammar, sample: Sample) -> None:
        if not (grammar.table or grammar.mirrored.table):
            raise InputError("Rules are counted only for a grammar that is in DL form as it is written.")
        self.grammar, self._turn = grammar, 1 if grammar.table else -1
        groups = {rule: number for number, group in enumerate(grammar.groups) for rule in group.rules}
        self._groups = [groups[rule] for rule in grammar.rules]
        states = {name: number for number, name in enumerate(grammar.nonterminals)}
        self._rows: list[dict[str, tuple[int, int, Word]]] = [{} for _ in range(len(states) + 1)]
        for number, rule in enumerate(grammar.rules):
            symbol, target, *suffix = rule.body[:: self._turn] or ("", rule.head)
            assert isinstance(target, NonTerminal)
            self._rows[states[rule.head]][str(symbol)] = number, states[target], tuple(map(str, suffix))
        parsed = ((word, self._numbers(word)) for word in in_order(sample.positive))
        self._parsed = {word: numbers for word, numbers in parsed if numbers}
        self.accepted = list(self._parsed)
        uses = Counter(chain.from_iterable(each * sample.counts[w] for w, each in self._parsed.items()))
        self.counts = Counter({grammar.rules[number]: count for number, count in uses.items()})
        self._weights: defaultdict[NonTerminal, dict[Rule, float]] = defaultdict(dict)
        for group in grammar.groups:
            free = UNSEEN / len(group.rules)
            self._weights[group.head].update({rule: self.counts[rule] + free for rule in group.rules})

    @cached_property
    def derivations(self) -> dict[Word, list[Rule]]:
        """Of the `accepted` positives."""
        return {word: self.derivation(word) for word in self.accepted}

    def derivation(self, word: Word) -> list[Rule]:
        """The rules that derive the word, or none."""
        return [self.grammar.rules[number] for number in self._numbers(word)]

    def _numbers(self, word: Word) -> list[int]:
        numbers, word = [], word[:: self._turn]
        state, left, right = 0, 0, len(word)
        while found := self._rows[state].get(word[left] if left < right else ""):
            number, state, suffix = found
            numbers.append(number)
            if left == right:
                return numbers
            left, right = left + 1, right - len(suffix)
            if right < left or word[right : right + len(suffix)] != suffix:
                break
        return []

    def chance(self, rule: Rule) -> float:
        """That its head is rewritten by this rule."""
        return self._weights[rule.head][rule] / sum(self._weights[rule.head].values())

    def bits(self, word: Word) -> float:
        rules = self.derivation(word)
        return -sum(log2(self.chance(rule)) for rule in rules) if rules else inf

    def lonely(self) -> dict[Group, Word]:
        """The written rules that just one positive uses, each with that string."""
        users = defaultdict(list)
        for word, numbers in self._parsed.items():
            for group in set(map(self._groups.__getitem__, numbers)):
                users[group].append(word)
        return {self.grammar.groups[n]: words[0] for n, words in sorted(users.items()) if len(words) == 1}

    def drawn(self, rng: Random) -> Iterator[Word]:
        """Members without end, each rule taken by its chance."""
        longest = LONGEST * max(map(len, self.accepted), default=0) + LONGEST**2
        while self.accepted:
            left: list[str] = []
            suffixes: list[list[str]] = []
            head = self.grammar.nonterminals[0]
            while (weights := self._weights[head]) and len(left) < longest:
                (rule,) = rng.choices(list(weights), list(weights.values()))
                if not rule.body:
                    yield (*left, *chain.from_iterable(reversed(suffixes)))[:: self._turn]
                    break
                head, (symbol, _, *suffix) = rule.nonterminals[0], rule.body[:: self._turn]
                left.append(str(symbol))
                suffixes.append(list(map(str, suffix)))
