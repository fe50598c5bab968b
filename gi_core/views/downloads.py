"""The files that can be made of a run. Each is made when it is asked for."""

from collections.abc import Callable
from functools import partial

from gi_core import formats
from gi_core.formats.folders import zipped
from gi_core.linear import Grammar
from gi_core.runs.debugging import result_of
from gi_core.runs.description import Debug, Description, Learn
from gi_core.runs.learning import learning_of
from gi_core.runs.problems import problem_of
from gi_core.views.handouts.files import HANDOUT_FORMATS, step_pictures, write_trace
from gi_core.views.scenes import json_of

Files = dict[str, tuple[str, Callable[[], bytes]]]  # by title: the file's name, and what makes it


def names_of(run: Description) -> dict[str, str]:
    """By title. The handouts come last."""
    return {title: name for title, (name, _) in (_files(run) | _handouts(run, "")).items()}


def content_of(run: Description, title: str, empty: str) -> bytes:
    return (_files(run) | _handouts(run, empty))[title][1]()


def grammar_files(grammar: Callable[[], Grammar], title: str = "Grammar") -> Files:
    def written(kind: str) -> bytes:
        return formats.write_grammar(grammar(), kind)

    return {
        f"{title}: {form.title}": (f"grammar{form.suffix}", partial(written, kind))
        for kind, form in formats.GRAMMAR_FORMATS.items()
    }


def _files(run: Description) -> Files:
    if isinstance(run, Learn):
        problem = problem_of(run)
        return grammar_files(lambda: learning_of(problem).grammar) | {
            f"Sample: {form.title}": (
                f"sample{form.suffix}",
                partial(formats.write_sample, problem.sample, kind),
            )
            for kind, form in formats.SAMPLE_FORMATS.items()
        }
    if isinstance(run, Debug):
        titles = {"algorithm1": "Algorithm 1’s result", "canonical": "Canonical form"}
        return grammar_files(partial(result_of, run), titles.get(run.view, "Grammar"))
    from gi_core.views.hml.downloads import files_of  # only these need NumPy

    return files_of(run)


def _handouts(run: Description, empty: str) -> Files:
    def trace(title: str, kind: str, blank: bool) -> bytes:
        return write_trace(json_of(run, empty), title, kind, blank)

    files: Files = {}
    for title, stem, blank in ("Worked trace", "trace", False), ("Trace to fill in", "blank", True):
        for kind, form in HANDOUT_FORMATS.items():
            files[f"{title}: {form.title}"] = stem + form.suffix, partial(trace, title, kind, blank)
    return files | {"Every step: SVG": ("steps.zip", lambda: zipped(step_pictures(json_of(run, empty))))}
