"""One Open for whatever the app saves: work, a model, a recogniser, a lesson, a grammar or a sample."""

import re
from collections.abc import Callable
from dataclasses import replace

from gi_core import formats
from gi_core.errors import InputError
from gi_core.formats import File
from gi_core.formats.saving import saved_kind
from gi_core.formats.source import is_workbook, suffix_of
from gi_core.runs.description import (
    Agglomerate,
    Debug,
    Description,
    Learn,
    Recognise,
    SampleInput,
    Songs,
    Study,
)
from gi_core.runs.saving import read_work
from gi_core.runs.work import Work

_LESSON = re.compile(r"^##\s.*^```|^format: *\d+ *$.*^##\s", re.MULTILINE | re.DOTALL | re.IGNORECASE)
_RESULTS = re.compile(rb'\xef\xbb\xbf"k",')  # HML's rules and curves
_RULE = re.compile(
    r"^[^+\-?\n,\t]*?(?:-+>|→|::=|=>|\\to\b|\\rightarrow)|^\s*<(?:\?xml|structure)", re.MULTILINE
)


def opened(
    work: Work, file: File, run_of: Callable[[File], tuple[str, Description]]
) -> tuple[Work, int | None]:
    """The work with the file shown and nothing overwritten, and the step at which it was saved.

    `run_of` is `run_in`, or what has a worker do that.
    """
    if saved_kind(file) == "work":
        saved, step = read_work(file)
        return work.opening(saved), step
    return work.receiving(*run_of(file)), None


def with_input_file(run: Agglomerate, file: File) -> Agglomerate:
    """A new file inherits nothing about the last. A saved model brings its own criterion and size."""
    fresh = Agglomerate(file=file, criterion=run.criterion, rules=run.rules, view=run.view)
    if saved_kind(file) != "model":
        return fresh
    from gi_core.formats.models import read_model  # this needs NumPy

    model = read_model(file).model
    return replace(fresh, criterion=model.criterion, rules=len(model.rules))  # type: ignore[arg-type]


def run_in(file: File) -> tuple[str, Description]:
    """The run that shows a file, with its name. The file is no saved work."""
    if saved_kind(file) == "recogniser":
        from gi_core.formats.models import read_recogniser

        read_recogniser(file)
        return "recognise/own", Recognise(saved=file)
    if saved_kind(file) == "model" or formats.kind_of(file) in ("audio", "image"):
        return "agglomerate/file", with_input_file(Agglomerate(), file)
    if formats.kind_of(file) == "labels":
        return "songs/own", Songs(files=(file,))
    is_text = not is_workbook(file) and suffix_of(file.name) not in (".csv", ".tsv", ".xls", ".ods")
    text = formats.read_text(file) if is_text else ""
    if suffix_of(file.name) in (".html", ".svg", ".dot") or _RESULTS.match(file.data):
        raise InputError(
            f"{file.name} is an export for another program, such as a browser. It cannot be opened here."
        )
    if suffix_of(file.name) == ".md" or _LESSON.search(text):
        return "study/file", Study(file=file)
    if _RULE.search(text[:10_000]) and not re.match(r"\d+ \d+\n[01] \d", text):
        return "debug/opened", Debug(str(formats.read_grammar(file)))
    return "learn/file", Learn(SampleInput(file=file), learner="search")
