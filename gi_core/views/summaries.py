"""What the pages say beside the player: how input was read, and what came of it. All of it is plain data."""

from typing import NamedTuple

from gi_core import formats
from gi_core.formats import File
from gi_core.formats.grammars.regex_text import pattern_in
from gi_core.formats.samples.typed import OPEN_BOX
from gi_core.formats.source import encoding_note
from gi_core.linear import Grammar
from gi_core.linear.grammar.findings import finding, summary
from gi_core.linear.grammar.listing import first_members
from gi_core.linear.grammar.words import spell
from gi_core.runs import debugging, problems
from gi_core.runs.description import Debug, Learn, SampleInput


class Summary(NamedTuple):
    """Of a typed grammar. A `finding` is something in it that was probably not meant."""

    text: str
    finding: str = ""


def of_grammar(grammar: Grammar) -> Summary:
    return Summary(summary(grammar), finding(grammar) or "")


def of_target(text: str) -> Summary | None:
    target = problems.typed_target(text)
    return _of_target(text, target) if target else None


def of_subject(run: Debug) -> tuple[Summary | None, Summary | None]:
    """Of its grammar, if that was typed, and of its target."""
    subject = debugging.subject_of(run)
    return (
        None if run.learned else of_grammar(subject.grammar),
        _of_target((run.learned or run).target, subject.target) if subject.target else None,
    )


def _of_target(text: str, target: Grammar) -> Summary:
    """Textbooks write + for "or", so a regular expression is shown by its first strings."""
    if pattern_in(text) is None:
        return of_grammar(target)
    first = ", ".join(spell(word)[:20].replace(" ", OPEN_BOX) for word in first_members(target, 5))
    remark = " Here + means “one or more”, and | means “or”." if "+" in text else ""
    return Summary(f"A regular expression. Its shortest strings: {first}.{remark}")


def grammar_in(file: File) -> tuple[str, str]:
    """As text to edit, and any remark on the file's encoding."""
    return str(formats.read_grammar(file)), encoding_note(file)


def check_tests(run: Debug) -> None:
    debugging.own_tests(debugging.subject_of(run), run.tests)


def of_file(given: SampleInput, target: str) -> str:
    opened = problems.opened_file(given, problems.typed_target(target))
    assert opened
    opened.labelled()
    return opened.summary


def of_typed(given: SampleInput, target: str) -> str:
    """Nothing, where no string is added to a file."""
    strings = problems.typed_strings(given, problems.typed_target(target))
    if given.file:
        return f"Added to the file: {strings.summary}" if strings.sample else ""
    return f"Read as {strings.summary}"


class SampleUse(NamedTuple):
    """The numbers of strings that a learner is given, and of those switched off."""

    positive: int
    negative: int
    off: int
    fits_the_target: bool
    is_taught: bool  # by people's answers


def of_use(run: Learn) -> SampleUse:
    problem = problems.problem_of(run)
    sample = problem.sample
    return SampleUse(
        len(sample.positive),
        len(sample.negative),
        len(problem.offered) - len(sample),
        problem.contradiction is None,
        problem.answers is not None,
    )
