"""The app's charts as plotly figures, for your own models, recognisers and curves."""

import sys
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from plotly.graph_objects import Figure

from gi_core.errors import InputError
from gi_core.errors.arguments import check_arguments
from gi_core.hml import Merge, Model, Recogniser, Start, agglomerate
from gi_core.hml.alphabet import Symbols
from gi_core.hml.arrays import Floats, finite_numbers, require_whole
from gi_core.linear import Grammar
from gi_core.linear.learners import evaluation
from gi_core.runs.learning import CURVE_REPEATS, CURVE_SIZES
from gi_core.views.chart import Curve, LineChart, series
from gi_core.views.hml import climb, detection, figure3, figure5, matrix, results
from gi_core.views.hml.race import chart_of as race_chart
from gi_core.views.hml.race import explanations
from gi_core.views.linear.curve import chart_of as learning_chart
from gi_core.views.scene import Node


def rate(model: Model) -> Figure:
    """The entropy rate h after each rule."""
    return Figure(climb.rate_chart(_steps(model)).figure())


def length(model: Model) -> Figure:
    """The residual's length after each rule."""
    return Figure(climb.length_chart(_steps(model)).figure())


def gains(model: Model) -> Figure:
    """Each rule's change in h."""
    return Figure(results.gains_chart(model.rules).figure())


def detect(model: Model, unknown: Symbols, window: int | None = None) -> Figure:
    """H_G a symbol in each window of an unknown sequence, beside chance and the model's own input."""
    if not model.rules or not len(model.coded([unknown]).codes):
        raise InputError("Detection needs a model with rules, and an unknown sequence that is not empty.")
    size = detection.window_size(len(unknown)) if window is None else window
    require_whole("window", size, least=2)
    chart = detection.chart_of(model, _input(model), [unknown], size, place=lambda at: f"{at:,}")
    return Figure(chart.figure())


def race(models: Mapping[str, Model], sequence: Symbols) -> Figure:
    """H_Gm(k) of each named model on one sequence, as far as the shortest grammar goes."""
    if not models:
        raise InputError("A race needs at least one model.")
    return Figure(race_chart(list(map(str, models)), explanations(models, sequence)).figure())


def evidence(recogniser: Recogniser, signal: ArrayLike) -> Figure:
    """Figure 5: each class's lead over the mean on one signal."""
    return _by_class(recogniser, recogniser.evidence([signal])[0], recogniser.evidence_name)


def raw_curves(recogniser: Recogniser, signal: ArrayLike) -> Figure:
    """What `Recogniser.curves` gives for one signal: by the paper's method, H_Gm(k)."""
    (values,) = recogniser.curves([signal])
    if recogniser.parallel_:
        return _by_class(recogniser, values, "what step k adds to the score")
    return _by_class(recogniser, np.pad(values, [(0, 0), (1, 0)]), figure5.RAW)


def confusion(recogniser: Recogniser, signals: Iterable[ArrayLike], labels: Iterable[Any]) -> Figure:
    """The confusion matrix. A label that the recogniser does not know gets a row too."""
    answers = list(map(str, recogniser.predict(signals)))
    known = {each: each for each in recogniser.classes_}  # so that the label 1.0 is the class 1
    truths = [str(known.get(label, label) if isinstance(label, Hashable) else label) for label in labels]
    if len(answers) != len(truths):
        raise InputError(f"Each signal needs one label: got {len(answers)} signals, {len(truths)} labels.")
    classes = list(dict.fromkeys([*map(str, recogniser.classes_), *truths]))
    return Figure(matrix.figure(classes, Counter(zip(truths, answers, strict=True))))


def learning_curve(
    target: Grammar, sizes: Sequence[int] = CURVE_SIZES, repeats: int = CURVE_REPEATS, seed: int = 0
) -> Figure:
    """Every learner's accuracy on unseen strings, from `repeats` random samples of each of the `sizes`."""
    require_whole("repeats", repeats, least=1)
    for size in (sizes := list(sizes)) or [0]:
        require_whole("each size", size, least=1)
    return Figure(learning_chart(list(evaluation.learning_curve(target, sizes, repeats, seed))).figure())


def entropy_hill(probabilities: ArrayLike = (0.8, 0.15, 0.05)) -> Figure:
    """Figure 3, with a point at three probabilities."""
    given = _numbers(probabilities, "The probabilities")
    if len(given) != 3 or given.min() < 0 or abs(given.sum() - 1) > 0.011:
        raise InputError(f"Give three probabilities that add up to 1, not {given.tolist()}.")
    return Figure(figure3.figure(given / given.sum()))


def curves(named: Mapping[str, ArrayLike], y_title: str = "", x_title: str = "rules applied, k") -> Figure:
    """Any curves against k = 0, 1, 2, …, each with its name at its end."""
    if not named:
        raise InputError("There is no curve to draw.")
    lines = [
        Curve(_numbers(values, f"The curve {name!r}").tolist(), series(n), str(name))
        for n, (name, values) in enumerate(named.items())
    ]
    return Figure(LineChart(lines, y_title, x_title, decimals=4).figure())


def _by_class(recogniser: Recogniser, values: Floats, title: Node) -> Figure:
    """Parallel grammars are many to a class, so there is no one place where its rules run out."""
    rules = {
        str(label): values.shape[-1] if recogniser.parallel_ else len(model.rules)
        for label, model in zip(recogniser.classes_, recogniser.models_, strict=False)
    }
    return Figure(LineChart(figure5.class_curves(rules, values), title).figure())


def _input(model: Model) -> list[Any]:
    """The sequences that it learned from."""
    expansions = {symbol: model.expand(symbol) for symbol in set(np.concatenate(model.residual).tolist())}
    return [
        [each for symbol in residual.tolist() for each in expansions[symbol]] for residual in model.residual
    ]


def _steps(model: Model) -> list[Start | Merge]:
    """A model keeps no steps, but learning from its input again gives the same rules."""
    return list(agglomerate(_input(model), len(model.rules), model.criterion))


def _numbers(values: ArrayLike, what: str) -> Floats:
    numbers = finite_numbers(values, what)
    if numbers.ndim != 1 or not len(numbers):
        raise InputError(f"{what} must be one flat list of finite numbers, and not empty.")
    return numbers


check_arguments(sys.modules[__name__])
