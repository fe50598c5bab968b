"""Any recogniser on one sound: the classes race, rule by rule."""

from collections.abc import Sequence

import numpy as np

from gi_core.hml.arrays import Floats
from gi_core.views.chart import LineChart
from gi_core.views.hml import sound
from gi_core.views.hml.figure5 import LONGEST_NAME, class_curves
from gi_core.views.parts import caption, count, heading, layout, mono, note, say, shorten, table
from gi_core.views.scene import Node, Scene, el, frames

MOST_CLASSES = 6


def scene(classes: Sequence[str], evidence: Floats, measure: str, signal: Floats, sample_rate: int) -> Scene:
    """`evidence` is [class, k], and `measure` says what it is."""
    steps = evidence.shape[-1]
    shown = sorted(np.argsort(-evidence[:, -1], kind="stable")[:MOST_CLASSES].tolist())
    names = [mono(shorten(name, LONGEST_NAME)) for name in classes]

    def sentence(k: int) -> Node:
        values, rules = evidence[:, k], count(k, "rule")
        if k == steps - 1:
            return say("After {}, the sound is most like {}.", rules, names[values.argmax()])
        if np.count_nonzero(np.isclose(values, values.max())) > 1:
            return f"After {rules}, no class is ahead."
        return say("After {}, {} is ahead.", rules, names[values.argmax()])

    def standings(k: int) -> Node:
        ranked = sorted(shown, key=lambda c: -evidence[c, k])
        lines = (el(".line", names[c], el(".number", f"{evidence[c, k]:,.2f}")) for c in ranked)
        return table(".results", "repeat(2, max-content)", *lines)

    detail = "Highest at the end wins. Any sound gets the nearest class, even one that belongs to none."
    chart = LineChart(class_curves({classes[c]: steps for c in shown}, evidence[shown]), measure)
    cut = (
        f"Of {len(classes)} classes, the {len(shown)} that end highest." if len(shown) < len(classes) else ""
    )
    right = el(
        ".stack.spacious",
        el(
            ".row",
            heading("Your sound"),
            el(".fill", sound.waveform(signal)),
            sound.listen(signal, sample_rate),
        ),
        heading("So far", measure),
        frames(map(standings, range(steps))),
        note(cut),
    )
    captions = (caption(sentence(k), detail) for k in range(steps))
    return Scene(
        layout(captions, el(".stack", chart.node()), right, wide_left=True),
        steps,
        marks=range(50, steps - 1, 50),
        unit="Rule",
        first=0,
        pace=max(1, steps // 15),
    )
