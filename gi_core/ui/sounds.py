"""The views of the /hml page that recognise sounds: the paper's Figure 5, and the user's own recogniser."""

from dataclasses import replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gi_core.formats import File
from gi_core.formats.signals.collection import listed
from gi_core.runs.description import PANELS, Figure5, Recognise
from gi_core.ui.downloads import offer
from gi_core.ui.frame import (
    done_button,
    echoing_errors,
    editor,
    line_box,
    menu,
    next_seed_button,
    run_menu,
    toggle,
)
from gi_core.ui.jobs import computed
from gi_core.ui.player import cue, play
from gi_core.ui.state import Slot
from gi_core.ui.uploads import record, show_file, show_files, upload
from gi_core.views.hml import summaries
from gi_core.views.parts import count

METHODS = {"paper": "The paper’s", "parallel": "Parallel grammars"}
LAYOUTS = (
    "A folder for each class; or a table of file, label and speaker beside the recordings; or recordings "
    "with TIMIT, Praat or Audacity labels of the same name; "
    "or names such as `7_anna_2.wav` (label, speaker, take)."
)


def tell_sounds_apart(bar: DeltaGenerator) -> None:
    with bar:
        slot = run_menu("Run", "figure5", 200)
        sizes = computed(summaries.bursts_in, slot.get().seed)
        _choose_group(slot, sizes)
        mistakes = slot.through(
            "mistakes", lambda run: run.mistakes, lambda run, to: replace(run, mistakes=to, first=0)
        )
        toggle(f"Mistakes ({sizes['mistakes']} of {sum(sizes[label] for label in 'tkp')})", mistakes)
        st.space("stretch")
        st.text(f"Draw {slot.get().seed + 1}")
        next_seed_button("Draw again", slot["seed"], "Choose other bursts for training")
    play(slot)
    offer(slot.get(), "figure5")


def _choose_group(slot: Slot[Figure5], sizes: dict[str, int]) -> None:
    run = slot.get()
    groups: dict[tuple[str, int], str] = {}
    for each in [run] if run.mistakes else [replace(run, label=label) for label in ("t", "k", "p")]:
        name, size = (
            ("mistakes", sizes["mistakes"]) if run.mistakes else (f"/{each.label}/", sizes[each.label])
        )
        groups |= {
            (each.label, at): f"{name} {at + 1}–{min(at + PANELS, size)}" for at in range(0, size, PANELS)
        }
    group = slot.through(
        "group",
        lambda run: (run.label, run.first if (run.label, run.first) in groups else 0),
        lambda run, to: replace(run, label=to[0], first=to[1]),
    )
    if groups:
        menu("Test sounds", groups, group, width=160)


def guess_the_sound(bar: DeltaGenerator) -> None:
    with bar:
        next_seed_button("Other sounds", (slot := run_menu("Run", "guess", 200))["seed"])
    play(slot)


def train_a_recogniser(bar: DeltaGenerator) -> None:
    with bar:
        slot = run_menu("Run", "recognise", 200)
        st.space("stretch")
        if not slot.get().saved:
            with editor("Settings", "settings_editor"):
                menu("Method", METHODS, slot["method"], width=215)
                next_seed_button("Split again", slot["seed"], "Hold out other cases")
        _edit_cases(slot)
        with editor("Try a sound", "new_editor"), st.container(width=420):
            take = slot["new"].then(partial(cue, 0)).put
            record("Record it", "recorded new", take)
            upload("Or upload it", "new", take)
            show_file(slot["new"], "Sound to classify")
            done_button("Classify", "new_editor")
    play(slot)
    offer(slot.get(), "recogniser")
    if remarks := computed(summaries.remarks_on_cases, slot.get()):
        st.container(height=min(300, 40 + 30 * len(remarks))).text("\n".join(remarks))


def _edit_cases(slot: Slot[Recognise]) -> None:
    run = slot.get()

    def add(*files: File) -> None:
        slot.update(uploads=tuple(dict.fromkeys([*slot.get().uploads, files])))

    with editor("Your sounds", "cases_editor"), st.container(width=640):
        st.markdown(LAYOUTS)
        left, right = st.columns(2)
        with left:
            upload("A folder", "folder", add, many="directory")
        with right:
            upload("Or several files", "cases", add, many=True)
        above_the_list = st.container()
        show_file(slot["saved"], "Recogniser")
        for number, files in enumerate(run.uploads):
            others = run.uploads[:number] + run.uploads[number + 1 :]
            text = f"{count(len(files), 'file')}: {listed((file.name for file in files), most=2)}"
            show_files(text, f"upload {number}", partial(slot.update, uploads=others, tier=""))
        if run.uploads:
            st.markdown("Another upload is added to these.")
    with above_the_list, echoing_errors():  # last, so that the list is there while the files are read
        _choose_cases(slot)


def _choose_cases(slot: Slot[Recognise]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        done_button("Test" if slot.get().saved else "Train", "cases_editor")
        line_box("Labels to use", slot["labels"], hint="All, or such as: k, p, t before uh")
        summary, tiers = computed(summaries.of_cases, slot.get())
        if len(tiers) > 1:
            tier = slot.through(
                "tier", lambda run: run.tier or tiers[0], lambda run, to: replace(run, tier=to)
            )
            menu("Tier", {name: name for name in tiers}, tier, width=160)
    st.text(summary)
