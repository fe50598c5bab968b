"""Cutting a text into word pieces, by rules that were learned from another."""

from dataclasses import dataclass
from functools import cached_property

from gi_core import formats, limits
from gi_core.errors import InputError
from gi_core.examples import example_named
from gi_core.examples.sequences import ARTICLE_1, without_article_1
from gi_core.formats import File
from gi_core.hml import Model
from gi_core.hml.encoding import characters
from gi_core.hml.pieces import Piece, cut, learn_pieces
from gi_core.runs.caller import remembered
from gi_core.runs.description import MissingInputError, Pieces

MOST_RULES = 1000
TO_CUT = limits.Limit(1000, "characters")
TO_LEARN_FROM = limits.Limit(2_000_000, "characters")


@dataclass(frozen=True, eq=False)
class Tokeniser:
    """`by_frequency` is learned from the same text by a chatbot's criterion, for comparison."""

    source: str  # in words
    model: Model
    by_frequency: Model

    @cached_property
    def languages(self) -> dict[str, list[Piece]]:
        """The pieces of one sentence in each language."""
        return {language: cut(self.model, sentence) for language, sentence in ARTICLE_1.items()}


@dataclass(frozen=True)
class Cutting:
    tokeniser: Tokeniser
    pieces: list[Piece]
    by_frequency: list[Piece]


def tokeniser_of(run: Pieces) -> Tokeniser:
    return _tokeniser(run.language, "" if run.language else run.own_text, None if run.language else run.file)


def cutting_of(run: Pieces) -> Cutting:
    tokeniser, text = tokeniser_of(run), characters(run.text)
    limits.check(len(text), TO_CUT, "The text to cut")
    return Cutting(tokeniser, cut(tokeniser.model, text), cut(tokeniser.by_frequency, text))


@remembered
def _tokeniser(language: str, own_text: str, file: File | None) -> Tokeniser:
    if language:
        example_named(language, ARTICLE_1)
        text, source = without_article_1(language), f"the Declaration of Human Rights in {language}"
    else:
        text, source = (formats.read_text(file), file.name) if file else (own_text, "your own text")
    if not text.strip():
        raise MissingInputError("Give a text to learn from, under “Your own”.")
    limits.check(len(text := characters(text)), TO_LEARN_FROM, "The text to learn from")
    model = learn_pieces(text, MOST_RULES, "multinomial")
    if not model.rules:
        raise InputError(
            f"No pair of neighbours occurs three times in the words of {source}. Make it longer."
        )
    return Tokeniser(source, model, learn_pieces(text, len(model.rules), "frequency"))
