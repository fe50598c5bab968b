"""Lessons and exercises on the /lessons page."""

import json
from functools import lru_cache, partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gi_core import formats
from gi_core.errors import InputError
from gi_core.formats.samples.typed import Reader, read_typed
from gi_core.formats.saved.lessons import VERSION, Lesson, Page, Show, read_lesson
from gi_core.formats.source import load
from gi_core.linear.grammar.findings import summary
from gi_core.linear.learners.exercises import check_target, mark_grammar, mark_sample
from gi_core.paths import ASSETS
from gi_core.ui.bench import parsed
from gi_core.ui.frame import Waiting, done_button, echoing_errors, editor, menu, plain, show_reading, text_box
from gi_core.ui.player import play, still
from gi_core.ui.sample_editor import two_boxes
from gi_core.ui.state import fingerprint, recall, set_state
from gi_core.ui.uploads import kept, upload
from gi_core.views import lessons
from gi_core.views.linear import marking

FILES = {path.stem.partition("-")[2]: load(path) for path in sorted((ASSETS / "lessons").glob("*.md"))}
KINDS = {"write": "Write a grammar for the language", "teach": "Give a sample that teaches it to Algorithm 2"}

_read = lru_cache(maxsize=16)(read_lesson)
TITLES = {key: _read(file).title for key, file in FILES.items()} | {
    "file": "Your own lesson",
    "made": "Your own exercise",
}


def chosen_lesson(key: str) -> Lesson:
    """Draw the lesson's editor into the toolbar."""
    if key == "made":
        return _made_exercise()
    with editor("For teachers", "lesson_editor"), st.container(width=460), echoing_errors():
        st.markdown("A lesson is a text file. Save one, change it in any editor, and open it here.")
        upload("Open a lesson", "lesson", then=partial(set_state, "lesson", "file"))
        if not (file := FILES.get(key) or next(iter(kept("lesson")), None)):
            raise Waiting("Open a lesson file under “For teachers”.")
        st.download_button("Save this lesson’s text", file.data, file.name, on_click="ignore")
        return _read(file)


def _made_exercise() -> Lesson:
    with editor("For teachers", "lesson_editor"), st.container(width=520), echoing_errors("In the target: "):
        kind = menu("The task", KINDS, "made_kind", width=520)
        words = text_box(
            "The language, in words", "Any number of a, then one c, then as many b.", "made_words", 70
        )
        target = text_box("The target, which the exercise does not show", "S -> aSb | c", "made_target", 100)
        st.markdown(
            "Give the class this page’s address, or the file. Both hold the target, for those who look."
        )
        words = plain(words.strip()).replace("\n", "  \n")
        block = f"```{kind}\ntarget = {json.dumps(target, ensure_ascii=False)}\n```"
        text = f"# An exercise\nFormat: {VERSION}\n\n## {KINDS[kind]}\n\n{words}\n\n{block}\n"
        with st.container(horizontal=True):
            done_button("Done", "lesson_editor")
            st.download_button("Save as a lesson file", text, "exercise.md", on_click="ignore")
        check_target(parsed(target))
        show_reading(parsed(target))
        if not parsed(target).dl_table:
            raise InputError("It could not be brought to DL form, so answers could not be marked exactly.")
    return Lesson(
        "An exercise", (Page(KINDS[kind], words, Show.model_validate({"kind": kind, "target": target})),)
    )


def turn_pages(lesson: Lesson, key: str, bar: DeltaGenerator) -> Page:
    last = len(lesson.pages) - 1
    number = min(max(recall(f"page_{key}", 0), 0), last)
    with bar:
        st.button("Previous page", on_click=set_state, args=(f"page_{key}", number - 1), disabled=number == 0)
        st.text(f"{number + 1} of {last + 1}")
        st.button(
            "Next page",
            on_click=set_state,
            args=(f"page_{key}", number + 1),
            disabled=number == last,
            type="primary",
        )
    return lesson.pages[number]


def go_on_button(lesson: Lesson, key: str) -> None:
    """Below the page, for phones, where the toolbar has scrolled out of sight."""
    if (number := recall(f"page_{key}", 0) + 1) < len(lesson.pages):
        st.button("Go on", key="go-on", on_click=set_state, args=(f"page_{key}", number), type="primary")


def show_page(page: Page) -> None:
    text = page.text.replace("![", "!\u2060[")  # a picture would be fetched from elsewhere
    with st.container(key="prose"):
        st.markdown(f"**{plain(page.title)}.** {text}".replace("λ", recall("empty", "λ")))
    if page.show and page.show.kind in KINDS:
        _exercise(page.show)
    elif page.show:
        play(lessons.scene, page.show, symbols=() if page.show.kind in ("learn", "parse") else None)


def _exercise(show: Show) -> None:
    target, key = formats.read_typed_grammar(show.target), f"answer_{fingerprint(show.kind, show.target)}"
    check_target(target)
    left, right = st.columns(2, gap="large")
    with left:
        if show.kind == "write":
            typed = text_box("Your grammar", show.grammar, key, 200), ""
            st.markdown(
                "Write a rule as `S -> aSb | c`. Capitals are non-terminals. For the empty string, "
                "type `lambda`."
            )
        else:
            typed = two_boxes(key, show.boxes, 200)
        st.button("Check my answer", type="primary", on_click=set_state, args=(f"checked {key}", True))
    if not st.session_state.get(f"checked {key}"):
        return
    with right:
        try:
            if show.kind == "write":
                mark = mark_grammar(parsed(typed[0]), target)
                left.text(summary(mark.answer))
            else:
                mark = mark_sample(read_typed(*typed, Reader.of(target).reading, [target]).sample, target)
        except InputError as error:
            st.error(plain(str(error)))
        else:
            still(marking.picture(mark, learned=show.kind == "teach"), "mark", symbols=mark.answer.alphabet)
