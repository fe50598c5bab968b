"""Word pieces: pairs are glued within words, as in a chatbot's tokeniser, and the rules cut any text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gi_core.hml.model import Model, learn

_WORD = re.compile(r" ?[^\s.,;:!?()\"“”]+|.", re.DOTALL)


class Piece(NamedTuple):
    """A stretch of text that rule `first` makes and rule `until` glues on. A character's `first` is 0."""

    text: str
    first: int
    until: int | None


def words(text: str) -> list[str]:
    """A word takes the space before it, and a punctuation mark stands alone.

    >>> words("Well, it's late")
    ['Well', ',', " it's", ' late']
    """
    return _WORD.findall(text)


def learn_pieces(text: str, max_rules: int, criterion: str) -> Model:
    return learn(words(text), max_rules, criterion)


def cut(model: Model, text: str) -> list[Piece]:
    """Every piece that the text has with any number of the rules, from left to right.

    >>> model = learn_pieces("low lot log", 9, "frequency")
    >>> [(piece.text, piece.first, piece.until) for piece in cut(model, "slo")]
    [('s', 0, None), ('lo', 1, None), ('l', 0, 1), ('o', 0, 1)]
    """
    rules = {rule.symbol: (number, rule) for number, rule in enumerate(model.rules, 1)}

    def within(symbol: int, start: int, until: int | None) -> Iterator[Piece]:
        if symbol not in rules:
            yield Piece(text[start], 0, until)
            return
        number, rule = rules[symbol]
        yield Piece(text[start : start + len(model.expand(symbol))], number, until)
        yield from within(rule.left, start, number)
        yield from within(rule.right, start + len(model.expand(rule.left)), number)

    symbols, starts = (each.tolist() for each in model.apply(text))
    return [piece for tile in zip(symbols, starts, strict=True) for piece in within(*tile, None)]
