"""Downloads. A file is made when it is asked for, and never touches the server's disk."""

import json
import time
from base64 import b64encode
from collections.abc import Callable, Mapping
from functools import partial

import streamlit as st

from gi_core import formats
from gi_core.errors import InputError
from gi_core.formats import models, results
from gi_core.formats.folders import zipped
from gi_core.formats.saved.lessons import as_markdown
from gi_core.hml import Recogniser
from gi_core.hml.arrays import Floats
from gi_core.linear import Grammar, Sample
from gi_core.runs.agglomeration import Agglomeration
from gi_core.ui.frame import show_error

Files = dict[str, tuple[str, Callable[[], bytes]]]  # by title: the file's name, and what makes it


@st.fragment
def offer(files: Files, key: str) -> None:
    """A menu of files. Choosing one makes it, so that a format's refusal can be shown.

    The handouts of the run in the player come last.
    """
    if scene := st.session_state.get("scene"):
        files = files | _handout_files(scene)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        titles = ["Choose a file…", *files]
        if (
            title := st.selectbox("Download", titles, key=f"download {key}", filter_mode=None, width=380)
        ) not in files:
            return
        name, make = files[title]
        try:
            st.download_button(as_markdown(f"Save {name}"), make(), name, on_click="ignore", type="primary")
        except InputError as error:
            show_error(error, key)


def save_button(label: str, file: formats.File) -> None:
    """For a file made from a box beside it. A download button would give what the box held before."""
    if st.button(label):
        save(file)


def save(file: formats.File) -> None:
    address = f"data:application/octet-stream;base64,{b64encode(file.data).decode()}"
    link = json.dumps({"download": file.name, "href": address})
    script = f"Object.assign(document.createElement('a'), {link}).click(); // {time.time()}"
    st.html(f"<script>{script.replace('<', '')}\n</script>", width="content", unsafe_allow_javascript=True)


def _handout_files(scene: str) -> Files:
    from gi_core.views.handouts.files import HANDOUT_FORMATS, step_pictures, write_trace

    files: Files = {}
    for title, stem, blank in ("Worked trace", "trace", False), ("Trace to fill in", "blank", True):
        for kind, form in HANDOUT_FORMATS.items():
            files[f"{title}: {form.title}"] = (
                stem + form.suffix,
                partial(write_trace, scene, title, kind, blank),
            )
    return files | {"Every step: SVG": ("steps.zip", lambda: zipped(step_pictures(scene)))}


def grammar_files(grammar: Callable[[], Grammar], title: str = "Grammar") -> Files:
    def written(kind: str) -> bytes:
        return formats.write_grammar(grammar(), kind)

    return {
        f"{title}: {form.title}": (f"grammar{form.suffix}", partial(written, kind))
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
        "Rules: GraphML": ("rules.graphml", lambda: models.write_graphml(run.model)),
        **curve_file(curves),
        "Stochastic grammar: NLTK": ("grammar.pcfg", lambda: results.pcfg(run.model)),
        "Model: JSON": ("model.json", lambda: models.write_model(run.model, run.source.encoding)),
    }


def recogniser_file(recogniser: Recogniser) -> Files:
    return {"Recogniser: JSON": ("recogniser.json", partial(models.write_recogniser, recogniser))}
