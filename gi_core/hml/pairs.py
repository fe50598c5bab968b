"""Pair counts that follow a residual through its replacements, with no recount."""

import numpy as np

from gi_core.hml.alphabet import GAP
from gi_core.hml.arrays import Ints, value_counts
from gi_core.hml.residual import Replacement, Residual, runs

LEAST_COUNT = 3
"""A pair must occur this often to become a rule."""

SPARE_ROWS = 100


class SymbolRuns:
    """The runs of one symbol. A run of n holds n − 1 overlapping pairs `aa`, of which ⌈(n − 1) / 2⌉ count.

    Other rules can only take a symbol off a run's end, so it is enough to know how many pairs each has left.
    """

    def __init__(self, residual: Residual, symbol: int) -> None:
        places = residual.first_places(symbol, symbol)
        heads, self._sizes = runs(places, residual.widths[symbol])
        self._starts = places[heads]

    def count(self) -> int:
        return int(((self._sizes + 1) >> 1).sum())

    def shorten(self, ends: Ints) -> int:
        """Take the symbols at these positions off their runs, and return by how much the count falls."""
        index = self._starts.searchsorted(ends, "right") - 1
        sizes = self._sizes[index]
        self._sizes[index] = sizes - 1
        return int(np.count_nonzero(sizes & 1))


class PairCounts:
    """A table of the pairs that may still become rules.

    All occurrences of a pair appear at once, with its younger symbol. So its count can only fall, and a pair
    that is below `LEAST_COUNT` needs no row.
    """

    def __init__(self, residual: Residual) -> None:
        self._residual = residual
        self._runs: dict[int, SymbolRuns] = {}
        kinds = len(residual.widths)
        joined = np.multiply(residual.cells[:-1], kinds, dtype=np.min_scalar_type(kinds**2), casting="unsafe")
        joined += residual.cells[1:]
        distinct, count = value_counts(joined)
        left, right = np.divmod(distinct, kinds)
        count[(left == GAP) | (right == GAP)] = 0
        for row in np.flatnonzero((left == right) & (count >= LEAST_COUNT)):
            count[row] = self._count_in_runs(int(left[row]))
        self._left, self._right, self._count = left, right, count
        self._rows = len(count)  # those in use
        self._make_room(0)

    def highest_count(self) -> int:
        return self._count.item(self._count.argmax())

    def candidates(self, min_count: int = LEAST_COUNT) -> tuple[Ints, Ints, Ints, Ints]:
        """The row, the two symbols and the count of every pair that occurs at least `min_count` times."""
        rows = (self._count >= min_count).nonzero()[0]
        return rows, self._left[rows], self._right[rows], self._count[rows]

    def replace(self, row: int) -> Ints:
        """Replace a row's pair in the residual, update the counts, and return the places. Rows may move.

        Each `x left right y` loses `x left` and `right y`, and gains `x new` and `new y`.
        """
        residual, new = self._residual, len(self._residual.widths)
        left, right, self._count[row] = self._left.item(row), self._right.item(row), 0
        replacement = residual.replace(residual.find(left, right), left, right)
        before = np.bincount(replacement.before, minlength=new + 1)
        after = np.bincount(replacement.after, minlength=new + 1)
        touching = before.item(new)
        before[GAP] = after[GAP] = before[new] = 0
        if touching >= LEAST_COUNT:
            after[new] = self._count_in_runs(new)
        self._add(new, before, after)
        after[new] = 0
        before[right] += touching  # the pair between two replacements that touch was `right left`
        self._uncount(left, right, replacement, before, after)
        return replacement.places

    def _uncount(self, left: int, right: int, replacement: Replacement, before: Ints, after: Ints) -> None:
        """Take off `before[x]` times `x left`, and `after[y]` times `right y`."""
        places = replacement.places
        if left == right:
            before[left] = after[left] = 0
        else:
            if before[left] and left in self._runs:
                before[left] = self._runs[left].shorten(places.compress(replacement.before == left))
            if after[right] and right in self._runs:
                ends = places.compress(replacement.after == right) + replacement.left_width
                after[right] = self._runs[right].shorten(ends)
        rows = (self._right == left).nonzero()[0]
        self._count[rows] -= before[self._left[rows]]
        rows = (self._left == right).nonzero()[0]
        self._count[rows] -= after[self._right[rows]]

    def _count_in_runs(self, symbol: int) -> int:
        symbol_runs = self._runs[symbol] = SymbolRuns(self._residual, symbol)
        return symbol_runs.count()

    def _add(self, new: int, before: Ints, after: Ints) -> None:
        """Rows for `x new`, which occurs `before[x]` times, and for `new y`, `after[y]` times."""
        xs, ys = (before >= LEAST_COUNT).nonzero()[0], (after >= LEAST_COUNT).nonzero()[0]
        if self._rows + len(xs) + len(ys) > len(self._count):
            self._make_room(len(xs) + len(ys))
        if len(xs):
            rows, self._rows = slice(self._rows, self._rows + len(xs)), self._rows + len(xs)
            self._left[rows], self._right[rows], self._count[rows] = xs, new, before[xs]
        if len(ys):
            rows, self._rows = slice(self._rows, self._rows + len(ys)), self._rows + len(ys)
            self._left[rows], self._right[rows], self._count[rows] = new, ys, after[ys]

    def _make_room(self, rows: int) -> None:
        """Drop the pairs that have become too rare, and add at least so many empty rows."""
        kept = np.flatnonzero(self._count >= LEAST_COUNT)
        table = np.zeros((3, len(kept) + rows + SPARE_ROWS + len(kept) // 8), dtype=np.int64)
        table[:, : len(kept)] = self._left[kept], self._right[kept], self._count[kept]
        self._left, self._right, self._count = table
        self._rows = len(kept)
