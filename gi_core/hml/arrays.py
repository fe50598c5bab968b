"""Array types and argument checks that the learner's modules share."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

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


def finite_numbers(values: ArrayLike, what: str) -> Floats:
    """As an array of any shape."""
    try:
        numbers = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError):
        raise InputError(f"{what} must be a list of numbers, or equally long lists of them.") from None
    if not np.isfinite(numbers).all():
        raise InputError(f"{what} must hold only finite numbers.")
    return numbers


def require_whole(name: str, value: object, least: int) -> None:
    """Refuse a setting that is not a whole number of at least `least`."""
    if not isinstance(value, int | np.integer) or value < least:
        raise InputError(f"{name} must be a whole number, {least} or more, not {value!r}.")
