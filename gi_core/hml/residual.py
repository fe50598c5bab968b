"""Sequences in which a pair is replaced without moving anything else."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from gi_core.hml.alphabet import GAP, Coded
from gi_core.hml.arrays import Codes, Ints


class Replacement(NamedTuple):
    """Where a rule put its symbol, and the symbols that then lay before and after each place."""

    places: Ints
    before: Codes
    after: Codes
    left_width: int


class Residual:
    """What the rules so far leave of the input. Learning and applying a grammar both rewrite one of these.

    There is a cell for each input symbol, and a gap before and after every sequence. A symbol spans as many
    cells as it stands for, and is written in the first and the last, so its neighbours are one step away.

    A replacement creates only pairs that hold its new symbol. So a pair can only be where its younger symbol
    had the older as a neighbour when it was made, and `find` looks nowhere else.

    >>> from gi_core.hml.alphabet import encode
    >>> residual = Residual(encode(["aaa", "aa"]), rules=1)
    >>> residual.replace(residual.find(1, 1), 1, 1).places.tolist(), residual.cells.tolist()
    ([1, 5], [0, 2, 2, 1, 0, 2, 2, 0])
    """

    def __init__(self, coded: Coded, rules: int) -> None:
        """Leave room for the symbols of so many rules."""
        self._terminals = len(coded.symbols)
        self._lengths = coded.lengths
        cells = np.insert(coded.codes, np.append(0, coded.lengths.cumsum()), GAP)
        self._places_by_symbol = cells[:-1].argsort(kind="stable")
        self._next_symbols = cells[1:].take(self._places_by_symbol)
        codes = np.arange(self._terminals + 1, dtype=cells.dtype)
        self._stops: list[int] = (
            cells[:-1].searchsorted(codes, "right", sorter=self._places_by_symbol).tolist()
        )
        self._replacements: list[Replacement] = []
        self.cells: Codes = cells.astype(np.min_scalar_type(self._terminals + rules), copy=False)
        self.widths = [1] * (self._terminals + 1)

    def input_counts(self) -> Ints:
        """How often each code occurred in the input."""
        return np.diff(self._stops, prepend=self._stops[GAP])

    def find(self, left: int, right: int) -> Ints:
        """Where the pair occurs, from the left and without overlap."""
        places = self.first_places(left, right)
        if len(places):
            intact = self.cells.take(places) == left
            intact &= self.cells[self.widths[left] :].take(places) == right
            places = places.compress(intact)
        if left == right and len(places) > 1:
            heads, sizes = runs(places, self.widths[left])
            fits = (heads & 1 == 0).repeat(sizes)
            fits[1::2] ^= True
            places = places.compress(fits)
        return places

    def first_places(self, left: int, right: int) -> Ints:
        """Where the pair occurred, overlaps included, when its younger symbol was made."""
        if max(left, right) <= self._terminals:
            span = slice(self._stops[left - 1], self._stops[left])
            return self._places_by_symbol[span].compress(self._next_symbols[span] == right)
        replacement = self._replacements[max(left, right) - self._terminals - 1]
        if left >= right:
            return replacement.places.compress(replacement.after == right)
        places: Ints = replacement.places.compress(replacement.before == left) - self.widths[left]
        return places

    def replace(self, places: Ints, left: int, right: int) -> Replacement:
        """Put the next unused code in place of the pair, at the places that `find` gave."""
        cells, symbol, left_width = self.cells, len(self.widths), self.widths[left]
        width = left_width + self.widths[right]
        # The right symbol's first cell is overwritten too, so that `find` sees that it has gone.
        for offset in {0, left_width, width - 1}:
            cells[offset:][places] = symbol
        replacement = Replacement(places, cells.take(places - 1), cells[width:].take(places), left_width)
        self._replacements.append(replacement)
        self.widths.append(width)
        return replacement

    def positions(self) -> Ints:
        """The first cell of every symbol of the residual."""
        first = self.cells != GAP
        for replacement in self._replacements:
            first[replacement.left_width :][replacement.places] = False
        return np.flatnonzero(first)

    def per_sequence(self, positions: Ints) -> Ints:
        """How many of these positions lie in each sequence."""
        return np.bincount(self._sequence_of.take(positions), minlength=len(self._lengths))

    def offsets(self, positions: Ints) -> Ints:
        """The same positions in the inputs laid end to end, without gaps."""
        offsets: Ints = positions - self._sequence_of.take(positions) - 1
        return offsets

    @cached_property
    def _sequence_of(self) -> Codes:
        cases = len(self._lengths)
        return np.arange(cases, dtype=np.min_scalar_type(cases)).repeat(self._lengths + 1)


def runs(places: Ints, width: int) -> tuple[Ints, Ints]:
    """The first index and the size of each run of places that lie `width` apart.

    >>> [part.tolist() for part in runs(np.array([1, 3, 5, 9]), width=2)]
    [[0, 3], [3, 1]]
    """
    is_edge = np.ones(len(places) + 1, dtype=bool)
    is_edge[1:-1] = places[1:] - places[:-1] != width
    edges = is_edge.nonzero()[0]
    return edges[:-1], edges[1:] - edges[:-1]
