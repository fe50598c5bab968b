"""Words: tuples of symbols, where a symbol is any non-empty text."""

import re
import unicodedata
from collections.abc import Collection, Iterable

from gi_core.errors import InputError

Word = tuple[str, ...]

BARS = "∣│｜"  # look-alikes of |
_EMPTY_MARK = re.compile(
    r"""[λΛεϵɛƐєЄ∈]|["“”„]{2}|['‘’]{2}|(?i:eps|epsilon|lambda|lamda|%empty|<empty>|<epsilon>|\$?\\((var)?epsilon|lambda)\$?)"""
)
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\xad]")
_MATH_LETTER = re.compile("[\U0001d400-\U0001d7ffℎ]")


def tidy(text: str) -> str:
    """Undo what word processors do unseen: split accents, invisible marks, and a formula's own signs.

    >>> tidy("𝑆 → 𝑎𝑆𝑏 | 𝜀")
    'S → aSb | ε'
    """
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).replace("∗", "*").replace("−", "-")
    return _MATH_LETTER.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), text)


def is_empty_mark(text: str) -> bool:
    """Whether this is a way to write the empty string, in a grammar and in a sample alike."""
    return bool(_EMPTY_MARK.fullmatch(text))


def as_word(symbols: Iterable[str]) -> Word:
    """A str is one symbol a character; any other sequence holds whole symbols."""
    if isinstance(symbols, str):
        return tuple(symbols)
    try:
        word = tuple(symbols)
        "".join(word)
    except TypeError:
        raise InputError(f"A string must be text or a tuple of text symbols, not {symbols!r}.") from None
    if "" in word:
        raise InputError(f"{word!r} holds an empty symbol. The empty string is () or ''.")
    return word


def length_lex(word: Word) -> tuple[int, Word]:
    """The paper's order, as a sort key: shorter words first, then alphabetically."""
    return len(word), word


def in_order(words: Iterable[Word]) -> list[Word]:
    """The words sorted by `length_lex`, without the cost of a key for each."""
    return sorted(sorted(words), key=len)


def ends_with(word: Word, suffix: Word) -> bool:
    return not suffix or word[-len(suffix) :] == suffix


def lcs(words: Iterable[Word]) -> Word:
    """The longest common suffix of one or more words.

    >>> lcs([tuple("abc"), tuple("bbc")])
    ('b', 'c')
    """
    rest = iter(words)
    suffix = next(rest)
    for word in rest:
        if not suffix:
            break
        if word[-len(suffix) :] != suffix:
            shared = 0
            while shared < len(word) and word[~shared] == suffix[~shared]:
                shared += 1
            suffix = word[len(word) - shared :]
    return suffix


def cut(text: str, symbols: Collection[str]) -> Word | None:
    """The text as a row of these symbols, the longer ones first, or None if they cannot spell it.

    >>> cut("id+id", {"id", "+"}), cut("abc", {"a", "ab", "bc"}), cut("abc", {"ab"})
    (('id', '+', 'id'), ('a', 'bc'), None)
    """
    lengths = (
        sorted(set(map(len, symbols)), reverse=True) if len(symbols) < len(text) else range(len(text), 0, -1)
    )
    after = {len(text): len(text)}  # for each place from which the rest can be spelled, the next one
    for at in reversed(range(len(text))):
        if end := next((at + n for n in lengths if at + n in after and text[at : at + n] in symbols), None):
            after[at] = end
    if 0 not in after:
        return None
    at, word = 0, []
    while at < len(text):
        word.append(text[at : (at := after[at])])
    return tuple(word)


def split(text: str, symbols: Collection[str]) -> Word:
    """Typed text as a row of these symbols. A space ends a symbol, unless the symbol holds one.

    What they cannot spell is kept: as words where some symbol is a word, and else as characters.

    >>> split("(id + id)*x1", {"id", *"()+*"}), split("to New York", {"to", "New York"})
    (('(', 'id', '+', 'id', ')', '*', 'x1'), ('to', 'New York'))
    """
    if " " in symbols and (literal := cut(text, symbols)) is not None:
        return literal
    if " " in symbols and not needs_spaces(symbols):
        return tuple(text)
    parts = text.split()
    if not needs_spaces(symbols):
        return tuple("".join(parts))
    if all(part in symbols for part in parts) and not any(" " in symbol for symbol in symbols):
        return tuple(parts)
    for whole in " ".join(parts), *(["".join(parts)] if not needs_spaces(parts) else []):
        if spelled := cut(whole, {*symbols, " "}):
            return tuple(symbol for symbol in spelled if symbol != " ")
    pieces = (piece for part in parts for piece in cut(part, symbols) or re.findall(r"</?\w+>|\w+|.", part))
    return tuple(s for piece in pieces for s in cut(piece, symbols) or [piece])


def needs_spaces(symbols: Iterable[str]) -> bool:
    """Whether words over these symbols are only readable with spaces between them."""
    return any(len(symbol) > 1 for symbol in symbols)


def spell(word: Word, spaced: bool = False) -> str:
    """A word as people write it.

    >>> spell(("a", "b")), spell(("if", "x")), spell(())
    ('ab', 'if x', 'λ')
    """
    return (" " if spaced or needs_spaces(word) else "").join(word) or "λ"


def quote(terminal: str) -> str:
    """The terminal as a grammar's text holds it, whatever its characters."""

    def escaped(letter: str) -> str:
        if (
            letter.isprintable()
            and tidy(letter) == letter
            and not unicodedata.combining(letter)
            and letter not in BARS
        ):
            return f"\\{letter}" if letter in "'\\" else letter
        return f"\\u{ord(letter):04x}" if ord(letter) < 0x10000 else f"\\U{ord(letter):08x}"

    return f"'{''.join(map(escaped, terminal))}'"


def unquote(text: str) -> str:
    """The terminal between the quotes."""

    def unescaped(match: re.Match[str]) -> str:
        return match[3] or chr(min(int(match[1] or match[2], 16), 0x10FFFF))

    return re.sub(r"\\u([0-9a-f]{4})|\\U([0-9a-f]{8})|\\(.)", unescaped, text[1:-1])
