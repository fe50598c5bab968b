"""How a grammar, as it was written, derives a string, or how far it gets."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from gi_core.errors import InputError
from gi_core.linear.grammar.budget import USUAL, Budget, spend, within
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.rules import NonTerminal, Rule
from gi_core.linear.grammar.words import Word

LONGEST_NOT_LINEAR = 1000  # symbols; Earley's parser may take cubic time
STEPS_A_RULE = 3  # that a linear grammar tries, so that a deterministic one stays within its budget


class Sides(NamedTuple):
    """A linear rule's body: terminals, at most one non-terminal, terminals."""

    left: Word
    inner: NonTerminal | None
    right: Word

    @classmethod
    def of(cls, rule: Rule) -> "Sides":
        terminals = tuple(symbol for symbol in rule.body if isinstance(symbol, str))
        inner = next(iter(rule.nonterminals), None)
        cut = rule.body.index(inner) if inner else len(terminals)
        return cls(terminals[:cut], inner, terminals[cut:])


@dataclass(frozen=True)
class Stuck:
    """No rule of `at` derives word[left:right]. `nearest` is one that fits the left end, but not the rest.

    For a grammar that is not linear `at` is None, and no member starts with word[:right]. `nearest` is then
    the innermost rule that was under way.
    """

    at: NonTerminal | None
    left: int
    right: int
    nearest: Rule | None = None


@dataclass(frozen=True)
class Parse:
    """A leftmost derivation of `word`, or the attempt that got furthest."""

    word: Word
    rules: tuple[Rule, ...]
    stuck: Stuck | None = None

    @property
    def accepted(self) -> bool:
        return self.stuck is None

    @property
    def involved(self) -> list[Rule]:
        """The rules that the verdict passed through."""
        nearest = [self.stuck.nearest] if self.stuck and self.stuck.nearest else []
        return list(dict.fromkeys([*self.rules, *nearest]))


def is_linear(grammar: Grammar) -> bool:
    return all(len(rule.nonterminals) <= 1 for rule in grammar.rules)


def parse_all(grammar: Grammar, words: Sequence[Word]) -> list[Parse]:
    """
    >>> (parse,) = parse_all(Grammar.parse("S -> aSb | c"), [tuple("aacab")])
    >>> len(parse.rules), parse.word[parse.stuck.left : parse.stuck.right]
    (1, ('a', 'c', 'a'))
    """
    if not grammar.rules:
        return [Parse(word, (), Stuck(None, 0, 0)) for word in words]
    longest = max(map(len, words), default=0)
    if longest > LONGEST_NOT_LINEAR and not is_linear(grammar):
        raise InputError(
            f"A grammar that is not linear is traced on up to {LONGEST_NOT_LINEAR:,} symbols, "
            f"not {longest:,}."
        )
    strings = f"{longest:,} symbols" if len(words) == 1 else f"{len(words):,} strings"
    advice = "The grammar has too many ways to derive them, or a derivation is too long."
    with Budget(f"Tracing {strings}", USUAL + STEPS_A_RULE * sum(len(word) + 1 for word in words), advice):
        if not is_linear(grammar):
            return [_from_the_left(grammar, word) for word in words]
        rules = _by_first_symbol(grammar)
        return [_from_both_ends(rules, grammar.nonterminals[0], word) for word in words]


def second_parse(grammar: Grammar, first: Parse) -> Parse | None:
    """Another derivation of an ambiguous word. None is sought past `LONGEST_NOT_LINEAR`, or the budget."""
    if not first.accepted or grammar.table or len(first.word) > LONGEST_NOT_LINEAR:
        return None
    return within(USUAL, lambda: _other_parse(grammar, first))


def _other_parse(grammar: Grammar, first: Parse) -> Parse | None:
    chart = grammar.earley.chart(first.word)
    found = (
        rules for rules in (chart.derivation(), chart.second_derivation()) if rules and rules != first.rules
    )
    return next((Parse(first.word, rules) for rules in found), None)


def _from_the_left(grammar: Grammar, word: Word) -> Parse:
    chart = grammar.earley.chart(word)
    if rules := chart.derivation():
        return Parse(word, rules)
    rules, nearest = chart.attempt()
    return Parse(
        word,
        rules,
        Stuck(None, chart.read, chart.read + 1, nearest) if chart.read >= 0 else Stuck(None, 0, 0),
    )


_Place = tuple[NonTerminal, int, int]  # this non-terminal must derive word[left:right]
_Fitting = Callable[[NonTerminal, Word], list[tuple[Rule, Sides]]]


def _by_first_symbol(grammar: Grammar) -> _Fitting:
    """A function for the rules of a head that open with a symbol or with none, in their written order."""
    numbers = defaultdict(list)
    sides = list(map(Sides.of, grammar.rules))
    for number, rule in enumerate(grammar.rules):
        numbers[rule.head, sides[number].left[:1]].append(number)

    @cache
    def fitting(head: NonTerminal, first: Word) -> list[tuple[Rule, Sides]]:
        return [(grammar.rules[n], sides[n]) for n in sorted({*numbers[head, first], *numbers[head, ()]})]

    return fitting


def _from_both_ends(rules: _Fitting, start: NonTerminal, word: Word) -> Parse:
    """Try every rule that fits both ends. A deterministic grammar offers one at a time."""
    came_by: dict[_Place, tuple[_Place, Rule] | None] = {(start, 0, len(word)): None}

    def path(place: _Place) -> tuple[Rule, ...]:
        used = []
        while link := came_by[place]:
            place, rule = link
            used.append(rule)
        return tuple(reversed(used))

    stack = list(came_by)
    furthest = Stuck(start, 0, len(word))
    while stack:
        place = at, left, right = stack.pop()
        nearest = None
        spend(1 + len(fitting := rules(at, word[left : min(left + 1, right)])))
        for rule, (before, inner, after) in fitting:
            i, j = left + len(before), right - len(after)
            if word[left : min(i, right)] != before[: right - left]:
                continue
            if not inner and i == j:
                return Parse(word, (*path(place), rule))
            if not inner or i > j or word[j:right] != after:
                nearest = rule if rule.body and left < right and (inner or not nearest) else nearest
            elif (inner, i, j) not in came_by:
                came_by[inner, i, j] = place, rule
                stack.append((inner, i, j))
        if right - left <= furthest.right - furthest.left:
            furthest = Stuck(at, left, right, nearest)
    assert furthest.at
    return Parse(word, path((furthest.at, furthest.left, furthest.right)), furthest)
