"""Lessons and exercises on the /lessons page."""

from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from secrets import token_hex
from urllib.parse import urlsplit

import streamlit as st

from gi_core.errors import InputError
from gi_core.formats import File
from gi_core.formats.saved.lessons import Lesson, Show, as_markdown, titled_text
from gi_core.paths import ASSETS
from gi_core.runs import lessons
from gi_core.runs.description import Study
from gi_core.ui.downloads import save_button
from gi_core.ui.frame import done_button, echoing_errors, editor, menu, show_error, show_summary, text_box
from gi_core.ui.jobs import computed, try_again
from gi_core.ui.player import play, still
from gi_core.ui.sample_editor import two_boxes
from gi_core.ui.state import Slot, choose, run_slot, set_state, work
from gi_core.ui.uploads import show_file, upload
from gi_core.views import bundle
from gi_core.views.linear import marking

OWN_FILE, HOMEWORK = "study/file", "study/homework"
_SCROLLS = {
    "top": 'document.querySelector("[data-testid=stMain]").scrollTo(0, 0);',
    "verdict": """{ // it is kept in view for the second in which it fills
      const box = document.querySelector(".st-key-verdict");
      const sizes = new ResizeObserver(() => box.scrollIntoView({ block: "nearest" }));
      sizes.observe(box);
      setTimeout(() => sizes.disconnect(), 1000);
    }""",
}


def edit_lesson(slot: Slot[Study]) -> None:
    with editor("For teachers", "lesson_editor"), st.container(width=520), echoing_errors():
        if slot.get().exercise:
            _edit_exercise(slot)
            return
        st.button("Set or mark homework", on_click=_open_homework)
        st.markdown("A lesson is a text file. Save one, change it in any editor, and open it here.")
        upload("Open a lesson", "lesson", partial(_take, slot.path if slot.get().file else OWN_FILE))
        show_file(slot["file"])
        with st.container(horizontal=True):
            file = computed(lessons.lesson_file, slot.get())
            save_button("Save this lesson’s text", lambda: file)
            save_button("Export it as one HTML file", partial(_export, file))
        for page in _lesson(slot.get()).pages:
            if page.show and page.show.remarks:
                st.text(f"Page “{page.title}”: {' '.join(page.show.remarks)}")


def _lesson(run: Study) -> Lesson:
    return computed(lessons.lesson_of, replace(run, page=0, answers=()))


def _open_homework() -> None:
    set_state("lesson_editor", False)
    choose(HOMEWORK)


def _export(file: File) -> File:
    """Its exercises link to this app, unless only this computer can open that."""
    from gi_core.views.slides import lesson_page

    here = (st.context.url or "").removesuffix("/lessons")
    app = "" if urlsplit(here).hostname in ("localhost", "127.0.0.1", "::1") else here
    return File(f"{PurePosixPath(file.name).stem}.html", computed(lesson_page, file, app, work().empty))


def _take(name: str, file: File) -> None:
    """A new file opens on its first page. Answers stay, since they go by their exercises."""
    run_slot(name).update(file=file, page=0)
    choose(name)


def _edit_exercise(slot: Slot[Study]) -> None:
    exercise = slot["exercise"]
    menu("The task", lessons.TASKS, exercise["task"], width=520)
    text_box("The language, in words", exercise["words"], 70)
    text_box("The target, which the exercise does not show", exercise["target"], 100)
    st.markdown("Give the class this page’s address, or the file. Both hold the target, but no answer.")
    with st.container(horizontal=True):
        done_button("Done", "lesson_editor")
        file = computed(lessons.lesson_file, slot.get())
        save_button("Save as a lesson file", lambda: file)
    show_summary(computed(marking.target_summary, exercise.get().target))


def turn_pages(slot: Slot[Study]) -> None:
    lesson = _lesson(slot.get())
    number, last = lessons.page_number(slot.get(), lesson), len(lesson.pages) - 1
    turn = partial(st.button, on_click=slot["page"].put)
    turn("Previous page", key="previous-page", args=(number - 1,), disabled=number == 0)
    st.text(f"{number + 1} of {last + 1}")
    turn("Next page", key="next-page", args=(number + 1,), disabled=number == last, type="primary")
    clicker = st.components.v2.component(
        "gi_slides",
        js=bundle.script(ASSETS / "slides" / "streamlit.js"),
        css=(ASSETS / "slides" / "streamlit.css").read_text(encoding="utf-8"),
        isolate_styles=False,
    )
    clicker(key="slides", width="content")


def show_page(slot: Slot[Study]) -> None:
    number = lessons.page_number(slot.get(), lesson := _lesson(slot.get()))
    page = lesson.pages[number]
    with st.container(key="prose"):
        if number == 0 and (slot.get().file or lesson.opening):  # the menu shows a built-in lesson's title
            _prose(f"### {as_markdown(lesson.title)}\n{lesson.opening}")
        _prose(titled_text(page))
        if page.show and page.show.remarks:
            st.info(as_markdown(" ".join(page.show.remarks)))
        _scroll_if_asked("top")
    if page.show and page.show.kind in lessons.TASKS:
        _exercise(slot, page.show)
    elif page.show:
        play(slot, listens=False)
    if number + 1 < len(lesson.pages):  # for phones, where the toolbar has scrolled away
        turn = slot["page"].then(partial(set_state, "scroll to", "top"))
        st.button("Go on", key="go-on", on_click=turn.put, args=(number + 1,), type="primary")


def _prose(text: str) -> None:
    unlinked = text.replace("![", "!\u2060[")  # a picture would be fetched from elsewhere
    st.markdown(unlinked.replace("λ", work().empty), anchors=False)


def _scroll_if_asked(place: str) -> None:
    """A script runs again only if it differs from the last, so each gets a random comment."""
    if st.session_state.get("scroll to") == place:
        del st.session_state["scroll to"]
        st.html(f"<script>{_SCROLLS[place]} // {token_hex(4)}</script>", unsafe_allow_javascript=True)


def _exercise(slot: Slot[Study], show: Show) -> None:
    computed(marking.target_summary, show.target)
    answer = slot.through(
        lessons.exercise_name(show), partial(lessons.answer_to, show), partial(lessons.with_answer, show)
    )
    left, right = st.columns(2, gap="large")
    with left:
        if show.kind == "write":
            text_box("Your grammar", answer["grammar"], 200)
            st.markdown(
                "Write a rule as `S -> aSb | c`. Capitals are non-terminals. "
                "For the empty string, type `lambda`."
            )
        else:
            two_boxes(answer["sample"], 200)
        check = answer["checked"].then(partial(set_state, "scroll to", "verdict")).then(try_again)
        st.button("Check my answer", type="primary", on_click=check.put, args=(True,))
    if not answer.get().checked:
        return
    with right, st.container(key="verdict"):
        _scroll_if_asked("verdict")
        try:
            picture, reading = computed(marking.verdict_on, show, answer.get(), work().empty)
        except InputError as error:
            show_error(error, "mark")
            return
        still(picture, "mark")
    if show.kind == "write":
        left.text(reading)
