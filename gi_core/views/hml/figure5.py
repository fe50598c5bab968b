"""Figure 5 and Table 1: the grammars of the classes race to explain sounds that none has heard."""

from collections.abc import Mapping, Sequence

import numpy as np

from gi_core.hml.arrays import Floats
from gi_core.runs.trials import Trial
from gi_core.views.chart import Curve, LineChart, series, sparklines
from gi_core.views.hml import sound
from gi_core.views.parts import caption, count, heading, layout, listed, note, say, shorten, table, verdict
from gi_core.views.scene import Node, Scene, chosen, el, frames, options, shared, tabs

LONGEST_NAME = 30
PAPER = {"k": (33, 10, 10), "p": (20, 9, 10), "t": (28, 8, 8)}  # Table 1: trained on, correct, tested
H_GM = el("span", "H", el("sub", "Gm"), "(k)")
LEAD = "lead over the mean, in bits"
RAW = say("{} in bits: tiles saved so far × entropy rate", H_GM)


def scene(trial: Trial, cases: Sequence[int], run: str, at_end: bool = False) -> Scene:
    steps = trial.curves.shape[-1]
    leaders = [trial.leaders(case) for case in cases]
    charts: dict[str, Node] = {}
    for kind, values, title in ("lead", trial.leads, LEAD), ("raw", trial.curves, RAW):
        span = float(values[cases].min()), float(values[cases].max())
        for case in cases:
            charts[f"{kind} {case}"] = LineChart(
                class_curves(trial.rules, values[case]), title, span=span
            ).node()

    def grid(kind: str) -> Node:
        buttons = [_panel(trial, case, ahead, kind) for case, ahead in zip(cases, leaders, strict=True)]
        return el(".stack.fill", el(".panels.fill", *options("case", buttons)), _footnote(trial, steps - 1))

    panels = {
        "Figure 5": grid("lead"),
        "Raw curves": grid("raw"),
        "Table 1": _table1(trial),
        "Symbols": chosen("case", [sound.first_window(trial.cases[case].signal) for case in cases]),
    }
    lead, raw = (chosen("case", [shared(f"{kind} {case}") for case in cases]) for kind in ("lead", "raw"))
    left = el(
        ".stack",
        chosen("case", [_case_title(trial, case) for case in cases]),
        chosen("figure5", [raw if title == "Raw curves" else lead for title in panels]),
    )
    captions = (_caption(trial, cases, [ahead[k] for ahead in leaders], k, steps - 1) for k in range(steps))
    return Scene(
        layout(captions, left, tabs("figure5", panels), wide_left=True),
        steps=steps,
        start=steps - 1 if at_end else 0,
        marks=range(50, steps - 1, 50),
        run=run,
        unit="Rule",
        first=0,
        pace=40,
        shared=charts,
    )


def class_style(classes: Sequence[str], label: str) -> str:
    """The paper's three sounds have colours of their own."""
    number = classes.index(label)
    return f"class-{number}" if list(classes) == list(PAPER) else series(number)


def class_name(trial: Trial, label: str) -> Node:
    return el(f"b.{class_style(list(trial.rules), label)}", f"/{label}/")


def class_curves(rules: Mapping[str, int], values: Floats) -> list[Curve]:
    """`values` is [class, k], and `rules` has the size of each class's grammar."""
    return [
        Curve(
            curve.tolist(),
            class_style(list(rules), label),
            f"/{label}/ grammar" if list(rules) == list(PAPER) else shorten(label, LONGEST_NAME),
            size if size < len(curve) - 1 else None,
        )
        for (label, size), curve in zip(rules.items(), values, strict=True)
    ]


def _caption(trial: Trial, cases: Sequence[int], ahead: Sequence[str | None], k: int, last: int) -> Node:
    truths = [trial.cases[case].label for case in cases]
    kind = class_name(trial, truths[0]) if len(set(truths)) == 1 else ""
    sounds = say("{} new {} {}", str(len(cases)), kind, "sound" if len(cases) == 1 else "sounds")
    if k == 0:
        return caption(
            say(
                "One grammar each for {}. Which best explains {}?",
                listed([class_name(trial, label) for label in trial.rules]),
                sounds,
            ),
            "Each grammar was learned from other recordings. Play to apply their rules, one by one.",
        )
    right = sum(truth == leader for truth, leader in zip(truths, ahead, strict=True))
    outcome = "wins" if k == last else "is ahead"
    return caption(
        say(
            "After {}, the {} grammar {} on {} of {}.",
            count(k, "rule"),
            kind or "right",
            outcome,
            str(right),
            sounds,
        ),
        say(
            "Each curve adds up how far one grammar’s {} lies above the mean. Highest at the end wins.",
            H_GM,
        ),
    )


def _case_title(trial: Trial, case: int) -> Node:
    burst = trial.cases[case]
    title = heading(f"Sound {trial.number(case)}", say("a spoken {}", class_name(trial, burst.label)))
    return el(
        ".row",
        title,
        el(".fill", sound.waveform(burst.signal)),
        sound.listen(burst.syllable, trial.sample_rate),
    )


def _panel(trial: Trial, case: int, leaders: Sequence[str | None], kind: str) -> Node:
    truth = trial.cases[case].label
    ahead = frames(
        verdict(leader == truth, class_name(trial, leader)) if leader else "" for leader in leaders
    )
    title = el("span.row", el("span.note", str(trial.number(case))), el("span.end", ahead))
    label = f"Enlarge /{truth}/ sound {trial.number(case)}"
    spoken = el("span.note", "was ", class_name(trial, truth)) if trial.winners[case] != truth else ""
    foot = frames({0: "", len(leaders) - 1: spoken})
    return el(
        "button.panel",
        title,
        sparklines(f"{kind} {case}"),
        el("span.row", foot),
        type="button",
        aria_label=label,
        title=label,
    )


def _footnote(trial: Trial, last: int) -> Node:
    short = sorted((rules, label) for label, rules in trial.rules.items() if rules < last)
    ends = ", ".join(f"/{label}/ at {rules}" for rules, label in short)
    return note(
        el("", "One scale for all. The letter names the leader: ✓\xa0right, ✗\xa0wrong."),
        el("", f"Rules run out (◇): {ends}." if short else f"Every grammar has all {last} rules."),
    )


def _table1(trial: Trial) -> Node:
    def cells(trained: int, correct: int, tested: int) -> list[Node]:
        return [
            el(".number", text) for text in (str(trained), f"{correct}/{tested}", f"{correct / tested:.0%}")
        ]

    ours = {
        label: (
            sum(case.label == label for case in trial.training),
            sum(trial.winners[case] == label for case in trial.of_class(label)),
            len(trial.of_class(label)),
        )
        for label in trial.rules
    }
    totals = [cells(*np.sum(list(rows.values()), axis=0).tolist()) for rows in (ours, PAPER)]
    return el(
        ".stack.fill.spacious",
        table(
            ".results",
            "auto repeat(6, 1fr)",
            el(".line", el(""), el("b.over", "Here"), el("b.over", "The paper")),
            el(".line.note", el(""), *[el(".number", title) for title in ("trained", "correct", "")] * 2),
            *(
                el(".line", class_name(trial, label), *cells(*ours[label]), *cells(*PAPER[label]))
                for label in ours
            ),
            el(".line.total", el("", "All"), *totals[0], *totals[1]),
        ),
        note(
            "The data differ, so the scores cannot be compared directly. The paper used American English "
            "speakers from TIMIT. These bursts are one Russian speaker’s, from festvox-ru, and every burst "
            "not drawn for training is tested."
        ),
    )
