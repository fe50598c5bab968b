"""`agglomerate`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gi_core.commands.console import (
    Exit,
    as_bytes,
    deliver,
    json_option,
    output_option,
    progress,
    remark,
    together,
)
from gi_core.commands.shells import PATH
from gi_core.formats.saving import check_target
from gi_core.formats.source import load, suffix_of

if TYPE_CHECKING:
    from gi_core.sources import Encoded

_FORMAT_OF = {".csv": "csv", ".pcfg": "pcfg", ".graphml": "graphml", ".json": "model"}
criterion_option = click.option(
    "--criterion",
    type=click.Choice(["multinomial", "shannon", "frequency"]),
    default="multinomial",
    help="How the next pair is chosen.",
)
source_options = together(
    click.option("--words", is_flag=True, help="Text: a symbol is a word."),
    click.option("--order", type=click.IntRange(2, 20), default=5, help="Sound: the samples in a window."),
    click.option("--delay", type=click.IntRange(1), default=1, help="Sound: how far apart they lie."),
    click.option("--levels", type=click.IntRange(2), default=6, help="Numbers and images: how many levels."),
    click.option("--column", help="Tables: a header. Default: the last column."),
    click.option(
        "--scan", type=click.Choice(["rows", "columns", "snake"]), default="rows", help="For images."
    ),
)


@click.argument("file", type=PATH)
@click.option("--rules", type=click.IntRange(1), default=600, help="The most rules to learn.")
@criterion_option
@click.option("--min-gain", type=float, help="Stop before a gain below this.")
@source_options
@click.option(
    "--format",
    "kind",
    type=click.Choice(["text", *_FORMAT_OF.values()]),
    help="Default: by the output's ending (.csv, .pcfg, .graphml, .json), or text.",
)
@output_option
@json_option
def agglomerate(
    file: Path,
    rules: int,
    criterion: str,
    min_gain: float | None,
    kind: str | None,
    output: Path | None,
    as_json: bool,
    **settings: Any,
) -> Exit:
    """Find the patterns in a file with the Hybrid Model Learner.

    FILE holds text, FASTA, sound, a table of numbers or an image.

    Example: gi-explorer agglomerate story.txt --rules 50 --output rules.csv
    """
    from gi_core import hml
    from gi_core.formats import models, results

    if output:
        check_target(output, [file])
    source = open_source(file, settings)
    length = int(source.starts[-1])

    def steps() -> Iterator[hml.Start | hml.Merge]:
        with progress("Learning") as tell:
            for k, step in enumerate(hml.agglomerate(source.sequences, rules, criterion, min_gain)):
                tell(k / rules)
                yield step

    model = hml.Model.from_steps(steps())
    records, left = results.rule_records(model), sum(map(len, model.residual))
    remark(f"Rules: {len(records):,}. Symbols left: {left:,}.")
    match kind or _FORMAT_OF.get(suffix_of(output.name) if output else ""):
        case "csv":
            data = results.rules_csv(model)
        case "pcfg":
            data = results.pcfg(model)
        case "graphml":
            data = models.write_graphml(model)
        case "model":
            data = models.write_model(model, source.encoding)
        case _:
            data = as_bytes(["k\trule\tcount\tgain\texpansion", *map(_line, records)])
    facts = {"length": length, "residual_length": left, "encoding": source.encoding, "rules": records}
    deliver(data, output, [file], facts if as_json else None)
    return Exit.OK


def open_source(file: Path, settings: dict[str, Any]) -> "Encoded":
    from gi_core import sources

    source = sources.from_file(load(file), sources.Settings(**settings))
    column = f"{source.about} " if source.noun == "series" else ""
    remark(f"Read {int(source.starts[-1]):,} symbols from {file.name}. {column}{source.how}")
    return source


def _line(record: dict[str, int | float | str]) -> str:
    quoted = json.dumps(record["expansion"], ensure_ascii=False)
    return "{k}\t{symbol} -> {left} {right}\t{count}\t{gain:.6f}\t".format_map(record) + quoted
