"""The learning curve: accuracy on unseen strings against the size of the sample, for every learner."""

from collections.abc import Sequence
from statistics import fmean

from gi_core.errors import InputError
from gi_core.linear.learners.evaluation import Point
from gi_core.linear.learners.register import sample_learners
from gi_core.views.chart import Curve, chart
from gi_core.views.parts import caption, count, layout, listed, note, table
from gi_core.views.scene import Node, Scene, el, text_of, timed

_MIRRORED = (
    "The target is deterministic only from the right, so the learners get every string backwards. "
    "The paper’s Algorithm 2 reads from the left."
)


def scene(points: Sequence[Point]) -> Scene:
    """One step for each size."""
    if not points:
        raise InputError(
            "The target has so few strings that every sample holds them all. None is left to test on."
        )
    learners = dict(sorted(sample_learners().items(), key=lambda item: not item[1].searches))
    sizes = sorted({point.draws for point in points})
    scores = {
        method: [[p.accuracy for p in points if (p.method, p.draws) == (method, size)] for size in sizes]
        for method in learners
    }
    strings = [round(fmean(p.strings for p in points if p.draws == size)) for size in sizes]
    mirrored = points[0].direction == "right"
    styles = ["plain", "dashed", *(f"series-{n}" for n in range(2, len(learners)))]
    lines = [
        Curve([fmean(runs) for runs in scores[method]], style, learner.title)
        for (method, learner), style in zip(learners.items(), styles, strict=False)
    ]
    captions = [
        caption(
            f"From {count(n, 'string')}{', read from the right' if mirrored else ''}, {_leaders(lines, i)}.",
            f"Balanced accuracy on unseen members and near misses: "
            f"the mean of {count(len(scores['search'][i]), 'random sample')}. Memorising scores 0.5.",
        )
        for i, n in enumerate(strings)
    ]
    lowest = min(0.5, *(value for line in lines for value in line.values))
    plot = chart(
        lines, "strings in the sample", (lowest, 1), steps={i: f"{n:,}" for i, n in enumerate(strings)}
    )

    def cell(runs: Sequence[float]) -> Node:
        return el(".number", f"{fmean(runs):.2f} ", el("span.note", f"({min(runs):.2f}–{max(runs):.2f})"))

    titles = el(
        ".line.note", el(".number", "strings"), *(el(".number", each.title) for each in learners.values())
    )
    rows = [
        timed(
            el(".line", el(".number", f"{n:,}"), *(cell(scores[method][i]) for method in learners)),
            i,
            hot=[i],
        )
        for i, n in enumerate(strings)
    ]
    right = el(
        ".stack",
        table(".results.learners", f"repeat({len(learners) + 1}, auto)", titles, *rows),
        note("In brackets: the worst and the best sample."),
        note(_MIRRORED if mirrored else ""),
    )
    left = el(".stack.enlarged", note("accuracy, learning from the right" if mirrored else "accuracy"), plot)
    return Scene(
        layout(
            captions,
            left,
            right,
        ),
        len(sizes),
        start=len(sizes) - 1,
        unit="Size",
    )


def _leaders(lines: Sequence[Curve], size: int) -> str:
    scores = {line.label: f"{line.values[size]:.2f}" for line in lines}
    best = [label for label, score in scores.items() if score == max(scores.values())]
    return f"{text_of(listed(best))} {'scores' if len(best) == 1 else 'score'} best: {max(scores.values())}"
