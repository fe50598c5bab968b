"""How often a sample's positives use each rule, and the strings that are typical by those counts."""

from collections import Counter, defaultdict
from collections.abc import Iterator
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
        self._rules = {(rule.head, rule.body[:: self._turn][:1]): rule for rule in grammar.rules}
        parsed = ((word, self.derivation(word)) for word in in_order(sample.positive))
        self.derivations = {word: rules for word, rules in parsed if rules}
        self.counts: Counter[Rule] = Counter()
        for word, rules in self.derivations.items():
            self.counts.update(rules * sample.counts[word])
        self._weights: defaultdict[NonTerminal, dict[Rule, float]] = defaultdict(dict)
        for group in grammar.groups:
            free = UNSEEN / len(group.rules)
            self._weights[group.head].update({rule: self.counts[rule] + free for rule in group.rules})

    def derivation(self, word: Word) -> list[Rule]:
        """The rules that derive the word, or none."""
        rules: list[Rule] = []
        word, left, right = word[:: self._turn], 0, len(word)
        head = next(iter(self.grammar.nonterminals), None)
        while head and (rule := self._rules.get((head, word[left : min(left + 1, right)]))):
            rules.append(rule)
            if not rule.body:
                return rules
            _, target, *suffix = rule.body[:: self._turn]
            left, right = left + 1, right - len(suffix)
            if right < left or word[right : right + len(suffix)] != tuple(suffix):
                break
            head = target if isinstance(target, NonTerminal) else None
        return []

    def chance(self, rule: Rule) -> float:
        """That its head is rewritten by this rule."""
        return self._weights[rule.head][rule] / sum(self._weights[rule.head].values())

    def bits(self, word: Word) -> float:
        rules = self.derivation(word)
        return -sum(log2(self.chance(rule)) for rule in rules) if rules else inf

    def lonely(self) -> dict[Group, Word]:
        """The written rules that just one positive uses, each with that string."""
        numbers = {rule: n for n, group in enumerate(self.grammar.groups) for rule in group.rules}
        users = defaultdict(list)
        for word, rules in self.derivations.items():
            for number in {numbers[rule] for rule in rules}:
                users[number].append(word)
        return {self.grammar.groups[n]: words[0] for n, words in sorted(users.items()) if len(words) == 1}

    def drawn(self, rng: Random) -> Iterator[Word]:
        """Members without end, each rule taken by its chance."""
        while self.derivations:
            left: list[str] = []
            suffixes: list[list[str]] = []
            head = self.grammar.nonterminals[0]
            while weights := self._weights[head]:
                (rule,) = rng.choices(list(weights), list(weights.values()))
                if not rule.body:
                    yield (*left, *chain.from_iterable(reversed(suffixes)))[:: self._turn]
                    break
                head, (symbol, _, *suffix) = rule.nonterminals[0], rule.body[:: self._turn]
                left.append(str(symbol))
                suffixes.append(list(map(str, suffix)))
