"""Algorithm 1 of de la Higuera and Oncina, from Gen-DL to DL, with the two cases that it leaves out."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from itertools import count

from gi_core.errors import InputError
from gi_core.linear.analysis.classes import breach
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.parsing import Sides
from gi_core.linear.grammar.rules import NonTerminal, Rule
from gi_core.linear.grammar.words import Word, lcs


@dataclass(frozen=True)
class Rewrite:
    """A change of rules that keeps the language. Its class says why it is made."""

    removed: tuple[Rule, ...]
    added: tuple[Rule, ...]


@dataclass(frozen=True)
class Close(Rewrite):
    """T → u has no non-terminal, so it ends in `empty`, which derives only λ."""

    empty: NonTerminal


@dataclass(frozen=True)
class Factor(Rewrite):
    """The paper's step: rules that start with `symbol` hand all but it and `suffix` to `new`."""

    symbol: str
    suffix: Word
    new: NonTerminal


@dataclass(frozen=True)
class Substitute(Rewrite):
    """T → Uv gives way to the rules of U, `inner`. Two that would start with `shared` are joined."""

    inner: NonTerminal
    shared: str | None


@dataclass(frozen=True)
class Drop(Rewrite):
    """T → Uv goes, since `inner` derives nothing. If T is the start, all other rules follow it."""

    inner: NonTerminal


def algorithm1(grammar: Grammar) -> Generator[Rewrite, None, Grammar]:
    """Yield each rewriting, and return the DL grammar.

    >>> print(rewritten(Grammar.parse("S -> abSc | λ")))
    S -> aAc | λ
    A -> bS
    """
    if found := breach(grammar, "Gen-DL"):
        raise InputError(f"Algorithm 1 needs a Gen-DL grammar. {found.reason}")
    P = _Rules(grammar)
    for T in P.heads:  # which grows as the loop runs
        for rule in [rule for rule in P.of[T] if rule.body and not rule.nonterminals]:
            yield P.apply(_close(rule, P))
        for a in dict.fromkeys(left[0] for left, _, _ in map(Sides.of, P.of[T]) if len(left) > 1):
            yield P.apply(_factor(T, a, P))
    for T in P.heads:
        yield from map(P.apply, _unfold(T, P))
    return Grammar(rule for T in P.heads for rule in P.of[T])


def rewritten(grammar: Grammar) -> Grammar:
    """The DL grammar at which Algorithm 1 ends."""
    steps = algorithm1(grammar)
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: Grammar = end.value
            return result


class _Rules:
    """The rules by head, as they change, and names for new non-terminals."""

    def __init__(self, grammar: Grammar) -> None:
        self.heads = list(grammar.nonterminals)
        self.of: dict[NonTerminal, list[Rule]] = {T: [] for T in self.heads}
        for rule in grammar.rules:
            self.of[rule.head].append(rule)
        self._helpers: dict[object, NonTerminal] = {}
        taken = {*map(str, self.heads), *grammar.alphabet}
        self._names = (T for T in map(NonTerminal.numbered, count(1)) if T.name not in taken)

    def apply(self, step: Rewrite) -> Rewrite:
        """New rules of the same head take the place of the old."""
        T = step.removed[0].head
        place = self.of[T].index(step.removed[0])
        for rule in step.removed:
            self.of[rule.head].remove(rule)
        self.of[T][place:place] = [rule for rule in step.added if rule.head == T]
        for rule in step.added:
            if rule.head != T:
                self.of[rule.head].append(rule)
        return step

    def new(self) -> NonTerminal:
        T = next(self._names)
        self.heads.append(T)
        self.of[T] = []
        return T

    def optional(self, body: tuple[str | NonTerminal, ...]) -> tuple[NonTerminal, list[Rule]]:
        """A non-terminal with the rules X → body | λ, and those rules if it is new."""
        if body in self._helpers:
            return self._helpers[body], []
        X = self._helpers[body] = self.new()
        return X, list(dict.fromkeys([Rule(X, body), Rule(X, ())]))


def _close(rule: Rule, P: _Rules) -> Close:
    E, rules = P.optional(())
    return Close((rule,), (Rule(rule.head, (*rule.body, E)), *rules), E)


def _factor(T: NonTerminal, a: str, P: _Rules) -> Factor:
    removed = tuple(rule for rule in P.of[T] if rule.body[:1] == (a,))
    suffix, new = lcs(Sides.of(rule).right for rule in removed), P.new()
    rests = (Rule(new, body[1 : len(body) - len(suffix)]) for _, body in removed)
    return Factor(removed, (Rule(T, (a, new, *suffix)), *rests), a, suffix, new)


def _unfold(T: NonTerminal, P: _Rules) -> Iterator[Rewrite]:
    """Follow rules T → Uv as far as they go, and rewrite them from the far end."""
    chain: dict[NonTerminal, tuple[Rule, NonTerminal]] = {}
    while T not in chain and P.of[T] and P.of[T][0].body and isinstance(U := P.of[T][0].body[0], NonTerminal):
        chain[T], T = (P.of[T][0], U), U
    barren = T in chain or not P.of[T]
    for rule, U in reversed(chain.values()):
        if not barren:
            yield from _substitute(rule, U, P)
        elif rule.head == P.heads[0]:
            yield Drop(tuple(rule for head in P.heads for rule in P.of[head]), (), U)
            return
        else:
            yield Drop((rule,), (), U)


def _substitute(rule: Rule, U: NonTerminal, P: _Rules) -> Iterator[Rewrite]:
    """With U → λ and v = av′, both v and U → aWu start with a: they become T → aXv′, X → Wua | λ."""
    T, v = rule.head, Sides.of(rule).right
    rival = next((r for r in P.of[U] if v and r.body[:1] == v[:1] and Rule(U, ()) in P.of[U]), None)
    if rival:
        X, helpers = P.optional((*rival.body[1:], v[0]))
        others = (Rule(T, r.body + v) for r in P.of[U] if r.body and r != rival)
        yield Substitute((rule,), (Rule(T, (v[0], X, *v[1:])), *others, *helpers), U, v[0])
    else:
        yield Substitute((rule,), tuple(Rule(T, r.body + v) for r in P.of[U]), U, None)
        if v and (word := Rule(T, v)) in P.of[T]:
            yield _close(word, P)
            if len(v) > 1:
                yield _factor(T, v[0], P)
