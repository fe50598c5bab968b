"""The teacher's panel on /lessons. Its settings are a run that no page shows, so no address holds them."""

import secrets

import streamlit as st

from gi_core.formats import File
from gi_core.linear.learners.register import LEARNERS
from gi_core.runs.description import MOST_SEED, MOST_STUDENTS, Homework
from gi_core.runs.homework.setting import TASKS
from gi_core.ui.downloads import save_button
from gi_core.ui.frame import buttons, menu, number_box, show_summary, text_box
from gi_core.ui.jobs import computed
from gi_core.ui.player import still
from gi_core.ui.state import WORK, Slot, run_slot, work
from gi_core.ui.uploads import show_file, show_files, upload
from gi_core.views.handouts import panel
from gi_core.views.handouts.files import HANDOUT_FORMATS
from gi_core.views.parts import count

OWN = "homework/own"
VIEWS = {"set": "Set homework", "mark": "Mark hand-ins"}
SOLUTIONS = {"set": "The homework set here", "typed": "A grammar", "file": "A file"}


def choose_view() -> Slot[Homework]:
    """Students can open this panel too, so each visitor starts from a seed of their own."""
    if OWN not in work().runs:
        run_slot(OWN).put(Homework(seed=secrets.randbelow(MOST_SEED)))
    names = [name for name in work().runs if name.startswith("homework/")]  # saved work may bring another
    chosen = WORK["chosen"].through(
        "homework",
        lambda kinds: kinds["homework"] if kinds.get("homework") in names else OWN,
        lambda kinds, name: kinds | {"homework": name},
    )
    if len(names) > 1:
        menu("Homework", {name: str(number) for number, name in enumerate(names, 1)}, chosen, 170)
    buttons("Task", VIEWS, (slot := run_slot(chosen.get()))["view"])
    return slot


def show_panel(slot: Slot[Homework]) -> None:
    (_setting if slot.get().view == "set" else _marking)(slot)


def _setting(slot: Slot[Homework]) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        with st.container(horizontal=True):
            if menu("Kind", TASKS, slot["task"], 270) == "trace":
                learners = {name: each.title for name, each in LEARNERS.items() if not each.searches}
                menu("Learner", learners, slot["learner"], 150)
        with st.container(horizontal=True):
            number_box("Students", slot["students"], MOST_STUDENTS)
            number_box("Seed: keep it secret", slot["seed"], MOST_SEED)
        buttons("Sheets", {kind: each.title for kind, each in HANDOUT_FORMATS.items()}, slot["handout"], True)
    question, problems = computed(panel.first_question, run := slot.get())
    with right:
        st.markdown(f"**The first of {count(problems, 'problem')}**")
        still(question, "question")
    with left:
        save_button("Save the students’ files", lambda: computed(panel.students_zip, run), type="primary")
        st.markdown("A sheet and an answer file for each student. They hold no solution.")
        save_button("Save the teacher’s files", lambda: computed(panel.teachers_zip, run))
        st.markdown("The worked solutions, all sheets in one file, and the key for marking. Keep these.")


def _marking(slot: Slot[Homework]) -> None:
    def add(*files: File) -> None:
        kept = [each for each in slot.get().handins if each.name not in {file.name for file in files}]
        slot.update(handins=(*kept, *dict.fromkeys(files)))

    left, right = st.columns(2, gap="large")
    with left:
        against = buttons("The solution is", SOLUTIONS, slot["against"], labelled=True)
        if against == "typed":
            text_box("The solution’s rules", slot["solution"], 80)
        elif against == "file" and not slot.get().key:
            upload("teacher.zip, homework.json or a grammar", "key", slot["key"].put)
        elif against == "file":
            show_file(slot["key"], in_use=False)
        else:
            st.markdown(f"{TASKS[slot.get().task]}, for {count(slot.get().students, 'student')}.")
    with right:
        upload("Hand-ins: the zip from Moodle or Canvas, or single files", "handins", add, many=True)
        if handins := slot.get().handins:
            text = handins[0].name if len(handins) == 1 else count(len(handins), "file")
            show_files(text, "handins", lambda: slot.update(handins=()), in_use=False)
    if against == "typed":
        with left:
            show_summary(computed(panel.solution_summary, slot.get()))
    table, tally = computed(panel.marks, run := slot.get())
    with st.container(horizontal=True, vertical_alignment="center"):
        save_button("Save the marks", lambda: computed(panel.marks_csv, run), type="primary")
        save_button("Save the feedback", lambda: computed(panel.feedback_zip, run))
        st.text(tally)
    still(table, "marks")
