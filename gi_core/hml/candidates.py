"""Which candidate becomes the next rule."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from gi_core.hml.arrays import Floats, Ints
from gi_core.hml.steps import Candidate

TIE = 1e-13
"""Scores closer than this differ only by rounding."""


@dataclass(eq=False, slots=True)
class Candidates:
    """The candidates of one step. The highest score wins.

    A tie goes to the more frequent pair, then to the lower left symbol, then to the lower right symbol.
    """

    rows: Ints  # of the pairs in `PairCounts`
    left: Ints
    right: Ints
    count: Ints
    gain: Floats
    score: Floats | Ints
    top: float = field(init=False)

    def __post_init__(self) -> None:
        self.top = self.score.item(self.score.argmax()) if len(self.score) else -np.inf

    def __len__(self) -> int:
        return len(self.count)

    def winner(self) -> int:
        """The index of the best candidate."""
        return self._first(self.score >= self.top - TIE)

    def ranked(self, best: int, numbers: Ints) -> tuple[tuple[Candidate, ...], Candidate]:
        """The `best` first candidates, and the first of the most frequent ones, under public numbers."""

        def candidate(index: int, rank: int) -> Candidate:
            left, right = numbers[[self.left[index], self.right[index]]].tolist()
            return Candidate(left, right, self.count.item(index), self.gain.item(index), rank)

        leaders, scores = [], self.score.astype(np.float64)
        for rank in range(1, min(best, len(self)) + 1):
            leaders.append(candidate(index := self._first(scores >= scores.max() - TIE), rank))
            scores[index] = -np.inf
        scores = np.where(self.count == self.count.max(), self.score, -np.inf)
        ahead = int(np.count_nonzero(self.score > scores.max() + TIE))
        return tuple(leaders), candidate(self._first(scores >= scores.max() - TIE), ahead + 1)

    def _first(self, are_tied: NDArray[np.bool_]) -> int:
        tied = are_tied.nonzero()[0]
        if len(tied) > 1:
            tied = tied[np.lexsort((self.right[tied], self.left[tied], -self.count[tied]))]
        return tied.item(0)
