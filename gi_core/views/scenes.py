"""The scene for any description: `runs` computes, and the other views draw."""

from dataclasses import replace

from gi_core.errors import InputError
from gi_core.formats.samples.typed import Reader
from gi_core.linear import Rule
from gi_core.linear.grammar.parsing import parse_all
from gi_core.linear.learners.diagnosis import LabelledString
from gi_core.linear.learners.register import learner_named
from gi_core.runs import debugging
from gi_core.runs.description import (
    MOST_EFFORT,
    Debug,
    Derive,
    Description,
    Homework,
    Learn,
    Songs,
    Study,
    Teach,
    fingerprint,
)
from gi_core.runs.learning import Learning, curve_of, learning_of, rounds_of
from gi_core.runs.problems import problem_of, typed_grammar, typed_target
from gi_core.views.home import game, teach
from gi_core.views.linear import (
    algorithm1,
    algorithm2,
    comparison,
    curve,
    hierarchy,
    hypotheses,
    limit,
    parse,
    search,
    tests,
)
from gi_core.views.linear.regular import lstar, merging
from gi_core.views.linear.strings import Speller
from gi_core.views.scene import Node, Scene

# Any other learner is shown by `hypotheses`.
_PICTURES = {"algorithm2": algorithm2, "search": search, "rpni": merging, "edsm": merging, "lstar": lstar}


def scene_of(run: Description, empty: str = "λ") -> Scene:
    """`empty` is how the empty string is written."""
    match run:
        case Teach():
            return teach.scene(run) if run.secret is None else game.scene(run)
        case Learn(curve=True):
            return curve.scene(curve_of(typed_target(run.target)))
        case Learn() if run.rival:
            rounds = rounds_of(problem := problem_of(run), run.rival)
            titles = [learner_named(name).title for name in (run.learner, run.rival)]
            return limit.scene(rounds, titles, Speller.of(problem.alphabet, empty))
        case Learn():
            scene = scene_of_learning(learning_of(problem := problem_of(run)), empty)
            asked = problem.target if problem.oracle else problem.fingerprint
            return replace(scene, run=f"{asked} {run.learner} {problem.options}")
        case Debug():
            return _debugging(run, empty)
        case Derive():
            grammar = typed_grammar(run.grammar)
            (parsed,) = parse_all(grammar, [Reader.of(grammar, asked=run.reading).read(run.string)])
            return parse.scene(
                grammar, parsed, None, {}, Speller.of([*grammar.alphabet, *parsed.word], empty)
            )
        case Study():
            return _lesson(run, empty)
        case Homework():
            raise InputError("Homework has no steps to play.")
        case Songs():
            from gi_core.views.songs.scene import scene as songs_scene

            return songs_scene(run, empty)
    from gi_core.views.hml import scenes  # only these need NumPy

    return scenes.scene_of(run)


def json_of(run: Description, empty: str) -> str:
    return scene_of(run, empty).to_json()


def _debugging(run: Debug, empty: str) -> Scene:
    subject = debugging.subject_of(run)
    grammar, word = subject.grammar, Speller.of(subject.symbols, empty)
    if run.view == "compare":
        return _comparison(subject, run.effort, word)
    if run.view != "parse":
        view = {"classes": hierarchy.scene, "algorithm1": algorithm1.scene, "canonical": comparison.canonical}
        return replace(view[run.view](grammar, word), run=f"{run.view} {grammar}")
    outcomes = debugging.outcomes_of(subject, run.tests, run.effort)
    parsed, expected = debugging.traced(subject, run.string, outcomes)
    word = Speller.of(subject.symbols.union(parsed.word, *(each.parse.word for each in outcomes)), empty)
    panels = {
        f"Tests: {sum(outcome.wrong for outcome in outcomes):,} wrong": tests.verdicts(
            outcomes, parsed.word, debugging.failing(subject, outcomes), word
        ),
        "Rules": tests.ranking(grammar, outcomes, _made_at(subject.learning, word), word),
    }
    if debugging.is_teachable(subject):
        panels["Made up"] = tests.made_up(debugging.made_up(subject), parsed.word, word)
    return parse.scene(grammar, parsed, expected, panels, word, just_graph=subject.learning is not None)


def scene_of_learning(learning: Learning, empty: str = "λ") -> Scene:
    word = Speller.of(learning.problem.alphabet, empty)
    scene: Scene = _PICTURES.get(learning.problem.learner, hypotheses).scene(learning, word)
    return scene


def _made_at(learning: Learning | None, word: Speller) -> dict[Rule, int]:
    return _PICTURES.get(learning.problem.learner, hypotheses).made_at(learning, word) if learning else {}


def _comparison(subject: debugging.Subject, effort: int, word: Speller) -> Scene:
    target, found = debugging.compared(subject, effort)
    offer: Node = ""
    if found.words and subject.learning and not subject.learning.problem.oracle:
        repair = debugging.repair(subject.learning, target, found.words[0])
        offer = (
            comparison.offer_string(repair, word)
            if isinstance(repair, LabelledString)
            else comparison.offer_other_end(repair)
        )
    elif not found.words and not found.same and effort < MOST_EFFORT:
        offer = comparison.offer_more_effort()
    return comparison.scene(subject.grammar, target, found, word, offer)


def _lesson(run: Study, empty: str) -> Scene:
    from gi_core.runs import lessons

    show = lessons.page_of(run).show
    assert show
    built = scene_of(lessons.run_of(show), empty)
    start = max(0, show.step - built.first) if "step" in show.given else built.start
    return replace(built, start=start, quiz=built.quiz or show.quiz, run=fingerprint(show))
