"""The scene for a notebook's objects. They go to the runs as they are, so no symbol is read a second time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import is_dataclass, replace
from inspect import signature
from itertools import islice
from os import PathLike
from typing import Any, NamedTuple

from gi_core import formats, hml, linear, sources
from gi_core.errors import InputError
from gi_core.errors.arguments import checked, described
from gi_core.formats.models import SavedModel
from gi_core.formats.samples.typed import Reader
from gi_core.hml.signals import samples_of
from gi_core.linear import Comparison, Grammar, Sample
from gi_core.linear.analysis.exact import over_the_same_symbols
from gi_core.linear.grammar.parsing import parse_all
from gi_core.linear.grammar.words import as_word
from gi_core.linear.learners.register import Options, learner_named
from gi_core.notebook.samples import to_sample
from gi_core.runs.agglomeration import Agglomeration
from gi_core.runs.description import Agglomerate, Description, Learn
from gi_core.runs.learning import learning_of
from gi_core.runs.patterns import agglomeration_of
from gi_core.runs.problems import Problem, problem_of
from gi_core.runs.training import Exam
from gi_core.views.hml import climb, confusion, detection, one_sound
from gi_core.views.linear import comparison, parse
from gi_core.views.linear.strings import Speller
from gi_core.views.scene import Scene
from gi_core.views.scenes import scene_of, scene_of_learning


class Shown(NamedTuple):
    title: str
    scene: Scene
    steps: Sequence[Any] = ()


def shown(subject: object, other: object, settings: dict[str, Any]) -> Shown:
    view: Any
    match subject, other:
        case Grammar(), Grammar():
            view = _two_grammars
        case Grammar(), None if "method" in settings:
            view = _asking
        case Grammar(), _:
            view = _parse
        case Comparison(), _:
            view = _comparison
        case hml.Model(), _:
            view = _model
        case hml.Recogniser(), _:
            view = _recognition
        case _ if isinstance(subject, Description):
            view = _description
        case _ if isinstance(subject, Sample | Iterable) and not isinstance(subject, str | bytes):
            view, subject = _learning, _sample_in(subject)
        case _:
            advice = " For text, use Grammar.parse or hml.learn first." if isinstance(subject, str) else ""
            raise InputError(
                "show takes a sample, a grammar, a comparison, a model, a recogniser or a description, "
                f"not {described(subject)}.{advice}"
            )
    given = (subject,) if other is None else (subject, other)
    try:
        signature(view).bind(*given, **settings)
    except TypeError as error:
        takes = ", ".join(list(signature(view).parameters)[1:]) or "nothing more"
        raise InputError(f"With {described(subject)}, show takes {takes}: {error}.") from None
    found: Shown = checked(view, "show")(*given, **settings)
    return found


def _sample_in(data: Any) -> Sample:
    data = list(data) if isinstance(data, Iterator) else data
    if isinstance(data, list) and data and is_dataclass(data[0]):
        raise InputError("show takes the sample or the model, not a run's steps. For those, use to_frame.")
    return to_sample(data)


def _learning(
    sample: Sample,
    method: str = "search",
    target: Grammar | None = None,
    effort: float = 1.0,
    direction: str = "left",
) -> Shown:
    learner = learner_named(method)
    if not learner.searches and direction != "left":
        raise InputError(f"The player shows {learner.title} from the left only.")
    if learner.from_answers:
        raise InputError(
            f"{learner.title} asks a teacher. Give it a target: show(grammar, method={method!r})."
        )
    options, reader = Options(effort, direction, explain=True), Reader("characters")
    if Speller.of(sample.alphabet).spaced:
        reader = Reader("words")
    return _run(Problem(sample, target=target, learner=method, options=options, reader=reader))


def _asking(target: Grammar, method: str) -> Shown:
    if not (learner := learner_named(method)).from_oracle:
        raise InputError(f"{learner.title} learns from a sample. Give one: show(sample, {method!r}).")
    return _run(Problem(Sample(), target=target, oracle=True, learner=method, reader=Reader.of(target)))


def _run(problem: Problem) -> Shown:
    learning = learning_of(problem)
    scene = scene_of_learning(learning)
    return Shown(f"{learner_named(problem.learner).title} learning a grammar", scene, learning.steps)


def _parse(grammar: Grammar, string: str | Iterable[str] | None = None) -> Shown:
    """With no string, a short one that has a derivation worth watching."""
    if not grammar.rules:
        raise InputError("The grammar has no rules, so there is nothing to parse with.")
    if string is None:
        shortest = list(islice(linear.members(grammar), 10))
        string = next((word for word in shortest if len(word) > 2), shortest[-1] if shortest else ())
    word = Reader.of(grammar).read(string) if isinstance(string, str) else as_word(string)
    (parsed,) = parse_all(grammar, [word])
    return Shown("A parse", parse.scene(grammar, parsed, None, {}, Speller.of([*grammar.alphabet, *word])))


def _two_grammars(grammar: Grammar, target: Grammar, most: int = 4, effort: float = 1.0) -> Shown:
    return _comparison(linear.compare(grammar, target, most, effort))


def _comparison(found: Comparison) -> Shown:
    if not found.grammars:
        raise InputError("This comparison holds no grammars. Make it with linear.compare.")
    grammar, target = over_the_same_symbols(*found.grammars)
    word = Speller.of(grammar.alphabet | target.alphabet)
    return Shown("A comparison", comparison.scene(grammar, target, found, word))


def _model(model: hml.Model, text: str | Iterable[Any] | None = None) -> Shown:
    """A model holds its own input. That is learned again, with the rivals of each rule."""
    source = sources.from_model(SavedModel(model, None), "The model")
    source = replace(source, about=f"Your {source.noun}.")
    run = Agglomeration.of(source, model.criterion, len(model.rules))
    given = source.sequences if text is None else _sequences(text, are_words=source.settings.words)
    if not (given := [each for each in given if len(model.coded([each]).codes)]):
        raise InputError("The text is empty.")
    if list(map(list, given)) == list(map(list, source.sequences)):
        return Shown("HML gluing pairs", climb.scene(run), run.steps)
    unknown = replace(source, sequences=given, about="The new input.")
    return Shown("A model on new input", detection.scene(run, unknown))


def _sequences(text: Iterable[Any], are_words: bool) -> Sequence[Any]:
    """It may be one sequence, or a list of them as `hml.learn` takes."""
    if isinstance(text, str):
        return [text.split() if are_words else text]
    items = list(text)
    are_symbols = all(
        isinstance(item, str) if are_words else not isinstance(item, Iterable) for item in items
    )
    return [items] if are_symbols else items


def _recognition(recogniser: hml.Recogniser, sound: object) -> Shown:
    """`sound` is a signal at the recogniser's rate, `Audio` or a file; or `Cases`, to be tested on."""
    rate = recogniser.fitted_settings().sample_rate
    if isinstance(sound, formats.Cases):
        exam = Exam.of_saved(recogniser, sound)
        if not exam.tested:
            raise InputError(f"No case can be tested. The recogniser knows {', '.join(exam.classes)}.")
        return Shown("A recogniser's test", confusion.scene(exam))
    if isinstance(sound, str | PathLike | formats.File):
        sound = formats.read_audio(sound)
    signal = samples_of(getattr(sound, "signal", sound))  # type: ignore[arg-type]
    signal = sources.resampled(signal, getattr(sound, "sample_rate", rate), rate, "The sound")
    recogniser.check(signal)
    classes, (evidence,) = list(map(str, recogniser.classes_)), recogniser.evidence([signal])
    scene = one_sound.scene(classes, evidence, recogniser.evidence_name, signal, rate)
    return Shown("A sound being recognised", scene)


def _description(run: Description) -> Shown:
    scene, steps = scene_of(run), list[Any]()
    if isinstance(run, Learn) and not (run.curve or run.rival):
        steps += learning_of(problem_of(run)).steps
    elif isinstance(run, Agglomerate) and run.view == "climb":
        steps += agglomeration_of(run).steps
    return Shown("A run", scene, steps)
