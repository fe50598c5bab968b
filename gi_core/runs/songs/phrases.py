"""The phrases that HML finds in songs, one a rule."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gi_core import hml
from gi_core.hml.pieces import cut
from gi_core.linear.grammar.words import Word

MOST_PHRASES = 40


class Phrase(NamedTuple):
    """`left` and `right` were glued at `times` places."""

    left: Word
    right: Word
    times: int

    @property
    def kinds(self) -> Word:
        return self.left + self.right


class PhraseUse(NamedTuple):
    """Syllables `start` to `stop` of a song are one phrase, from rule `first` until rule `until` takes it."""

    start: int
    stop: int
    first: int
    until: int | None


class Phrasing:
    """HML gets each kind as one character, so that a song is cut as a text is cut into word pieces.

    The most frequent pair is glued first. The entropy criteria find the same cycles, but tend to start
    them in the middle of a motif, where no listener would.
    """

    def __init__(self, songs: Sequence[Word], criterion: str = "frequency") -> None:
        kinds = list(dict.fromkeys(kind for song in songs for kind in song))
        self._letters = {kind: chr(number) for number, kind in enumerate(kinds)}
        self._model = hml.learn(list(map(self._text, songs)), MOST_PHRASES, criterion)

        def kinds_of(symbol: int) -> Word:
            return tuple(kinds[ord(letter)] for letter in self._model.expand(symbol))

        self.phrases = [
            Phrase(kinds_of(rule.left), kinds_of(rule.right), rule.count) for rule in self._model.rules
        ]

    @property
    def motif(self) -> int:
        """The number of the rule that spares the most symbols by itself, or 0 if there is no rule."""
        spared = [0, *(phrase.times * (len(phrase.kinds) - 1) for phrase in self.phrases)]
        return spared.index(max(spared))

    def uses(self, song: Word) -> Iterator[PhraseUse]:
        """Every phrase that the rules make in the song, from left to right."""
        at = 0
        for text, first, until in cut(self._model, self._text(song)):
            if first:
                yield PhraseUse(at, at + len(text), first, until)
            else:
                at += 1

    def _text(self, song: Word) -> str:
        return "".join(map(self._letters.__getitem__, song))
