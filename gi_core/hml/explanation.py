"""A grammar applied to unknown sequences: what is left, the rules used, and how much they explain."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gi_core.hml.alphabet import Coded, InputSymbol
from gi_core.hml.arrays import Floats, Ints
from gi_core.hml.entropy import Entropy
from gi_core.hml.residual import Residual
from gi_core.hml.steps import Rule

_BLOCK = 2**14
"""So many values of H_G are worked out at a time, to stay in the processor's cache."""


class Tiling(NamedTuple):
    """A residual, and the input position at which each of its symbols starts. Unknown symbols are −1."""

    symbols: Ints
    starts: Ints


class RuleApplier:
    """The rules applied in order, to all sequences at once."""

    def __init__(self, coded: Coded, rules: Sequence[Rule], alphabet: Mapping[int, InputSymbol]) -> None:
        self._coded, self._rules = coded, len(rules)
        residual = self._residual = Residual(coded, len(rules))
        # The rules are translated into the sequences' own codes, so no input symbol can pass for a rule's.
        input_code = {symbol: code for code, symbol in enumerate(coded.symbols, start=1)}
        code = self._code = {number: input_code[s] for number, s in alphabet.items() if s in input_code}
        self._applied: list[tuple[int, int, int, Ints]] = []
        for k, rule in enumerate(rules):
            left, right = code.get(rule.left), code.get(rule.right)
            if left and right and len(places := residual.find(left, right)):
                code[rule.symbol] = len(residual.widths)
                residual.replace(places, left, right)
                self._applied.append((k, left, right, places))

    def tiling(self) -> Tiling:
        residual = self._residual
        numbers = np.full(len(residual.widths), -1)
        numbers[list(self._code.values())] = list(self._code)
        positions = residual.positions()
        return Tiling(numbers.take(residual.cells.take(positions)), residual.offsets(positions))

    def uses(self) -> Ints:
        """How often each rule was applied, as an array [sequence, rule]."""
        uses = np.zeros((self._rules, len(self._coded.lengths)), dtype=np.int64)
        for k, _, _, places in self._applied:
            uses[k] = self._residual.per_sequence(places)
        return uses.T

    def explained(self, criterion: str) -> Floats:
        """H_G(k), as an array [sequence, k].

        A sequence that has become one tile, over and over, has h = 0 although nothing is left to explain.
        From that rule on it scores what no other outcome can: L₀ − 1 symbols at the highest rate there is.
        """
        lengths = self._coded.lengths
        phi = Entropy.of(criterion, int(lengths.max(initial=0))).phi
        uses = self.uses().T
        explained = self._saved_bits(uses, phi)
        for case, k in self._complete(uses).items():
            highest_rate = phi[lengths[case]] / lengths[case] - phi[1]
            explained[case, k:] = (lengths[case] - 1) * highest_rate
        return explained

    def _complete(self, uses: Ints) -> dict[int, int]:
        """The sequences that repeat one rule's tile, each with the first such rule. `uses` is [k, sequence].

        The ends may be cut in the middle of a tile, if two or more whole tiles cover most of the sequence.
        """
        lengths, ends = self._coded.lengths, self._coded.lengths.cumsum()
        ks = [k for k, *_ in self._applied]
        widths = np.array(self._residual.widths[len(self._coded.symbols) + 1 :], dtype=np.int64)[:, None]
        counts = uses[ks]
        tiled = counts * widths
        covered = (2 * tiled > lengths) & ((counts > 1) | (tiled == lengths))
        complete: dict[int, int] = {}
        for tile, case in np.argwhere(covered).tolist():
            codes, width = self._coded.codes[ends[case] - lengths[case] : ends[case]], widths.item(tile)
            if case not in complete and np.array_equal(codes[width:], codes[:-width]):
                complete[case] = ks[tile]
        return complete

    def _saved_bits(self, uses: Ints, phi: Floats) -> Floats:
        """The paper's (L₀ − Lₖ) · hₖ, as an array [sequence, k]. `uses` is [k, sequence]."""
        coded, cases = self._coded, len(self._coded.lengths)
        slots = np.multiply(coded.codes, cases, dtype=np.int64)
        slots += np.arange(cases, dtype=np.min_scalar_type(cases)).repeat(coded.lengths)
        kinds = len(self._residual.widths)
        symbol_counts = np.bincount(slots, minlength=kinds * cases).reshape(kinds, cases)
        terms = phi[symbol_counts[: len(coded.symbols) + 1]].sum(axis=0)

        lefts, rights = np.zeros((2, *uses.shape), dtype=np.int64)
        for symbol, (k, left, right, _) in enumerate(self._applied, start=len(coded.symbols) + 1):
            count = symbol_counts[symbol] = uses[k]
            lefts[k] = symbol_counts[left]
            symbol_counts[left] = lefts[k] - count
            rights[k] = symbol_counts[right]
            symbol_counts[right] = rights[k] - count

        explained = np.empty(uses.shape)
        lengths = coded.lengths
        block = _BLOCK // max(cases, 1) + 1
        for start in range(0, len(uses), block):
            ks = slice(start, start + block)
            changes = phi[uses[ks]]
            for before in lefts[ks], rights[ks]:
                changes += phi[before - uses[ks]] - phi[before]
            sums, left_over = terms + changes.cumsum(axis=0), lengths - uses[ks].cumsum(axis=0)
            explained[ks] = (coded.lengths - left_over) * (phi[left_over] - sums) / np.maximum(left_over, 1)
            terms, lengths = sums[-1], left_over[-1]
        return explained.T
