"""The fast trainer: the rules of `basic.learn`, from counts that are updated and not made afresh."""

import math
from collections.abc import Iterable
from numbers import Real

import numpy as np

from gi_core.errors import InputError
from gi_core.hml.alphabet import Symbols, encode
from gi_core.hml.arrays import Ints, require_whole
from gi_core.hml.candidates import TIE, Candidates
from gi_core.hml.entropy import Entropy, PairScorer
from gi_core.hml.pairs import LEAST_COUNT, PairCounts
from gi_core.hml.residual import Residual
from gi_core.hml.steps import Rule

CRITERIA = ("multinomial", "shannon", "frequency")


class Trainer:
    """The state of one run. `learn` and `agglomerate` both call `step` until it gives None."""

    def __init__(
        self, sequences: Iterable[Symbols], max_rules: int, criterion: str, min_gain: float | None
    ) -> None:
        _check_settings(max_rules, criterion, min_gain)
        coded = self.coded = encode(sequences)
        self.length = len(coded.codes)
        if not self.length:
            raise InputError("There is nothing to learn from: the input holds no symbols.")
        rules = min(int(max_rules), self.length // LEAST_COUNT)
        self.numbers = coded.numbers(rules)
        self.alphabet = dict(zip(self.numbers[1:].tolist(), coded.symbols, strict=False))
        self.residual = Residual(coded, rules)
        self._pair_counts = PairCounts(self.residual)
        self.entropy = Entropy.of(criterion, self.length)
        self._symbol_counts = np.pad(self.residual.input_counts(), (0, rules))
        self._by_frequency = criterion == "frequency"
        self._min_gain = -math.inf if min_gain is None else min_gain
        self._min_count = self._pair_counts.highest_count()

    @property
    def symbol_counts(self) -> Ints:
        """How often each code occurs in the residual."""
        return self._symbol_counts[: len(self.residual.widths)]

    def step(self) -> tuple[Rule, Ints] | None:
        """Make the next rule, and return it with its places in the residual."""
        symbol = len(self.residual.widths)
        if symbol == len(self.numbers) or not (candidates := self._shortlist()):
            return None
        best = candidates.winner()
        left, right = candidates.left.item(best), candidates.right.item(best)
        gain = candidates.gain.item(best)
        if gain < self._min_gain:
            return None
        places = self._pair_counts.replace(candidates.rows.item(best))
        count, number = len(places), self.numbers.item
        self._symbol_counts[left] -= count
        self._symbol_counts[right] -= count
        self._symbol_counts[symbol] = count
        self.length -= count
        return Rule(number(symbol), number(left), number(right), count, gain), places

    def all_candidates(self) -> Candidates:
        """All candidates for the next rule."""
        return self._scored(PairScorer(self.entropy, self.symbol_counts, self.length), LEAST_COUNT)

    def _shortlist(self) -> Candidates:
        """The candidates from some count up, where no rarer pair can win or tie.

        That count drops until `upper_bound` proves it. It creeps up again, to keep the list short.
        """
        scorer = PairScorer(self.entropy, self.symbol_counts, self.length)
        if self._by_frequency:
            return self._scored(scorer, max(self._pair_counts.highest_count(), LEAST_COUNT))
        self._min_count += self._min_count // 64
        while self._min_count > LEAST_COUNT:
            candidates = self._scored(scorer, self._min_count)
            if candidates and scorer.upper_bound(self._min_count - 1) < candidates.top - 2 * TIE:
                return candidates
            self._min_count = self._min_count * 3 // 4
        return self._scored(scorer, LEAST_COUNT)

    def _scored(self, scorer: PairScorer, min_count: int) -> Candidates:
        rows, left, right, count = self._pair_counts.candidates(min_count)
        gain = scorer.gains(left, right, count)
        return Candidates(rows, left, right, count, gain, score=count if self._by_frequency else gain)


def _check_settings(max_rules: int, criterion: str, min_gain: object) -> None:
    require_whole("max_rules", max_rules, least=0)
    if criterion not in CRITERIA:
        raise InputError(f"Unknown criterion {criterion!r}. Choose one of: {', '.join(CRITERIA)}.")
    if min_gain is not None and (not isinstance(min_gain, Real) or math.isnan(min_gain)):
        raise InputError(f"min_gain must be a number or None, not {min_gain!r}.")
