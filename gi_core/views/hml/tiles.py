"""The sequence as tiles. Each input symbol keeps its place, so gluing moves nothing else."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from gi_core.hml import Merge, Start
from gi_core.hml.arrays import Ints
from gi_core.sources import visible
from gi_core.views.parts import heading, note, shorten
from gi_core.views.scene import Node, el

ROWS = 3
SHORT = 40  # of a long expansion, only this many letters at each end are kept


class Tiles:
    """Follows a run: `apply` each merge in turn, and ask for pictures in between."""

    def __init__(self, start: Start, glue: NDArray[np.bool_] | None = None) -> None:
        """`glue` marks symbols that are glued to the one before from the outset."""
        self._input = np.concatenate(start.symbols)
        self._begins = np.ones(len(self._input) + 1, dtype=bool)
        if glue is not None:
            self._begins[:-1] = ~glue
        self._terminals = {number: visible(symbol) for number, symbol in start.alphabet.items()}
        self._texts = dict(self._terminals)
        self._widths = dict.fromkeys(start.alphabet, 1)
        self._fresh: Ints = np.zeros(0, dtype=np.int64)
        are_words = max(map(len, self._terminals.values())) > 1
        self.gap, self._kind, self._columns = (" ", ".words", 48) if are_words else ("", "", 24)
        self._cells = {
            number: min(len(text + self.gap), self._columns) for number, text in self._terminals.items()
        }

    @classmethod
    def after(cls, start: Start, merges: Sequence[Merge]) -> "Tiles":
        tiles = cls(start)
        for merge in merges:
            tiles.apply(merge)
        tiles._fresh = tiles._fresh[:0]
        return tiles

    def width(self, symbol: int) -> int:
        return self._widths[symbol]

    def spelled(self, first: int, last: int) -> str:
        """A stretch of the input."""
        return self.gap.join(self._terminals[number] for number in self._input[first:last].tolist())

    def apply(self, merge: Merge) -> None:
        rule = merge.rule
        self._begins[merge.places + self._widths[rule.left]] = False
        self._widths[rule.symbol] = self._widths[rule.left] + self._widths[rule.right]
        self._texts[rule.symbol] = shorten(
            self._texts[rule.left] + self.gap + self._texts[rule.right], 2 * SHORT
        )
        self._fresh = merge.places

    def text(self, symbol: int, most: int = 24) -> str:
        """What a symbol stands for."""
        return shorten(self._texts[symbol], most)

    def tile(self, symbol: int) -> Node:
        """The browser shortens it further where there is no room."""
        glued = "" if symbol in self._terminals else ".glued"
        return el(f"span.tile{glued}{self._kind}", self.text(symbol, SHORT))

    def after_rows(self, first: int, rows: int) -> int:
        """Where so many rows end, if they start at `first`."""
        for _ in range(rows):
            cells = [self._cells[number] for number in self._input[first : first + self._columns].tolist()]
            first += bisect_right(list(accumulate(cells)), self._columns)
        return first

    def picture(self, noun: str, length: int, place: Callable[[int], str] = lambda at: f"{at + 1:,}") -> Node:
        """The opening, which is always shown, and one row from further on where the last pair occurs."""
        opening = self.after_rows(0, ROWS)
        shown = int(self._begins[:opening].sum())
        title = heading(
            f"The {noun}", f"first {shown} of {length:,} tiles" if shown < length else f"{length} tiles"
        )
        legend = el("span.note.end", "␣ is a space" if "␣" in self._terminals.values() else "")
        excerpt: list[Node] = []
        for further in self._fresh[self._fresh.searchsorted(opening) :][:1].tolist():
            first = max(opening, further - (1 if self.gap else self._columns // 4))
            last = self.after_rows(first, 1)
            excerpt = [note(f"further on, from position {place(first)}"), self.grid(first, last)]
        return el(".stack.sequence", el(".row", title, legend), self.grid(0, opening), *excerpt)

    def grid(self, first: int, last: int) -> Node:
        last = min(last, len(self._input))
        rows = [first]
        while rows[-1] < last:
            rows.append(self.after_rows(rows[-1], 1))
        edges = [at for at in range(first, last) if self._begins[at] or at in rows]
        owner = first - int(self._begins[first::-1].argmax())
        fresh = set(self._fresh[slice(*self._fresh.searchsorted([owner, last]))].tolist())
        cells = []
        for begin, end in zip(edges, [*edges[1:], last], strict=True):
            owner = begin if self._begins[begin] else owner
            opens, closes = self._begins[begin], self._begins[end]
            classes = {
                ".glued": end - begin > 1 or not (opens and closes),
                ".hot": owner in fresh,
                ".cut-left": not opens,
                ".cut-right": not closes,
                ".new-row": bool(self.gap) and begin in rows,
            }
            selector = "span.tile" + self._kind + "".join(name for name, holds in classes.items() if holds)
            span = sum(self._cells[number] for number in self._input[begin:end].tolist())
            text = self.spelled(begin, end)
            cells.append(el(selector, text, style=f"--span:{span}") if span > 1 else el(selector, text))
        return el(".tiles", *cells, style=f"--columns:{self._columns}")
