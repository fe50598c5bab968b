"""Examining a grammar: which tests count, how it differs from its target, and what would mend it."""

from dataclasses import dataclass
from functools import cached_property
from random import Random

from gi_core import linear
from gi_core.errors import InputError, located
from gi_core.formats.samples.typed import Reader, read_typed
from gi_core.linear import Comparison, Grammar, Sample
from gi_core.linear.analysis.algorithm1 import rewritten
from gi_core.linear.analysis.blame import Outcome, run_tests, suggested_tests
from gi_core.linear.analysis.exact import over_the_same_symbols
from gi_core.linear.analysis.sampling import random_members
from gi_core.linear.grammar.parsing import Parse, parse_all
from gi_core.linear.grammar.words import Word, in_order
from gi_core.linear.learners.diagnosis import LabelledString, next_example
from gi_core.linear.learners.sides import Side, deterministic_ends, sides_of
from gi_core.runs.caller import remembered
from gi_core.runs.description import Debug, SampleInput
from gi_core.runs.learning import Learning, learning_of
from gi_core.runs.problems import problem_of, typed_grammar, typed_target

MADE_UP = 8
MADE_UP_DRAWS = 40  # some are in the sample already, and short ones are easier to judge


@dataclass(frozen=True)
class Subject:
    """A grammar to examine. A learned one has the run that it came from."""

    grammar: Grammar
    target: Grammar | None
    reader: Reader
    learning: Learning | None = None

    @cached_property
    def symbols(self) -> frozenset[str]:
        problem = self.learning and self.learning.problem
        return self.grammar.alphabet.union(*(each.alphabet for each in (self.target, problem) if each))


def subject_of(run: Debug) -> Subject:
    if not run.learned:
        return _typed(run.grammar, run.target)
    problem = problem_of(run.learned)
    grammar = (learning := learning_of(problem)).grammar
    return Subject(
        grammar, problem.goal, Reader.of(grammar, problem.goal, asked=problem.reader.reading), learning
    )


@remembered
def _typed(text: str, target_text: str) -> Subject:
    with located("In the grammar: "):
        grammar = typed_grammar(text)
    if target := typed_target(target_text):
        grammar, target = over_the_same_symbols(grammar, target)
    return Subject(grammar, target, Reader.of(grammar, target))


def own_tests(subject: Subject, tests: SampleInput) -> Sample:
    with located("In the tests: "):
        return read_typed(
            tests.positive, tests.negative, subject.reader.reading, subject.reader.grammars
        ).sample


@remembered
def outcomes_of(subject: Subject, tests: SampleInput, effort: int) -> list[Outcome]:
    """Where they disagree, the user's own tests overrule the sample, and the sample the target."""
    known = [
        suggested_tests(subject.grammar, subject.target, effort) if subject.target else Sample(),
        subject.learning.problem.sample if subject.learning else Sample(),
        own_tests(subject, tests),
    ]
    labels = {w: w in each.positive for each in known for w in each.positive | each.negative}
    return run_tests(
        subject.grammar, Sample(*([w for w in labels if labels[w] == to] for to in (True, False)))
    )


def is_teachable(subject: Subject) -> bool:
    """Whether it is learned from a sample, and only the user can say what is right."""
    return subject.learning is not None and not subject.target and not subject.learning.problem.oracle


def failing(subject: Subject, outcomes: list[Outcome]) -> list[Outcome]:
    """The failing tests that can join the sample. One that the sample labels the other way cannot."""
    if not subject.learning or not is_teachable(subject):
        return []
    offered = subject.learning.problem.offered
    return [
        each
        for each in outcomes
        if each.wrong and each.parse.word not in (offered.negative if each.expected else offered.positive)
    ]


def made_up(subject: Subject) -> list[Word]:
    """Seeded random strings of a learned grammar that its sample does not hold, and could."""
    assert subject.learning
    forwards = subject.grammar.dl_table
    if not (table := forwards or subject.grammar.mirrored.dl_table):
        return []
    drawn = random_members(table, Random(0), MADE_UP_DRAWS)
    strings = dict.fromkeys(word if forwards else word[::-1] for word in drawn)
    known = subject.learning.problem.offered.positive
    reader = subject.learning.problem.reader
    new = [word for word in strings if word not in known and reader.split(reader.write(word)) == word]
    return in_order(sorted(new, key=len)[:MADE_UP])


def traced(subject: Subject, text: str, outcomes: list[Outcome]) -> tuple[Parse, bool | None]:
    """The parse of the typed string, or else of a test, and whether it should be accepted."""
    string = subject.reader.read(text) if text.strip() else _first_to_see(outcomes)
    for outcome in outcomes:
        if outcome.parse.word == string:
            return outcome.parse, outcome.expected
    return parse_all(subject.grammar, [string])[0], subject.target.accepts(string) if subject.target else None


def _first_to_see(outcomes: list[Outcome]) -> Word:
    """A failing test, or else a short one that has a derivation worth watching."""
    telling = (each for each in outcomes if each.wrong or (each.expected and len(each.parse.word) > 2))
    return next(telling, outcomes[0]).parse.word if outcomes else ()


def compared(subject: Subject, effort: int) -> tuple[Grammar, Comparison]:
    """The target, and how the grammar differs from it."""
    if subject.learning and (string := subject.learning.problem.contradiction) is not None:
        raise InputError(
            f"The sample and the target disagree on {subject.reader.write(string)}. Mend one of them first."
        )
    if not subject.target:
        raise InputError("There is nothing to compare with. Give a target grammar, at the top right.")
    return subject.target, linear.compare(subject.grammar, subject.target, effort=effort)


def repair(learning: Learning, target: Grammar, counterexample: Word) -> LabelledString | Side | None:
    """The string to add, or the other end to learn from, or None if neither is known to help."""
    problem, ends = learning.problem, deterministic_ends(target)
    if set(ends).isdisjoint(sides_of(problem.options.direction)):
        return ends[0] if ends else None
    advice = next_example(problem.sample, target) if problem.learner == "algorithm2" else None
    return advice or LabelledString(counterexample, target.accepts(counterexample), after_fallback=False)


def result_of(run: Debug) -> Grammar:
    """The grammar at which the run's view ends."""
    grammar = subject_of(run).grammar
    return {"algorithm1": rewritten, "canonical": linear.canonical}.get(run.view, lambda same: same)(grammar)
