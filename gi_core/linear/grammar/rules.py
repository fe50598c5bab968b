"""The parts of a context-free grammar."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import NamedTuple

from gi_core.errors import InputError
from gi_core.linear.grammar.words import Word

BNF_NAME = r"<[^\s<>|'\"]+(?: [^\s<>|'\"]+)*>"
PREFIX_NAME = r"\[\S+?(?: \S+?)*?\]"  # as the learners' pictures name a non-terminal: [λ], [ab]
NAME = re.compile(rf"{BNF_NAME}|{PREFIX_NAME}|(?!λ|ε|epsilon$|lambda$)[^\W\d]\w*(?:[-/^]\w+)*['′’]*")
CAPITALS = frozenset(ascii_uppercase)

_LETTERS = "S" + ascii_uppercase.replace("S", "")


@dataclass(frozen=True, order=True, slots=True)
class NonTerminal:
    """A non-terminal. Terminals are plain `str`, so the two never mix, whatever their names."""

    name: str

    def __post_init__(self) -> None:
        if not NAME.fullmatch(self.name):
            raise InputError(
                f"{self.name!r} cannot name a non-terminal. Use a name such as S, Expr or <expr>."
            )

    def __str__(self) -> str:
        return self.name

    def __hash__(self) -> int:
        return hash(self.name)

    @classmethod
    def numbered(cls, number: int) -> "NonTerminal":
        """S, A, B, ..., Z, then N26, N27, ..."""
        return cls(_LETTERS[number] if number < len(_LETTERS) else f"N{number}")


Symbol = str | NonTerminal


class Rule(NamedTuple):
    head: NonTerminal
    body: tuple[Symbol, ...]

    def __str__(self) -> str:
        """For a message. A whole grammar is written by `notation`, with the quotes that it needs."""
        texts = ["' '" if symbol == " " else str(symbol) for symbol in self.body]
        return f"{self.head} -> {(' ' if any(len(text) > 1 for text in texts) else '').join(texts) or 'λ'}"

    @property
    def nonterminals(self) -> list[NonTerminal]:
        """Those of the body, in order."""
        return [symbol for symbol in self.body if isinstance(symbol, NonTerminal)]


def spelled_out(rule: Rule, pieces: Callable[[str], Iterable[str]]) -> Rule:
    """The rule with each terminal replaced by its pieces."""
    return Rule(rule.head, tuple(p for s in rule.body for p in (pieces(s) if isinstance(s, str) else [s])))


def derived(derivation: Sequence[Rule]) -> Word:
    """The word that a whole leftmost derivation writes."""
    word: list[str] = []
    pending: list[Symbol] = [derivation[0].head]
    rules = iter(derivation)
    while pending:
        if isinstance(symbol := pending.pop(), str):
            word.append(symbol)
        else:
            pending += reversed(next(rules).body)
    return tuple(word)
