"""`export` and its kinds of run."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gi_core.commands.console import PATH, Exit, deliver, progress
from gi_core.commands.grammars import learner_options, open_grammar, open_sample, symbols_option
from gi_core.commands.patterns import criterion_option, open_source, source_options
from gi_core.errors import InputError
from gi_core.formats.samples.readings import Reading
from gi_core.formats.samples.typed import Reader
from gi_core.formats.saving import check_target
from gi_core.linear.grammar.parsing import parse_all

if TYPE_CHECKING:
    from gi_core.views.scene import Scene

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
    direction: str,
    target: Path | None,
    symbols: Reading | None,
    output: Path,
) -> Exit:
    """A grammar being learned from a sample.

    Example: gi-explorer export learn sample.csv --method algorithm2 -o run.html
    """
    from gi_core.views.linear.problem import Problem
    from gi_core.views.linear.runs import Run

    if method == "algorithm2" and direction != "left":
        raise InputError("The player shows Algorithm 2 from the left only. Leave out --direction.")
    inputs = [sample, target] if target else [sample]
    check_target(output, inputs)
    goal = open_grammar(target) if target else None
    problem = Problem(
        open_sample(sample, symbols, goal),
        target=goal,
        direction=direction if method == "search" else "",
        effort=effort,
    )
    with progress("Searching") as tell:
        run = Run.of(problem, tell)
    return _write(run.scene(), f"Learning a grammar from {sample.name}", output, inputs)


@click.argument("grammar", type=PATH)
@click.argument("string")
@symbols_option
@page_option
def parse(grammar: Path, string: str, symbols: Reading | None, output: Path) -> Exit:
    """A string being parsed by a grammar. The empty string is "".

    Example: gi-explorer export parse grammar.txt aabb -o run.html
    """
    from gi_core.views.linear.parse import scene

    check_target(output, [grammar])
    language = open_grammar(grammar)
    word = Reader.of(language, asked=symbols).read(string)
    (parsed,) = parse_all(language, [word])
    return _write(scene(language, parsed, None, {}), f"Parsing with {grammar.name}", output, [grammar])


@click.argument("file", type=PATH)
@click.option("--rules", type=click.IntRange(1, 600), default=100, help="The most rules to learn.")
@criterion_option
@source_options
@page_option
def agglomerate(file: Path, rules: int, criterion: str, output: Path, **settings: Any) -> Exit:
    """The Hybrid Model Learner finding the patterns in a file.

    Example: gi-explorer export agglomerate story.txt --rules 40 -o run.html
    """
    from gi_core.runs.agglomeration import Agglomeration
    from gi_core.views.hml.climb import scene

    check_target(output, [file])
    source = open_source(file, settings)
    with progress("Learning") as tell:
        run = Agglomeration.of(source, criterion, rules, tell)
    return _write(scene(run), f"Finding patterns in {file.name}", output, [file])


def _write(scene: "Scene", title: str, output: Path, inputs: Sequence[Path]) -> Exit:
    from gi_core.views.standalone import html

    deliver(html(scene, click.format_filename(title)), output, inputs)
    return Exit.OK
