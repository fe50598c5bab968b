"""The confusion matrix as a plotly figure, with a button on each cell whose cases the player holds."""

from collections import Counter
from collections.abc import Sequence

from gi_core.views.hml.figure5 import LONGEST_NAME
from gi_core.views.parts import heading, shorten, table
from gi_core.views.plots import PAGE, SHADE, TEXT, PlotlyFigure, axis, markup, plot, styled
from gi_core.views.scene import Node, el, jumps, timed

ROW = 40  # letters across the matrix; past that, the names above it stand upright
MOST_DOTTED = 20  # classes; past that, a dot in each empty cell would be slow to draw

Confusions = Counter[tuple[str, str]]  # by the true class and the answer


def figure(classes: Sequence[str], counts: Confusions) -> PlotlyFigure:
    """A cell's shade is its share of its row. Mistakes are outlined."""
    rows = [[counts[truth, answer] for answer in classes] for truth in classes]
    names = [shorten(name, LONGEST_NAME) for name in classes]
    longest, digits = max(map(len, names)), len(str(max(map(max, rows))))
    font = {"size": 16 if max(longest, digits) > 4 or len(classes) > 5 else 26, "color": TEXT}
    nothing = "·" if len(classes) <= MOST_DOTTED else ""
    cells = {
        "type": "heatmap",
        "z": [[round(n / (sum(row) or 1), 3) for n in row] for row in rows],
        "text": [[str(n or nothing) for n in row] for row in rows],
        "hovertext": [
            [
                f"<b>{n} of {sum(row)}</b> {markup(truth)}<br>answered as {markup(answer)}"
                for n, answer in zip(row, names, strict=True)
            ]
            for row, truth in zip(rows, names, strict=True)
        ],
        "hovertemplate": "%{hovertext}<extra></extra>",
        "texttemplate": "%{text}",
        "textfont": font,
        "colorscale": [[0, PAGE], [1, SHADE]],
        "zmin": 0,
        "zmax": 1,
        "showscale": False,
        "xgap": 3,
        "ygap": 3,
    }
    mistakes = [(x, y) for y, row in enumerate(rows) for x, n in enumerate(row) if n and x != y]
    outlines = {
        "type": "scatter",
        "mode": "lines",
        "x": [side and x + 0.46 * side for x, _ in mistakes for side in (-1, 1, 1, -1, -1, None)],
        "y": [side and y + 0.46 * side for _, y in mistakes for side in (-1, -1, 1, 1, -1, None)],
        "line": {"color": TEXT, "width": 2},
        "hoverinfo": "skip",
    }
    ticks = {"tickvals": list(range(len(names))), "ticktext": list(map(markup, names)), "ticks": ""}
    ticks |= {"tickfont": font | {"weight": 700}, "ticklabelstandoff": 6}
    ends, upright = [-0.5, len(classes) - 0.5], longest > 2 and longest * (len(classes) + 1) > ROW
    return styled(
        [cells, outlines],
        xaxis=axis("answered", range=ends, side="top", tickangle=-90 if upright else 0, **ticks),
        yaxis=axis("said", range=ends[::-1], **ticks),
        hovermode="closest",
        margin={"l": 60, "t": 60, "b": 4, "r": 4},
    )


def matrix(classes: Sequence[str], counts: Confusions, shown: Sequence[tuple[str, str] | None]) -> Node:
    """`shown` has the cell of each step's case."""

    def cell(pair: tuple[str, str]) -> Node:
        steps = [step for step, other in enumerate(shown) if other == pair]
        label = f"{counts[pair]} times {pair[0]} answered as {pair[1]}"
        button = el("button.cell", str(counts[pair]), type="button", aria_label=label)
        return timed(jumps(button, steps[0], listen=True), hot=steps)

    cells = [
        {"row": classes.index(pair[0]), "column": classes.index(pair[1]), "node": cell(pair)}
        for pair in sorted(set(filter(None, shown)))
    ]
    title = heading("Confusion matrix")
    drawn = plot(figure(classes, counts), title, "Confusion matrix")
    return {
        "kind": "matrix",
        **drawn,
        "cells": cells,
        "node": el(".stack", title, _on_paper(classes, counts)),
    }


def _on_paper(classes: Sequence[str], counts: Confusions) -> Node:
    names = [el("b", shorten(name, LONGEST_NAME)) for name in classes]
    rows = [
        el(".line", name, *(el("", str(counts[truth, answer] or "·")) for answer in classes))
        for truth, name in zip(classes, names, strict=True)
    ]
    return table(
        "", f"repeat({len(classes) + 1}, auto)", el(".line", el("", "said ↓ answered →"), *names), *rows
    )
