"""`export` and its kinds of run."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import click

from gi_core.commands.console import PATH, Exit, deliver, progress
from gi_core.commands.grammars import learner_options, open_grammar, open_sample, symbols_option
from gi_core.commands.patterns import criterion_option, open_source, source_options
from gi_core.formats.samples.readings import Reading
from gi_core.formats.saving import check_target
from gi_core.formats.signals.settings import Settings
from gi_core.formats.source import load
from gi_core.runs.caller import calling
from gi_core.runs.description import Agglomerate, Derive, Description, Learn, SampleInput

page_option = click.option("--output", "-o", type=PATH, required=True, help="The HTML file to write.")


@click.argument("sample", type=PATH)
@learner_options
@click.option("--target", type=PATH, help="A grammar to compare the result with.")
@symbols_option
@page_option
def learn(
    sample: Path,
    method: str,
    effort: float,
    direction: Literal["left", "right", "auto"],
    target: Path | None,
    symbols: Reading | None,
    output: Path,
) -> Exit:
    """A grammar being learned from a sample.

    Example: gi-explorer export learn sample.csv --method algorithm2 -o run.html
    """
    inputs = [sample, target] if target else [sample]
    check_target(output, inputs)
    goal = open_grammar(target) if target else None
    open_sample(sample, symbols, goal)
    given = SampleInput(file=load(sample), reading=symbols)
    run = Learn(given, str(goal or ""), learner=method, direction=direction, effort=effort)
    return _write(run, f"Learning a grammar from {sample.name}", output, inputs)


@click.argument("grammar", type=PATH)
@click.argument("string")
@symbols_option
@page_option
def parse(grammar: Path, string: str, symbols: Reading | None, output: Path) -> Exit:
    """A string being parsed by a grammar. The empty string is "".

    Example: gi-explorer export parse grammar.txt aabb -o run.html
    """
    check_target(output, [grammar])
    run = Derive(str(open_grammar(grammar)), string, symbols)
    return _write(run, f"Parsing with {grammar.name}", output, [grammar])


@click.argument("file", type=PATH)
@click.option("--rules", type=click.IntRange(1, 600), default=100, help="The most rules to learn.")
@criterion_option
@source_options
@page_option
def agglomerate(file: Path, rules: int, criterion: Any, output: Path, **settings: Any) -> Exit:
    """The Hybrid Model Learner finding the patterns in a file.

    Example: gi-explorer export agglomerate story.txt --rules 40 -o run.html
    """
    check_target(output, [file])
    open_source(file, settings)
    run = Agglomerate(file=load(file), settings=Settings(**settings), criterion=criterion, rules=rules)
    return _write(run, f"Finding patterns in {file.name}", output, [file])


def _write(run: Description, title: str, output: Path, inputs: Sequence[Path]) -> Exit:
    from gi_core.views.scenes import scene_of
    from gi_core.views.standalone import html

    with progress("Learning") as tell, calling(lambda _, share: tell(share), {}):
        scene = scene_of(run)
    deliver(html(scene, click.format_filename(title)), output, inputs)
    return Exit.OK
