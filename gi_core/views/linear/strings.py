"""Strings, rules and whole grammars as nodes."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, islice

from gi_core.linear import Grammar, Rule, Sample, members
from gi_core.linear.grammar.rules import Symbol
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
        whole = spell(word, self.spaced) if word else self.empty
        if not self.spaced or len(whole) <= most:
            return shorten(whole, most)
        kept = max(1, len(word) * most // len(whole) // 2)
        ends = (*word[:kept], "…", *word[-kept:]) if len(word) > 2 * kept else word
        return " ".join(shorten(symbol, most) for symbol in ends)

    def __call__(self, word: Word, most: int = 24) -> Node:
        return mono(self.text(word, most))

    def name(self, prefix: Word) -> str:
        """The non-terminal that a short prefix stands for."""
        return f"[{self.text(prefix, 14)}]"

    def symbols(self, symbols: Sequence[Symbol]) -> list[Node]:
        """Terminals and non-terminals side by side."""
        gap = " " * (self.spaced or any(len(str(symbol)) > 1 for symbol in symbols))
        parts: list[Node] = []
        for terminals, run in groupby(symbols, lambda symbol: isinstance(symbol, str)):
            text = shorten(gap.join(map(str, run)), 20)
            parts += [gap, text if terminals else el("span.rule-name", text)]
        return parts[1:] or [self.empty]

    def written(self, rule: Rule) -> Node:
        """A rule of any shape."""
        return el("span.chip", *self.symbols([rule.head]), " → ", *self.symbols(rule.body))

    def chips(self, words: Collection[Word], most: int = MOST_CHIPS) -> Node:
        shown = [el("span.chip", self.text(word, 80)) for word in in_order(words)[:most]]
        rest = [note(f"and {len(words) - most:,} more")] if len(words) > most else []
        return el(".chips.wrapping", *shown, *rest) if shown else note("none")


def membership(inside: bool) -> Node:
    return verdict(inside, "in the language" if inside else "not in it")


def columns(*parts: Sequence[Node]) -> Node:
    return el(".columns.scroller", *(el(".stack", *part) for part in parts), tabindex=0)


@lru_cache(maxsize=16)
def new_members(grammar: Grammar, sample: Sample, most: int = 6) -> list[Word]:
    """The shortest strings that a learned grammar derives and the sample does not hold."""
    return list(islice((w for w in members(grammar) if w not in sample.positive), most))
