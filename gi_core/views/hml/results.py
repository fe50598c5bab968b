"""The paper's three results (stochastic grammar, gains, residual), and new input drawn from the grammar."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from gi_core.hml import Model, Rule
from gi_core.hml.stochastic import generate, start_probabilities
from gi_core.runs.agglomeration import Agglomeration
from gi_core.views.chart import Curve, LineChart
from gi_core.views.hml.tiles import Tiles
from gi_core.views.parts import button, caption, count, heading, layout, table
from gi_core.views.scene import Node, Scene, el, frames, sends, tabs

STAGES = 7
MOST_ROWS = 60


def scene(run: Agglomeration, seed: int) -> Scene:
    """A few stages from no rule to all, so that the new text can be seen to improve."""
    stages = np.unique(np.linspace(0, len(run.merges), STAGES).round().astype(int)).tolist()
    captions, texts, grammars, residuals = [], [], [], []
    for k in stages:
        model, tiles = Model.from_steps(run.steps[: k + 1]), Tiles.after(run.start, run.merges[:k])
        sentence = (
            f"New {run.source.noun} from {count(k, 'rule')}: tiles drawn at random, "
            "each as often as it occurs."
        )
        captions.append(
            caption(
                sentence,
                "The grammar knows what goes together inside a tile, and nothing of the order of tiles.",
            )
        )
        made = generate(model, 90 if tiles.gap else 420, seed)
        texts.append(el(".generated.fill.scroller", tiles.gap.join(map(str, made)), tabindex=0))
        grammars.append(_grammar(model, tiles))
        residuals.append(
            el(
                ".stack",
                heading("What the rules leave", f"the opening of {run.steps[k].length:,} tiles"),
                tiles.grid(0, tiles.after_rows(0, 9)),
            )
        )
    again = sends(button("Draw again"), "seed", seed + 1)
    left = el(".stack", el(".row", heading("Generated", f"seed {seed}"), el(".end", again)), frames(texts))
    panels = {
        "Grammar": frames(grammars),
        "Gains": gains_chart([merge.rule for merge in run.merges]).node(stages),
        "Residual": frames(residuals),
    }
    picture = layout(captions, left, tabs("results", panels))
    rules = str([merge.rule for merge in run.merges])  # so that a new seed stays at the same stage
    return Scene(picture, len(stages), start=len(stages) - 1, run=rules, unit="Stage")


def gains_chart(rules: Sequence[Rule]) -> LineChart:
    gains = Curve([0, *(rule.gain for rule in rules)])
    return LineChart([gains], "each rule’s change in h: its information value", "rule, k", decimals=7)


def _grammar(model: Model, tiles: Tiles) -> Node:
    chances = start_probabilities(model)
    starts = [
        el(".line", el(".pair", "S → ", tiles.tile(symbol)), el(".number", f"{chance:.3f}"))
        for symbol, chance in islice(chances.items(), MOST_ROWS)
    ]
    pairs = [
        el(
            ".line",
            el(
                ".pair",
                tiles.tile(rule.symbol),
                " → ",
                tiles.tile(rule.left),
                tiles.tile(rule.right),
            ),
        )
        for rule in model.rules[:MOST_ROWS]
    ]

    def column(title: str, lines: list[Node], total: int, tracks: str) -> Node:
        part = f"{len(lines)} of {total}" if len(lines) < total else ""
        return el(
            ".stack",
            heading(title, part),
            el(".fill.scroller", table(".pair-rules", tracks, *lines), tabindex=0),
        )

    return el(
        ".halves.fill",
        column("Start, with chances", starts, len(chances), "minmax(0, 1fr) 3em"),
        column("Pair rules", pairs, len(model.rules), "max-content"),
    )
