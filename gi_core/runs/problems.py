"""From a description to what a learner is given: a sample, perhaps a target, and options."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from gi_core import formats, linear
from gi_core.errors import InputError, located
from gi_core.formats.grammars.files import read_typed_target
from gi_core.formats.samples.readings import UnclearError
from gi_core.formats.samples.typed import Reader, Strings, read_typed
from gi_core.linear import Grammar, Sample
from gi_core.linear.analysis.sampling import random_sample
from gi_core.linear.grammar.notation import write_rules
from gi_core.linear.grammar.words import Word, in_order
from gi_core.linear.learners.register import Options, learner_named
from gi_core.runs.caller import remembered
from gi_core.runs.description import Learn, SampleInput, fingerprint


@dataclass(frozen=True)
class Problem:
    """The strings `offered`, less those switched `off`. With `oracle`, the target itself is asked instead."""

    offered: Sample
    off: frozenset[Word] = frozenset()
    target: Grammar | None = None
    oracle: bool = False
    learner: str = "algorithm2"
    options: Options = Options(explain=True)  # noqa: RUF009
    reader: Reader = Reader("characters")  # noqa: RUF009
    answers: tuple[tuple[Word, bool], ...] | None = None  # where people teach: what they added, in order

    @cached_property
    def sample(self) -> Sample:
        return self.offered.without(self.off) if self.off else self.offered

    @cached_property
    def fingerprint(self) -> str:
        sample = self.sample
        return fingerprint(in_order(sample.positive), in_order(sample.negative), self.options.direction)

    @property
    def alphabet(self) -> frozenset[str]:
        """People who teach get a and b, unless their target or their strings have other symbols."""
        symbols = self.offered.alphabet | (self.target.alphabet if self.target else set())
        is_free = self.answers is not None and not self.target and symbols <= {"a", "b"}
        return frozenset("ab") if is_free else symbols

    @cached_property
    def contradiction(self) -> Word | None:
        """A string that the sample and the target label differently."""
        if not self.target:
            return None
        strings = in_order(self.sample.positive | self.sample.negative)
        return next((w for w in strings if self.target.accepts(w) != (w in self.sample.positive)), None)

    @property
    def goal(self) -> Grammar | None:
        """The target, if the sample is a sample of it."""
        return self.target if self.contradiction is None else None


typed_grammar, _target = remembered(formats.read_typed_grammar), remembered(read_typed_target)


def typed_target(text: str) -> Grammar | None:
    with located("In the target: "):
        return _target(text) if text.strip() else None


def problem_of(run: Learn) -> Problem:
    problem = _problem(replace(run, overruling=None, curve=False, tried="", rival=""))
    made = run.overruling if learner_named(run.learner).searches else None
    if made and made.fingerprint == problem.fingerprint:
        return replace(problem, options=Options(run.effort, made.side, made.decisions, explain=True))
    return problem


@remembered
def _problem(run: Learn) -> Problem:
    target, learner = typed_target(run.target), learner_named(run.learner)
    if not learner.searches and run.direction != "left":
        raise InputError(f"The player shows {learner.title} from the left only.")
    options = Options(run.effort, run.direction, explain=True)
    no_strings = Problem(Sample(), frozenset(), target, True, run.learner, options, Reader.of(target))
    if learner.from_answers and target:
        return no_strings if run.teacher == "target" else _taught(no_strings, run.answers)
    given = sample_input(run)
    if run.source == "oracle":
        return no_strings
    typed, opened = typed_strings(given, target), opened_file(given, target)
    with located("In the strings added to the file: "):
        offered = opened.labelled().joined(typed.sample) if opened else typed.sample
    problem = Problem(offered, frozenset(given.off), target, False, run.learner, options, typed.reader)
    return _taught(problem, run.answers) if learner.from_answers else problem


def _taught(problem: Problem, answers: Iterable[tuple[Word, bool]]) -> Problem:
    """People's answers join the sample, which overrules them."""
    new = {word: label for word, label in answers if word not in problem.sample.counts}
    taught = Sample(*([word for word in new if new[word] == label] for label in (True, False)))
    return replace(
        problem,
        offered=problem.sample.joined(taught),
        off=frozenset(),
        oracle=False,
        answers=tuple(new.items()),
    )


def opened_file(given: SampleInput, target: Grammar | None) -> formats.SampleFile | None:
    return _opened(given.file, given.reading, (target,)) if given.file else None


def typed_strings(given: SampleInput, target: Grammar | None) -> Strings:
    """Strings that are added to a file are read as its own are."""
    opened = opened_file(given, target)
    return _typed(given.positive, given.negative, opened.reading if opened else given.reading, (target,))


_opened, _typed = remembered(formats.open_sample), remembered(read_typed)


def without_questions(given: SampleInput) -> SampleInput:
    """For strings whose author cannot be asked: where they are unclear, a space anywhere makes words."""
    try:
        read_typed(given.positive, given.negative, given.reading)
    except UnclearError:
        is_spaced = any(len(line.split()) > 1 for line in f"{given.positive}\n{given.negative}".splitlines())
        return replace(given, reading="words" if is_spaced else "characters")
    except InputError:
        pass
    return given


def draw_name(run: Learn) -> str:
    """What tells this sample from others that are drawn from a target, or "" if it is not drawn."""
    if run.source == "typed":
        return ""
    if not (target := typed_target(run.target)):
        raise InputError("In the target: Type a grammar, such as S -> aSb | λ, or a regular expression.")
    numbers = (run.draws, run.seed) if run.source == "random" else (0, 0)
    return "" if run.source == "oracle" else f"{run.source}_{fingerprint(_WithoutSets(target), *numbers)}"


@dataclass(frozen=True)
class _WithoutSets:
    """A target as the names of drawn samples spell it. Saved work holds those names."""

    target: Grammar

    def __repr__(self) -> str:
        return f"Grammar.parse({write_rules(self.target.rules, sets=False)!r})"


def sample_input(run: Learn) -> SampleInput:
    """The strings in use: the run's own, or those drawn from its target, as they were left."""
    if not (name := draw_name(run)):
        return run.sample
    return dict(run.drawn).get(name) or _drawn(run.target, run.source, run.draws, run.seed)


def with_sample_input(run: Learn, given: SampleInput) -> Learn:
    return with_drawn(run, name, given) if (name := draw_name(run)) else replace(run, sample=given)


def with_drawn(run: Learn, name: str, given: SampleInput) -> Learn:
    return replace(run, drawn=tuple((dict(run.drawn) | {name: given}).items()))


@remembered
def _drawn(text: str, source: str, draws: int, seed: int) -> SampleInput:
    target = _target(text)
    with located("In the target: "):
        sample = (
            random_sample(target, draws, seed) if source == "random" else linear.characteristic_sample(target)
        )

    def lines(words: Iterable[Word]) -> str:
        return "\n".join(map(Reader.of(target).write, in_order(words)))

    return SampleInput(lines(sample.positive), lines(sample.negative))
