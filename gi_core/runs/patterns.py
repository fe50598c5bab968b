"""Running HML on one input."""

from functools import cache

from gi_core import hml, sources
from gi_core.examples import example_named
from gi_core.examples.menus import LANGUAGES
from gi_core.examples.sequences import EXAMPLES, declaration
from gi_core.formats import File, models
from gi_core.formats.saving import saved_kind
from gi_core.runs.agglomeration import Agglomeration
from gi_core.runs.caller import progress_of, remembered
from gi_core.runs.description import Agglomerate, MissingInputError
from gi_core.sources import Encoded, Settings

RACE_RULES = 300


def input_of(run: Agglomerate) -> Encoded:
    if run.file:
        return _from_file(run.file, run.settings)
    if run.example:
        example = example_named(run.example, EXAMPLES)
        return example.known() if run.view == "detect" and example.known else example.load()
    if not run.text:
        raise MissingInputError("No input yet. Type a text, or upload or record a file, under “Your own”.")
    return _from_text(run.text, settings=run.settings)


def unknown_of(run: Agglomerate) -> Encoded:
    """The input to run the grammar along: the user's file, else their text, else the example's own."""
    known = input_of(run)
    if run.unknown_file:
        return _like(run.unknown_file, known.settings, known)
    if run.unknown_text.strip():
        return sources.from_text(run.unknown_text, settings=known.settings)
    if not run.example:
        raise MissingInputError("Give an input to run the grammar along, under “Unknown”.")
    return example_named(run.example, EXAMPLES).unknown()


def agglomeration_of(run: Agglomerate) -> Agglomeration:
    return _agglomerated(input_of(run), run.criterion, run.rules)


@cache
def language_models() -> dict[str, hml.Model]:
    return {language: hml.learn([declaration(language)], RACE_RULES) for language in LANGUAGES}


@remembered
def _from_file(file: File, settings: Settings) -> Encoded:
    if saved_kind(file) == "model":
        return sources.from_model(models.read_model(file), file.name)
    return sources.from_file(file, settings)


_from_text, _like = remembered(sources.from_text), remembered(sources.from_file)


@remembered
def _agglomerated(encoded: Encoded, criterion: str, rules: int) -> Agglomeration:
    return Agglomeration.of(encoded, criterion, rules, progress_of("Gluing pairs"))
