"""A learned grammar run along an unknown input."""

from gi_core.hml import Start, agglomerate
from gi_core.hml.detection import explained, glued, window_bounds
from gi_core.runs.agglomeration import Agglomeration
from gi_core.sources import Encoded, spelled_like
from gi_core.views.chart import Curve, chart
from gi_core.views.hml import media
from gi_core.views.hml.tiles import Tiles
from gi_core.views.parts import caption, heading, layout, note
from gi_core.views.scene import Scene, el, frames

MOST_WINDOWS = 40
SHORTEST_WINDOW = 40


def scene(run: Agglomeration, unknown: Encoded) -> Scene:
    """One step for each window."""
    unknown = spelled_like(unknown, run.source)
    glue = glued(run.model, unknown.sequences)
    bounds = window_bounds(len(glue), size := max(SHORTEST_WINDOW, len(glue) // MOST_WINDOWS)).tolist()
    shares = explained(run.model, unknown.sequences, size)
    chances = explained(run.model, unknown.sequences, size, shuffled=True)
    usual = _usual(run, size=bounds[1])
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
    lines = [
        Curve(shares.round(4).tolist(), label="here"),
        Curve([round(usual, 4)] * len(shares), "dashed", "learned"),
        Curve(chances.round(4).tolist(), "dashed", "chance"),
    ]
    plot = chart(lines, "place in the unknown input", steps=_ticks(unknown, bounds))
    left = el(
        ".stack.enlarged.short-names", note("H", el("sub", "G"), " in each window, bits a symbol"), plot
    )
    return Scene(layout(captions, left, frames(windows)), len(shares), unit="Window", pace=2)


def _usual(run: Agglomeration, size: int) -> float:
    """The mean score where the grammar learned. Scores depend on a window's size, so that is kept."""
    source = run.source
    end = source.starts[-1] // size * size or source.starts[-1]
    opening = [
        each[: end - at] for each, at in zip(source.sequences, source.starts, strict=False) if at < end
    ]
    return float(explained(run.model, opening, size).mean())


def _ticks(unknown: Encoded, bounds: list[int]) -> dict[float, str]:
    """The names of the known stretches, each under its middle, or else the outer windows' starts."""
    windows = len(bounds) - 1
    if not unknown.parts:
        return {step: unknown.place(bounds[step]) for step in (0, windows - 1)}
    ends = [*(begins for begins, _ in unknown.parts[1:]), bounds[-1]]
    return {
        (begins + end) / 2 / bounds[-1] * windows - 0.5: name
        for (begins, name), end in zip(unknown.parts, ends, strict=True)
    }
