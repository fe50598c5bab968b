"""The candidates for each rule: the best pairs, with their counts and gains."""

import math

import numpy as np

from gi_core.hml import Candidate, Merge, Start
from gi_core.runs.agglomeration import RIVALS
from gi_core.views.hml.tiles import Tiles
from gi_core.views.parts import table
from gi_core.views.scene import Node, el

_TRACKS = "1.7em minmax(0, 1fr) 3.2em max(8.5em, 34%)"


def signed(gain: float) -> str:
    """Three significant digits, since multinomial gains are tiny."""
    gain = round(gain, 9) + 0
    return f"{gain:+.{2 - math.floor(math.log10(abs(gain) or 1))}f}".replace("-", "−")


def _line(selector: str, rank: int, tiles: list[Node], count: int, share: float, *words: Node) -> Node:
    bar = el(".measure", style=f"width:{45 * share:.1f}%")
    cells = [el(".note.number", str(rank)), el(".pair", *tiles), el(".number", f"{count:,}")]
    return el(f".line{selector}", *cells, el(".row", bar, *words))


def _titles(title: str, counted: str, measured: str) -> Node:
    return el(".line", el("b.wide", title), el(".note.number", counted), el(".note", measured))


def best_pairs(merge: Merge, criterion: str, tiles: Tiles) -> Node:
    """The leaders, and the most frequent pair wherever it came."""
    pairs = list(merge.rivals)
    if merge.commonest and merge.commonest.rank > RIVALS:
        pairs[RIVALS - 1 :] = [merge.commonest]

    def score(pair: Candidate) -> float:
        return pair.count if criterion == "frequency" else abs(pair.gain)

    lines = []
    for place, pair in enumerate(pairs, 1):
        by_gain = criterion != "frequency"
        classes = {
            ".winner": pair.rank == 1,
            ".apart": pair.rank > place,
            ".falls": by_gain and pair.gain < 0,
        }
        selector = "".join(name for name, holds in classes.items() if holds)
        remark = "chosen" if pair.rank == 1 else "most frequent" if pair == merge.commonest else ""
        share = score(pair) / (max(map(score, pairs)) or 1)
        shown = [tiles.tile(pair.left), tiles.tile(pair.right), el("span.remark", remark)]
        lines.append(_line(selector, pair.rank, shown, pair.count, share, el("span", signed(pair.gain))))
    measure = {"frequency": "(bar), and gain in h", "multinomial": "multinomial gain"}
    return table(
        ".rivals", _TRACKS, _titles("Best pairs", "places", measure.get(criterion, "gain in h")), *lines
    )


def commonest_symbols(start: Start, tiles: Tiles) -> Node:
    symbols, counts = np.unique(np.concatenate(start.symbols), return_counts=True)
    top = np.argsort(-counts, kind="stable")[:RIVALS]
    lines = [
        _line("", rank, [tiles.tile(symbol)], n, n / counts.max(), el("span", f"{n / start.length:.1%}"))
        for rank, (symbol, n) in enumerate(zip(symbols[top].tolist(), counts[top].tolist(), strict=True), 1)
    ]
    return table(".rivals", _TRACKS, _titles("Commonest tiles", "places", "share"), *lines)
