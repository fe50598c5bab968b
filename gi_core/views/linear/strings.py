"""Strings, rules and whole grammars as nodes."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, islice

from gi_core.linear import Grammar, NonTerminal, Rule, Sample, members
from gi_core.linear.grammar.budget import OverBudgetError
from gi_core.linear.grammar.rules import CAPITALS, Symbol
from gi_core.linear.grammar.sets import Group, SymbolSet, grouped, write_set
from gi_core.linear.grammar.words import Word, in_order, needs_spaces, spell
from gi_core.views.parts import mono, note, shorten, verdict
from gi_core.views.scene import Node, el

MOST_CHIPS = 60


@dataclass(frozen=True)
class Speller:
    """Writes all words of one alphabet in the same way."""

    spaced: bool
    empty: str = "λ"

    @classmethod
    def of(cls, alphabet: Collection[str], empty: str = "λ") -> "Speller":
        """Where λ or ε is one of the user's own symbols, the empty string stays λ."""
        return cls(needs_spaces(alphabet), "λ" if {"λ", "ε"} & set("".join(alphabet)) else empty)

    def phrase(self, wording: str) -> str:
        """Our own wording, which is kept with λ, as the course writes it."""
        return wording.replace("λ", self.empty)

    def text(self, word: Word, most: int = 24) -> str:
        """About `most` letters. Words are left out whole, from the middle."""
        word = tuple(map(visible, word)) if " " in word else word
        whole = spell(word, self.spaced) if word else self.empty
        if not self.spaced or len(whole) <= most:
            return shorten(whole, most)
        kept = max(1, len(word) * most // len(whole) // 2)
        ends = (*word[:kept], "…", *word[-kept:]) if len(word) > 2 * kept else word
        return " ".join(shorten(symbol, most) for symbol in ends)

    def __call__(self, word: Word, most: int = 24) -> Node:
        return mono(self.text(word, most))

    def one_of(self, symbols: Collection[str]) -> str:
        """A set, or its one symbol."""
        if len(symbols) == 1:
            return self.text(tuple(symbols))
        return shorten(write_set(symbols, visible), 32)

    def symbols(self, symbols: Sequence[Symbol | SymbolSet]) -> list[Node]:
        """Terminals and non-terminals side by side. Capitals that are terminals stand in quotes."""
        is_long = any(len(str(symbol)) > 1 for symbol in symbols if not isinstance(symbol, SymbolSet))
        gap = " " if self.spaced or is_long else ""
        parts: list[Node] = []
        for kind, run in groupby(symbols, type):
            texts = [self.one_of(s.members) if isinstance(s, SymbolSet) else visible(str(s)) for s in run]
            text = gap.join(texts) if kind is SymbolSet else shorten(gap.join(texts), 20)
            if kind is str and not CAPITALS.isdisjoint(texts):
                text = f"'{text}'"
            parts += [gap, el("span.rule-name", text) if kind is NonTerminal else text]
        return parts[1:] or [self.empty]

    def inline(self, rule: Rule | Group) -> Node:
        return el("span.mono", *self._rule(rule))

    def written(self, rule: Rule | Group, selector: str = "") -> Node:
        """A rule of any shape, as a chip."""
        return el(f"span.chip{selector}", *self._rule(rule))

    def _rule(self, rule: Rule | Group) -> list[Node]:
        return [*self.symbols([rule.head]), " → ", *self.symbols(rule.body)]

    def rules(self, rules: Iterable[Rule], most: int) -> list[Node]:
        """A chip for each rule as it is written, with sets."""
        groups = grouped(rules)
        rest = [note(f"and {len(groups) - most:,} more")] if len(groups) > most else []
        return [*map(self.written, groups[:most]), *rest]

    def chips(self, words: Collection[Word], most: int = MOST_CHIPS) -> Node:
        shown = [el("span.chip", self.text(word, 80)) for word in in_order(words)[:most]]
        rest = [note(f"and {len(words) - most:,} more")] if len(words) > most else []
        return el(".chips.wrapping", *shown, *rest) if shown else note("none")


def visible(symbol: str) -> str:
    return "␣" if symbol == " " else symbol


def named(name: NonTerminal) -> Node:
    return el("span.mono.rule-name", shorten(name.name, 20))


def membership(inside: bool) -> Node:
    return verdict(inside, "in the language" if inside else "not in it")


def columns(*parts: Sequence[Node]) -> Node:
    return el(".columns.scroller", *(el(".stack", *part) for part in parts), tabindex=0)


def new_members(grammar: Grammar, sample: Sample, word: Speller, most: int = 6) -> Node:
    """The shortest strings that a learned grammar derives and the sample does not hold."""
    try:
        found = list(islice((w for w in members(grammar) if w not in sample.positive), most))
    except OverBudgetError:
        return note("Its other strings, if it has any, take too long to find.")
    return word.chips(found) if found else note("It derives no other string.")
