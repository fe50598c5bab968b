"""A learned grammar run along an unknown input."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise

from gi_core.hml import Model, Start, agglomerate
from gi_core.hml.alphabet import Symbols
from gi_core.hml.detection import explained, glued, window_bounds
from gi_core.runs.agglomeration import Agglomeration
from gi_core.sources import Encoded, spelled_like
from gi_core.views.chart import Curve, LineChart
from gi_core.views.hml import media
from gi_core.views.hml.tiles import Tiles
from gi_core.views.parts import caption, heading, layout, say
from gi_core.views.scene import Scene, el, frames

MOST_WINDOWS = 40
SHORTEST_WINDOW = 40


def scene(run: Agglomeration, unknown: Encoded) -> Scene:
    """One step for each window."""
    unknown = spelled_like(unknown, run.source)
    glue = glued(run.model, unknown.sequences)
    bounds = window_bounds(len(glue), size := window_size(len(glue))).tolist()
    chart = chart_of(run.model, run.source.sequences, unknown.sequences, size, unknown.place, unknown.parts)
    shares, (usual, *_), chances = (curve.values for curve in chart.curves)
    start = next(agglomerate(unknown.sequences, max_rules=0))
    assert isinstance(start, Start)
    tiles = Tiles(start, glue)
    captions, windows = [], []
    for first, last, share, chance in zip(bounds, bounds[1:], shares, chances, strict=False):
        part = next(
            (f" ({title})" for begins, title in reversed(unknown.parts) if begins <= (first + last) // 2), ""
        )
        captions.append(
            caption(
                f"Here{part} the grammar explains {share:.2f} bits a symbol, "
                f"against {chance:.2f} by chance and {usual:.2f} where it learned.",
                f"Positions {unknown.place(first)} to {unknown.place(last - 1)}. "
                f"Chance is this window, shuffled. Learned from: {run.source.about}",
            )
        )
        end = min(last, tiles.after_rows(first, 9))
        sound = media.listen_to(unknown, [first], last - first)
        title = heading("This window", "its opening" if end < last else "")
        windows.append(el(".stack", el(".row", title, el(".end", sound)), tiles.grid(first, end)))
    return Scene(layout(captions, chart.node(), frames(windows)), len(shares), unit="Window", pace=2)


def window_size(length: int) -> int:
    return max(SHORTEST_WINDOW, length // MOST_WINDOWS)


def chart_of(
    model: Model,
    learned: Sequence[Symbols],
    unknown: Sequence[Symbols],
    size: int,
    place: Callable[[int], str],
    parts: Sequence[tuple[int, str]] = (),
) -> LineChart:
    """`place` names a position in the unknown input, and `parts` are its known stretches."""
    bounds = window_bounds(sum(map(len, unknown)), size).tolist()
    places = [f"{place(first)} to {place(last - 1)}" for first, last in pairwise(bounds)]
    curves = [
        Curve(explained(model, unknown, size).tolist(), label="here", remarks=places),
        Curve([_usual(model, learned, size=bounds[1])] * len(places), "dashed", "learned"),
        Curve(explained(model, unknown, size, shuffled=True).tolist(), "dashed", "chance"),
    ]
    return LineChart(
        curves,
        say("H{} in each window, bits a symbol", el("sub", "G")),
        "place in the unknown input",
        decimals=4,
        xs=range(1, len(bounds)),
        x_ticks=_ticks(bounds, place, parts),
        x_hover="Window %{x:,}",
    )


def _usual(model: Model, learned: Sequence[Symbols], size: int) -> float:
    """The mean score where the grammar learned. Scores depend on a window's size, so that is kept."""
    starts = list(accumulate(map(len, learned), initial=0))
    end = starts[-1] // size * size or starts[-1]
    opening = [each[: end - at] for each, at in zip(learned, starts, strict=False) if at < end]
    return float(explained(model, opening, size).mean())


def _ticks(
    bounds: list[int], place: Callable[[int], str], parts: Sequence[tuple[int, str]]
) -> dict[float, str]:
    """The names of the known stretches, each under its middle, or else the outer windows' starts."""
    windows = len(bounds) - 1
    if not parts:
        return {window: place(bounds[window - 1]) for window in (1, windows)}
    ends = [*(begins for begins, _ in parts[1:]), bounds[-1]]
    return {
        (begins + end) / 2 / bounds[-1] * windows + 0.5: name
        for (begins, name), end in zip(parts, ends, strict=True)
    }
