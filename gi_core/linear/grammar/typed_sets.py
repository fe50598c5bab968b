"""Reading sets such as [0-9] and [cat|dog], in bodies where [ and ] may be terminals too."""

import re
from collections.abc import Collection, Sequence
from itertools import count
from typing import NamedTuple
from unicodedata import category

from gi_core.errors import InputError
from gi_core.linear.grammar.pasted import QUOTED
from gi_core.linear.grammar.rules import BNF_NAME, CAPITALS, NonTerminal, Rule, Symbol
from gi_core.linear.grammar.words import is_empty_mark, unquote

MOST_SYMBOLS = 2_000_000  # in all the rules that a grammar's sets stand for

BRACKETS = re.compile(rf"""\[(?:{QUOTED}|[^][‘“'"]){{1,100000}}+\]""")
_END = rf"(?:{QUOTED}|[^\W_])"
_RANGE = re.compile(rf"({_END}) ?(?:[-–—…]|\.\.+) ?({_END})")
_PIECE = re.compile(rf"{_RANGE.pattern}(?:, *(?={_RANGE.pattern}))?|{QUOTED}|\\?\S")


class Span(NamedTuple):
    """The characters from `first` to `last`. Where the two are equal it is one terminal, or "" for λ."""

    first: str
    last: str

    @property
    def size(self) -> int:
        return 1 if self.first == self.last else ord(self.last) - ord(self.first) + 1

    @property
    def members(self) -> list[str]:
        return [self.first] if self.size == 1 else [chr(ord(self.first) + n) for n in range(self.size)]


TypedSet = list[Span]
TypedRule = tuple[NonTerminal, Sequence[Symbol | TypedSet]]


def read_set(text: str, heads: Collection[str]) -> TypedSet | None:
    """The set in these `BRACKETS`, or None if they are terminals. A set has a range or a bar.

    >>> [span.members for span in read_set("[0-2|cat]", {"S"})], read_set("[S]", {"S"})
    ([['0', '1', '2'], ['cat']], None)
    """
    inside = re.sub(rf"({QUOTED})|\| *(?:…|\.\.+) *\|", lambda found: found[1] or "-", text[1:-1])
    items = [item.strip() for item in re.findall(rf"((?:{QUOTED}|[^|])*)\|", f"{inside}|")]
    if "" in items or (inside[0] == " " and any(" " in re.sub(QUOTED, "", item) for item in items)):
        return None
    if len(items) == 1:
        return _ranges(items[0], heads, with_letters=True)
    ranges = [_ranges(item, heads, with_letters=False) for item in items]
    if _are_bodies([item for item, spans in zip(items, ranges, strict=True) if not spans], heads):
        return None
    return [span for item, spans in zip(items, ranges, strict=True) for span in spans or [_member(item)]]


def _member(text: str) -> Span:
    terminal = unquote(text) if re.fullmatch(QUOTED, text) else "" if is_empty_mark(text) else text
    return Span(terminal, terminal)


def _ranges(text: str, heads: Collection[str], with_letters: bool) -> TypedSet | None:
    """`a-z0-9_`, as in a regular expression. Single letters may follow a range, unless it may be a word."""
    if re.fullmatch(r"\d\d+-\d+|\d-[1-9]\d+", text) and with_letters:
        raise InputError(f"[{text[:40]}] is not a set: a range is of single characters, as in [0-9].")
    spans: TypedSet = []
    has_range = False
    for piece in _PIECE.finditer(text):
        if piece[1]:
            if not (span := _range(piece[1], piece[2], heads)):
                return None
            has_range = True
        elif piece[0].isalnum() and (piece[0] in heads or not (has_range and with_letters)):
            return None
        else:
            span = _member(piece[0].removeprefix("\\") or "\\")
        spans.append(span)
    if has_range and (sign := re.search(r"^\^|\\[dsw]", re.sub(QUOTED, "x", text))):
        raise InputError(
            f"A set cannot hold the {sign[0]} of a regular expression. List its symbols, as in [0-9]."
        )
    return spans if has_range else None


def _range(start: str, end: str, heads: Collection[str]) -> Span | None:
    """None for a difference, such as n-1, or E-T where both are heads. From A on, capitals are a range."""
    first, last = (unquote(text) if len(text) > 1 else text for text in (start, end))
    if len(first) != 1 or len(last) != 1 or first == last:
        return None
    if start in heads and end in heads and (start != "A" or end == "B"):
        return None
    if category(first) == category(last) and first < last:
        return Span(first, last)
    if start in heads or end in heads or first.isdigit() != last.isdigit():
        return None
    raise InputError(
        f"{start}-{end} is not a range. Write one upwards and in one case, as in [a-zA-Z], or quote the '['."
    )


def _are_bodies(items: Sequence[str], heads: Collection[str]) -> bool:
    """`[A | b]` is two bodies if A is a head. `[A|C|G|T]` is a set, unless all four are."""
    words = re.findall(rf"{BNF_NAME}|\w+", re.sub(QUOTED, " ", " ".join(items)))
    terse = (word for word in words if len(word) < 3 or not (word.istitle() or word.isupper()))
    names = {*(word for word in words if word in heads), *CAPITALS.intersection("".join(terse))}
    return any(len(name) > 1 for name in names) or (bool(names) and all(name in heads for name in names))


def expanded(typed: Sequence[TypedRule]) -> list[Rule]:
    """A rule for each member of a set. A body with several sets becomes a chain of rules with one each."""
    taken = {symbol for head, body in typed for symbol in (head, *body) if isinstance(symbol, NonTerminal)}
    fresh = (name for number in count(1) if (name := NonTerminal(f"N{number}")) not in taken)
    rules, waiting, size = [], list(typed), 0
    for head, body in waiting:
        places = [at for at, part in enumerate(body) if isinstance(part, list)]
        if len(places) > 1:
            size += len(body)
            body, rest = _cut(body, places, name := next(fresh))
            waiting.append((name, rest))
        spans = next((part for part in body if isinstance(part, list)), [])
        if (size := size + len(body) * sum(span.size for span in spans)) > MOST_SYMBOLS:
            raise InputError(f"The sets stand for rules of over {MOST_SYMBOLS:,} symbols. Use smaller sets.")
        for member in [member for span in spans for member in span.members] or [""]:
            symbols = (member if isinstance(part, list) else part for part in body)
            rules.append(Rule(head, tuple(filter(None, symbols))))
    return rules


def _cut(
    body: Sequence[Symbol | TypedSet], sets: Sequence[int], name: NonTerminal
) -> tuple[Sequence[Symbol | TypedSet], Sequence[Symbol | TypedSet]]:
    """The body with `name` for all but its outermost set, and what `name` derives. Linear stays linear."""
    if any(isinstance(part, NonTerminal) for part in body[: sets[0]]):
        return [name, *body[sets[-1] :]], body[: sets[-1]]
    return [*body[: sets[0] + 1], name], body[sets[0] + 1 :]
