"""One run of the learner on an input, kept for all the pictures that show it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gi_core.errors import InputError
from gi_core.hml import Merge, Model, Start, agglomerate
from gi_core.sources import Encoded

RIVALS = 4


@dataclass(frozen=True, eq=False)
class Agglomeration:
    source: Encoded
    start: Start
    merges: list[Merge]
    ran_out: bool

    @classmethod
    def of(
        cls, source: Encoded, criterion: str, max_rules: int, progress: Callable[[float], None] | None = None
    ) -> "Agglomeration":
        steps = agglomerate(source.sequences, max_rules, criterion, rivals=RIVALS)
        start, merges = next(steps), []
        assert isinstance(start, Start)
        if numbers := [each for each in source.sequences if isinstance(each, np.ndarray)]:
            start = replace(start, symbols=tuple(numbers))  # they are equal, and smaller
        for merge in steps:
            assert isinstance(merge, Merge)
            merges.append(merge)
            if progress:
                progress(len(merges) / max_rules)
        if not merges:
            raise InputError(
                f"No pair of neighbours occurs three times in this {source.noun}, "
                "so there is nothing to glue. "
                "Make it longer."
            )
        return cls(source, start, merges, ran_out=len(merges) < max_rules)

    @property
    def steps(self) -> list[Start | Merge]:
        return [self.start, *self.merges]

    @cached_property
    def model(self) -> Model:
        return Model.from_steps(self.steps)
