"""Public problems with regular targets, split for training and testing. See docs/measurements.md."""

import random
from pathlib import Path

from gi_core import formats
from gi_core.linear import Sample
from gi_core.linear.grammar.words import in_order

FILES = {
    "Abbadingo small": ("abbadingo/small.train.a", "abbadingo/small.test.a"),
    "Abbadingo A": ("abbadingo/problem_A.train.a", None),
    **{f"STAMINA {n}": (f"stamina/{n}_training.txt", None) for n in (1, 6, 11, 21, 41)},
}


def load(folder: str | Path, seed: int = 0) -> dict[str, tuple[Sample, Sample]]:
    """Each problem's training and test strings: the given test set, or a tenth of the distinct strings."""
    problems = {}
    for name, (training, test) in FILES.items():
        sample = formats.read_sample(Path(folder, training))
        if test:
            problems[name] = sample, formats.read_sample(Path(folder, test))
            continue
        strings = in_order(sample.positive | sample.negative)
        held = set(random.Random(seed).sample(strings, len(strings) // 10))
        problems[name] = (
            Sample(sample.positive - held, sample.negative - held),
            Sample(sample.positive & held, sample.negative & held),
        )
    return problems
