"""Which characters of a body belong together. People put spaces everywhere, nowhere, or here and there."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from itertools import groupby
from typing import NamedTuple

from gi_core.errors import InputError
from gi_core.linear.grammar.rules import CAPITALS, NAME, NonTerminal
from gi_core.linear.grammar.words import cut

QUOTES = "'\"‘“"
_OPERATOR = re.compile(r"[-+*/<>=!:]=|\+\+|--|\*\*|&&|<<|>>|<>|=>|.")

Chunk = list[str]  # the tokens between two spaces: names, sets, quoted text and characters


class Alternative(NamedTuple):
    line: int
    head: NonTerminal
    chunks: list[Chunk]


def settle_spacing(alternatives: Sequence[Alternative], heads: set[str]) -> tuple[list[list[str]], set[str]]:
    """Each body with a token for each symbol, and the tokens that are names.

    With no space in any body, each character is a symbol. Otherwise a word is one, unless it holds a name
    or other symbols spell it.
    """
    spaced = any(len(each.chunks) > 1 for each in alternatives)
    _refuse_unclear_names(alternatives, heads, spaced)
    if not spaced:
        return [[token for chunk in each.chunks for token in chunk] for each in alternatives], set(heads)
    words = _Words(alternatives, heads)
    bodies = [[s for chunk in each.chunks for s in words.symbols(chunk, each.line)] for each in alternatives]
    return bodies, words.names


def _refuse_unclear_names(alternatives: Sequence[Alternative], heads: set[str], spaced: bool) -> None:
    chunks = [(each.line, chunk) for each in alternatives for chunk in each.chunks]
    tokens = {token for _, chunk in chunks for token in chunk}
    for line, chunk in chunks:
        for token in chunk if len(chunk) > 1 or not spaced else ():
            if token in heads and token[:-1] in heads and token[-1] in tokens and not token.islower():
                raise InputError(
                    f"Line {line}: {token} could be one non-terminal, "
                    f"or {token[:-1]} followed by {token[-1]}. Put spaces between the symbols."
                )


def _is_wordlike(token: str) -> bool:
    return token[0].isalnum() or token[0] == "_"


def _is_enclosed(token: str) -> bool:
    """Quoted text and a set are, and so are symbols of their own."""
    return token[0] in QUOTES or (token[0] == "[" and len(token) > 1)


def _pieces(chunk: Chunk) -> Iterator[Chunk]:
    """`id:=(E)` falls into id, :=, (, E and )."""
    for is_word, run in groupby(chunk, _is_wordlike):
        tokens = list(run)
        if is_word:
            yield tokens
        elif all(len(token) == 1 for token in tokens):
            yield from map(list, _OPERATOR.findall("".join(tokens)))
        else:
            yield from ([token] for token in tokens)


class _Words:
    """What a grammar with spaces tells about its own symbols."""

    def __init__(self, alternatives: Sequence[Alternative], heads: set[str]) -> None:
        chunks = [chunk for each in alternatives for chunk in each.chunks]
        pieces = [piece for chunk in chunks for piece in _pieces(chunk)]
        self._heads = heads
        self._alone = {"".join(chunk) for chunk in chunks} | {p[0] for p in pieces if p[0] in "()"}
        self._has_words = any(
            len(set(word := "".join(piece))) > 2 and word.isalpha() and word[1:].islower()
            for piece in pieces
            if _is_plain(piece, heads)
        )
        self.names = heads | _without_rules(alternatives, heads)
        self._letters = {piece[0] for piece in pieces if len(piece) == 1 and _is_wordlike(piece[0])}
        self._known = {"".join(piece) for piece in pieces if not self._hides_a_name(piece)}
        for piece in filter(self._hides_a_name, pieces):
            self._letters.update(token for token in piece if not self._has_words)

    def symbols(self, chunk: Chunk, line: int) -> list[str]:
        text, pieces = "".join(chunk), list(_pieces(chunk))
        if text in self.names:
            return [text]
        texts = ["".join(piece) for piece in pieces]
        has_a_name = any(each in self.names or each in CAPITALS or _is_enclosed(each) for each in texts)
        if has_a_name or any(map(self._hides_a_name, pieces)) or self._alone.issuperset(texts):
            return [symbol for piece in pieces for symbol in self._of_piece(piece, line)]
        return [text]

    def _hides_a_name(self, piece: Chunk) -> bool:
        """`aSb` does, but neither `else` beside a head e, nor `ID` or `John`."""
        word = "".join(piece)
        if len(piece) == 1 or word.islower() or word in self.names:
            return False
        if word.isupper() and word.isalpha() and len(word) > 3:
            return self._heads.issuperset(piece)
        in_capitals = not self._has_words and not word.isupper() and not CAPITALS.isdisjoint(piece)
        return in_capitals or not self._heads.isdisjoint(piece)

    def _of_piece(self, piece: Chunk, line: int) -> Iterable[str]:
        word = "".join(piece)
        if not self._hides_a_name(piece):
            spelled = word not in self.names and all(t in self._letters or t in self._heads for t in piece)
            return piece if spelled else [word]
        symbols: list[str] = []
        for is_name, run in groupby(piece, lambda token: token in self._heads or token in CAPITALS):
            text = "".join(tokens := list(run))
            known = None if is_name else cut(text, self._known)
            if self._has_words and not is_name and not known and (word.istitle() or len(text) > 2):
                raise InputError(
                    f"Line {line}: {word} could be one symbol or several, since other symbols have spaces "
                    f"between them. Write {' '.join(piece)} or '{word}'."
                )
            symbols += [s for each in known for s in self._of_piece(list(each), line)] if known else tokens
        return symbols


def _is_plain(piece: Chunk, heads: set[str]) -> bool:
    return len(piece) > 1 and ("".join(piece).islower() or heads.isdisjoint(piece))


def _without_rules(alternatives: Sequence[Alternative], heads: set[str]) -> set[str]:
    """The words that head no rule, but are names: VP beside NP, Factr beside Factor, or det beside 'dog'."""
    bodies = [["".join(chunk) for chunk in each.chunks] for each in alternatives]
    letters = heads | {text for body in bodies for text in body if len(text) == 1}
    words = {
        text
        for each, body in zip(alternatives, bodies, strict=True)
        for chunk, text in zip(each.chunks, body, strict=True)
        if NAME.fullmatch(text) and text[0].isalpha() and text not in heads
        if len(chunk) == 1 or not letters.issuperset(chunk) or text.islower()
    }
    whole = words & {body[0] for body in bodies if len(body) == 1}
    short = {len(head) for head in heads if head.isupper() and 1 < len(head) < 4}  # as NP is
    phrases = {
        text for body in bodies if len(body) > 1 and all(t[0].isupper() for t in body) for text in body
    }
    found = {word for word in words & phrases - whole if word.isupper() and len(word) in short}
    long_heads = [head for head in heads if head.istitle()][:100]
    found |= {word for word in words if word.istitle() and get_close_matches(word, long_heads, 1, 0.8)}
    texts = {text for body in bodies for text in body}
    quotes_words = any(re.fullmatch(r"""['"][a-z]+['"]""", text) for text in texts)
    if quotes_words and all(text[0] in QUOTES or NAME.fullmatch(text) for text in texts):  # as in NLTK
        if all(head.islower() for head in heads):
            return found | words
        if all(len({text[0] in QUOTES for text in body}) < 2 for body in bodies):
            found.update(word for word in words - whole if len(word) > 1 and word.islower())
    return found
