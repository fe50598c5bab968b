"""The learners on offer. Menus, the command line, lessons and the learning curve all come from here."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from gi_core.errors import InputError
from gi_core.linear.grammar.budget import LONG, USUAL, Budget
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.sample import Sample
from gi_core.linear.grammar.words import Word
from gi_core.linear.learners.algorithm2 import from_oracle, from_sample
from gi_core.linear.learners.asking import Oracle, Round, ask
from gi_core.linear.learners.regular import lstar
from gi_core.linear.learners.regular.merging import edsm, red_blue, rpni
from gi_core.linear.learners.search import Decision, Progress, search
from gi_core.linear.learners.sides import Side, seen_from, sides_of
from gi_core.linear.learners.steps import Decide, Take

MOST_SYMBOLS = 5_000_000  # in all the different strings of a sample


class Options(NamedTuple):
    effort: float = 1.0
    direction: str = "left"
    forced: tuple[Decision, ...] = ()  # the decisions that a search must start with
    explain: bool = False  # whether all the steps are wanted, with their evidence
    tolerant: bool = False  # whether a string may be an exception


class Hypothesis(NamedTuple):
    """A step that needs no picture of its own: the grammar so far, and a sentence on what changed."""

    grammar: Grammar
    sentence: str


@dataclass(frozen=True)
class Learner:
    """`steps` yields frozen records, of which the last has the `grammar`. It may yield `Progress` too.

    A learner that `searches` heeds the options. Any other reads from the left, and is given mirrored strings
    for the right. One with `from_answers` needs a teacher in place of a sample: a target, or people.
    """

    name: str
    title: str
    steps: Callable[[Sample, Options], Iterator[Any]]
    from_oracle: Callable[[Grammar], Iterator[Any]] | None = None
    searches: bool = False
    from_answers: Callable[[Sequence[str], Mapping[Word, bool]], Iterator[Any]] | None = None


LEARNERS: dict[str, Learner] = {}


def register(learner: Learner) -> None:
    LEARNERS[learner.name] = learner


def _algorithm2(sample: Sample, options: Options) -> Iterator[Any]:
    """A positive string is settled once one of its prefixes is merged."""
    settled = taken = 0
    for step in from_sample(sample):
        yield step
        if isinstance(step, Take):
            taken = len(step.middles)
        elif isinstance(step, Decide) and not step.is_new:
            settled += taken
            yield Progress(settled / len(sample.positive))


def _search(sample: Sample, options: Options) -> Iterator[Any]:
    return search(
        sample,
        options.effort,
        options.direction,
        options.forced,
        tolerant=options.tolerant,
        told=options.explain,
    )


def _needs_a_teacher(sample: Sample, options: Options) -> Iterator[Any]:
    raise InputError("L* asks a teacher, and cannot learn from a sample. Give it a target, or use RPNI.")


register(Learner("algorithm2", "Algorithm 2", _algorithm2, from_oracle))
register(Learner("search", "Search", _search, searches=True))
register(Learner("rpni", "RPNI", lambda sample, _: red_blue(sample, rpni)))
register(Learner("edsm", "EDSM", lambda sample, _: red_blue(sample, edsm)))
register(Learner("lstar", "L*", _needs_a_teacher, lstar.from_target, from_answers=lstar.from_answers))


def sample_learners() -> dict[str, Learner]:
    return {name: learner for name, learner in LEARNERS.items() if not learner.from_answers}


def learner_named(name: str) -> Learner:
    if name not in LEARNERS:
        raise InputError(f"Unknown method {name!r}. Choose {' or '.join(map(repr, LEARNERS))}.")
    return LEARNERS[name]


class Learned(NamedTuple):
    """Unless they were to be explained, only the last of the `steps` is kept."""

    grammar: Grammar
    steps: Sequence[Any]


def learn(
    sample: Sample,
    method: str = "search",
    effort: float = 1.0,
    direction: str = "left",
    *,
    tolerant: bool = False,
    oracle: Oracle | None = None,
    questions: int = 500,
) -> Grammar:
    """A deterministic linear grammar that agrees with the sample.

    `effort` scales the search's budget. `direction` is "left", "right", or "auto" for the briefer of the two.
    A `tolerant` search may disagree with labels that cost more than they tell. An `oracle` is asked about up
    to so many `questions`, and says whether each string belongs.

    >>> print(learn(Sample(positive=["", "ab", "aabb"], negative=["a", "b", "abb"])))
    S -> aSb | λ
    >>> learn(Sample(["ab", "aabb"]), oracle=lambda word: word in ("ab", "aabb")).accepts("aaabbb")
    False
    """
    options = Options(effort, direction, tolerant=tolerant)
    if oracle is None:
        return run_learner(sample, method, options).grammar
    return run_asking(sample, method, options, oracle, questions).grammar


def run_asking(
    sample: Sample,
    method: str,
    options: Options,
    oracle: Oracle,
    questions: int,
    progress: Callable[[float], None] | None = None,
) -> Round:
    """From both ends, the questions are those of the end that suits the given strings."""
    if not learner_named(method).searches:
        raise InputError(f"{learner_named(method).title} asks no questions. The search does.")
    check_size(sample)
    sides = sides_of(options.direction)
    if len(sides) > 1:
        steps = run_learner(sample, method, options._replace(explain=True)).steps
        sides = (steps[0].direction,)
    for last in ask(sample, oracle, questions, options.effort, options.tolerant, sides[0]):
        if progress:
            progress(last.asked / (questions or 1))
    return last


def check_size(sample: Sample) -> None:
    if (symbols := sum(map(len, sample.counts))) > MOST_SYMBOLS:
        raise InputError(
            f"The sample has {symbols:,} symbols, which is past a learner's limit of {MOST_SYMBOLS:,} "
            "symbols. Learn from a part of it."
        )


def run_learner(
    sample: Sample, method: str, options: Options, progress: Callable[[float], None] | None = None
) -> Learned:
    learner = learner_named(method)
    if options.tolerant and not learner.searches:
        raise InputError(f"{learner.title} takes every label as true. Only the search can be tolerant.")
    check_size(sample)
    budget = _budget(learner, options)

    def from_side(side: Side) -> Learned:
        steps: list[Any] = []
        for step in budget.over(learner.steps(seen_from(side, sample), options)):
            if not isinstance(step, Progress):
                steps[len(steps) if options.explain else 0 :] = [step]
            elif progress:
                progress(step.share)
        return Learned(steps[-1].grammar.mirrored if side == "right" else steps[-1].grammar, steps)

    return min(map(from_side, sides_of("left" if learner.searches else options.direction)), key=_size)


def _budget(learner: Learner, options: Options) -> Budget:
    effort = max(1, options.effort)
    if not learner.searches:
        advice = "Give it fewer or shorter strings, or try the search."
        return Budget(f"{learner.title} on this sample", effort * LONG, advice)
    return Budget(
        "The search",
        effort * len(sides_of(options.direction)) * (LONG + USUAL),
        "It found no grammar much briefer than the sample. Give it fewer strings, or a higher effort.",
    )


def _size(learned: Learned) -> int:
    return sum(1 + len(rule.body) for rule in learned.grammar.rules)
