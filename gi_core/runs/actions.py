"""What a button in a scene does: each action is a pure function from one description to the next."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, Literal

from gi_core.linear.grammar.words import in_order
from gi_core.linear.learners.register import learner_named
from gi_core.runs.debugging import subject_of
from gi_core.runs.description import (
    MOST_EFFORT,
    Agglomerate,
    Debug,
    Description,
    Learn,
    Overruling,
    SampleSource,
    Songs,
)
from gi_core.runs.problems import problem_of, sample_input, with_sample_input
from gi_core.runs.secret_game import guess, next_secret, start_race, try_row
from gi_core.runs.teaching import answer, forget, start_again


def switch(run: Learn, symbols: Iterable[str]) -> Learn:
    """Switch a string of the sample off, or on again."""
    given = sample_input(run)
    return with_sample_input(run, replace(given, off=tuple(in_order({*given.off} ^ {tuple(symbols)}))))


def set_aside(run: Learn, strings: Iterable[Iterable[str]]) -> Learn:
    """Switch strings off. Doing so twice changes nothing more."""
    given = sample_input(run)
    return with_sample_input(run, replace(given, off=tuple(in_order({*given.off, *map(tuple, strings)}))))


def add(run: Learn, strings: Iterable[tuple[Iterable[str], bool]]) -> Learn:
    """Put labelled strings into the sample, or switch them on again. Doing so twice changes nothing more."""
    problem, given = problem_of(run), sample_input(run)
    labelled = {tuple(symbols): positive for symbols, positive in strings}
    if problem.answers is not None:
        return replace(run, answers=tuple((dict(run.answers) | labelled).items()))

    def box(text: str, label: bool) -> str:
        present = problem.offered.positive if label else problem.offered.negative
        new = [
            problem.reader.write(word) for word in labelled if labelled[word] == label and word not in present
        ]
        return "\n".join([text.rstrip(), *new]).lstrip() if new else text

    boxes = replace(given, positive=box(given.positive, True), negative=box(given.negative, False))
    off = tuple(word for word in given.off if word not in labelled)
    return with_sample_input(run, replace(boxes, off=off, reading=problem.reader.reading))


def counter(run: Learn, text: str, label: bool) -> Learn:
    """Add a typed counterexample."""
    return add(run, [(problem_of(run).reader.split(text), label)])


def take_back(run: Learn) -> Learn:
    return replace(run, answers=run.answers[:-1])


def search(run: Learn, direction: Literal["left", "right"] = "left") -> Learn:
    return replace(run, learner="search", direction=direction)


def learn_from(run: Learn, source: SampleSource) -> Learn:
    """An oracle needs a learner that can ask one."""
    if source == "oracle" and not learner_named(run.learner).from_oracle:
        return replace(run, source=source, learner="algorithm2", direction="left")
    return replace(run, source=source)


def overrule(run: Learn, side: Literal["left", "right"], decisions: list[Any]) -> Learn:
    """With no decisions, the search is left to itself again."""
    made = tuple(
        (tuple(source), read if isinstance(read, str) else tuple(read), tuple(target), tuple(suffix))
        for source, read, target, suffix in decisions
    )
    fingerprint = problem_of(replace(run, overruling=None)).fingerprint
    return replace(run, overruling=Overruling(fingerprint, side, made) if made else None)


def parse(run: Debug, symbols: Iterable[str]) -> Debug:
    return replace(run, string=subject_of(run).reader.write(tuple(symbols)))


def more(run: Debug) -> Debug:
    return replace(run, effort=min(4 * run.effort, MOST_EFFORT))


def rule(run: Agglomerate, number: int) -> Agglomerate:
    return replace(run, rule=number)


def seed(run: Agglomerate, number: int) -> Agglomerate:
    return replace(run, seed=number)


_AT_HOME = answer, forget, start_again, try_row, start_race, guess, next_secret
_ON_A_SAMPLE: dict[str, Callable[..., Learn]] = {
    each.__name__: each for each in (switch, set_aside, add, take_back, search, overrule)
}
_OTHERS: dict[str, Callable[..., Description]] = {
    each.__name__: each for each in (parse, more, rule, seed, counter, *_AT_HOME)
}


def acted(run: Description, name: str, *arguments: Any) -> Description:
    """The description after the action that a button names."""
    if isinstance(run, Songs):
        from gi_core.runs.songs.edits import ACTIONS  # only these need NumPy

        return ACTIONS[name](run, *arguments)
    if isinstance(run, Debug) and name in _ON_A_SAMPLE:
        return replace(run, learned=_ON_A_SAMPLE[name](run.learned, *arguments))
    return (_OTHERS | _ON_A_SAMPLE)[name](run, *arguments)
