"""Lessons: the run that a page shows, and the marking of an exercise."""

import json
import re
from dataclasses import replace
from pathlib import Path

from gi_core.errors import InputError
from gi_core.examples import example_named, menus, samples
from gi_core.formats import File
from gi_core.formats.samples.typed import Reader, read_typed
from gi_core.formats.saved.lessons import VERSION, Lesson, Page, Show, as_markdown, read_lesson
from gi_core.formats.source import load, suffix_of
from gi_core.linear import Grammar
from gi_core.linear.learners.exercises import Mark, check_target, mark_grammar, mark_sample
from gi_core.paths import ASSETS
from gi_core.runs.caller import remembered
from gi_core.runs.description import (
    Agglomerate,
    Answer,
    Derive,
    Description,
    Exercise,
    Figure5,
    Guess,
    Learn,
    MissingInputError,
    SampleInput,
    Songs,
    Study,
    fingerprint,
)
from gi_core.runs.problems import typed_grammar, typed_target, without_questions

BUILT_IN = {path.stem.partition("-")[2]: load(path) for path in sorted((ASSETS / "lessons").glob("*.md"))}
TASKS = {"write": "Write a grammar for the language", "teach": "Give a sample that teaches it to Algorithm 2"}
_FIGURES = {"k": Figure5(label="k"), "p": Figure5(label="p"), "t": Figure5(label="t")}

lesson_in = remembered(read_lesson)


def lessons_in(folder: Path) -> list[File]:
    """In the order of their names, in which 10 comes after 9."""
    paths = [
        path
        for path in folder.glob("[!.]*")
        if suffix_of(path.name) == ".md" and path.name.lower() != "readme.md"
    ]
    if not paths:
        raise InputError(f"{folder} is not a folder with lessons, whose names end in .md.")
    in_order = sorted(paths, key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(9), path.name.lower()))
    return list(map(load, in_order))


def lesson_file(run: Study) -> File:
    if run.exercise:
        return _exercise_file(run.exercise)
    if run.built_in and run.built_in not in BUILT_IN:
        raise InputError(f"There is no lesson {run.built_in!r}. Choose from: {', '.join(BUILT_IN)}.")
    if not (file := BUILT_IN.get(run.built_in, run.file)):
        raise MissingInputError("Open a lesson file under “For teachers”.")
    return file


def lesson_of(run: Study) -> Lesson:
    return lesson_in(lesson_file(run))


def page_number(run: Study, lesson: Lesson) -> int:
    return min(max(run.page, 0), len(lesson.pages) - 1)


def page_of(run: Study) -> Page:
    return (lesson := lesson_of(run)).pages[page_number(run, lesson)]


def _exercise_file(exercise: Exercise) -> File:
    if not exercise_target(exercise.target).dl_table:
        raise InputError(
            "The target could not be brought to DL form, so answers could not be marked exactly."
        )
    given = {
        "grammar": exercise.grammar if exercise.task == "write" else "",
        "positive": exercise.sample.positive.splitlines() if exercise.task == "teach" else [],
        "negative": exercise.sample.negative.splitlines() if exercise.task == "teach" else [],
    }
    settings = {"target": exercise.target} | {name: value for name, value in given.items() if value}
    lines = "".join(f"{name} = {json.dumps(value, ensure_ascii=False)}\n" for name, value in settings.items())
    block = lines.replace("`", "\\u0060").replace("\xa0", " ")
    words = as_markdown(exercise.words.strip()).replace("\n", "  \n")
    page = f"## {TASKS[exercise.task]}\n\n{words}\n\n```{exercise.task}\n{block}```\n"
    return File("exercise.md", f"# An exercise\nFormat: {VERSION}\n\n{page}".encode())


def run_of(show: Show) -> Description:
    """What a block that is no exercise describes."""
    match show.kind:
        case "learn":
            given = example_named(show.example, samples.EXAMPLES) if show.example else None
            boxes = (given.positive, given.negative) if given else show.boxes
            target = given.target if given else show.target
            sample = SampleInput(*boxes) if target else without_questions(SampleInput(*boxes))
            return Learn(sample, target, learner=show.learner, rival=show.rival)
        case "parse":
            return Derive(show.grammar, show.string)
        case "climb" | "symbols":
            example = None if show.text else example_named(show.example, menus.PRESETS)
            criterion, rules = (example.criterion, example.rules) if example else ("shannon", 60)
            run = Agglomerate("" if show.text else show.example, show.text, view=show.kind)
            return replace(run, criterion=show.criterion or criterion, rules=show.rules or rules)
        case "figure5":
            return example_named(show.example or "t", _FIGURES)
        case "songs":
            return Songs("finch", use_labels=False)
    return Guess()


def exercise_target(text: str) -> Grammar:
    check_target(target := typed_target(text) or Grammar())
    return target


def exercise_name(show: Show) -> str:
    return fingerprint(show.kind, show.target)


def answer_to(show: Show, run: Study) -> Answer:
    return dict(run.answers).get(exercise_name(show)) or Answer(show.grammar, SampleInput(*show.boxes))


def with_answer(show: Show, run: Study, answer: Answer) -> Study:
    return replace(run, answers=tuple((dict(run.answers) | {exercise_name(show): answer}).items()))


def marked(show: Show, answer: Answer) -> Mark:
    target = exercise_target(show.target)
    if show.kind == "write":
        return mark_grammar(typed_grammar(answer.grammar), target)
    typed = read_typed(answer.sample.positive, answer.sample.negative, Reader.of(target).reading, [target])
    return mark_sample(typed.sample, target)
