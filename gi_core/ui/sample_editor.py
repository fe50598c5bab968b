"""The editor of a sample: two boxes of strings, and for one example a file as well."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import streamlit as st

from gi_core import formats
from gi_core.formats.samples.readings import Reading, UnclearError
from gi_core.formats.samples.typed import Reader, edited, read_typed
from gi_core.linear import Grammar, Sample
from gi_core.ui.frame import QuestionError, Waiting, done_button, echoing_errors, menu, text_box
from gi_core.ui.state import recall, remembered, set_state
from gi_core.ui.uploads import kept, upload

READINGS: dict[str, Reading | None] = {"as typed": None, "characters": "characters", "words": "words"}


def edit_sample(slot: str, texts: tuple[str, str], target: Grammar | None) -> tuple[Sample, Reader]:
    opened = _open_file(target) if slot == "file" else None
    sample, reader = _typed_sample(slot, texts, target, opened.reading if opened else None)
    if opened:
        with echoing_errors("In the strings added to the file: "):
            sample = _joined(opened.sample, sample)
    elif slot != "file":
        st.markdown("To open a file, choose **A sample file** in the menu of examples.")
    return sample, reader


def _open_file(target: Grammar | None) -> formats.SampleFile | None:
    """A file is learned from only once the user has seen how it was read."""
    upload("A list, a table, FASTA, STAMINA, Abbadingo or JFLAP", "sample")
    if not (files := kept("sample")):
        return None
    with echoing_errors(), _asking("file", can_edit=False):
        opened = _read(files[0], READINGS.get(recall("reading_file", "as typed")), (target,))
        opened.labelled()
    st.text(f"{files[0].name}: {opened.summary}")
    if st.session_state.get("accepted") != files[0] and st.session_state["sample_editor"]:
        done_button("Learn from this file", "sample_editor")
        raise Waiting(f"{files[0].name} is read. Check how, and close the editor to learn from it.")
    set_state("accepted", files[0])
    st.markdown("You can add strings to it here:")
    return opened


_read = remembered(formats.open_sample)


@contextmanager
def _asking(slot: str, can_edit: bool = True) -> Iterator[None]:
    """Strings that can be read in several ways get a button for each."""

    def edit(changes: dict[str, str]) -> None:
        for box in f"positive_{slot}", f"negative_{slot}":
            set_state(box, edited(st.session_state[box], changes))

    try:
        yield
    except UnclearError as error:
        answers = {label: partial(edit, changes) for label, changes in error.edits.items() if can_edit}
        answers |= {label: partial(set_state, f"reading_{slot}", to) for label, to in error.readings.items()}
        raise QuestionError(str(error), answers) from None


@remembered
def _joined(one: Sample, other: Sample) -> Sample:
    return Sample(one.positive | other.positive, one.negative | other.negative) if other else one


def _typed_sample(
    slot: str, texts: tuple[str, str], target: Grammar | None, usual: Reading | None
) -> tuple[Sample, Reader]:
    def restore() -> None:
        set_state(f"positive_{slot}", texts[0])
        set_state(f"negative_{slot}", texts[1])

    typed = two_boxes(slot, texts, height=90 if slot == "file" else 170)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        done_button("Learn", "sample_editor")
        st.button("Undo all edits", on_click=restore, disabled=typed == texts or not any(texts))
        asked = menu("Read symbols", {name: name for name in READINGS}, f"reading_{slot}", width=170)
    with echoing_errors(), _asking(slot):
        strings = read_typed(*typed, READINGS[asked] or usual, [target])
    if strings.sample or not usual:
        st.text(f"Read as {strings.summary}")
    return strings.sample, strings.reader


def two_boxes(slot: str, texts: tuple[str, str] = ("", ""), height: int = 220) -> tuple[str, str]:
    left, right = st.columns(2)
    with left:
        positive = text_box("✓ In the language", texts[0], f"positive_{slot}", height)
    with right:
        negative = text_box("✗ Not in it", texts[1], f"negative_{slot}", height)
    st.markdown("One string a line. For the empty string λ, type `lambda`. Spaces make words.")
    return positive, negative
