"""Pair counts that follow a residual through its replacements, with no recount."""

import numpy as np

from gi_core.hml.alphabet import GAP
from gi_core.hml.arrays import Ints, value_counts
from gi_core.hml.residual import Replacement, Residual, runs

LEAST_COUNT = 3
"""A pair must occur this often to become a rule."""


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
    """A table of the pairs that may still become rules, in the order of their keys.

    All occurrences of a pair appear at once, with its younger symbol. So its count can only fall, and a pair
    that starts below `LEAST_COUNT` never needs a row.
    """

    def __init__(self, residual: Residual) -> None:
        self._residual = residual
        self._runs: dict[int, SymbolRuns] = {}
        self._rows = 0
        self._key, self._left, self._right, self._count = np.zeros((4, 1), dtype=np.int64)
        kinds = len(residual.widths)
        joined = np.multiply(residual.cells[:-1], kinds, dtype=np.min_scalar_type(kinds**2), casting="unsafe")
        joined += residual.cells[1:]
        distinct, count = value_counts(joined)
        left, right = np.divmod(distinct, kinds)
        for row in np.flatnonzero((left == right) & (left != GAP) & (count >= LEAST_COUNT)):
            count[row] = self._count_in_runs(int(left[row]))
        rows = np.flatnonzero((left != GAP) & (right != GAP) & (count >= LEAST_COUNT))
        keys = _keys(left[rows], right[rows])
        rows = rows[keys.argsort()]
        self._append(np.sort(keys), left[rows], right[rows], count[rows])

    def highest_count(self) -> int:
        return int(self._count[: self._rows].max(initial=0))

    def candidates(self, min_count: int = LEAST_COUNT) -> tuple[Ints, Ints, Ints]:
        """The left symbol, right symbol and count of every pair that occurs at least `min_count` times."""
        rows = (self._count[: self._rows] >= min_count).nonzero()[0]
        return self._left[rows], self._right[rows], self._count[rows]

    def replace(self, left: int, right: int) -> Ints:
        """Apply a rule to the residual, update the counts, and return the places.

        Each `x left right y` loses `x left` and `right y`, and gains `x new` and `new y`.
        """
        residual, new = self._residual, len(self._residual.widths)
        replacement = residual.replace(residual.find(left, right), left, right)
        before = np.bincount(replacement.before, minlength=new + 1)
        after = np.bincount(replacement.after, minlength=new + 1)
        before[GAP] = after[GAP] = 0
        gained = np.concatenate((before, after[-2::-1]))
        if gained[new] >= LEAST_COUNT:
            gained[new] = self._count_in_runs(new)
        # Where two replacements touch, the pair between them was `right left`.
        before[right] += before[new]
        self._uncount(left, right, replacement, before[:new], after[:new])
        index = (gained >= LEAST_COUNT).nonzero()[0]
        self._append(index + new**2, np.minimum(index, new), np.minimum(2 * new - index, new), gained[index])
        return replacement.places

    def _uncount(self, left: int, right: int, replacement: Replacement, before: Ints, after: Ints) -> None:
        """Take off the replaced pair, `before[x]` times `x left`, and `after[y]` times `right y`."""
        places = replacement.places
        if left == right:
            before[left] = after[left] = 0
        else:
            if before[left] and left in self._runs:
                before[left] = self._runs[left].shorten(places.compress(replacement.before == left))
            if after[right] and right in self._runs:
                ends = places.compress(replacement.after == right) + replacement.left_width
                after[right] = self._runs[right].shorten(ends)
        xs, ys = before.nonzero()[0], after.nonzero()[0]
        keys = np.concatenate((_keys(xs, left), _keys(right, ys), [_keys(left, right)]))
        losses = np.concatenate((before[xs], after[ys], [len(places)]))
        rows = self._key[: self._rows - 1].searchsorted(keys)
        np.subtract.at(self._count, rows, losses * (self._key[rows] == keys))

    def _count_in_runs(self, symbol: int) -> int:
        symbol_runs = self._runs[symbol] = SymbolRuns(self._residual, symbol)
        return symbol_runs.count()

    def _append(self, key: Ints, left: Ints, right: Ints, count: Ints) -> None:
        rows = slice(self._rows, self._rows + len(key))
        if rows.stop > len(self._key):
            table = self._key, self._left, self._right, self._count
            self._key, self._left, self._right, self._count = np.pad(table, ((0, 0), (0, rows.stop)))
        self._key[rows], self._left[rows], self._right[rows], self._count[rows] = key, left, right, count
        self._rows = rows.stop


def _keys(left: Ints | int, right: Ints | int) -> Ints:
    """Number the pairs so that those whose younger symbol is s take s² .. s² + 2s, after all older pairs."""
    younger = np.maximum(left, right)
    keys: Ints = younger * younger + younger + (left - right)
    return keys
