"""`export` and its kinds of run, a lesson, and a site of lessons."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

import click

from gi_core.commands.console import Exit, deliver, progress, remark, together
from gi_core.commands.grammars import open_grammar, open_sample, open_teacher, symbols_option
from gi_core.commands.learning import learner_options
from gi_core.commands.patterns import criterion_option, open_source, source_options
from gi_core.commands.shells import PATH
from gi_core.commands.songs import files_argument, open_songs, song_options
from gi_core.errors import InputError
from gi_core.formats.folders import write_folder, zipped
from gi_core.formats.samples.readings import Reading
from gi_core.formats.saved.pages import is_ours
from gi_core.formats.saving import check_target
from gi_core.formats.signals.settings import Settings
from gi_core.formats.source import load, suffix_of
from gi_core.linear.learners.register import LEARNERS
from gi_core.runs.caller import calling
from gi_core.runs.description import Agglomerate, Derive, Description, HandoutKind, Learn, SampleInput

_ENDINGS = {".tex": "latex", ".md": "markdown", ".zip": "svg"}

run_options = together(
    click.option(
        "--format",
        "form",
        type=click.Choice(["player", *get_args(HandoutKind), "svg"]),
        help="The player, a worked trace, or every step. Default: by the output’s ending, or player.",
    ),
    click.option("--blank", is_flag=True, help="A trace for students to fill in."),
    click.option(
        "--output", "-o", type=PATH, required=True, help="The file to write. For svg, a zip or a folder."
    ),
)
app_option = click.option(
    "--app",
    default="",
    metavar="ADDRESS",
    help="Where students can open the app, so that exercises link to it.",
)


class Destination(NamedTuple):
    output: Path
    form: str
    blank: bool
    inputs: Sequence[Path]

    @property
    def is_folder(self) -> bool:
        return self.form == "svg" and suffix_of(self.output.name) != ".zip"


@click.argument("sample", type=PATH)
@learner_options
@click.option("--target", type=PATH, help="A grammar to compare the result with.")
@symbols_option
@run_options
def learn(
    sample: Path,
    method: str,
    effort: float,
    direction: Literal["left", "right", "auto"],
    target: Path | None,
    symbols: Reading | None,
    form: str | None,
    blank: bool,
    output: Path,
) -> Exit:
    """A grammar being learned from a sample or, with --method lstar, from a target in its place.

    Example: gi-explorer export learn sample.csv --method algorithm2 -o run.html
    """
    place = _destination(output, form, blank, [sample, target] if target else [sample])
    if LEARNERS[method].from_answers:
        run = Learn(target=str(open_teacher(sample)), learner=method)
        return _write(run, f"Learning an automaton from {sample.name}", place)
    goal = open_grammar(target) if target else None
    open_sample(sample, symbols, goal)
    given = SampleInput(file=load(sample), reading=symbols)
    run = Learn(given, str(goal or ""), learner=method, direction=direction, effort=effort)
    return _write(run, f"Learning a grammar from {sample.name}", place)


@click.argument("grammar", type=PATH)
@click.argument("string")
@symbols_option
@run_options
def parse(
    grammar: Path, string: str, symbols: Reading | None, form: str | None, blank: bool, output: Path
) -> Exit:
    """A string being parsed by a grammar. The empty string is "".

    Example: gi-explorer export parse grammar.txt aabb -o run.html
    """
    place = _destination(output, form, blank, [grammar])
    run = Derive(str(open_grammar(grammar)), string, symbols)
    return _write(run, f"Parsing with {grammar.name}", place)


@click.argument("file", type=PATH)
@click.option("--rules", type=click.IntRange(1, 600), default=100, help="The most rules to learn.")
@criterion_option
@source_options
@run_options
def agglomerate(
    file: Path, rules: int, criterion: Any, form: str | None, blank: bool, output: Path, **settings: Any
) -> Exit:
    """The Hybrid Model Learner finding the patterns in a file.

    Example: gi-explorer export agglomerate story.txt --rules 40 -o run.html
    """
    place = _destination(output, form, blank, [file])
    open_source(file, settings)
    run = Agglomerate(file=load(file), settings=Settings(**settings), criterion=criterion, rules=rules)
    return _write(run, f"Finding patterns in {file.name}", place)


@files_argument
@song_options
@click.option("--output", "-o", type=PATH, required=True, help="The HTML file to write.")
def songs(files: tuple[Path, ...], output: Path, **settings: Any) -> Exit:
    """Songs falling into syllables, phrases and a grammar, with their sound.

    Example: gi-explorer export songs finch -o run.html
    """
    place = _destination(output, "player", False, files)
    return _write(open_songs(files, output, **settings), f"The songs of {files[0].name}", place)


@click.argument("file", type=PATH)
@app_option
@click.option("--output", "-o", type=PATH, required=True, help="The HTML file to write.")
def lesson(file: Path, app: str, output: Path) -> Exit:
    """A whole lesson, as slides. PageDown goes through it.

    Example: gi-explorer export lesson week1.md -o week1.html
    """
    from gi_core.views.slides import lesson_page

    check_target(output, [file])
    with progress("Exporting") as tell, calling(lambda _, share: tell(share)):
        page = lesson_page(load(file), app)
    deliver(page, output, [file])
    return Exit.OK


@click.argument("folder", type=PATH, required=False)
@app_option
@click.option("--title", default="Lessons", help="Of the first page.")
@click.option("--output", "-o", type=PATH, required=True, help="The folder to write.")
def site(folder: Path | None, app: str, title: str, output: Path) -> Exit:
    """A folder of lessons, or else the built-in ones, as a site that needs no server.

    Example: gi-explorer export site lessons -o site
    """
    from gi_core.runs.lessons import BUILT_IN, lessons_in
    from gi_core.views import slides

    files = slides.site(lessons_in(folder) if folder else list(BUILT_IN.values()), title, app)
    for name in files:
        if (output / name).is_file() and not is_ours(load(output / name)):
            raise InputError(
                f"The site would replace {output / name}, which is no export. Name another folder."
            )
    write_folder(output, files)
    remark(f"Wrote {output / slides.INDEX}, and the lessons beside it.")
    return Exit.OK


def _destination(output: Path, form: str | None, blank: bool, inputs: Sequence[Path]) -> Destination:
    form = form or _ENDINGS.get(suffix_of(output.name), "html" if blank else "player")
    if blank and form not in get_args(HandoutKind):
        raise InputError("--blank goes with a trace. Choose --format html, latex or markdown.")
    if not (place := Destination(output, form, blank, inputs)).is_folder:
        check_target(output, inputs)
    return place


def _write(run: Description, title: str, place: Destination) -> Exit:
    from gi_core.views.handouts.files import step_pictures, write_trace
    from gi_core.views.scenes import scene_of
    from gi_core.views.standalone import html

    with progress("Learning") as tell, calling(lambda _, share: tell(share)):
        scene, title = scene_of(run).to_json(), click.format_filename(title)
    if place.is_folder:
        write_folder(place.output, pictures := step_pictures(scene))
        remark(f"Wrote {len(pictures):,} SVG files to {place.output}.")
    elif place.form == "svg":
        deliver(zipped(step_pictures(scene)), place.output, place.inputs)
    elif place.form == "player":
        deliver(html(scene, title), place.output, place.inputs)
    else:
        deliver(write_trace(scene, title, place.form, place.blank), place.output, place.inputs)
    return Exit.OK
