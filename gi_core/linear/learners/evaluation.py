"""How well a learner does on strings that it has not seen."""

from collections.abc import Callable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from gi_core.errors import InputError
from gi_core.linear.analysis.sampling import random_sample
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.sample import Sample
from gi_core.linear.grammar.words import Word
from gi_core.linear.learners.register import learn, sample_learners

TEST_DRAWS = 600


class Point(NamedTuple):
    """One learner on one random sample of `strings` distinct strings."""

    method: str
    draws: int
    strings: int
    accuracy: float
    direction: str


def balanced_accuracy(accepts: Callable[[Word], bool], test: Sample) -> float:
    """The mean of the shares of positives accepted and of negatives rejected.

    Rejecting every string scores 0.5. So that this holds for Σ* too, a kind with no strings counts as right.
    """
    kinds = (test.positive, True), (test.negative, False)
    return fmean(fmean([accepts(word) == label for word in words] or [1]) for words, label in kinds)


def unseen(test: Sample, sample: Sample) -> Sample:
    return Sample(test.positive - sample.positive, test.negative - sample.negative)


def learning_curve(target: Grammar, sizes: Sequence[int], repeats: int = 5, seed: int = 0) -> Iterator[Point]:
    """All learners on the same seeded samples of each size, but for those that leave no member unseen."""
    test = random_sample(target, TEST_DRAWS, seed)
    if not test.positive:
        raise InputError("The target derives no string, so there is nothing to learn.")
    direction = "left" if target.dl_table else "right"
    for number, draws in enumerate((draws for draws in sizes for _ in range(repeats)), 1):
        sample = random_sample(target, draws, seed + number)
        if (fresh := unseen(test, sample)).positive:
            for method in sample_learners():
                accuracy = balanced_accuracy(learn(sample, method, direction=direction).accepts, fresh)
                yield Point(method, draws, len(sample), accuracy, direction)
