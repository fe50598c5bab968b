"""What the formats of a sample share."""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from gi_core import limits
from gi_core.errors import InputError, located
from gi_core.formats.samples.readings import Line, Reading
from gi_core.formats.samples.typed import OPEN_BOX, Strings, read_lines
from gi_core.linear import Grammar, Sample
from gi_core.linear.grammar.words import Word, in_order

Numbered = list[tuple[int, str]]

LABELS: dict[str, bool | None] = {
    **dict.fromkeys(["1", "+1", "+", "yes", "true", "accept", "accepted", "positive", "pos", "valid"], True),
    **dict.fromkeys(
        ["0", "-", "−", "–", "no", "false", "reject", "rejected", "negative", "neg", "invalid"], False
    ),
    # TRUE and FALSE, as spreadsheets in other languages save them
    **dict.fromkeys(["wahr", "vrai", "verdadero", "vero", "истина"], True),
    **dict.fromkeys(["falsch", "faux", "falso", "ложь"], False),
    "?": None,
}
_NO_LABELS = "The file has no labels, so every string is positive."
SPACED = "symbols separated by spaces"
STRING_NAMES = {"string", "strings", "word", "words", "input", "sequence", "sentence", "text", SPACED}


@dataclass(frozen=True)
class SampleFile(Strings):
    name: str
    format: str
    notes: tuple[str, ...] = ()

    @property
    def reading(self) -> Reading:
        return self.reader.reading

    def labelled(self) -> Sample:
        """The sample, for a use that needs labels."""
        if not self.sample:
            raise InputError(
                f"{self.name} has no labels: every string is marked as unlabelled, as in a test set. "
                "Label some with 1 or 0, or remove the marks to make every string positive."
            )
        return self.sample

    @property
    def summary(self) -> str:
        return " ".join([f"Read as {self.format}: {super().summary}", *self.notes])


@dataclass(frozen=True)
class Listing:
    """A file's strings. If `literal`, the format itself puts spaces between symbols, and λ is a symbol."""

    format: str
    lines: list[Line]
    literal: bool = False
    notes: tuple[str, ...] = ()

    def noting(self, note: str) -> "Listing":
        return replace(self, notes=(*self.notes, note)) if note else self

    def opened(self, name: str, reading: Reading | None, grammars: Iterable[Grammar | None]) -> SampleFile:
        if not self.lines:
            raise InputError(f"{name} holds no strings.")
        limits.check(len(self.lines), limits.STRINGS, name)
        with located(f"{name}: "):
            read = read_lines(
                self.lines, reading, grammars, self.literal, labelled=_NO_LABELS not in self.notes
            )
        return SampleFile(
            read.sample, read.unlabelled, read.repeats, read.reader, name, self.format, self.notes
        )


def positives(form: str, strings: Iterable[tuple[str, str]], literal: bool = False) -> Listing:
    """The strings, each after its place, of a file that has no labels at all."""
    lines = [Line(place, text, True) for place, text in strings]
    return Listing(form, lines, literal, (_NO_LABELS,))


def most(lines: Numbered, fits: Callable[[str], bool]) -> bool:
    """Whether at least half of the first lines fit."""
    head = lines[:200]
    return 2 * sum(fits(text) for _, text in head) >= len(head) > 0


def to_write(sample: Sample, title: str) -> list[tuple[Word, int]]:
    """The strings with their labels, for a format in which spaces separate symbols."""
    if not sample:
        raise InputError("The sample has no strings to write.")
    for symbol in sorted(sample.alphabet - {" "}):
        if symbol == OPEN_BOX:
            raise InputError(
                f"{title} cannot hold the symbol {OPEN_BOX}, which would be read back as a space."
            )
        if " " in symbol or not symbol.isprintable() or not unicodedata.is_normalized("NFC", symbol):
            raise InputError(
                f"{title} cannot hold the symbol {symbol!r}. "
                "Spaces in a symbol, invisible characters and decomposed accents would not be read back."
            )
    return [(word, 1) for word in in_order(sample.positive)] + [
        (word, 0) for word in in_order(sample.negative)
    ]


def spaced(word: Word) -> str:
    """The symbols with spaces between them."""
    return " ".join(OPEN_BOX if symbol == " " else symbol for symbol in word)
