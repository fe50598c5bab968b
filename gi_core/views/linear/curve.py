"""The learning curve: accuracy on unseen strings against the size of the sample, for every learner."""

from collections.abc import Sequence
from statistics import fmean

from gi_core.errors import InputError
from gi_core.linear.learners.evaluation import Point
from gi_core.linear.learners.register import sample_learners
from gi_core.views.chart import Curve, LineChart, series
from gi_core.views.parts import caption, count, layout, listed, note, table
from gi_core.views.scene import Node, Scene, el, text_of, timed

_MIRRORED = (
    "The target is deterministic only from the right, so the learners get every string backwards. "
    "The paper’s Algorithm 2 reads from the left."
)


def scene(points: Sequence[Point]) -> Scene:
    """One step for each size."""
    chart, scores, strings = chart_of(points), _scores(points), _strings(points)
    learners = {method: sample_learners()[method] for method in scores}
    mirrored, side = _is_mirrored(points), ", read from the right" if _is_mirrored(points) else ""
    captions = [
        caption(
            f"From {count(n, 'string')}{side}, {_leaders(chart.curves, i)}.",
            f"Balanced accuracy on unseen members and near misses: "
            f"the mean of {count(len(scores['search'][i]), 'random sample')}. Memorising scores 0.5.",
        )
        for i, n in enumerate(strings)
    ]

    def cell(runs: Sequence[float]) -> Node:
        return el(".number", f"{fmean(runs):.2f} ", el("span.note", f"({_extremes(runs)})"))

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
    return Scene(layout(captions, chart.node(), right), len(strings), start=len(strings) - 1, unit="Size")


def chart_of(points: Sequence[Point]) -> LineChart:
    if not points:
        raise InputError(
            "The target has so few strings that every sample holds them all. None is left to test on."
        )
    curves = [
        Curve(
            list(map(fmean, sizes)),
            "dashed" if n == 1 else series(n),
            sample_learners()[method].title,
            remarks=list(map(_extremes, sizes)),
        )
        for n, (method, sizes) in enumerate(_scores(points).items())
    ]
    return LineChart(
        curves,
        "accuracy, learning from the right" if _is_mirrored(points) else "accuracy",
        "strings in the sample",
        decimals=3,
        span=(min(0.5, *(value for curve in curves for value in curve.values)), 1),
        x_ticks={i: f"{n:,}" for i, n in enumerate(_strings(points))},
        x_hover="",
    )


def _sizes(points: Sequence[Point]) -> list[list[Point]]:
    return [[p for p in points if p.draws == size] for size in sorted({point.draws for point in points})]


def _scores(points: Sequence[Point]) -> dict[str, list[list[float]]]:
    """For each learner and size, its accuracy on each sample."""
    methods = sorted(sample_learners(), key=lambda method: not sample_learners()[method].searches)
    return {m: [[p.accuracy for p in size if p.method == m] for size in _sizes(points)] for m in methods}


def _strings(points: Sequence[Point]) -> list[int]:
    return [round(fmean(point.strings for point in size)) for size in _sizes(points)]


def _is_mirrored(points: Sequence[Point]) -> bool:
    return points[0].direction == "right"


def _extremes(accuracies: Sequence[float]) -> str:
    return f"{min(accuracies):.2f}–{max(accuracies):.2f}"


def _leaders(lines: Sequence[Curve], size: int) -> str:
    scores = {line.label: f"{line.values[size]:.2f}" for line in lines}
    best = [label for label, score in scores.items() if score == max(scores.values())]
    return f"{text_of(listed(best))} {'scores' if len(best) == 1 else 'score'} best: {max(scores.values())}"
