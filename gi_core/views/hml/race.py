"""Grammars of several languages race to explain one sentence."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from gi_core.errors import InputError
from gi_core.hml import Model, leads
from gi_core.hml.alphabet import Symbols
from gi_core.hml.arrays import Floats
from gi_core.hml.encoding import letters
from gi_core.views.chart import Curve, LineChart, series
from gi_core.views.hml.figure5 import H_GM
from gi_core.views.parts import caption, count, heading, layout, say, table
from gi_core.views.scene import Node, Scene, el, frames

LONGEST = 2000


def scene(models: Mapping[str, Model], sentence: str) -> Scene:
    text = letters(sentence)
    if len(text) > LONGEST:
        raise InputError(f"The race takes up to {LONGEST:,} letters, and this text has {len(text):,}.")
    curves = explanations(models, text)
    rules = curves.shape[-1] - 1
    if not curves.any():
        raise InputError(f"No grammar finds a pattern in this. Type a few words in {', '.join(models)}.")
    sums, names = leads(curves), list(models)
    captions = [
        caption(
            "Six grammars, each learned from one language. Which explains your sentence best?",
            "Play to apply their rules, one by one. A curve rises whenever a rule finds its pair.",
        )
    ]
    standings = [_standings(names, sums[:, 0])]
    for k in range(1, rules + 1):
        second, best = np.argsort(sums[:, k])[-2:]
        lead = (
            f"{names[best]} {'wins' if k == rules else 'is ahead'}"
            if sums[best, k] - sums[second, k] > 1e-9
            else "no grammar is ahead"
        )
        captions.append(
            caption(
                f"After {count(k, 'rule')}, {lead}.",
                "As in the paper, each curve’s lead over the mean is added up, and the highest sum wins.",
            )
        )
        standings.append(_standings(names, sums[:, k]))
    best_model = models[names[int(sums[:, -1].argmax())]]
    starts = [*best_model.apply(text).starts.tolist(), len(text)]
    pieces = [text[a:b].replace(" ", "␣") for a, b in pairwise(starts)]
    tiles = el(
        ".pair.wraps.scroller", *(el("span.tile" + ".glued" * (len(piece) > 1), piece) for piece in pieces)
    )
    ending = frames({0: "", rules: el(".stack", heading("The winner’s tiles"), tiles)})
    right = el(".stack.spacious", frames(standings), ending)
    return Scene(
        layout(captions, chart_of(names, curves).node(), right, wide_left=True),
        rules + 1,
        marks=range(50, rules, 50),
        unit="Rule",
        first=0,
        pace=40,
    )


def explanations(models: Mapping[str, Model], symbols: Symbols) -> Floats:
    """H_Gm(k) as [grammar, k], from k = 0 to the last rule of the shortest grammar."""
    rules = min(len(model.rules) for model in models.values())
    return np.pad([model.explain(symbols)[:rules] for model in models.values()], [(0, 0), (1, 0)])


def chart_of(names: list[str], curves: Floats) -> LineChart:
    lines = [Curve(curves[n].tolist(), series(n), name) for n, name in enumerate(names)]
    return LineChart(lines, say("{}: how much each grammar explains, in bits", H_GM))


def _standings(names: list[str], sums: Floats) -> Node:
    rows = [
        el(".line", el(f"b.{series(n)}", names[n]), el(".number", f"{sums[n]:+,.0f}".replace("-", "−")))
        for n in np.argsort(-sums, kind="stable").tolist()
    ]
    return table(
        ".results", "7em 7em", el(".line.note", el("", "grammar"), el(".number", "lead, bits")), *rows
    )
