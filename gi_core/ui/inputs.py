"""Choosing the Hybrid Model Learner's input, and running the learner on it."""

from functools import partial

import streamlit as st

from gi_core import formats, sources
from gi_core.examples.sequences import EXAMPLES
from gi_core.hml.encoding import SCANS
from gi_core.runs.agglomeration import Agglomeration
from gi_core.sources import DEFAULTS, Encoded, Settings
from gi_core.ui.frame import (
    Waiting,
    done_button,
    echoing_errors,
    editor,
    menu,
    progress,
    text_box,
)
from gi_core.ui.state import remembered, set_state
from gi_core.ui.uploads import forget, kept, record, upload

TITLES = {key: example.title for key, example in EXAMPLES.items()} | {
    "own": "Your own text",
    "file": "Your own file",
}
CRITERIA = {"multinomial": "Multinomial", "shannon": "Shannon", "frequency": "Frequency"}
OWN_TEXT = "she sells sea shells by the sea shore; the shells she sells are sea shells for sure"
KINDS = "Text, FASTA, a table of numbers, sound or an image"

from_text = remembered(sources.from_text)
from_file = remembered(sources.from_file)


def choose_example() -> str:
    return menu(
        "Example",
        TITLES,
        "source",
        width=240,
        on_change=lambda: set_state("input_editor", st.session_state["source"] in ("own", "file")),
    )


def choose_criterion(key: str) -> str:
    return menu(
        "Criterion",
        CRITERIA,
        f"criterion_{key}",
        EXAMPLES[key].criterion if key in EXAMPLES else "shannon",
        215,
    )


def choose_size(key: str) -> int:
    sizes = {size: str(size) for size in (12, 40, 60, 100, 300, 600)}
    return menu("Rules", sizes, f"rules_{key}", EXAMPLES[key].rules if key in EXAMPLES else 100, 135)


def edit_input(key: str) -> Encoded:
    """Draw the editor into the toolbar, and give the chosen example or the user's own input."""
    with editor("Your own", "input_editor"), st.container(width=640), echoing_errors():
        text = text_box(
            "Type or paste a text", OWN_TEXT, "own_text", 110, partial(set_state, "source", "own")
        )
        use_file = partial(set_state, "source", "file")
        left, right = st.columns(2)
        with left:
            upload(KINDS, "input", then=use_file)
        with right:
            record("Or record a sound", "input", then=use_file)
        files = kept("input") if key == "file" else ()
        with st.container(horizontal=True, vertical_alignment="bottom"):
            done_button("Find patterns", "input_editor")
            settings = _settings(files[0]) if files else _text_settings() if key == "own" else DEFAULTS
        if key in EXAMPLES:
            return EXAMPLES[key].load()
        if key == "file" and not files:
            raise Waiting("No file yet. Upload or record one under “Your own”.")
        source = from_file(files[0], settings) if files else from_text(text, settings=settings)
        st.text(f"{source.about} {source.how}")
        return source


def _number(label: str, choices: range | tuple[int, ...], default: int) -> int:
    return menu(label, {number: str(number) for number in choices}, f"setting_{label}", default, 150)


def _text_settings() -> Settings:
    return Settings(words=menu("Symbols", {False: "characters", True: "words"}, "setting_words", width=170))


def _settings(file: formats.File) -> Settings:
    levels = partial(_number, "Levels", (2, 3, 4, 6, 8, 12, 16), DEFAULTS.levels)
    match formats.kind_of(file):
        case "audio":
            return Settings(
                order=_number("Window", range(3, 8), DEFAULTS.order),
                delay=_number("Delay", range(1, 9), DEFAULTS.delay),
            )
        case "table":
            names = list(formats.read_columns(file))
            return Settings(
                column=menu("Column", {name: name for name in names}, "setting_column", names[-1], 220),
                levels=levels(),
            )
        case "image":
            return Settings(
                scan=menu("Scan", {scan: scan for scan in SCANS}, "setting_scan", width=170), levels=levels()
            )
        case "fasta":
            return DEFAULTS
    return _text_settings()


def edit_unknown(key: str, known: Encoded) -> Encoded:
    """The input to run a grammar along: the user's file, else their text, else the example's own."""
    with editor("Unknown", "unknown_editor"), st.container(width=640), echoing_errors():
        text = text_box(
            "A text to run the grammar along",
            "",
            f"unknown_{key}",
            110,
            partial(forget, f"unknown_{key}"),
        )
        left, right = st.columns(2)
        with left:
            upload("Or a file of the kind that it learned from", f"unknown_{key}")
        with right:
            record("Or record a sound", f"unknown_{key}")
        done_button("Run", "unknown_editor")
        if files := kept(f"unknown_{key}"):
            return from_file(files[0], known.settings, known)
        if text.strip():
            return from_text(text, settings=known.settings)
        if key not in EXAMPLES:
            raise Waiting("Give an input to run the grammar along, under “Unknown”.")
        return EXAMPLES[key].unknown()


@remembered
def run_of(source: Encoded, criterion: str, rules: int) -> Agglomeration:
    return Agglomeration.of(source, criterion, rules, partial(progress, label="Gluing pairs"))
