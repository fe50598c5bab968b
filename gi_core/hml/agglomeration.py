"""A run of the learner, reported step by step."""

from collections.abc import Iterable, Iterator

from gi_core.hml.alphabet import Symbols, split
from gi_core.hml.arrays import frozen, require_whole
from gi_core.hml.entropy import shannon_rate
from gi_core.hml.steps import Merge, Start
from gi_core.hml.trainer import Trainer


def agglomerate(
    sequences: Iterable[Symbols],
    max_rules: int = 600,
    criterion: str = "multinomial",
    min_gain: float | None = None,
    rivals: int = 0,
) -> Iterator[Start | Merge]:
    """Yield a `Start`, then a `Merge` for each rule, with its `rivals` best candidates.

    The run ends after `max_rules`, when no pair occurs three times, or before a gain below `min_gain`.

    >>> start, merge = agglomerate(["abxab", "yab"])
    >>> start.alphabet[merge.rule.left], start.alphabet[merge.rule.right], merge.places.tolist()
    ('a', 'b', [0, 3, 6])
    """
    require_whole("rivals", rivals, least=0)
    trainer = Trainer(sequences, max_rules, criterion, min_gain)
    yield Start(
        symbols=split(frozen(trainer.numbers[trainer.coded.codes]), trainer.coded.lengths),
        alphabet=trainer.alphabet,
        criterion=criterion,
        length=trainer.length,
        rate=trainer.entropy.rate(trainer.symbol_counts, trainer.length),
        shannon=shannon_rate(trainer.symbol_counts, trainer.length),
    )

    while True:
        candidates = trainer.all_candidates() if rivals else None
        if not (step := trainer.step()):
            return
        rule, places = step
        leaders, commonest = candidates.ranked(rivals, trainer.numbers) if candidates else ((), None)
        yield Merge(
            rule=rule,
            places=frozen(trainer.residual.offsets(places)),
            length=trainer.length,
            rate=trainer.entropy.rate(trainer.symbol_counts, trainer.length),
            shannon=shannon_rate(trainer.symbol_counts, trainer.length),
            rivals=leaders,
            commonest=commonest,
        )
