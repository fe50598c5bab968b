"""Learners side by side on one growing sample: identification in the limit (Gold, 1967)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gi_core.linear.analysis.comparison import Comparison, compare
from gi_core.linear.analysis.exact import counterexample, equivalent
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.sample import Sample
from gi_core.linear.grammar.words import Word, in_order, length_lex
from gi_core.linear.learners.diagnosis import next_example
from gi_core.linear.learners.register import learn


class Belief(NamedTuple):
    """A learner's grammar, whether its language differs from that of the last, and how from the target."""

    grammar: Grammar
    changed: bool
    comparison: Comparison | None


class Stage(NamedTuple):
    """The sample with its `new` strings, and each learner's belief about it."""

    sample: Sample
    new: Sequence[Word]
    beliefs: Sequence[Belief]


def on_a_target(target: Grammar, methods: Sequence[str], rounds: int) -> Iterator[Stage]:
    """The sample starts empty. Each round adds a string that corrects a learner, until all are right.

    Those that are wrong take turns, since one that can never be right might else take every round.
    """
    last = _round(Sample(), [], methods, None, target)
    served = [-1] * len(methods)  # the round in which each last got its string
    for now in range(rounds):
        yield last
        wanted = [_correction(*each, last.sample, target) for each in zip(methods, last.beliefs, strict=True)]
        waiting = [(served[n], length_lex(w), w) for n, w in enumerate(wanted) if w is not None]
        if not waiting:
            return
        *_, word = min(waiting)
        served = [now if w == word else before for w, before in zip(wanted, served, strict=True)]
        new = Sample([word]) if target.accepts(word) else Sample([], [word])
        last = _round(last.sample.joined(new), [word], methods, last, target)
    yield last


def on_a_sample(sample: Sample, methods: Sequence[str], rounds: int) -> Iterator[Stage]:
    """The sample's own strings come shortest first, in equal batches."""
    strings = in_order(sample.positive | sample.negative)
    batch = -(-len(strings) // rounds) or 1
    yield (last := _round(Sample(), [], methods, None, None))
    for end in range(batch, len(strings) + batch, batch):
        so_far = sample.without(set(strings[end:]))
        yield (last := _round(so_far, strings[end - batch : end], methods, last, None))


def _correction(method: str, belief: Belief, sample: Sample, target: Grammar) -> Word | None:
    """A shortest counterexample. When Algorithm 2 has fallen back, it needs the string that prevents that."""
    if not belief.comparison or not belief.comparison.words:
        return None
    advice = next_example(sample, target) if method == "algorithm2" and target.dl_table else None
    return advice.word if advice else belief.comparison.words[0]


def _round(
    sample: Sample, new: Sequence[Word], methods: Sequence[str], last: Stage | None, target: Grammar | None
) -> Stage:
    beliefs = []
    for number, method in enumerate(methods):
        grammar = learn(sample, method)
        if last and equivalent(grammar, last.beliefs[number].grammar):
            beliefs.append(Belief(grammar, False, last.beliefs[number].comparison))
        else:
            beliefs.append(Belief(grammar, bool(last), _compared(grammar, target) if target else None))
    return Stage(sample, new, beliefs)


def _compared(grammar: Grammar, target: Grammar) -> Comparison:
    """One counterexample is enough, and is found much sooner than one on each side."""
    if not target.dl_table or (word := counterexample(grammar, target)) is None:
        return compare(grammar, target, most=1)
    return Comparison((), (word,), None) if target.accepts(word) else Comparison((word,), (), None)
