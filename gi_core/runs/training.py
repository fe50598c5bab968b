"""Training a recogniser on labelled recordings, and examining it on cases that it has not heard."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from gi_core import hml
from gi_core.errors import InputError
from gi_core.formats import Case, Cases
from gi_core.hml.arrays import Floats
from gi_core.hml.holdout import hold_out
from gi_core.sources import resampled


def usable(cases: Sequence[Case], recogniser: hml.Recogniser) -> tuple[list[Case], list[str]]:
    """The cases at the recogniser's sample rate, and a sentence on each one that had to be left out."""
    kept, left_out = _sorted_out(cases, recogniser)
    if not kept:
        raise InputError(f"No case can be used. {''.join(left_out[:1])}")
    return kept, left_out


def _sorted_out(cases: Sequence[Case], recogniser: hml.Recogniser) -> tuple[list[Case], list[str]]:
    kept, left_out = [], []
    for case in cases:
        try:
            signal = resampled(case.signal, case.sample_rate, recogniser.sample_rate, "The signal")
            recogniser.check(signal)
        except InputError as error:
            left_out.append(f"Left out {case.name}: {error}")
        else:
            kept.append(replace(case, signal=signal))
    return kept, left_out


def train(
    cases: Cases, recogniser: hml.Recogniser, progress: Callable[[float], None] | None = None
) -> tuple[list[Case], list[str]]:
    """Fit the recogniser to all the usable cases, at their lowest sample rate. Returns what `usable` does."""
    recogniser.sample_rate = cases.sample_rate
    kept, left_out = usable(cases.cases, recogniser)
    recogniser.fit([case.signal for case in kept], [case.label for case in kept], progress)
    return kept, left_out


@dataclass(frozen=True, eq=False)
class Exam:
    """`evidence` is [tested case, class, k]; the class whose curve ends highest is the answer."""

    recogniser: hml.Recogniser
    training: Sequence[Case]  # none for a saved recogniser, whose file does not hold them
    tested: Sequence[Case]
    speakers: tuple[str, ...]  # those held out, if the split is by speaker
    evidence: Floats
    left_out: Sequence[str]

    @classmethod
    def of(
        cls,
        cases: Cases,
        recogniser: hml.Recogniser,
        seed: int = 0,
        progress: Callable[[float], None] | None = None,
    ) -> "Exam":
        recogniser.sample_rate = cases.sample_rate
        every, left_out = usable(cases.cases, recogniser)
        held = hold_out([case.label for case in every], [case.speaker for case in every], seed)
        training = [case for i, case in enumerate(every) if i not in held.cases]
        tested = [case for i, case in enumerate(every) if i in held.cases]
        recogniser.fit([case.signal for case in training], [case.label for case in training], progress)
        if not tested:
            raise InputError(
                "There are too few cases to keep any for a test. Give at least four of each class."
            )
        evidence = recogniser.evidence([case.signal for case in tested])
        return cls(recogniser, training, tested, held.speakers, evidence, left_out)

    @classmethod
    def of_saved(cls, recogniser: hml.Recogniser, cases: Cases) -> "Exam":
        """A recogniser from a file, tested on the cases of its own classes. There may be none."""
        classes = set(map(str, recogniser.classes_))
        tested, left_out = _sorted_out([case for case in cases.cases if case.label in classes], recogniser)
        return cls(
            recogniser, (), tested, (), recogniser.evidence([case.signal for case in tested]), left_out
        )

    @property
    def classes(self) -> list[str]:
        return [str(label) for label in self.recogniser.classes_]

    @property
    def answers(self) -> list[str]:
        classes = self.classes
        return [classes[best] for best in self.evidence[:, :, -1].argmax(axis=1)]
