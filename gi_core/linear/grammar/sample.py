"""Labelled strings to learn from."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from gi_core.errors import InputError
from gi_core.linear.grammar.words import Word, as_word, length_lex, spell


@dataclass(frozen=True, init=False)
class Sample:
    """Strings that are in the language (positive) and strings that are not (negative).

    >>> Sample(positive=["ab", "ab"], negative=[("a",)]).positive
    frozenset({('a', 'b')})
    """

    positive: frozenset[Word]
    negative: frozenset[Word]

    def __init__(
        self, positive: Iterable[Iterable[str]] = (), negative: Iterable[Iterable[str]] = ()
    ) -> None:
        for label, strings in ("positive", positive), ("negative", negative):
            if isinstance(strings, str) or not isinstance(strings, Iterable):
                raise InputError(f"{label} must be a list of strings, such as [{str(strings)!r}].")
            object.__setattr__(self, label, frozenset(map(as_word, strings)))
        if both := self.positive & self.negative:
            raise InputError(f"{spell(min(both, key=length_lex))} is both positive and negative.")

    @cached_property
    def alphabet(self) -> frozenset[str]:
        return frozenset().union(*self.positive, *self.negative)

    def __len__(self) -> int:
        return len(self.positive) + len(self.negative)
