"""The view of the /hml page that hears a grammar in songs."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gi_core.errors import InputError
from gi_core.formats import File
from gi_core.formats.folders import zipped
from gi_core.formats.signals.audio import write_audio
from gi_core.formats.signals.collection import listed
from gi_core.formats.signals.tracks import label_files
from gi_core.runs.description import Songs
from gi_core.runs.songs import Singer, singer_of
from gi_core.runs.songs.edits import ACTIONS
from gi_core.runs.songs.repertoire import repertoire_of, tracks_of
from gi_core.ui.downloads import Files, grammar_files, offer
from gi_core.ui.frame import done_button, echoing_errors, editor, menu, run_menu
from gi_core.ui.player import play
from gi_core.ui.state import Slot, choose, run_slot, set_state
from gi_core.ui.uploads import record, show_files, upload
from gi_core.views.parts import count
from gi_core.views.songs.scene import CREDITS

RECORDED, OWN = "songs/recorded", "songs/own"
EDITOR = "songs_editor"


def songs(bar: DeltaGenerator) -> None:
    with bar:
        st.space("stretch")
        slot = run_menu("Songs", "songs", 190, dict.fromkeys([RECORDED, OWN], EDITOR))
        _edit_input(slot)
    play(slot, True, **{action.__name__: partial(_try, slot, action) for action in ACTIONS})
    run, singer = slot.get(), singer_of(slot.get())
    offer(_files(singer), "songs")
    if remarks := singer.repertoire.notes if run.files else [CREDITS[run.example]]:
        st.text("\n".join(remarks))


def _try(slot: Slot[Songs], action: Callable[..., Songs], *arguments: Any) -> None:
    try:
        slot.put(action(slot.get(), *arguments))
    except InputError as error:
        set_state("notice", error)


def _edit_input(slot: Slot[Songs]) -> None:
    """A recording takes the place of the last one. Files add up, so that labels can follow their sound."""
    own = slot if slot.path.startswith(OWN) else run_slot(OWN)

    def take_recording(file: File) -> None:
        run_slot(RECORDED).put(Songs(files=(File("recording.wav", file.data),)))
        choose(RECORDED)
        set_state(EDITOR, False)

    def add(*files: File) -> None:
        run = Songs(files=tuple({file.name: file for file in (*own.get().files, *files)}.values()))
        tracks_of(run)  # a file that cannot be read is refused, and the earlier ones stay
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
        repertoire_of(slot.get())


def _choose_labels(slot: Slot[Songs]) -> None:
    """Other labels are other kinds, so the edits go."""
    read, afresh = tracks_of(slot.get()), partial(slot.update, edits=(), song=0)
    if read.tiers and any(track.audio for track in read.tracks):
        choices = {False: "Found in the sound", True: "As labelled"}
        menu("Syllables", choices, slot["use_labels"].then(afresh), 210)
    if len(read.tiers) > 1:
        tier = Slot(
            f"{slot.path}.tier", lambda: slot.get().tier or read.tiers[0], slot["tier"].then(afresh).put
        )
        menu("Tier", {name: name for name in read.tiers}, tier, 180)


def _files(singer: Singer) -> Files:
    tracks = singer.repertoire.labelled_tracks

    def labels(kind: str) -> tuple[str, Callable[[], bytes]]:
        files = label_files(tracks, kind)
        if files[1:]:
            return f"{kind}-labels.zip", lambda: zipped({file.name: file.data for file in files})
        return files[0].name, lambda: files[0].data

    return {
        "Syllables: Audacity labels": labels("audacity"),
        "Syllables: Praat TextGrid": labels("praat"),
        "New song: WAV": ("song.wav", lambda: write_audio(singer.voice.sing(singer.learned.new_songs(1)[0]))),
        **grammar_files(lambda: singer.learned.grammar),
    }
