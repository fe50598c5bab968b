"""A learned grammar, and `learn`, which makes one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np

from gi_core.errors import InputError
from gi_core.hml.alphabet import Coded, InputSymbol, Symbols, encode, split
from gi_core.hml.arrays import Floats, Ints, frozen
from gi_core.hml.explanation import RuleApplier, Tiling
from gi_core.hml.steps import Merge, Rule, Start
from gi_core.hml.trainer import Trainer


@dataclass(frozen=True, eq=False)
class Model:
    """The rules in the order learned, what they left of each input, and what each terminal stands for."""

    rules: tuple[Rule, ...]
    residual: tuple[Ints, ...]
    alphabet: Mapping[int, InputSymbol]
    criterion: str

    @classmethod
    def from_steps(cls, steps: Iterable[Start | Merge]) -> "Model":
        """The model that the steps of `agglomerate`, or the first few of them, lead to."""
        remaining = iter(steps)
        start = cast(Start, next(remaining))
        symbols = np.concatenate(start.symbols, dtype=np.int64)
        kept = np.ones(len(symbols), dtype=bool)
        widths = dict.fromkeys(start.alphabet, 1)
        rules = []
        for merge in cast(Iterable[Merge], remaining):
            rule = merge.rule
            rules.append(rule)
            widths[rule.symbol] = widths[rule.left] + widths[rule.right]
            symbols[merge.places] = rule.symbol
            kept[merge.places + widths[rule.left]] = False
        given = np.array([len(sequence) for sequence in start.symbols])
        lengths = np.bincount(np.arange(len(given)).repeat(given)[kept], minlength=len(given))
        return cls(tuple(rules), split(frozen(symbols[kept]), lengths), start.alphabet, start.criterion)

    def expand(self, symbol: int) -> tuple[InputSymbol, ...]:
        """The input symbols that a terminal or a rule's symbol stands for."""
        if symbol not in self.alphabet and symbol not in self._rule_of:
            raise InputError(f"{symbol!r} is neither a terminal nor a rule's symbol in this grammar.")
        expansion, pending = [], [symbol]
        while pending:
            top = pending.pop()
            if rule := self._rule_of.get(top):
                pending += rule.right, rule.left
            else:
                expansion.append(self.alphabet[top])
        return tuple(expansion)

    def explain(self, symbols: Symbols) -> Floats:
        """H_G(k) in bits, for k = 1 .. len(rules): the symbols saved so far times the residual's rate.

        A sequence that is explained completely, as one tile over and over, gets the highest score possible.

        >>> learn(["ababab"], criterion="shannon").explain("abc").tolist()
        [1.0]
        """
        curve: Floats = self.explain_all([symbols])[0]
        return curve

    def explain_all(self, sequences: Iterable[Symbols]) -> Floats:
        """`explain` for many sequences in one pass, as an array [sequence, k]."""
        return self._applied_to(sequences).explained(self.criterion)

    def apply(self, sequence: Symbols) -> Tiling:
        """What all the rules leave of a sequence, and where each symbol of it starts in the input.

        >>> [part.tolist() for part in learn(["ababab"]).apply("abxba")]
        [[2, -1, 1, 0], [0, 2, 3, 4]]
        """
        return self._applied_to([sequence]).tiling()

    def uses(self, sequences: Iterable[Symbols]) -> Ints:
        """How often each rule is applied, as an array [sequence, rule].

        >>> learn(["ababab"]).uses(["abxab", "ba"]).tolist()
        [[2], [0]]
        """
        return self._applied_to(sequences).uses()

    def coded(self, sequences: Iterable[Symbols]) -> Coded:
        """The sequences as codes, if they are text or integers as the grammar's own input was."""
        coded = encode(sequences)
        knows_text = isinstance(next(iter(self.alphabet.values())), str)
        if coded.symbols and coded.is_text != knows_text:
            known, given = ("text", "integers") if knows_text else ("integers", "text")
            raise InputError(f"This grammar was learned from {known}, so it cannot explain {given}.")
        return coded

    def __repr__(self) -> str:
        left = sum(map(len, self.residual))
        return f"<Model by {self.criterion}. Rules: {len(self.rules):,}. Symbols left: {left:,}>"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        from gi_core.notebook import pictures

        return pictures.of_model(self)

    def _applied_to(self, sequences: Iterable[Symbols]) -> RuleApplier:
        return RuleApplier(self.coded(sequences), self.rules, self.alphabet)

    @cached_property
    def _rule_of(self) -> dict[int, Rule]:
        return {rule.symbol: rule for rule in self.rules}


def learn(
    sequences: Iterable[Symbols],
    max_rules: int = 600,
    criterion: str = "multinomial",
    min_gain: float | None = None,
) -> Model:
    """Learn one grammar from a list of strings or of integer sequences.

    >>> model = learn([[7, 40, 7, 40, 2, 7, 40]])
    >>> model.residual[0].tolist(), model.expand(41)
    ([41, 41, 2, 41], (7, 40))
    """
    trainer = Trainer(sequences, max_rules, criterion, min_gain)
    rules = tuple(rule for rule, _ in iter(trainer.step, None))
    positions = trainer.residual.positions()
    symbols = frozen(trainer.numbers.take(trainer.residual.cells.take(positions)))
    return Model(rules, split(symbols, trainer.residual.per_sequence(positions)), trainer.alphabet, criterion)
