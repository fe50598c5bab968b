"""The three criteria side by side on one input."""

from collections.abc import Mapping

from gi_core.runs.agglomeration import Agglomeration
from gi_core.views.chart import Curve, LineChart, series
from gi_core.views.hml.climb import marks
from gi_core.views.hml.tiles import Tiles
from gi_core.views.parts import caption, count, heading, layout, listed, mono, note, say
from gi_core.views.scene import Scene, el, scroller, tabs, timed


def scene(runs: Mapping[str, Agglomeration]) -> Scene:
    """`runs` has one run for each criterion, by its name."""
    steps = 1 + max(len(run.merges) for run in runs.values())
    tiles = {name: Tiles.after(run.start, run.merges) for name, run in runs.items()}
    columns = []
    for name, run in runs.items():
        rules = [
            timed(
                el(
                    ".row",
                    el(".pair", tiles[name].tile(merge.rule.symbol)),
                    el("span.end", f"{merge.rule.count:,}"),
                ),
                k,
                hot=[k],
            )
            for k, merge in enumerate(run.merges, 1)
        ]
        ending = timed(note("No pair is left."), len(run.merges) + 1)
        columns.append(
            el(
                ".stack",
                heading(name, "places"),
                scroller(el(".stack.fill.chosen", *rules, ending, tabindex=0)),
            )
        )
    captions = [
        caption(
            "Three ways to choose the next pair, on the same input.",
            "Two climb in an entropy rate. The third takes the most frequent pair, as Re-Pair does.",
        )
    ]
    for k in range(1, steps):
        picks = [
            say("{} makes {}", name, mono(tiles[name].text(run.merges[k - 1].rule.symbol, 16)))
            for name, run in runs.items()
            if k <= len(run.merges)
        ]
        lengths = ", ".join(f"{run.steps[min(k, len(run.merges))].length:,}" for run in runs.values())
        captions.append(
            caption(say("{}.", listed(picks)), f"After {count(k, 'rule')} they leave {lengths} tiles.")
        )

    def lines(measure: str) -> list[Curve]:
        held = {name: run.steps + run.steps[-1:] * (steps - len(run.steps)) for name, run in runs.items()}
        return [
            Curve([getattr(step, measure) for step in held[name]], series(n), name)
            for n, name in enumerate(runs)
        ]

    panels = {
        "Shannon rate": LineChart(lines("shannon"), "bits a tile", decimals=3).node(),
        "Length": LineChart(lines("length"), "tiles", decimals=0).node(),
    }
    picture = layout(captions, el(".thirds", *columns), tabs("criteria", panels), wide_left=True)
    return Scene(picture, steps, marks=marks(steps - 1), unit="Rule", first=0, pace=1)
