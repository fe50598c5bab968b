"""From the caller's symbols to codes 1 .. K, which rise as the symbols do."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gi_core.errors import InputError
from gi_core.hml.arrays import Codes, Ints, is_dense

InputSymbol = Any
"""An input symbol: an `int` for integer input, else a `str` (a character or a word)."""

Symbols = Sequence[str] | Sequence[int] | NDArray[Any]

GAP = 0
"""The code of no symbol, which marks the ends of sequences."""

_LARGEST = np.iinfo(np.int64).max


@dataclass(frozen=True, eq=False)
class Coded:
    """Sequences laid end to end. Code `c` stands for `symbols[c - 1]`."""

    codes: Codes
    lengths: Ints
    symbols: list[InputSymbol]

    @property
    def is_text(self) -> bool:
        return any(isinstance(symbol, str) for symbol in self.symbols[:1])

    def numbers(self, rules: int) -> Ints:
        """The public number of each code, `GAP` and `rules` new ones included. Integers keep their own."""
        terminals = range(len(self.symbols)) if self.is_text else self.symbols
        last = terminals[-1]
        if last + rules > _LARGEST:
            raise InputError(f"The symbol {last} is too large: no 64-bit numbers are left for the rules.")
        return np.array([-1, *terminals, *range(last + 1, last + 1 + rules)], dtype=np.int64)


def encode(sequences: Iterable[Symbols]) -> Coded:
    """Code strings, sequences of words, or sequences of integers.

    >>> coded = encode([[70, 5], [], [70]])
    >>> coded.codes.tolist(), coded.lengths.tolist(), coded.symbols
    ([2, 1, 2], [2, 0, 1], [5, 70])
    """
    if isinstance(sequences, str | bytes) or not isinstance(sequences, Iterable):
        raise InputError("Expected a list of sequences. Put a single sequence in a list: [sequence].")
    checked = [_checked(sequence) for sequence in sequences]
    lengths = np.array([len(sequence) for sequence in checked], dtype=np.int64)
    integers = [sequence for sequence in checked if isinstance(sequence, np.ndarray)]
    if integers:
        if len(integers) < np.count_nonzero(lengths):
            raise InputError("The sequences mix text and integers. Use one kind throughout.")
        codes, numbers = _ranks(np.concatenate(integers) if len(integers) > 1 else integers[0])
        return Coded(codes, lengths, numbers)
    texts = [sequence for sequence in checked if isinstance(sequence, str)]
    if len(texts) == len(checked):
        codes, points = _ranks(np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), "<u4"))
        return Coded(codes, lengths, [chr(point) for point in points])
    words = sorted(set(chain.from_iterable(checked)))
    code_of = {word: code for code, word in enumerate(words, start=1)}
    codes = np.fromiter(
        map(code_of.__getitem__, chain.from_iterable(checked)), np.min_scalar_type(len(words))
    )
    return Coded(codes, lengths, words)


def split(joined: Ints, lengths: Ints) -> tuple[Ints, ...]:
    """Cut sequences that lie end to end apart again."""
    return tuple(joined[start:stop] for start, stop in pairwise([0, *lengths.cumsum().tolist()]))


def _ranks(values: NDArray[Any]) -> tuple[Codes, list[int]]:
    """The rank of each integer among the distinct ones, from 1, and the distinct ones."""
    if not is_dense(values):
        distinct = np.unique(values)
        ranks = distinct.searchsorted(values, "right")
        return ranks.astype(np.min_scalar_type(len(distinct))), distinct.tolist()
    seen = np.zeros(int(values.max(initial=0)) + 1, dtype=bool)
    seen[values] = True
    distinct = np.flatnonzero(seen)
    return seen.cumsum(dtype=np.min_scalar_type(len(distinct))).take(values), distinct.tolist()


def _checked(sequence: object) -> Sequence[str] | Ints:
    if (
        isinstance(sequence, np.ndarray)
        and sequence.dtype == np.int64
        and sequence.ndim == 1
        and len(sequence)
    ):
        return sequence
    if isinstance(sequence, str):
        return sequence
    if not isinstance(sequence, Sequence | np.ndarray) or getattr(sequence, "ndim", 1) == 0:
        raise InputError(
            f"Expected a sequence of symbols, not {sequence!r}. Put a single sequence in a list: [sequence]."
        )
    if all(isinstance(symbol, str) for symbol in sequence):
        return [str(symbol) for symbol in sequence]
    if not isinstance(sequence, np.ndarray) and all(isinstance(s, int | np.integer) for s in sequence):
        sequence = np.array(list(sequence))
    if not isinstance(sequence, np.ndarray) or sequence.ndim != 1 or sequence.dtype.kind not in "iub":
        raise InputError(
            "A sequence must be text or a flat run of 64-bit integers. "
            "Turn a signal into integers with permutation_symbols."
        )
    if int(sequence.max()) > _LARGEST:
        raise InputError(f"The symbol {sequence.max()} is too large for a signed 64-bit integer.")
    return sequence.astype(np.int64, copy=False)
