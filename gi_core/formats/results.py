"""What HML found, for other programs: rules and curves as CSV, and the stochastic grammar for NLTK."""

import sys
from collections.abc import Iterable, Mapping
from itertools import zip_longest

import numpy as np

from gi_core.errors import InputError
from gi_core.errors.arguments import check_arguments
from gi_core.formats.tables import write_rows
from gi_core.hml import Model
from gi_core.hml.stochastic import start_probabilities

MOST_SYMBOLS = 200
MOST_CHARACTERS = 2000


def expansions(model: Model) -> dict[int, tuple[str, int]]:
    """What each symbol stands for, and its length. A long expansion is cut, and says so.

    >>> from gi_core.hml import learn
    >>> expansions(learn(["ababab"]))[2]
    ('ab', 2)
    """
    joined = all(isinstance(symbol, str) and len(symbol) == 1 for symbol in model.alphabet.values())
    heads = {number: [str(symbol)] for number, symbol in model.alphabet.items()}
    lengths = dict.fromkeys(heads, 1)
    for rule in model.rules:
        heads[rule.symbol] = (heads[rule.left] + heads[rule.right])[:MOST_SYMBOLS]
        lengths[rule.symbol] = lengths[rule.left] + lengths[rule.right]
    spelled = {}
    for number, length in lengths.items():
        text = ("" if joined else " ").join(heads[number])
        if length > MOST_SYMBOLS or len(text) > MOST_CHARACTERS:
            text = f"{text[:MOST_CHARACTERS]}… (cut: {length:,} symbols in all)"
        spelled[number] = text, length
    return spelled


def rule_records(model: Model) -> list[dict[str, int | float | str]]:
    """The rules in the order learned, each with its expansion."""
    spelled = expansions(model)
    return [
        {"k": k, **vars(rule), "length": spelled[rule.symbol][1], "expansion": spelled[rule.symbol][0]}
        for k, rule in enumerate(model.rules, 1)
    ]


def rules_csv(model: Model) -> bytes:
    header = ["k", "symbol", "left", "right", "count", "gain", "length", "expansion"]
    return write_rows([header, *([record[name] for name in header] for record in rule_records(model))])


def curves_csv(curves: Mapping[str, Iterable[float]], first: int = 1) -> bytes:
    """A column a curve, and a row for each k from `first`. A short curve ends in empty cells."""
    rows = zip_longest(*(map(float, values) for values in curves.values()), fillvalue="")
    return write_rows([["k", *curves], *([k, *row] for k, row in enumerate(rows, first))])


def pcfg(model: Model) -> bytes:
    """S draws one residual symbol, and then stops or goes on, so that lengths have the residuals' mean."""
    drawn = sum(map(len, model.residual))
    if not drawn:
        raise InputError("This grammar was saved without its residual, so it has no probabilities.")
    stop = sum(len(sequence) > 0 for sequence in model.residual) / drawn

    def name(number: int) -> str:
        return _terminal(str(model.alphabet[number])) if number in model.alphabet else f"R{number}"

    lines = [
        f"S -> X S [{_decimal(1 - stop)}] | X [{_decimal(stop)}]",
        *(f"X -> {name(number)} [{_decimal(share)}]" for number, share in start_probabilities(model).items()),
        *(f"{name(rule.symbol)} -> {name(rule.left)} {name(rule.right)} [1.0]" for rule in model.rules),
    ]
    return "".join(f"{line}\n" for line in lines).encode()


def _decimal(share: float) -> str:
    return np.format_float_positional(share, trim="0")


def _terminal(symbol: str) -> str:
    r"""NLTK has no escapes, so what it cannot quote, and what looks like a code point, is written as one.

    >>> print(_terminal("it's"), _terminal("\n"))
    "it's" '<U+000A>'
    """
    text = symbol.replace("<U+", "<U+003C>U+")
    clash = '"' if "'" in text else ""
    text = "".join(c if c.isprintable() and c != clash else f"<U+{ord(c):04X}>" for c in text)
    return f'"{text}"' if clash else f"'{text}'"


check_arguments(sys.modules[__name__])
