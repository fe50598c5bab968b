"""Labelled strings to learn from."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from heapq import nsmallest

from gi_core.errors import InputError
from gi_core.linear.grammar.words import Word, as_word, length_lex, needs_spaces, spell

MOST_LISTED = 20


@dataclass(frozen=True, init=False)
class Sample:
    """Strings that are in the language (positive) and strings that are not (negative).

    Each is kept once, and `counts` says how often it was given. Counts play no part in equality.

    >>> sample = Sample(positive=["ab", "ab"], negative=[("a",)])
    >>> sample.positive, sample.counts["a", "b"]
    (frozenset({('a', 'b')}), 2)
    """

    positive: frozenset[Word]
    negative: frozenset[Word]
    counts: Counter[Word] = field(compare=False, repr=False)

    def __init__(
        self, positive: Iterable[Iterable[str]] = (), negative: Iterable[Iterable[str]] = ()
    ) -> None:
        object.__setattr__(self, "counts", Counter())
        for label, strings in ("positive", positive), ("negative", negative):
            if isinstance(strings, str) or not isinstance(strings, Iterable):
                raise InputError(f"{label} must be a list of strings, such as [{str(strings)!r}].")
            if hasattr(strings, "columns") or (
                isinstance(strings, Mapping) and not isinstance(strings, Counter)
            ):
                raise InputError(
                    f"{label} must be a list of strings. For a dict or a table, use gi_core.to_sample."
                )
            self.counts.update(words := list(map(as_word, strings)))
            object.__setattr__(self, label, frozenset(words))
        if both := self.positive & self.negative:
            raise InputError(f"{spell(min(both, key=length_lex))} is both positive and negative.")

    @cached_property
    def alphabet(self) -> frozenset[str]:
        return frozenset().union(*self.positive, *self.negative)

    def given(self, label: bool) -> list[Word]:
        """The strings of one label, each as often as it was given."""
        return [word for word in self.counts.elements() if (word in self.positive) == label]

    def joined(self, other: "Sample") -> "Sample":
        return Sample(*(self.given(label) + other.given(label) for label in (True, False))) if other else self

    def without(self, words: Collection[Word]) -> "Sample":
        return Sample(*([word for word in self.given(label) if word not in words] for label in (True, False)))

    def __len__(self) -> int:
        return len(self.positive) + len(self.negative)

    def __repr__(self) -> str:
        """The shortest strings of each label."""

        def listed(words: frozenset[Word]) -> str:
            shown = nsmallest(MOST_LISTED, words, key=length_lex)
            texts = [repr(word if needs_spaces(word) else "".join(word)) for word in shown]
            return ", ".join(texts + ([f"… {len(words):,} in all"] if len(words) > len(shown) else []))

        return f"Sample(positive=[{listed(self.positive)}], negative=[{listed(self.negative)}])"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        from gi_core.notebook import pictures

        return pictures.of_sample(self)
