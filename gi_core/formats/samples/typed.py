"""Strings as people type them. Every page, command, lesson and file reads its strings here."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

from gi_core import limits
from gi_core.errors import InputError
from gi_core.formats.samples.readings import (
    READINGS,
    Line,
    Reading,
    choose_reading,
    items,
    refuse_lists,
    unquoted,
)
from gi_core.formats.signals.collection import listed
from gi_core.linear import Grammar, Sample
from gi_core.linear.grammar.sets import abridged
from gi_core.linear.grammar.words import Word, cut, is_empty_mark, needs_spaces, spell, split, tidy

_LIST_MARK = re.compile(r"^(?:\(?(\d{1,6})(?:[.):]\s+|[.)](?=[a-z]))|•\s*)(?=\S)")
OPEN_BOX = "␣"  # a space where a real one would be lost: at the end of a line, or between separators
_ALWAYS_EMPTY = {"λ", "ε", '""'}  # in a sample, even where other strings hold these characters


@dataclass(frozen=True)
class Reader:
    """Splits strings by the terminals of the `grammars` that test them, or else by `reading`."""

    reading: Reading
    grammars: tuple[Grammar, ...] = ()

    @classmethod
    def of(cls, *grammars: Grammar | None, asked: Reading | None = None) -> "Reader":
        """A reading that is `asked` for overrules grammars that have the other."""
        given = tuple(grammar for grammar in grammars if grammar)
        has_space = any(" " in grammar.alphabet for grammar in given)
        has_words = any(grammar.has_words for grammar in given)
        own: Reading = "words" if has_words else "text" if has_space else "characters"
        if (
            asked is None
            or asked == own
            or (has_space and asked == "text")
            or (own, asked) == ("text", "characters")
        ):
            return cls(own, given)
        return cls(asked)

    @cached_property
    def terminals(self) -> frozenset[str]:
        return frozenset().union(*(grammar.alphabet for grammar in self.grammars))

    @cached_property
    def keeps_spaces(self) -> bool:
        return self.reading == "text" or " " in self.terminals

    def read(self, text: str) -> Word:
        """
        >>> Reader("words").read("if x"), Reader("characters").read("a b"), Reader("words").read("lambda")
        (('if', 'x'), ('a', 'b'), ())
        >>> Reader.of(Grammar.parse("S -> ( S ) | id")).read("(id )")
        ('(', 'id', ')')
        """
        word = self.split(text)
        limits.check(len(word), limits.STRING_LENGTH, f"{text[:20]}…")
        return word

    def split(self, text: str, symbols: Collection[str] = ()) -> Word:
        """A mark for λ is the empty string, unless the terminals or these other `symbols` spell it."""
        text = text if self.terminals.issuperset(text) else tidy(text)
        if is_empty_mark(mark := text.strip()):
            known = self.terminals if mark in _ALWAYS_EMPTY else {*self.terminals, *symbols}
            if not cut(mark, known):
                return ()
        if self.keeps_spaces:
            text = self._with_plain_spaces(text)
        if self.reading == "text":
            return tuple(text)
        if not self.grammars:
            return tuple(text.split() if self.reading == "words" else "".join(text.split()))
        if len(self.grammars) > 1 and self.reading == "words":
            words = ((grammar, grammar.split(text)) for grammar in self.grammars)
            if derived := next((word for grammar, word in words if grammar.accepts(word)), None):
                return derived
        return self.grammars[0].split(text) if len(self.grammars) == 1 else split(text, self.terminals)

    def _with_plain_spaces(self, text: str) -> str:
        """Spaces at the ends are a slip, unless a grammar derives them."""
        if text != text.strip() and not any(grammar.accepts(text) for grammar in self.grammars):
            text = text.strip()
        return re.sub(rf"\s|{OPEN_BOX}", lambda found: found[0] if found[0] in self.terminals else " ", text)

    def write(self, word: Word) -> str:
        """Text that reads back as the word, if any does."""
        usual = spell(word, spaced=self.reading == "words")
        others = ["".join(word), " ".join(word)] if word else ['""']
        if self.keeps_spaces and " " in word:
            usual = re.sub("^ | $", OPEN_BOX, "".join(word))
        return next((text for text in (usual, *others) if self.split(text) == word), usual)

    def fits(self, lines: Sequence[Line]) -> bool:
        """Whether the terminals make up half of the first positives, which are else of another language."""
        symbols = [
            s for line in lines[:200] if line.positive is not False for s in self.read(line.text[:200])
        ]
        return 2 * sum(map(self.terminals.__contains__, symbols)) >= len(symbols)

    def strings_of(self, line: Line) -> list[Line]:
        """The strings of a line, which may be a list if the separator is no terminal."""
        for separator in ",;":
            if separator in line.text and not any(separator in terminal for terminal in self.terminals):
                strings = items(line.text, separator)
                if strings and all(self.terminals.issuperset(self.split(text)) for text in strings):
                    return [replace(line, text=text) for text in strings]
        return [line]


@dataclass(frozen=True)
class Strings:
    """Lines as they were read. `unlabelled` keeps their order and repeats."""

    sample: Sample
    unlabelled: tuple[Word, ...]
    repeats: int
    reader: Reader

    @property
    def summary(self) -> str:
        counts = [f"{len(self.sample.positive):,} positive", f"{len(self.sample.negative):,} negative"]
        if self.unlabelled:
            counts.append(f"{len(self.unlabelled):,} unlabelled")
        if self.repeats:
            counts.append(f"{self.repeats:,} repeat{'s' * (self.repeats > 1)} dropped")
        alphabet = abridged(self.sample.alphabet.union(*self.unlabelled))
        shown = listed((symbol if len(symbol) <= 20 else f"{symbol[:20]}…" for symbol in alphabet), most=12)
        return f"{', '.join(counts)}. Symbols are {READINGS[self.reader.reading]}: {shown or 'none'}."


def numbered_lines(text: str) -> list[tuple[int, str]]:
    """The lines that hold something, trimmed and tidied, without the numbers or bullets of a list."""
    lines = [(number, line.strip()) for number, line in enumerate(tidy(text).splitlines(), 1) if line.strip()]
    marks = [_LIST_MARK.match(line) for _, line in lines[:1]]
    marks += map(_LIST_MARK.match, (line for _, line in lines[1:])) if all(marks) else []
    numbers = [int(mark[1]) for mark in marks if mark and mark[1]]
    if len(lines) > 1 and all(marks) and numbers[:1] in ([], [1]) and numbers == sorted(set(numbers)):
        return [(number, _LIST_MARK.sub("", line)) for number, line in lines]
    return lines


def edited(text: str, changes: Mapping[str, str]) -> str:
    """The text with one of the `edits` of an `UnclearError` made."""
    return "\n".join(changes.get(line, line) for _, line in numbered_lines(text))


def read_typed(
    positive: str, negative: str, reading: Reading | None = None, grammars: Iterable[Grammar | None] = ()
) -> Strings:
    """The sample in two boxes of text, a string a line."""
    lines = [
        Line(f"{box} line {number}", line, box == "Positive")
        for box, text in (("Positive", positive), ("Negative", negative))
        for number, line in numbered_lines(text)
    ]
    limits.check(len(lines), limits.STRINGS, "The sample")
    return read_lines(lines, reading, grammars)


def read_lines(
    lines: Sequence[Line],
    reading: Reading | None = None,
    grammars: Iterable[Grammar | None] = (),
    literal: bool = False,
    labelled: bool = False,
) -> Strings:
    """If `literal`, spaces separate the symbols, and λ is one of them. `labelled` is for `refuse_lists`."""
    limits.check(sum(len(line.text) for line in lines), limits.SAMPLE_TEXT, "The sample")
    reader = Reader.of(*grammars, asked=reading)
    may_be_quoted = not (
        literal or labelled or (reading and not reader.grammars)
    ) and reader.terminals.isdisjoint("\"'")
    if may_be_quoted and all(unquoted(line.text) != line.text or is_empty_mark(line.text) for line in lines):
        lines = [replace(line, text=unquoted(line.text)) for line in lines]
    if reader.grammars and reader.fits(lines):
        lines = lines if literal else [each for line in lines for each in reader.strings_of(line)]
    elif literal:
        symbols = {symbol for line in lines for symbol in line.text.split()}
        reader = Reader("words" if needs_spaces(symbols) else "text" if OPEN_BOX in symbols else "characters")
    elif reading:
        reader = Reader(reading)
    else:
        refuse_lists(lines, labelled)
        reader = Reader(choose_reading(lines))
    words = [_literally(line.text, reader) for line in lines] if literal else _words(lines, reader)
    for line, word in zip(lines, words, strict=True):
        limits.check(len(word), limits.STRING_LENGTH, line.place)
    sample = _sample_of(lines, words)
    unlabelled = tuple(word for line, word in zip(lines, words, strict=True) if line.positive is None)
    return Strings(sample, unlabelled, len(words) - len(unlabelled) - len(sample), reader)


def _literally(text: str, reader: Reader) -> Word:
    word = tuple(text.split())
    if OPEN_BOX in word and OPEN_BOX not in reader.terminals:
        return tuple(" " if symbol == OPEN_BOX else symbol for symbol in word)
    if not reader.grammars or reader.terminals.issuperset(word):
        return word
    return split(text, reader.terminals - {" "})


def _words(lines: Sequence[Line], reader: Reader) -> list[Word]:
    """`lambda` is a string of letters where the other strings use those letters."""
    words = {line.text: reader.split(line.text) for line in lines}
    symbols = set().union(*words.values())
    return [words[line.text] or reader.split(line.text, symbols) for line in lines]


def _sample_of(lines: Sequence[Line], words: Sequence[Word]) -> Sample:
    first: dict[Word, Line] = {}
    for line, word in zip(lines, words, strict=True):
        if line.positive is not None and first.setdefault(word, line).positive != line.positive:
            raise InputError(
                f"{spell(word[:80])}{'…' * (len(word) > 80)} is both positive and negative: "
                f"{first[word].place.lower()} and {line.place.lower()}."
            )
    return Sample(*(compress(words, [line.positive == label for line in lines]) for label in (True, False)))
