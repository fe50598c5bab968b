"""The /learn page's own widgets: the choice of learner, and the result below the player."""

from dataclasses import replace

import streamlit as st

from gi_core.formats.saved.lessons import as_markdown
from gi_core.linear.learners.register import LEARNERS, sample_learners
from gi_core.runs import actions
from gi_core.runs.description import Learn
from gi_core.ui.downloads import offer
from gi_core.ui.frame import buttons, done_button, echoing_errors, editor, line_box, menu
from gi_core.ui.jobs import computed, later
from gi_core.ui.player import still
from gi_core.ui.state import Slot, work
from gi_core.views import summaries
from gi_core.views.linear import result

MOST_LINES = 10  # of rules, before they scroll
LONGEST_COUNTEREXAMPLE = 60  # each of its prefixes brings questions
EFFORTS: dict[float, str] = {effort: f"{effort}×" for effort in (1, 4, 16)}
DIRECTIONS = {"left": "The left", "right": "The right", "auto": "Both ends"}
TEACHERS = {"target": "The target", "class": "The class, by clicks"}
CURVE, SIDE_BY_SIDE = "", "side by side"


def choose_learner(slot: Slot[Learn]) -> None:
    titles = {learner.name: learner.title for learner in LEARNERS.values()}
    titles |= {SIDE_BY_SIDE: "Two side by side", CURVE: "Learning curve"}
    name = menu("Learner", titles, slot.through("learner", _shown_learner, _with_learner), width=255)
    if name == SIDE_BY_SIDE:
        _choose_pair(slot)
    elif name in LEARNERS and LEARNERS[name].from_answers:
        _choose_teacher(slot)
    elif name in LEARNERS and LEARNERS[name].searches:
        with editor("Settings", "search_editor"), st.container(width=400):
            buttons("Read strings from", DIRECTIONS, slot["direction"], labelled=True)
            buttons("Effort", EFFORTS, slot["effort"], labelled=True)
            done_button("Done", "search_editor")


def _shown_learner(run: Learn) -> str:
    return CURVE if run.curve else SIDE_BY_SIDE if run.rival else run.learner


def _with_learner(run: Learn, name: str) -> Learn:
    if name == CURVE:
        return replace(run, curve=True)
    if name == SIDE_BY_SIDE:
        first = run.learner if run.learner in sample_learners() else "algorithm2"
        rival = "algorithm2" if first in ("rpni", "edsm") else "rpni"
        return replace(run, curve=False, learner=first, rival=rival, direction="left")
    direction = run.direction if LEARNERS[name].searches else "left"
    return replace(run, curve=False, rival="", learner=name, direction=direction)


def _choose_pair(slot: Slot[Learn]) -> None:
    titles = {name: learner.title for name, learner in sample_learners().items()}
    with editor("Which two", "pair_editor"), st.container(width=440):
        buttons(
            "On the left",
            titles,
            slot.through("left", lambda run: run.learner, lambda run, name: replace(run, learner=name)),
            labelled=True,
        )
        buttons("On the right", titles, slot["rival"], labelled=True)
        done_button("Done", "pair_editor")


def _choose_teacher(slot: Slot[Learn]) -> None:
    with editor("Teacher", "teacher_editor"), st.container(width=440), echoing_errors():
        if slot.get().target.strip():
            buttons("Who answers", TEACHERS, slot["teacher"], labelled=True)
        else:
            st.markdown("The class answers by clicks, since there is no target.")
        if computed(summaries.of_use, slot.get()).is_taught:
            _give_counterexample(slot)
            st.button(
                "Forget all answers",
                on_click=slot["answers"].put,
                args=((),),
                disabled=not slot.get().answers,
            )
        done_button("Done", "teacher_editor")


def _give_counterexample(slot: Slot[Learn]) -> None:
    def teach(label: bool) -> None:
        if (text := st.session_state["counterexample"]).strip():
            later(lambda: slot.put(computed(actions.counter, slot.get(), text, label)))
            st.session_state.update(counterexample="", teacher_editor=False)

    st.text_input(
        "A string that the guess gets wrong", key="counterexample", max_chars=LONGEST_COUNTEREXAMPLE
    )
    with st.container(horizontal=True):
        st.button("✓ It is in the language", on_click=teach, args=(True,))
        st.button("✗ It is not", on_click=teach, args=(False,))


def show_result(slot: Slot[Learn]) -> None:
    run, empty = slot.get(), work().empty
    report = computed(result.report_of, replace(run, tried=""), empty)
    st.subheader(report.title, anchor=False)
    for warning in report.warnings:
        st.info(as_markdown(warning))
    left, right = st.columns(2, gap="large")
    with left:
        line_box("Try any string", slot["tried"], hint=f"Type a string, or {empty}, and press Enter")
        if slot.get().tried.strip():
            still(computed(result.trial, slot.get(), empty), "trial")
    with right:
        still(report.how_sure, "members")
    st.markdown("Its rules, in textbook notation:")
    height = 300 if report.rules.count("\n") >= MOST_LINES else None
    with st.container(key="grammar", height=height or "content"):  # st.code would load 1.5 MB of highlighter
        st.text(report.rules)
    if report.left_out:
        st.markdown(report.left_out)
    offer(replace(run, tried=""), "learn")
