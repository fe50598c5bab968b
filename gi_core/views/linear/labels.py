"""What stands on an arrow: the terminals of a rule, or of a chain of rules, on each side of the rest."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

from gi_core.linear import NonTerminal, Rule
from gi_core.linear.grammar.sets import Group, SymbolSet, runs
from gi_core.views.graph import Part
from gi_core.views.linear.strings import Speller
from gi_core.views.parts import shorten

MOST_WORDS = 12  # of a set that is listed word by word
MOST_SYMBOLS = 24  # on one side of one rule
SET_NAMES = {
    frozenset(digits): "digit",
    frozenset(ascii_uppercase): "capital",
    frozenset(ascii_lowercase): "small letter",
    frozenset(ascii_letters): "letter",
}

Terminal = str | SymbolSet


class Glyph(NamedTuple):
    """What is drawn for a symbol. The colour is any that CSS knows."""

    text: str
    colour: str = ""


class ChainLink(NamedTuple):
    """A rule in a chain, and the steps at which it has each CSS class."""

    group: Group
    classes: Mapping[str, Sequence[int]] = {}


def alternatives(group: Group) -> list[Group]:
    """A set of characters is one label. A few words read better as a label each."""
    if len(group.rules) <= MOST_WORDS and any(len(symbol) > 1 for symbol in group.symbols):
        return [Group((rule,)) for rule in group.rules]
    return [group]


def inner(rule: Rule) -> NonTerminal | None:
    return next(iter(rule.nonterminals), None)


@dataclass(frozen=True)
class Labeller:
    """With `plain`, sets are named in words, and no label is λ."""

    word: Speller
    plain: bool = False
    glyphs: Mapping[str, Glyph] = field(default_factory=dict)

    def label(self, chain: Sequence[ChainLink], ends: bool = False) -> list[Part]:
        """`ends` says that nothing comes between the two sides."""
        left: list[tuple[Terminal, ChainLink]] = []
        right: list[tuple[Terminal, ChainLink]] = []
        for link in chain:
            before, after = _sides(link.group)
            left += [(terminal, link) for terminal in before]
            right[:0] = [(terminal, link) for terminal in after]
        if ends or not right:
            return list(self._parts(left + right)) or [Part("" if self.plain else self.word.empty)]
        return [*self._parts(left), Part(" … " if self.plain else "·"), *self._parts(right)]

    def _parts(self, terminals: Sequence[tuple[Terminal, ChainLink]]) -> Iterator[Part]:
        """A set that comes several times in a row is written once, with its number."""
        parts = []
        for terminal, run in groupby(terminals, lambda pair: pair[0]):
            links = [link for _, link in run]
            if isinstance(terminal, SymbolSet):
                classes = {
                    name: [s for each in links for s in each.classes[name]] for name in links[0].classes
                }
                parts.append(replace(self._set(terminal, len(links)), classes=classes))
            else:
                text, colour = self.glyphs.get(terminal) or Glyph(self.word.text((terminal,), 16))
                parts += [Part(text, link.classes, colour=colour) for link in links]
        for number, part in enumerate(parts):
            if number and self.word.spaced:
                yield Part(" ")
            yield part

    def _set(self, terminal: SymbolSet, times: int) -> Part:
        if not self.plain:
            return Part(self.word.one_of(terminal.members) + (f"{{{times}}}" if times > 1 else ""))
        if name := SET_NAMES.get(frozenset(terminal.members)):
            return Part(f"{times} {name}s" if times > 1 else name, boxed=True)
        members = " ".join(map(self._range, runs(terminal.members)))
        return Part(f"{times if times > 1 else 'one'} of {shorten(members, 24)}", boxed=True)

    def _range(self, run: Sequence[str]) -> str:
        if len(run) > 3 and self.glyphs.keys().isdisjoint(run):
            return f"{run[0]}–{run[-1]}"
        return " ".join(self.glyphs[s].text if s in self.glyphs else self.word.text((s,)) for s in run)


def _sides(group: Group) -> tuple[list[Terminal], list[Terminal]]:
    """The terminals before and after the non-terminal. Of very many, the first and the last."""
    body = group.body
    cut = next((at for at, symbol in enumerate(body) if isinstance(symbol, NonTerminal)), len(body))
    terminals = [symbol for symbol in body if not isinstance(symbol, NonTerminal)]
    before, after = (
        side if len(side) <= MOST_SYMBOLS else [*side[:8], "…", *side[-8:]]
        for side in (terminals[:cut], terminals[cut:])
    )
    return before, after
