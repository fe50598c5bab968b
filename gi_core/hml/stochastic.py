"""A model as a stochastic grammar: the start symbol writes residual symbols, and the rules unfold them."""

import numpy as np

from gi_core.hml.alphabet import InputSymbol
from gi_core.hml.arrays import require_whole
from gi_core.hml.model import Model


def start_probabilities(model: Model) -> dict[int, float]:
    """Each residual symbol's share of the residual, largest first."""
    symbols, counts = np.unique(np.concatenate(model.residual), return_counts=True)
    order = np.argsort(-counts, kind="stable")
    return dict(zip(symbols[order].tolist(), (counts[order] / counts.sum()).tolist(), strict=True))


def generate(model: Model, length: int, seed: int = 0) -> tuple[InputSymbol, ...]:
    """`length` new input symbols, from independent draws of the start symbol."""
    require_whole("length", length, least=0)
    require_whole("seed", seed, least=0)
    chances = start_probabilities(model)
    made: list[InputSymbol] = []
    for symbol in (
        np.random.default_rng(seed).choice(list(chances), length, p=list(chances.values())).tolist()
    ):
        if len(made) < length:
            made += model.expand(symbol)
    return tuple(made[:length])
