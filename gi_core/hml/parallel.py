"""Parallel grammars: one for each class on each view of a signal, and a linear score over their counts."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from gi_core.hml.arrays import Floats, Ints
from gi_core.hml.model import Model, learn
from gi_core.hml.symbolisers import VIEWS, Orderings, Spectra, View, learn_views, prepared

KIND_SHARES = {Spectra: 1.0, Orderings: 0.1}
"""The variance given to the symbol counts of all views of one kind."""
RULE_SHARE = 0.25
"""The variance given to a view's rule counts, where its symbol counts have 1."""
PENALTY = 0.3
"""The ridge penalty, where all features together have variance 1."""


@dataclass(frozen=True, eq=False)
class Parallel:
    """The fitted method: the scores of a case are `weights @ (features - centre) + bias`.

    `models` is [view][class]. The features run view by view: its symbols, then the rules of each grammar.
    """

    sample_rate: int
    views: tuple[View, ...]
    models: tuple[tuple[Model, ...], ...]
    centre: Floats
    weights: Floats
    bias: Floats

    @classmethod
    def fit(
        cls,
        signals: Sequence[Floats],
        class_of: Ints,
        sample_rate: int,
        max_rules: int,
        criterion: str,
        progress: Callable[[float], object],
    ) -> "Parallel":
        members = np.equal.outer(class_of, np.unique(class_of))
        views, models = [], []
        blocks: list[Floats] = []
        for view, cases in learn_views(prepared(signals, sample_rate), sample_rate):
            by_class = ([cases[case] for case in np.flatnonzero(column)] for column in members.T)
            views.append(view)
            models.append(tuple(learn(own, max_rules, criterion) for own in by_class))
            blocks += _features(view, models[-1], cases)
            progress(len(views) / (VIEWS + 1))
        features = np.hstack(blocks)
        centre, scale = features.mean(axis=0), _scale(views, blocks)
        weights, bias = _ridge((features - centre) * scale, members)
        return cls(sample_rate, tuple(views), tuple(models), centre, weights * scale, bias)

    def votes(self, signals: Sequence[Floats], max_rules: int) -> Floats:
        """What each step adds to each score, as [case, class, k]: the symbols at 0, then every k-th rule."""
        votes = np.zeros((len(signals), len(self.bias), max_rules + 1))
        if not signals:
            return votes
        clips = prepared(signals, self.sample_rate)
        blocks: list[Floats] = []
        steps: list[int] = []
        for view, models in zip(self.views, self.models, strict=True):
            blocks += _features(view, models, view.symbols(clips))
            steps += [0] * view.size + [k for model in models for k in range(1, len(model.rules) + 1)]
        features, step_of = np.hstack(blocks) - self.centre, np.array(steps)
        votes[:, :, 0] = self.bias
        for k in np.unique(step_of):
            votes[:, :, min(k, max_rules)] += features[:, step_of == k] @ self.weights[:, step_of == k].T
        return votes


def _features(view: View, models: Sequence[Model], cases: Sequence[Ints]) -> tuple[Floats, Floats]:
    """Square roots of the symbol counts and of the rule counts, per symbol of the case."""
    symbols = np.array([np.bincount(case, minlength=view.size) for case in cases])
    rules = np.hstack([model.uses(cases) if model.rules else symbols[:, :0] for model in models])
    lengths = symbols.sum(axis=1, keepdims=True)
    return np.sqrt(symbols / lengths), np.sqrt(rules / lengths)


def _scale(views: Sequence[View], blocks: Sequence[Floats]) -> Floats:
    """A factor for each feature, which gives each block its share of a total variance of 1."""
    kinds = Counter(map(type, views))
    shares = np.outer(
        [KIND_SHARES[type(view)] / kinds[type(view)] for view in views], [1, RULE_SHARE]
    ).ravel()
    variances = np.array([block.var(axis=0).sum() for block in blocks])
    shares[variances < 1e-12] = 0
    factors = np.sqrt(shares / (shares.sum() or 1) / np.maximum(variances, 1e-12))
    return np.repeat(factors, [block.shape[1] for block in blocks])


def _ridge(features: Floats, members: Ints) -> tuple[Floats, Floats]:
    """Weights and biases that aim at 1 for a case's own class and 0 for the others. Classes count equally."""
    from sklearn.linear_model import Ridge

    balance = members @ (1 / members.mean(axis=0)) / members.shape[1]
    ridge = Ridge(PENALTY, solver="cholesky").fit(features, members, sample_weight=balance)
    return ridge.coef_, ridge.intercept_
