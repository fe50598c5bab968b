"""The built-in bursts, split, learned from and recognised."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gi_core.examples import bursts
from gi_core.examples.bursts import Burst
from gi_core.hml import Recogniser, leads
from gi_core.hml.arrays import Floats
from gi_core.runs.caller import remembered


@dataclass(frozen=True, eq=False)
class Trial:
    """Grammars learned from `training`, and their curves on the `cases` held out, as [case, class, k]."""

    training: Sequence[Burst]
    cases: Sequence[Burst]
    rules: Mapping[str, int]  # how many each class's grammar has, in the order of the curves
    curves: Floats
    sample_rate: int

    @classmethod
    def of(cls, recogniser: Recogniser, training: Sequence[Burst], cases: Sequence[Burst]) -> "Trial":
        recogniser.fit([case.signal for case in training], [case.label for case in training])
        rules = {
            str(label): len(model.rules)
            for label, model in zip(recogniser.classes_, recogniser.models_, strict=True)
        }
        curves = recogniser.curves([case.signal for case in cases])
        return cls(training, cases, rules, np.pad(curves, [(0, 0), (0, 0), (1, 0)]), recogniser.sample_rate)

    @cached_property
    def leads(self) -> Floats:
        return leads(self.curves)

    @cached_property
    def winners(self) -> list[str]:
        labels = list(self.rules)
        return [labels[winner] for winner in self.leads[:, :, -1].argmax(axis=1)]

    def named_curves(self) -> dict[str, Floats]:
        """H_Gm(k) from k = 1, for every case and grammar."""
        return {
            f"{case.label} sound {self.number(i)}, {label} grammar": curve[1:]
            for i, case in enumerate(self.cases)
            for label, curve in zip(self.rules, self.curves[i], strict=True)
        }

    def of_class(self, label: str) -> list[int]:
        return [i for i, case in enumerate(self.cases) if case.label == label]

    def mistakes(self) -> list[int]:
        return [i for i, case in enumerate(self.cases) if case.label != self.winners[i]]

    def leaders(self, case: int) -> list[str | None]:
        """At each k, the class whose grammar is ahead; None in a tie."""
        labels, ranked = list(self.rules), np.sort(self.leads[case], axis=0)
        clear = ranked[-1] - ranked[-2] > 1e-9
        return [
            labels[best] if sure else None
            for best, sure in zip(self.leads[case].argmax(axis=0), clear, strict=True)
        ]

    def number(self, case: int) -> int:
        """A case's number within its class."""
        return self.of_class(self.cases[case].label).index(case) + 1


@remembered
def trial_of(seed: int) -> Trial:
    return Trial.of(Recogniser(sample_rate=bursts.SAMPLE_RATE), *bursts.split(seed))
