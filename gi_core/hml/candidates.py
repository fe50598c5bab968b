"""Which candidate becomes the next rule."""

from dataclasses import dataclass, field

import numpy as np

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
        tied = (self.score >= self.top - TIE).nonzero()[0]
        if len(tied) > 1:
            tied = tied[np.lexsort((self.right[tied], self.left[tied], -self.count[tied]))]
        return tied.item(0)

    def ranked(self, best: int, numbers: Ints) -> tuple[tuple[Candidate, ...], Candidate]:
        """The `best` first candidates, and the first of the most frequent ones, under public numbers."""
        ranking = self._ranking()

        def candidate(place: int) -> Candidate:
            index = ranking[place]
            left, right = numbers[[self.left[index], self.right[index]]].tolist()
            return Candidate(left, right, int(self.count[index]), float(self.gain[index]), rank=place + 1)

        leaders = tuple(candidate(place) for place in range(min(best, len(ranking))))
        return leaders, candidate(int(self.count[ranking].argmax()))

    def _ranking(self) -> Ints:
        order = np.argsort(-self.score)
        scores = self.score[order]
        tier = (np.diff(scores, prepend=scores[0]) < -TIE).cumsum()
        tier[order == self.winner()] = -1
        return order[np.lexsort((self.right[order], self.left[order], -self.count[order], tier))]
