"""The views of the /hml page that recognise sounds: the paper's Figure 5, and the user's own recogniser."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gi_core import formats
from gi_core.examples import bursts
from gi_core.formats import Cases, File
from gi_core.hml import Recogniser
from gi_core.runs.training import Exam
from gi_core.runs.trials import trial_of
from gi_core.ui.downloads import curve_file, offer, recogniser_file
from gi_core.ui.frame import done_button, echoing_errors, editor, line_box, menu, progress
from gi_core.ui.player import cue, play
from gi_core.ui.state import fingerprint, recall, remembered, set_state
from gi_core.ui.uploads import kept, record, upload
from gi_core.views.hml import confusion, figure5, guessing
from gi_core.views.parts import count
from gi_core.views.scene import Scene

METHODS = {"paper": "The paper’s", "parallel": "Parallel grammars"}
LAYOUTS = (
    "A folder for each class; or a table of file, label and speaker beside the recordings; or recordings "
    "with TIMIT, Praat or Audacity labels of the same name; "
    "or names such as `7_anna_2.wav` (label, speaker, take)."
)


def tell_sounds_apart(bar: DeltaGenerator) -> None:
    seed = abs(recall("seed", 0))
    trial = trial_of(seed)
    with bar:
        choice = st.empty()
        recall("mistakes", False)
        wrong = st.toggle(
            f"Mistakes only ({len(trial.mistakes())} of {len(trial.cases)})",
            key="mistakes",
            persist_state="session",
        )
        lists = (
            {"mistakes": trial.mistakes()}
            if wrong
            else {f"/{label}/": trial.of_class(label) for label in "tkp"}
        )
        groups = {
            f"{name} {at + 1}–{min(at + figure5.PANELS, len(cases))}": cases[at : at + figure5.PANELS]
            for name, cases in lists.items()
            for at in range(0, len(cases), figure5.PANELS)
        }
        with choice:
            group = menu("Test sounds", {name: name for name in groups}, f"group_{wrong}", width=270)
        st.space("stretch")
        st.text(f"Draw {seed + 1}")
        st.button(
            "Draw again", on_click=set_state, args=("seed", seed + 1), help="Choose other bursts for training"
        )
    if groups:
        play(_figure5, seed, tuple(groups[group]), wrong)
        offer(curve_file(trial.named_curves), "figure5")
    else:
        st.info(f"This draw has no mistakes: all {len(trial.cases)} test sounds were recognised.")


def guess_the_sound(bar: DeltaGenerator) -> None:
    seed = abs(recall("guess_seed", 0))
    bar.button("Other sounds", on_click=set_state, args=("guess_seed", seed + 1))
    play(guessing.scene, trial_of(0), seed)


def _figure5(seed: int, cases: tuple[int, ...], mistakes: bool) -> Scene:
    return figure5.scene(trial_of(seed), list(cases), run=f"figure 5 {mistakes}", at_end=mistakes)


def train_a_recogniser(bar: DeltaGenerator) -> None:
    seed = abs(recall("split", 0))
    with bar:
        method = menu("Method", METHODS, "method", width=250)
        st.space("stretch")
        st.button("Split again", on_click=set_state, args=("split", seed + 1), help="Hold out other cases")
        cases = _edit_cases()
        with editor("Classify a sound", "new_editor"), st.container(width=420):
            record("Record it", "new", then=partial(cue, 0))
            upload("Or upload it", "new", then=partial(cue, 0))
            done_button("Classify", "new_editor")
    exam = _exam(cases, method, seed)
    play(confusion.scene, exam, *kept("new"))
    offer(recogniser_file(exam.recogniser), "recogniser")
    if remarks := [*cases.notes, *exam.left_out]:
        st.container(height=min(300, 40 + 30 * len(remarks))).text("\n".join(remarks))


def _edit_cases() -> Cases:
    with editor("Your recordings", "cases_editor"), st.container(width=640), echoing_errors():
        st.markdown(LAYOUTS)
        left, right = st.columns(2)
        with left:
            upload("A folder", "cases", many="directory")
        with right:
            upload("Or several files", "cases", many=True)
        files = kept("cases")
        settings = st.container(horizontal=True, vertical_alignment="bottom")
        with settings:
            done_button("Train", "cases_editor")
            hint = "All, or such as: k, p, t before uh"
            choice = line_box("Labels to use", "labels", hint=hint)
        tier = f"tier_{fingerprint([file.name for file in files])}"
        cases = _cases(files, choice, recall(tier, "") or None) if files else bursts.as_cases()
        if len(cases.tiers) > 1:
            with settings:
                menu("Tier", {name: name for name in cases.tiers}, tier, width=160)
        found = ", ".join(f"{label} ({number})" for label, number in list(cases.available.items())[:40])
        st.text(f"{count(len(cases.cases), 'case')} chosen. Labels found: {found}")
        return cases


@remembered
def _cases(files: tuple[File, ...], choice: str, tier: str | None) -> Cases:
    return formats.read_cases(files, *formats.parse_selection(choice), tier=tier)


@remembered
def _exam(cases: Cases, method: str, seed: int) -> Exam:
    return Exam.of(cases, Recogniser(method=method), seed, partial(progress, label="Training"))
