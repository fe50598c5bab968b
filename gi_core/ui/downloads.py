"""Downloads. A file is made when it is asked for, and never touches the server's disk."""

from collections.abc import Callable, Mapping
from functools import partial

import streamlit as st

from gi_core import formats
from gi_core.errors import InputError
from gi_core.formats import models, results
from gi_core.hml import Recogniser
from gi_core.hml.arrays import Floats
from gi_core.linear import Grammar, Sample
from gi_core.runs.agglomeration import Agglomeration
from gi_core.ui.frame import menu, plain

Files = dict[str, tuple[str, Callable[[], bytes]]]  # by title: the file's name, and what makes it


@st.fragment
def offer(files: Files, key: str) -> None:
    """A menu of files. Choosing one makes it, so that a format's refusal can be shown."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        titles = {"": "Choose a file…"} | {title: title for title in files}
        if not (title := menu("Download", titles, f"download_{key}", width=380, persist=False)):
            return
        name, make = files[title]
        try:
            st.download_button(plain(f"Save {name}"), make(), name, on_click="ignore", type="primary")
        except InputError as error:
            st.error(plain(str(error)))


def grammar_files(grammar: Grammar) -> Files:
    return {
        f"Grammar: {form.title}": (f"grammar{form.suffix}", partial(formats.write_grammar, grammar, kind))
        for kind, form in formats.GRAMMAR_FORMATS.items()
    }


def sample_files(sample: Sample) -> Files:
    return {
        f"Sample: {form.title}": (f"sample{form.suffix}", partial(formats.write_sample, sample, kind))
        for kind, form in formats.SAMPLE_FORMATS.items()
    }


def curve_file(curves: Callable[[], Mapping[str, Floats | list[float]]]) -> Files:
    return {"Curves: CSV": ("curves.csv", lambda: results.curves_csv(curves()))}


def run_files(run: Agglomeration) -> Files:
    def curves() -> dict[str, list[float]]:
        return {
            name: [getattr(merge, name) for merge in run.merges] for name in ("rate", "shannon", "length")
        }

    return {
        "Rules: CSV": ("rules.csv", lambda: results.rules_csv(run.model)),
        **curve_file(curves),
        "Stochastic grammar: NLTK": ("grammar.pcfg", lambda: results.pcfg(run.model)),
        "Model: JSON": ("model.json", lambda: models.write_model(run.model, run.source.encoding)),
    }


def recogniser_file(recogniser: Recogniser) -> Files:
    return {"Recogniser: JSON": ("recogniser.json", partial(models.write_recogniser, recogniser))}
