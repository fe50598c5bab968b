"""Regular expressions, as Python's `re` writes them, read as the grammar of their smallest automaton."""

import re
import string
import warnings
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from re import _parser  # type: ignore[attr-defined]  # so that the syntax and its messages are Python's own
from typing import Any

from gi_core.errors import InputError
from gi_core.linear import Grammar, NonTerminal, Rule
from gi_core.linear.analysis.regex import MOST_STATES, minimised
from gi_core.linear.grammar.reach import closure
from gi_core.linear.grammar.rules import Symbol
from gi_core.linear.grammar.table import StateRules, Table
from gi_core.linear.grammar.words import is_empty_mark, tidy

MOST_RULES = 50_000  # before the automaton is made deterministic
MOST_WORK = 300_000  # states visited while it is
_CLASSES = {
    _parser.CATEGORY_DIGIT: string.digits,
    _parser.CATEGORY_WORD: f"{string.ascii_letters}{string.digits}_",
    _parser.CATEGORY_SPACE: " ",
}
_SIGNS = {"∪": "|", "∣": "|", "^*": "*", "^+": "+", "⁺": "+", "·": "", "⋅": "", "∘": ""}
_ANYTHING = "A dot, [^…], \\D, \\W and \\S stand for any symbol at all. List those that you mean, as in [ab]."
_TOO_LARGE = f"The regular expression is too large: its automaton may have at most {MOST_STATES} states."


def pattern_in(text: str) -> str | None:
    """The pattern that a typed target is: one between slashes, or a line with an operator that is no rule.

    >>> [pattern_in(text) for text in ("/ab/", "(a | b)*", "S -> a*", "S = aS | b", "ab")]
    ['ab', '(a|b)*', None, None, None]
    """
    if "\n" in (text := tidy(text).strip()):
        return None
    if len(text) > 1 and text[0] == text[-1] == "/":
        return text[1:-1]
    is_rule = re.search(r"[-=–—]>|:=|[→⟶⇒⟹↦➔➜➝🡪\uf0e0\uf0e8]|^<\?|^[A-Z<][\w>]*(\s|[-–—=:>~])", text)
    if is_rule or not re.search(r"[*+?|∪∣⁺\[{\\]", text):
        return None
    return _from_textbook(text)


def _from_textbook(text: str) -> str:
    r"""A book's signs become Python's, outside sets and escapes. Over up to three symbols, spaces are layout.

    >>> _from_textbook("(a ∪ eps)^* · {a, b} b"), _from_textbook("[a∪]+ b | c")
    ('(a|λ)*(a|b)b', '[a∪]+ b|c')
    """
    text = re.sub(r"(?<!\\)\{([^\W\d](?:, *[^\W\d])+|0, *1(?=\}\^?\*))\}", _choice, text)
    parts = re.findall(r"\[\^?\]?(?:\\.|[^]\\])*\]|\\(?:(?:var)?epsilon|lambda)|\\.|\^[*+]|\w+|.", text)
    text = "".join("λ" if is_empty_mark(part) else _SIGNS.get(part, part) for part in parts)
    if re.search(r"[\[\\]", text) or len(set(re.findall(r"[^\Wλ]", text))) > 3:
        return re.sub(r" *\| *", "|", text)
    if "Σ" in text:
        raise InputError("Σ stands for any symbol, but no alphabet is given. List them, as in (a|b).")
    return text.replace(" ", "")


def _choice(members: re.Match[str]) -> str:
    return f"({members[1].replace(',', '|')})"


