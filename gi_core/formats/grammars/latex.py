"""A grammar as a LaTeX document that needs only pdflatex and amsmath."""

import unicodedata
from collections.abc import Iterator

from gi_core.errors import InputError
from gi_core.linear import Grammar, NonTerminal
from gi_core.linear.grammar.rules import Symbol
from gi_core.linear.grammar.sets import SHORTEST_RANGE, SymbolSet, runs

_WIDTH = 45  # characters a row
_ROWS = 40  # TeX holds a whole align* in memory
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030c\u0327", "`'^~\"vc", strict=True))
_GREEK = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
_MATHS = {
    "×": "times",
    "÷": "div",
    "·": "cdot",
    "¬": "neg",
    "∧": "wedge",
    "∨": "vee",
    "→": "to",
    "′": "prime",
}
_MATHS |= {"∪": "cup", "∩": "cap", "∅": "emptyset", "≤": "leq", "≥": "geq", "≠": "neq"}


def write(grammar: Grammar) -> bytes:
    """Terminals are set in typewriter type, and non-terminals in italics."""
    if not grammar.rules:
        raise InputError("The grammar has no rules to write.")
    bodies: dict[NonTerminal, list[tuple[Symbol | SymbolSet, ...]]] = {}
    for group in grammar.groups:
        bodies.setdefault(group.head, []).append(group.body)
    rows = [row for head, alternatives in bodies.items() for row in _rows(head, alternatives)]
    lines = [r"\documentclass{article}", r"\usepackage{amsmath}", r"\allowdisplaybreaks", r"\begin{document}"]
    for first in range(0, len(rows), _ROWS):
        lines += [r"\begin{align*}", " \\\\\n".join(rows[first : first + _ROWS]), r"\end{align*}", ""]
    return "\n".join([*lines, r"\end{document}", ""]).encode()


def _rows(head: NonTerminal, bodies: list[tuple[Symbol | SymbolSet, ...]]) -> Iterator[str]:
    row, width = rf"{_symbol(head)} &\to ", 0
    for number, body in enumerate(bodies):
        if number and width + sum(len(str(symbol)) for symbol in body) > _WIDTH:
            yield row
            row, width = "&", 0
        if number:
            row, width = row + r" \mid ", width + 3
        row += "" if body else r"\lambda"
        for place, symbol in enumerate(body):
            if place and width > _WIDTH:
                yield row
                row, width = r"&\qquad ", 0
            elif place:
                row += r"\;" if len(str(symbol)) > 1 or len(str(body[place - 1])) > 1 else r"\,"
            for at, (text, length) in enumerate(_pieces(symbol)):
                if at and width > _WIDTH:
                    yield row
                    row, width = r"&\qquad ", 0
                row, width = row + text, width + length
    yield row


def _pieces(part: Symbol | SymbolSet) -> list[tuple[str, int]]:
    """The text, in pieces between which a row may end, each with its width."""
    if not isinstance(part, SymbolSet):
        return [(_symbol(part), len(str(part)))]
    ranges = [run for run in runs(part.members) if len(run) >= SHORTEST_RANGE]
    others = [symbol for run in runs(part.members) if len(run) < SHORTEST_RANGE for symbol in run]
    spans = "".join(rf"{_symbol(run[0])}\text{{-}}{_symbol(run[-1])}" for run in ranges)
    items = [(spans, 3 * len(ranges))] if ranges else []
    items += [(_symbol(symbol), len(symbol)) for symbol in others]
    pieces = [((r"{\mid}" if at else "[") + text, width + 1) for at, (text, width) in enumerate(items)]
    return [*pieces[:-1], (f"{pieces[-1][0]}]", pieces[-1][1] + 1)]


def _symbol(symbol: Symbol) -> str:
    if isinstance(symbol, NonTerminal):
        italic = {
            "<": r"$\langle$",
            ">": r"$\rangle$",
            "_": r"\_",
            "'": "$'$",
            "′": "$'$",
            " ": " ",
            "-": "-",
        }
        letters = (
            italic.get(each)
            or (latex_character(each) if each.isalnum() else rf"\texttt{{{latex_character(each)}}}")
            for each in symbol.name
        )
        return rf"\textit{{{''.join(letters)}}}"
    text = f"'{symbol}'" if symbol in ("λ", "ε", "|", "→") else symbol
    return rf"\texttt{{{''.join(map(latex_character, text))}}}"


def latex_character(character: str) -> str:
    if character.isascii() and character.isprintable():
        plain = character.isalnum() or character in "()[]+*/=.,:;"
        return character if plain else rf"\symbol{{{13 if character == chr(39) else ord(character)}}}"
    if character in _GREEK:
        name = unicodedata.name(character).split()[-1].lower().replace("lamda", "lambda")
        return f"$\\{name.title() if character.isupper() else name}$"
    if character in _MATHS:
        return f"$\\{_MATHS[character]}$"
    base, *marks = list(unicodedata.normalize("NFD", character))
    if base.isascii() and base.isalpha() and "".join(marks) in _ACCENTS:
        return f"\\{_ACCENTS[marks[0]]}{{{base}}}"
    if character in "ßæÆœŒøØ":
        return character
    raise InputError(f"LaTeX's standard fonts cannot hold the character {character!r}. Choose SVG or text.")
