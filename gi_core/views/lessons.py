"""The scene that a lesson's page asks for: a real run, as on the other pages."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from gi_core import formats
from gi_core.errors import InputError
from gi_core.examples import samples, sequences
from gi_core.formats.samples.typed import Reader, read_typed
from gi_core.formats.saved.lessons import Show
from gi_core.linear.grammar.parsing import parse_all
from gi_core.runs.agglomeration import Agglomeration
from gi_core.runs.trials import trial_of
from gi_core.sources import from_text
from gi_core.views.hml import climb, figure5, guessing, transform
from gi_core.views.linear import parse, runs
from gi_core.views.linear.problem import Problem
from gi_core.views.scene import Scene

T = TypeVar("T")


def scene(show: Show) -> Scene:
    built = {"learn": _learn, "parse": _parse, "climb": _sequence, "symbols": _sequence}.get(
        show.kind, _sounds
    )(show)
    start = max(0, show.step - built.first) if show.step else built.start
    return replace(built, start=start, quiz=built.quiz or show.quiz, run=str(hash(show)))


def _example(examples: Mapping[str, T], key: str) -> T:
    if key not in examples:
        raise InputError(f"There is no example {key!r}. Choose from: {', '.join(examples)}.")
    return examples[key]


def _learn(show: Show) -> Scene:
    typed = samples.SampleExample("", show.target, *show.boxes)
    given = _example(samples.EXAMPLES, show.example) if show.example else typed
    target = formats.read_typed_grammar(given.target) if given.target.strip() else None
    sample = read_typed(given.positive, given.negative, grammars=[target]).sample
    return runs.Run.of(Problem(sample, target=target, direction="left" * (show.learner == "search"))).scene()


def _parse(show: Show) -> Scene:
    grammar = formats.read_typed_grammar(show.grammar)
    return parse.scene(grammar, parse_all(grammar, [Reader.of(grammar).read(show.string)])[0], None, {})


def _sequence(show: Show) -> Scene:
    example = None if show.text else _example(sequences.EXAMPLES, show.example)
    source = example.load() if example else from_text(show.text, "One letter a tile.")
    if show.kind == "symbols":
        return transform.scene(source)
    criterion, rules = (example.criterion, example.rules) if example else ("shannon", 60)
    return climb.scene(Agglomeration.of(source, show.criterion or criterion, show.rules or rules))


def _sounds(show: Show) -> Scene:
    trial = trial_of(0)
    if show.kind == "guess":
        return guessing.scene(trial, 0)
    cases = _example({label: trial.of_class(label) for label in trial.rules}, show.example or "t")
    return figure5.scene(trial, cases[: figure5.PANELS], "")
