"""Recognition: grammars are learned for each class, and name the class of a new signal."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gi_core.errors import InputError
from gi_core.hml.arrays import Floats, Ints, finite_numbers, require_whole
from gi_core.hml.model import Model, learn
from gi_core.hml.parallel import Parallel
from gi_core.hml.permutation import check_window, permutation_symbols, window_span
from gi_core.hml.signals import is_silent, samples_of
from gi_core.hml.symbolisers import least_samples

if TYPE_CHECKING:
    from sklearn.utils import Tags

METHODS = ("paper", "parallel")
DEFAULT_RULES = {"paper": 600, "parallel": 100}
LEAST_CASES = 2


def leads(curves: ArrayLike) -> Floats:
    """Figure 5: for each grammar, the running sum over k of its H_Gm(k) less the mean over the grammars.

    The last two axes are class and k.

    >>> leads(np.array([[1.0, 4.0], [3.0, 0.0]])).tolist()
    [[-1.0, 1.0], [1.0, -1.0]]
    """
    curves = finite_numbers(curves, "The curves")
    if curves.ndim < 2:
        raise InputError(f"The curves need a row for each class, but their shape is {curves.shape}.")
    sums: Floats = (curves - curves.mean(axis=-2, keepdims=True)).cumsum(axis=-1)
    return sums


@dataclass(eq=False)
class Recogniser:
    """Classifies mono signals, which must all have the rate `sample_rate`.

    `max_rules` is the most for one grammar; None takes the method's default. `order` and `delay` set the
    window of the paper's method. `fit` sets `classes_`, the sorted labels; `models_`, their grammars in the
    same order, view after view; `parallel_`, the views and weights, which is None for the paper's method; and
    `settings_`, an unfitted copy of the recogniser, so that a setting changed later waits for the next `fit`.

    This is a scikit-learn classifier without its base classes, which would take a second to import.
    """

    method: str = "paper"
    sample_rate: int = 16000
    max_rules: int | None = None
    criterion: str = "multinomial"
    order: int = 5
    delay: int = 1

    def fit(
        self,
        signals: Iterable[ArrayLike],
        labels: Iterable[Any],
        progress: Callable[[float], object] | None = None,
    ) -> Self:
        """Learn the grammars of each class. `progress` is told the share done, which ends at 1."""
        report = progress or (lambda share: None)
        cases = self._cases(signals)
        classes, class_of = _classes(labels, len(cases))
        fitted = None
        if self.method == "parallel":
            fitted = Parallel.fit(cases, class_of, self.sample_rate, self._rules, self.criterion, report)
            models = [model for of_view in fitted.models for model in of_view]
        else:
            models = []
            for index, label in enumerate(classes.tolist()):
                report(index / len(classes))
                models.append(self._grammar(label, [cases[i] for i in np.flatnonzero(class_of == index)]))
        self.settings_ = replace(self)
        self.classes_: NDArray[Any] = classes
        self.models_ = tuple(models)
        self.parallel_ = fitted
        report(1.0)
        return self

    def check(self, signal: ArrayLike) -> None:
        """Raise the `InputError` that `fit` or `predict` would raise for this signal. It needs no fit."""
        getattr(self, "settings_", self)._samples(signal)

    def curves(self, signals: Iterable[ArrayLike]) -> Floats:
        """An array [case, class, k] whose `leads` end highest for the predicted class.

        The paper's method gives H_Gm(k) for k = 1 .. max_rules, and a short grammar holds its last value.
        Parallel grammars give what step k = 0 .. max_rules adds to the score.
        """
        settings = self.fitted_settings()
        cases = settings._cases(signals)
        if self.parallel_:
            return self.parallel_.votes(cases, settings._rules)
        symbols, ks = settings._symbols(cases), np.arange(settings._rules)
        return np.stack([m.explain_all(symbols).take(ks, axis=1, mode="clip") for m in self.models_], axis=1)

    def evidence(self, signals: Iterable[ArrayLike]) -> Floats:
        """Each class's lead over the mean after k = 0 .. max_rules rules, as an array [case, class, k]."""
        ahead = leads(self.curves(signals))
        return ahead if self.parallel_ else np.pad(ahead, [(0, 0), (0, 0), (1, 0)])

    @property
    def evidence_name(self) -> str:
        """What `evidence` measures, for an axis."""
        method = getattr(self, "settings_", self).method
        return "lead over the mean, in bits" if method == "paper" else "score above the mean"

    def decision_function(self, signals: Iterable[ArrayLike]) -> Floats:
        """The last `evidence`, as [case, class]. Two classes give one number a case: the second's margin."""
        scores = self.evidence(signals)[:, :, -1]
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, signals: Iterable[ArrayLike]) -> NDArray[Any]:
        """For each signal, the class whose evidence is highest at the end."""
        winners: Ints = self.evidence(signals)[:, :, -1].argmax(axis=1)
        return self.classes_[winners]

    def score(
        self, signals: Iterable[ArrayLike], labels: Iterable[Any], sample_weight: Floats | None = None
    ) -> float:
        """The share of the signals that get their own label."""
        predicted = self.predict(signals)
        truth = _labels(labels, len(predicted))
        if not len(truth):
            raise InputError("There is nothing to score: no signals were given.")
        weights = (
            np.ones(len(truth)) if sample_weight is None else finite_numbers(sample_weight, "sample_weight")
        )
        if weights.shape != truth.shape or not weights.sum():
            raise InputError(f"sample_weight needs {len(truth)} weights, one a signal, whose sum is not 0.")
        return float(np.average(predicted == truth, weights=weights))

    def fitted_settings(self) -> Self:
        """The settings as they were at the last `fit`."""
        if not hasattr(self, "settings_"):
            from gi_core.hml.not_fitted import NotFittedError

            raise NotFittedError("The recogniser has no grammars yet: call fit first.")
        return self.settings_

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings by name."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **settings: Any) -> Self:
        """Change settings, for the next `fit`."""
        if unknown := sorted(settings.keys() - self.get_params().keys()):
            raise InputError(f"Unknown setting {unknown[0]!r}. Choose from: {', '.join(self.get_params())}.")
        vars(self).update(settings)
        return self

    def __sklearn_tags__(self) -> "Tags":
        from sklearn.utils import ClassifierTags, Tags, TargetTags

        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags())

    @property
    def _rules(self) -> int:
        return DEFAULT_RULES[self.method] if self.max_rules is None else self.max_rules

    def _check_settings(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"Unknown method {self.method!r}. Choose one of: {', '.join(METHODS)}.")
        require_whole("sample_rate", self.sample_rate, least=1)
        require_whole("max_rules", self._rules, least=1 if self.method == "paper" else 0)
        check_window(self.order, self.delay)

    def _samples(self, signal: ArrayLike) -> Floats:
        self._check_settings()
        span = window_span(self.order, self.delay)
        samples = samples_of(signal, span if self.method == "paper" else least_samples(self.sample_rate))
        if is_silent(samples):
            raise InputError("The signal is silent: its samples are all equal, or differ only by rounding.")
        return samples

    def _cases(self, signals: Iterable[ArrayLike]) -> list[Floats]:
        self._check_settings()
        cases = []
        for number, signal in enumerate(signals, start=1):
            try:
                cases.append(self._samples(signal))
            except InputError as error:
                raise InputError(f"Case {number}: {error}") from None
        return cases

    def _symbols(self, cases: Iterable[Floats]) -> list[Ints]:
        return [permutation_symbols(case, self.order, self.delay) for case in cases]

    def _grammar(self, label: object, members: Iterable[Floats]) -> Model:
        model = learn(self._symbols(members), self._rules, self.criterion)
        if not model.rules:
            raise InputError(f"Class {label!r} has too little signal: no pair of symbols occurs 3 times.")
        return model


def _labels(labels: Iterable[Any], cases: int) -> NDArray[Any]:
    given = np.array(list(labels))
    if given.ndim != 1:
        raise InputError(f"The labels must be one flat list, but their shape is {given.shape}.")
    if len(given) != cases:
        raise InputError(f"Each signal needs one label: got {cases} signals, {given.size} labels.")
    return given


def _classes(labels: Iterable[Any], cases: int) -> tuple[NDArray[Any], Ints]:
    classes, class_of, sizes = np.unique(_labels(labels, cases), return_inverse=True, return_counts=True)
    if len(classes) < 2:
        raise InputError(f"Recognition needs at least two classes, but the labels name {len(classes)}.")
    for label, size in zip(classes.tolist(), sizes, strict=True):
        if size < LEAST_CASES:
            raise InputError(f"Class {label!r} has too few cases: {size}, and the least is {LEAST_CASES}.")
    return classes, class_of
