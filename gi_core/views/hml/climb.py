"""A run of the learner as a scene: tiles fusing on the left, the hill on the right."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import cast

import numpy as np

from gi_core.hml import Merge, Start
from gi_core.hml.arrays import Floats
from gi_core.runs.agglomeration import Agglomeration
from gi_core.views.chart import Curve, LineChart
from gi_core.views.hml import rivals
from gi_core.views.hml.hill import hill
from gi_core.views.hml.tiles import Tiles
from gi_core.views.parts import caption, count, layout, mono, note, say, table
from gi_core.views.questions import question
from gi_core.views.scene import Node, Question, Scene, el, frames, scroller, tabs, timed

WANTED = {
    "shannon": "raises the Shannon entropy rate h most",
    "multinomial": "raises the multinomial entropy rate h most",
    "frequency": "occurs most often",
}


def marks(rules: int) -> range:
    every = 1 if rules <= 15 else 10 if rules <= 200 else 50
    return range(every, rules, every)


def scene(run: Agglomeration) -> Scene:
    source, start, merges, criterion = run.source, run.start, run.merges, run.start.criterion
    tiles = Tiles(start)
    detail = f"{count(start.length, 'tile')} of {count(len(start.alphabet), 'kind')}. "
    detail += f"Each step glues the pair of neighbours that {WANTED[criterion]}."
    captions = [caption(source.about, detail)]
    left = [
        el(
            ".stack",
            tiles.picture(source.noun, start.length, source.place),
            rivals.commonest_symbols(start, tiles),
        )
    ]
    for before, merge in zip(run.steps, merges, strict=False):
        tiles.apply(merge)
        ending = " No pair is left." if merge is merges[-1] and run.ran_out else ""
        captions.append(
            caption(
                _sentence(merge, criterion, tiles), _detail(before, merge, criterion, source.noun) + ending
            )
        )
        left.append(
            el(
                ".stack",
                tiles.picture(source.noun, merge.length, source.place),
                rivals.best_pairs(merge, criterion, tiles),
            )
        )
    rate = replace(rate_chart(run.steps), x_title="")
    panels = {
        "Hill": _hill_panel(run),
        "h and length": el(".stack.fill", rate.node(), length_chart(run.steps).node()),
        "Rules": rule_table(merges, tiles, lambda k, cells: timed(el(".line", *cells), k, hot=[k])),
    }
    return Scene(
        layout(captions, frames(left), tabs("climb", panels), wide_left=True),
        steps=len(merges) + 1,
        marks=marks(len(merges)),
        unit="Rule",
        first=0,
        pace=1,
        questions={k: _which_pair(merge, criterion, tiles) for k, merge in enumerate(merges, 1)},
    )


def _which_pair(merge: Merge, criterion: str, tiles: Tiles) -> Question | None:
    """The counts are a clue, except where they would be the answer."""
    right, *wrong = (
        el(
            "span.pair",
            tiles.tile(pair.left),
            tiles.tile(pair.right),
            "" if criterion == "frequency" else f" {pair.count:,} places",
        )
        for pair in (*merge.rivals[:3], *filter(None, [merge.commonest]))
    )
    return question(
        "Which pair will be glued next?", [note(f"The one that {WANTED[criterion]}.")], right, wrong
    )


def _sentence(merge: Merge, criterion: str, tiles: Tiles) -> Node:
    rule = merge.rule
    if len(merge.rivals) == 1:
        why = "no other pair occurs three times"
    elif criterion == "frequency":
        why = "no other pair occurs more often"
    elif rule.gain < 0:
        why = "every pair lowers h, and none lowers it less"
    else:
        why = "no other pair climbs further" if criterion == "shannon" else "no other pair gains more"
    pair = mono(tiles.text(rule.left)), mono(tiles.text(rule.right))
    return say("Glue {} and {} into one tile, in {} places: {}.", *pair, f"{rule.count:,}", why)


def _detail(before: Start | Merge, merge: Merge, criterion: str, noun: str) -> str:
    name = "multinomial entropy rate" if criterion == "multinomial" else "Shannon entropy rate"
    decimals = next((d for d in range(2, 7) if round(before.rate, d) != round(merge.rate, d)), 2)
    old, new = (f"{abs(step.rate):.{decimals}f}" for step in (before, merge))
    change = (
        f"stays at {new}"
        if old == new
        else f"{'rises' if merge.rule.gain > 0 else 'falls'} from {old} to {new}"
    )
    lengths = f"from {before.length:,} to {merge.length:,} tiles"
    return f"The {name} h {change} bits a tile. The {noun} shrinks {lengths}."


def group_shares(run: Agglomeration) -> Floats:
    """At each step, the shares of the tiles that are in the first group, in the second, and glued."""
    source, start, merges = run.source, run.start, run.merges
    group = {number: int(symbol not in source.first_group) for number, symbol in start.alphabet.items()}
    first = np.isin(np.concatenate(start.symbols), [number for number in group if group[number] == 0]).sum()
    changes = np.zeros((len(merges) + 1, 3))
    changes[0] = first, start.length - first, 0
    for change, merge in zip(changes[1:], merges, strict=True):
        change[2] += merge.rule.count
        change[group.get(merge.rule.left, 2)] -= merge.rule.count
        change[group.get(merge.rule.right, 2)] -= merge.rule.count
    tiles = changes.cumsum(axis=0)
    shares: Floats = tiles / tiles.sum(axis=1, keepdims=True)
    return shares


def hill_of(run: Agglomeration) -> Node:
    kinds = len(run.start.alphabet) + len(run.merges)
    return hill([step.shannon for step in run.steps], group_shares(run), [*run.source.groups, "glued"], kinds)


def _hill_panel(run: Agglomeration) -> Node:
    kinds = len(run.start.alphabet) + len(run.merges)
    return el(
        ".stack.fill",
        note(f"Summit {math.log2(kinds):.2f} bits: {kinds} kinds of tile, all equally common"),
        hill_of(run),
        note(
            "Height is the true Shannon rate. Direction shows the mix of the three groups. "
            "The surface is only a guide: Figure 3 says why.",
            el("span.hint", " Drag to turn."),
        ),
    )


def rate_chart(steps: Sequence[Start | Merge]) -> LineChart:
    measure = "multinomial" if cast(Start, steps[0]).criterion == "multinomial" else "Shannon"
    title = say("{}: {} entropy rate, bits a tile", el("b", "h"), measure)
    return LineChart([Curve([step.rate for step in steps])], title, decimals=6)


def length_chart(steps: Sequence[Start | Merge]) -> LineChart:
    return LineChart(
        [Curve([step.length for step in steps])], say("{} in tiles", el("b", "Length")), decimals=0
    )


def rule_table(merges: list[Merge], tiles: Tiles, line: Callable[[int, list[Node]], Node]) -> Node:
    """`line` makes rule k's line from its cells."""
    titles = el(".number", "k"), el("", "pair"), el("", "stands for"), el(".number", "places"), el("", "gain")
    lines = [el(".line.note.sticky", *titles)]
    for k, rule in enumerate((merge.rule for merge in merges), 1):
        pair = el(".pair", tiles.tile(rule.left), tiles.tile(rule.right))
        numbers = el(".number", f"{rule.count:,}"), el("", rivals.signed(rule.gain))
        lines.append(
            line(k, [el(".note.number", str(k)), pair, el(".pair", tiles.tile(rule.symbol)), *numbers])
        )
    return scroller(
        el(
            ".fill",
            table(".pair-rules", "2.2em repeat(2, minmax(0, 1fr)) max-content max-content", *lines),
            tabindex=0,
        )
    )
