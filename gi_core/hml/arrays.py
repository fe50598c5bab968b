"""Array types and argument checks that the learner's modules share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gi_core.errors import InputError

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Codes = NDArray[np.unsignedinteger[Any]]
"""Symbols, in the smallest type that holds them."""


def is_dense(values: NDArray[Any]) -> bool:
    """Whether a table indexed by these integers would be small beside them."""
    return bool(values.min(initial=0) >= 0 and values.max(initial=0) < len(values) + 2**16)


def value_counts(values: NDArray[Any]) -> tuple[Ints, Ints]:
    """The distinct integers in rising order, and how often each occurs."""
    if is_dense(values):
        counts = np.bincount(values.astype(np.int64, copy=False))
        distinct = np.flatnonzero(counts)
        return distinct, counts[distinct]
    distinct, counts = np.unique(values, return_counts=True)
    return distinct.astype(np.int64), counts


def frozen(array: Ints) -> Ints:
    """The same array, made read-only."""
    array.flags.writeable = False
    return array


def require_whole(name: str, value: object, least: int) -> None:
    """Refuse a setting that is not a whole number of at least `least`."""
    if not isinstance(value, int | np.integer) or value < least:
        raise InputError(f"{name} must be a whole number, {least} or more, not {value!r}.")
