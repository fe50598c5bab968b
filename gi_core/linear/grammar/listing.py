"""The words of any context-free grammar, in order."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product

from gi_core.linear.grammar.budget import SHORT, USUAL, Budget, OverBudgetError, spend
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.reach import productive, useful_rules
from gi_core.linear.grammar.rules import Rule, Symbol
from gi_core.linear.grammar.words import Word

STEPS_A_WORD, STEPS_A_SYMBOL = 1000, 5  # that each word adds to the budget, so that a long list may go on
LONGEST_PAID = 1000  # symbols


def members(grammar: Grammar) -> Iterator[Word]:
    """Every word of the language once, shortest first and then alphabetically.

    >>> ["".join(word) for word in islice(members(Grammar.parse("S -> SS | (S) | λ")), 4)]
    ['', '()', '(())', '()()']

    Where the next word takes too much work, an InputError says so.
    """
    return _listed(grammar, USUAL)


def first_members(grammar: Grammar, most: int) -> list[Word]:
    """For examples: the first `most` words, or as many as are found at once."""
    words: list[Word] = []
    with suppress(OverBudgetError):
        for word in islice(_listed(grammar, SHORT), most):
            words.append(word)
    return words


def _listed(grammar: Grammar, steps: int) -> Iterator[Word]:
    budget = Budget("Listing the strings of this grammar", steps, "The next one may be very long.")
    for word in budget.over(_members(grammar)):
        budget.steps += STEPS_A_WORD + STEPS_A_SYMBOL * min(len(word), LONGEST_PAID)
        yield word


def _members(grammar: Grammar) -> Iterator[Word]:
    if grammar.dl_table:
        yield from grammar.dl_table.members()
        return
    layers, length, listed = Layers(grammar, most=16), 0, 0
    while (words := layers.of_length(length)) or length <= 2 * layers.longest:
        yield from words[listed:]
        if len(words) < layers.most:
            length, listed = length + 1, 0
        else:
            layers, listed = Layers(grammar, 4 * layers.most), len(words)


class Layers:
    """The first `most` words of each length, built from the shorter words of the grammar's parts.

    A part is a symbol or the beginning of a body: a shorter beginning joined to one more symbol.
    """

    def __init__(self, grammar: Grammar, most: int) -> None:
        self.most = most
        self.longest = 1  # of any part so far; no part can outgrow this by more than joining two
        self.work = 0
        self._length = 0
        self._words: list[dict[int, list[Word]]] = []  # for each part, by length, λ left out
        self._parts: dict[Symbol | tuple[int, int], int] = {}
        self._joins: list[tuple[int, int, int]] = []
        self._heirs: defaultdict[int, list[int]] = defaultdict(list)  # they derive all that the key does
        rules = useful_rules(grammar.rules)
        without_terminals = [rule for rule in rules if len(rule.nonterminals) == len(rule.body)]
        self._start = self._part(rules[0].head if rules else "")
        self._nullable = {self._part(name) for name in productive(without_terminals)}
        for rule in rules:
            self._add(rule)

    def of_length(self, length: int) -> list[Word]:
        if length == 0:
            return [()] if self._start in self._nullable else []
        while self._length < length:
            self._length += 1
            self._grow(self._length)
        return self._words[self._start].get(length, [])

    def _part(self, key: Symbol | tuple[int, int]) -> int:
        if key not in self._parts:
            self._parts[key] = len(self._words)
            self._words.append({})
        return self._parts[key]

    def _add(self, rule: Rule) -> None:
        if not rule.body:
            return
        left, *others = map(self._part, rule.body)
        for right in others:
            is_new = (left, right) not in self._parts
            whole = self._part((left, right))
            if is_new:
                self._joins.append((whole, left, right))
                for one, other in (left, right), (right, left):
                    if other in self._nullable:
                        self._heirs[one].append(whole)
                if {left, right} <= self._nullable:
                    self._nullable.add(whole)
            left = whole
        self._heirs[left].append(self._part(rule.head))

    def _grow(self, length: int) -> None:
        news = [(whole, self._join(left, right, length)) for whole, left, right in self._joins]
        if length == 1:
            news += [(part, {(a,)}) for a, part in self._parts.items() if a and isinstance(a, str)]
        while news:
            part, words = news.pop()
            known = self._words[part].get(length, [])
            self.work += 1 + len(words) + len(known)
            spend(1 + len(self._heirs[part]), (len(words) + len(known)) * (3 + length / 10))
            if (merged := sorted(words.union(known))[: self.most]) != known:
                self._words[part][length], self.longest = merged, length
                news += [(heir, set(merged)) for heir in self._heirs[part]]

    def _join(self, left: int, right: int, length: int) -> set[Word]:
        lefts, rights = self._words[left], self._words[right]
        cuts = list(lefts) if len(lefts) < len(rights) else [length - n for n in rights]
        pairs = [product(lefts[n], rights[length - n]) for n in cuts if n in lefts and length - n in rights]
        words: list[Word] = []
        spend(1, len(cuts))
        for some in pairs:
            words += (joined := [u + v for u, v in islice(some, self.most)])
            spend(1, len(joined) * (2 + length))
        self.work += len(cuts) + len(words)
        return set(words)
