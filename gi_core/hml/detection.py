"""Detection: where along an unknown input a grammar explains much, and where little."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from gi_core.hml.alphabet import Coded, Symbols
from gi_core.hml.arrays import Floats, Ints
from gi_core.hml.explanation import RuleApplier
from gi_core.hml.model import Model


def glued(model: Model, sequences: Iterable[Symbols]) -> NDArray[np.bool_]:
    """For each symbol of the sequences laid end to end, whether a rule glues it to the one before."""
    masks = []
    for sequence in sequences:
        masks.append(np.ones(len(sequence), dtype=bool))
        masks[-1][model.apply(sequence).starts] = False
    return np.concatenate(masks)


def window_bounds(length: int, size: int) -> Ints:
    """Where windows of `size` symbols, or a few more, begin and end so that none of the input is left over.

    >>> window_bounds(11, size=3).tolist(), window_bounds(2, size=3).tolist()
    ([0, 3, 7, 11], [0, 2])
    """
    windows = max(length // size, 1)
    return np.arange(windows + 1) * length // windows


def explained(model: Model, sequences: Sequence[Symbols], size: int, shuffled: bool = False) -> Floats:
    """H_G after the last rule, in bits a symbol, for each window of the sequences laid end to end.

    `shuffled` puts each window's symbols in random order first, which shows what chance alone gives.

    >>> from gi_core.hml import learn
    >>> explained(learn(["ababab"], criterion="shannon"), ["abcxyz"], size=3).round(2).tolist()
    [0.33, 0.0]
    """
    coded = model.coded(sequences)
    bounds, starts = window_bounds(len(coded.codes), size), coded.lengths.cumsum()[:-1]
    codes = coded.codes
    if shuffled:
        rng = np.random.default_rng(0)
        codes = np.concatenate([rng.permutation(window) for window in np.split(codes, bounds[1:-1])])
    # A symbol that no rule knows goes between two sequences, so that no pair reaches across.
    seams = np.setdiff1d(starts, bounds)
    symbols = [*coded.symbols, None]
    codes = np.insert(codes.astype(np.min_scalar_type(len(symbols))), seams, len(symbols))
    windows = Coded(codes, np.diff(bounds + seams.searchsorted(bounds)), symbols)
    scores: Floats = RuleApplier(windows, model.rules, model.alphabet).explained(model.criterion)[:, -1]
    return scores / np.diff(bounds)
