"""The paper's classes of grammars, Definitions 1 to 5 and 10. Each test names the rules that fail it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from gi_core.linear.analysis.exact import canonical_table
from gi_core.linear.analysis.lookahead import NOTHING, first_symbols, lookaheads
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.notation import write_rules
from gi_core.linear.grammar.parsing import Sides
from gi_core.linear.grammar.reach import closure, productive, useful_rules
from gi_core.linear.grammar.rules import NonTerminal, Rule
from gi_core.linear.grammar.words import Word, spell


@dataclass(frozen=True)
class Breach:
    """Rules that keep a grammar out of a class, and a sentence that says how."""

    rules: tuple[Rule, ...]
    reason: str


def classify(grammar: Grammar) -> dict[str, Breach | None]:
    """For each class, None if the grammar as written is in it, or else the first breach found.

    >>> verdicts = classify(Grammar.parse("S -> aSb | c"))
    >>> [name for name, found in verdicts.items() if not found]
    ['linear', 'Gen-DL', 'NH', 'IJR', 'linear LL(1)']
    >>> verdicts["DL"].reason
    'S → c has no non-terminal, and is not a rule to λ.'
    """
    return {name: breach(grammar, name) for name in _TESTS}


def breach(grammar: Grammar, name: str) -> Breach | None:
    """One of `classify`'s tests. Every class asks for a linear grammar first."""
    return next(_linear(grammar), None) or next(_TESTS[name](grammar), None)


def _linear(grammar: Grammar) -> Iterator[Breach]:
    for rule in grammar.rules:
        if len(rule.nonterminals) > 1:
            yield _blame([rule], f"has {len(rule.nonterminals)} non-terminals on its right")


def _dl(grammar: Grammar) -> Iterator[Breach]:
    for rule in grammar.rules:
        if rule.nonterminals:
            yield from _one_symbol_first(rule)
        elif rule.body:
            yield _blame([rule], "has no non-terminal, and is not a rule to λ")
    yield from _same_first_symbol(grammar.rules)


def _gen_dl(grammar: Grammar) -> Iterator[Breach]:
    """T → λ may stand beside any rule but T → Uv, where it would break Theorem 1. See docs/papers.md."""
    leading = {rule.head for rule in grammar.rules if rule.body and not Sides.of(rule).left}
    return _prefix_free(rule for rule in grammar.rules if rule.body or rule.head in leading)


def _nh(grammar: Grammar) -> Iterator[Breach]:
    for rule in grammar.rules:
        if rule.nonterminals:
            yield from _one_symbol_first(rule)
        elif not rule.body:
            yield _blame([rule], "writes no terminal")
        elif len(rule.body) > 1:
            yield _blame([rule], f"stops after {len(rule.body)} terminals, not one")
    yield from _same_first_symbol(grammar.rules)


def _ijr(grammar: Grammar) -> Iterator[Breach]:
    return _prefix_free(grammar.rules)


def _ll1(grammar: Grammar) -> Iterator[Breach]:
    """Only rules that some member uses take part in the derivations of Definition 5."""
    claimed: dict[tuple[NonTerminal, str], Rule] = {}
    for rule, symbols in lookaheads(useful_rules(grammar.rules)).items():
        for a in sorted(symbols):
            if (other := claimed.setdefault((rule.head, a), rule)) != rule:
                where = "at the end of the string" if a == NOTHING else f"when the next symbol is {a}"
                yield _blame([other, rule], f"both fit {where}")


def _advanced(grammar: Grammar) -> Iterator[Breach]:
    """Each condition is tested only once those before it hold."""
    yield from _dl(grammar)
    yield from _useless(grammar)
    yield from _late_suffixes(grammar)
    yield from _twins(grammar)


_TESTS: dict[str, Callable[[Grammar], Iterator[Breach]]] = {
    "linear": _linear,
    "DL": _dl,
    "Gen-DL": _gen_dl,
    "NH": _nh,
    "IJR": _ijr,
    "linear LL(1)": _ll1,
    "advanced form": _advanced,
}


def _one_symbol_first(rule: Rule) -> Iterator[Breach]:
    left = Sides.of(rule).left
    if not left:
        yield _blame([rule], "starts with a non-terminal")
    elif len(left) > 1:
        yield _blame([rule], f"has {len(left)} terminals before its non-terminal, not one")


def _same_first_symbol(rules: Iterable[Rule]) -> Iterator[Breach]:
    first: dict[object, Rule] = {}
    for rule in rules:
        if (other := first.setdefault((rule.head, rule.body[:1]), rule)) != rule:
            yield _blame([other, rule], f"both start with {rule.body[0]}")


def _prefix_free(rules: Iterable[Rule]) -> Iterator[Breach]:
    """Once sorted, a prefix of any later opening is a prefix of the next."""
    openings: defaultdict[NonTerminal, list[tuple[Word, Rule]]] = defaultdict(list)
    for rule in rules:
        openings[rule.head].append((Sides.of(rule).left, rule))
    for pairs in openings.values():
        for (u, one), (v, other) in pairwise(sorted(pairs, key=lambda pair: pair[0])):
            if not u:
                yield _blame([one, other], "cannot be told apart: the first opens with no terminal")
            elif v[: len(u)] == u:
                yield _blame([one, other], f"both start with {spell(u)}, the first one’s whole opening")


def _useless(grammar: Grammar) -> Iterator[Breach]:
    alive, useful = productive(grammar.rules), set(useful_rules(grammar.rules))
    for rule in grammar.rules:
        if not alive.issuperset(rule.nonterminals):
            yield _blame([rule], f"is never used: {rule.nonterminals[0]} derives no string")
    for rule in grammar.rules:
        if rule not in useful:
            yield _blame([rule], f"is never used: the start does not lead to {rule.head}")


def _late_suffixes(grammar: Grammar) -> Iterator[Breach]:
    """T → aUw has w = lcs(a⁻¹L(T)) unless all strings of U end in one symbol."""
    last = first_symbols([Rule(head, body[::-1]) for head, body in grammar.rules])
    for rule in grammar.rules:
        for target in rule.nonterminals:
            if len(last[target]) == 1 and NOTHING not in last[target]:
                (a,) = last[target]
                yield _blame([rule], f"has too short a suffix: every string of {target} ends in {a}")


def _twins(grammar: Grammar) -> Iterator[Breach]:
    """By now the grammar is canonical but for merging, so read it and its canonical table side by side."""
    assert grammar.table
    ours, theirs = grammar.table.moves, canonical_table(grammar).moves

    def onward(pair: tuple[int, int]) -> Iterator[tuple[int, int]]:
        return ((move.target, theirs[pair[1]][a].target) for a, move in ours[pair[0]].items())

    merged = dict(closure([(0, 0)], onward))
    first: dict[int, NonTerminal] = {}
    for state, name in enumerate(grammar.nonterminals):
        if (twin := first.setdefault(merged[state], name)) != name:
            rules = tuple(rule for rule in grammar.rules if rule.head in (twin, name))
            yield Breach(rules, f"{twin} and {name} derive the same strings.")


def _blame(rules: Sequence[Rule], fault: str) -> Breach:
    return Breach(tuple(rules), f"{' and '.join(write_rules([rule], '→') for rule in rules)} {fault}.")