def read(pattern: str) -> Grammar:
    """The whole string must match. λ and ε are the empty string.

    >>> print(read("(ab)*c"))
    S -> aA | cB
    A -> bS
    B -> λ
    """
    names = map(NonTerminal.numbered, count())
    start, end = next(names), next(names)
    rules = []
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = _parser.parse(pattern)
        if tree.state.flags != re.UNICODE:
            raise InputError("A regular expression cannot set flags, such as (?i), here.")
        for rule in _sequence(_without_anchors(list(tree)), start, end, names):
            rules.append(rule)
            if len(rules) > MOST_RULES:
                raise InputError(_TOO_LARGE)
    except re.error as error:
        raise InputError(f"The regular expression is not valid: {error}.") from None
    except (RecursionError, OverflowError):
        raise InputError(_TOO_LARGE) from None
    if not (smallest := minimised(_deterministic(rules, start, end))):
        raise InputError(_TOO_LARGE)
    return Grammar(smallest.rules())


def _deterministic(rules: list[Rule], start: NonTerminal, end: NonTerminal) -> Table:
    """The subset construction."""
    free: defaultdict[Symbol, list[Symbol]] = defaultdict(list)
    reading: defaultdict[Symbol, list[tuple[str, Symbol]]] = defaultdict(list)
    for head, (*symbols, target) in rules:
        if symbols:
            reading[head].append((str(symbols[0]), target))
        else:
            free[head].append(target)
    work = 0

    def row_of(states: frozenset[Symbol]) -> StateRules[frozenset[Symbol]]:
        nonlocal work
        reached, targets = closure(states, free.__getitem__), defaultdict(set)
        for a, target in (move for state in reached for move in reading[state]):
            targets[a].add(target)
        if (work := work + len(reached) + len(targets)) > MOST_WORK:
            raise InputError(_TOO_LARGE)
        return end in reached, {a: (frozenset(some), ()) for a, some in targets.items()}

    return Table.explore(frozenset[Symbol]({start}), row_of)


def _without_anchors(parts: list[Any]) -> list[Any]:
    """^ and $ at the ends say nothing, since the whole string must match."""
    first = 1 if parts[:1] == [(_parser.AT, _parser.AT_BEGINNING)] else 0
    return parts[first : -1 if parts[-1:] == [(_parser.AT, _parser.AT_END)] else None]


def _sequence(
    parts: Any, start: NonTerminal, end: NonTerminal, names: Iterator[NonTerminal]
) -> Iterator[Rule]:
    """Thompson's construction: the rules that lead from `start` to `end` by reading the parts in turn."""
    for kind, value in parts:
        yield Rule(start, (before := next(names),))
        yield from _part(kind, value, before, start := next(names), names)
    yield Rule(start, (end,))


def _part(
    kind: Any, value: Any, start: NonTerminal, end: NonTerminal, names: Iterator[NonTerminal]
) -> Iterator[Rule]:
    match kind:
        case _parser.LITERAL | _parser.IN:
            for a in _symbols([(kind, value)] if kind is _parser.LITERAL else value):
                yield Rule(start, (end,) if a in "λε" else (a, end))
        case _parser.BRANCH:
            for option in value[1]:
                yield from _sequence(option, start, end, names)
        case _parser.SUBPATTERN if not value[1] and not value[2]:
            yield from _sequence(value[3], start, end, names)
        case _parser.MAX_REPEAT | _parser.MIN_REPEAT:
            least, most, unit = value
            for done in range(least if most == _parser.MAXREPEAT else most):
                if done >= least:
                    yield Rule(start, (end,))
                yield from _sequence(unit, start, start := next(names), names)
            if most == _parser.MAXREPEAT:
                yield from _sequence(unit, start, start, names)
            yield Rule(start, (end,))
        case _parser.ANY | _parser.NOT_LITERAL:
            raise InputError(_ANYTHING)
        case _:
            raise InputError(
                "A regular expression may hold symbols, sets, brackets, |, *, +, ? and {m,n} here, "
                "but no back-reference, look-around, flag or inner anchor."
            )


def _symbols(members: Any) -> Iterator[str]:
    for kind, value in members:
        if kind is _parser.LITERAL:
            yield chr(value)
        elif kind is _parser.RANGE:
            yield from map(chr, range(value[0], value[1] + 1))
        elif kind is _parser.CATEGORY and value in _CLASSES:
            yield from _CLASSES[value]
        else:
            raise InputError(_ANYTHING)
