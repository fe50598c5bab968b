"""The view of the /hml page that hears a grammar in songs."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gi_core.examples.menus import CREDITS
from gi_core.formats import File
from gi_core.formats.signals.collection import listed
from gi_core.runs.description import Songs
from gi_core.ui.downloads import offer
from gi_core.ui.frame import done_button, echoing_errors, editor, menu, run_menu
from gi_core.ui.jobs import computed
from gi_core.ui.player import play
from gi_core.ui.state import Slot, choose, run_slot, set_state
from gi_core.ui.uploads import record, show_files, upload
from gi_core.views.hml import summaries
from gi_core.views.parts import count

RECORDED, OWN = "songs/recorded", "songs/own"
EDITOR = "songs_editor"


def songs(bar: DeltaGenerator) -> None:
    with bar:
        st.space("stretch")
        slot = run_menu("Songs", "songs", 190, dict.fromkeys([RECORDED, OWN], EDITOR))
        _edit_input(slot)
    play(slot)
    offer(run := slot.get(), "songs")
    if remarks := computed(summaries.remarks_on_songs, run) if run.files else [CREDITS[run.example]]:
        st.text("\n".join(remarks))


def _edit_input(slot: Slot[Songs]) -> None:
    """A recording takes the place of the last one. Files add up, so that labels can follow their sound."""
    own = slot if slot.path.startswith(OWN) else run_slot(OWN)

    def take_recording(file: File) -> None:
        run_slot(RECORDED).put(Songs(files=(File("recording.wav", file.data),)))
        choose(RECORDED)
        set_state(EDITOR, False)

    def add(*files: File) -> None:
        run = Songs(files=tuple({file.name: file for file in (*own.get().files, *files)}.values()))
        computed(
            summaries.labelling_of, run
        )  # a file that cannot be read is refused, and the earlier ones stay
        own.put(run)
        choose(own.path)

    with editor("Your own", EDITOR), st.container(width=640), echoing_errors():
        st.markdown("Clap, tap, whistle or say “ba ba di ba ba di”. Repeat it, with short pauses.")
        record("Record a pattern", "recorded song", take_recording)
        upload(
            "Or recordings; Audacity, Praat or TIMIT labels; tables of onset, offset and label",
            "songs",
            add,
            True,
        )
        controls = st.container(horizontal=True, vertical_alignment="bottom")
        with controls:
            done_button("Done", EDITOR)
        if files := own.get().files:
            text = f"{count(len(files), 'file')}: {listed((file.name for file in files), most=2)}"
            show_files(text, "songs", partial(own.put, Songs()), in_use=own is slot)
        with controls:
            _choose_labels(slot)
        computed(summaries.remarks_on_songs, slot.get())


def _choose_labels(slot: Slot[Songs]) -> None:
    """Other labels are other kinds, so the edits go."""
    read, afresh = computed(summaries.labelling_of, slot.get()), partial(slot.update, edits=(), song=0)
    if read.tiers and read.has_sound:
        choices = {False: "Found in the sound", True: "As labelled"}
        menu("Syllables", choices, slot["use_labels"].then(afresh), 210)
    if len(read.tiers) > 1:
        tier = Slot(
            f"{slot.path}.tier", lambda: slot.get().tier or read.tiers[0], slot["tier"].then(afresh).put
        )
        menu("Tier", {name: name for name in read.tiers}, tier, 180)
