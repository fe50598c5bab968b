"""Entropy rates of the form h = (φ(N) − Σ φ(Nₖ)) / N, for length N and symbol counts Nₖ."""

from typing import Any

import numpy as np

from gi_core.hml.arrays import Floats, Ints

_BLOCK = 2**14
_STIRLING_FROM = 2**14
"""From here on, Stirling's series to its 1 / 12n term is as exact as a float."""


class Entropy:
    """One measure, with φ tabulated up to the longest length that it will meet.

    >>> Entropy.shannon(4).rate(np.array([2, 1, 1]), length=4)
    1.5
    """

    def __init__(self, phi: Floats) -> None:
        self.phi = phi

    @classmethod
    def shannon(cls, longest: int) -> "Entropy":
        """φ(n) = n log₂ n."""
        return cls(_n_log_n(np.arange(longest + 1, dtype=np.float64)))

    @classmethod
    def multinomial(cls, longest: int) -> "Entropy":
        """φ(n) = n log₂ n − log₂ n!, summed from its steps φ(n + 1) − φ(n) = n log₂(1 + 1/n).

        The table leaves out n log₂ e. That term cancels in h, and would swamp the digits that matter.
        """
        phi = np.arange(longest + 1, dtype=np.float64)
        n = phi[:_STIRLING_FROM][:-1]
        phi[1:_STIRLING_FROM] = ((n * np.log1p(1 / np.maximum(n, 1)) - 1) / np.log(2)).cumsum()
        for start in range(_STIRLING_FROM, len(phi), _BLOCK):
            n = phi[start : start + _BLOCK]
            n[:] = (np.log(2 * np.pi * n) + (1 / 6) / n) * (-0.5 / np.log(2))
        return cls(phi)

    @classmethod
    def of(cls, criterion: str, longest: int) -> "Entropy":
        """The measure in which a criterion reports. Frequency has none of its own, and uses Shannon's."""
        return cls.multinomial(longest) if criterion == "multinomial" else cls.shannon(longest)

    def rate(self, symbol_counts: Ints, length: int) -> float:
        """h of a sequence whose symbols have these counts."""
        return float(self.phi[length] - np.add.reduce(self.phi[symbol_counts])) / length


def shannon_rate(symbol_counts: Ints, length: int) -> float:
    """`Entropy.shannon(length).rate`, without the memory that its table takes."""
    phi = _n_log_n(np.append(symbol_counts, length).astype(np.float64))
    return float(phi[-1] - phi[:-1].sum()) / length


def _n_log_n(n: Floats) -> Floats:
    """In place, and a block at a time."""
    for start in range(0, len(n), _BLOCK):
        block = n[start : start + _BLOCK]
        block *= np.log2(np.maximum(block, 1))
    return n


class PairScorer:
    """The gain of a pair: what replacing it would do to the rate of one residual."""

    def __init__(self, entropy: Entropy, symbol_counts: Ints, length: int) -> None:
        self._phi, self._symbol_counts, self._length = entropy.phi, symbol_counts, length
        self._rate = entropy.rate(symbol_counts, length)

    def gains(self, left: Ints, right: Ints, count: Ints) -> Floats:
        """The change in h from replacing each pair `count` times. Only three terms of Σ φ(Nₖ) change."""
        lefts = self._symbol_counts[left]
        rights = self._symbol_counts[right]
        np.subtract(rights, count, out=rights, where=left == right)
        gains: Floats = self._bits(self._phi, lefts, rights, count) / (self._length - count)
        return gains

    def upper_bound(self, count: int) -> float:
        """A gain that no pair exceeds if it occurs at most `count` times.

        φ is convex, so a pair does best if both its symbols are as common as the commonest. φ bends less as n
        grows, so the bits of such a pair are concave in its count. They therefore lie under the line through
        their last two values, and that line is highest at one of its ends.
        """
        most = self._symbol_counts.item(self._symbol_counts.argmax())
        count = min(count, most)
        phi = self._phi.data  # gives Python's own floats, which are quicker one at a time
        last, previous = self._bits(phi, most, most, count), self._bits(phi, most, most, count - 1)
        return float(last + count * max(previous - last, 0)) / (self._length - count)

    def _bits(self, phi: Any, lefts: Ints | int, rights: Ints | int, count: Ints | int) -> Any:
        """The gain times the length after the replacement."""
        length = self._length
        freed = (phi[lefts] - phi[lefts - count]) + (phi[rights] - phi[rights - count]) - phi[count]
        return phi[length - count] - phi[length] + freed + count * self._rate
