"""Every feature through each interface: page, command line, API and notebook. Takes a few minutes."""

import compileall
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import gi_core
from benchmarks import baseline, inputs, page_waits
from benchmarks.harness import APP, browser, plain_app
from benchmarks.report import row, titles
from gi_core import formats, hml, linear
from gi_core.formats.models import write_model
from gi_core.runs.caller import forget_older

COMMANDS = (
    "learn {}.csv",
    "check {0}.cfg --sample {0}.csv",
    "compare {0}.cfg {0}.cfg",
    "agglomerate {}.txt",
    "agglomerate {}.wav",
    "train {0} --output {0}.json",
    "evaluate {0}.json {0}",
    "apply {0}.json {0}/k/0.wav",
    "songs {}-songs",
    "export learn {0}.csv --output {0}.html",
)
Calls = Callable[[Path], Iterator[tuple[str, Callable[[], object]]]]


def ms(call: Callable[[], object]) -> float:
    began = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - began)


def launches(_folder: Path) -> None:
    with baseline.script() as script, browser() as chromium:
        starts = {
            "A one-line app": (plain_app(script), '[data-testid="stText"]', ""),
            "The home page": (APP, ".home", ""),
            **{f"/{page}": (APP, "[data-player]", page) for page in ("learn", "debug", "hml")},
        }
        rounds = [[page_waits.launch_ms(chromium, *start) for start in starts.values()] for _ in range(7)]
    titles("From the command to the first page", "ms", "Ratio")
    medians = [median(times) for times in zip(*rounds, strict=True)]
    for name, taken in zip(starts, medians, strict=True):
        row(name, f"{taken:,.0f}", f"{taken / medians[0]:.2f}×")


def on_the_page(folder: Path) -> None:
    rerun = baseline.rerun_ms()
    titles("On the page", "ms", f"÷ a rerun of a one-line app ({rerun:.0f} ms)")
    with browser() as chromium:
        for name, taken in page_waits.waits(chromium, folder):
            row(name, f"{taken:,.0f}", f"{taken / rerun:.1f}×")


def on_the_command_line(folder: Path) -> None:
    def run(*arguments: str, times: int = 1) -> float:
        call = partial(
            subprocess.run, [sys.executable, *arguments], cwd=folder, capture_output=True, check=True
        )
        return median(ms(call) for _ in range(times))

    numpy = run("-c", "import numpy", times=9)
    titles("gi-explorer …", "Small, ms", "Large, ms", f"Small ÷ importing NumPy ({numpy:.0f} ms)")
    for command in COMMANDS:
        small = run(
            "-m", "gi_core", *command.format("small").split(), times=9 if command == COMMANDS[0] else 1
        )
        large = run("-m", "gi_core", *command.format("large").split())
        row(f"`{command.format('X')}`", f"{small:,.0f}", f"{large:,.0f}", f"{small / numpy:.1f}×")


def _calls(stem: Path) -> Iterator[tuple[str, Callable[[], object]]]:
    table, text = stem.with_suffix(".csv"), formats.read_text(stem.with_suffix(".txt"))
    sample, grammar = formats.read_sample(table), formats.read_grammar(stem.with_suffix(".cfg"))
    signal, model = formats.read_audio(stem.with_suffix(".wav")).signal, hml.learn([text])
    cases = formats.read_cases(stem).cases
    signals, labels = [case.signal for case in cases], [case.label for case in cases]
    yield "read_sample", partial(formats.read_sample, table)
    yield "learn, by search", partial(linear.learn, sample)
    yield "learn, by Algorithm 2", partial(linear.learn, sample, "algorithm2")
    yield "accepts, on the whole sample", lambda: [*map(grammar.accepts, sample.positive | sample.negative)]
    yield "characteristic_sample", partial(linear.characteristic_sample, grammar)
    yield "write_grammar, as SVG", partial(formats.write_grammar, grammar, "svg")
    yield "permutation_symbols", partial(hml.permutation_symbols, signal)
    yield "hml.learn, on text", partial(hml.learn, [text])
    yield "explain", partial(model.explain, text)
    yield "write_model", partial(write_model, model)
    for method in hml.METHODS:
        yield f"fit, {method}", partial((recogniser := hml.Recogniser(method)).fit, signals, labels)
        yield f"predict, {method}", partial(recogniser.predict, signals)


def _cells(stem: Path) -> Iterator[tuple[str, Callable[[], object]]]:
    """What a kernel does for a cell, until it has the output to send."""

    def play(value: object) -> str:
        return gi_core.show(value)._repr_html_()

    sample, grammar = (
        formats.read_sample(stem.with_suffix(".csv")),
        formats.read_grammar(stem.with_suffix(".cfg")),
    )
    model = hml.learn([formats.read_text(stem.with_suffix(".txt"))])
    values: dict[str, Any] = {"sample": sample, "grammar": grammar, "model": model}
    for name, value in values.items():
        yield f"The picture of a {name}", value._repr_mimebundle_
        yield f"show({name})", partial(play, value)
        yield f"to_frame({name})", partial(gi_core.to_frame, value)


def in_one_process(title: str, calls: Calls, folder: Path) -> None:
    titles(f"{title}, once its libraries are loaded", "Small, ms", "Large, ms")
    for (name, small), (_, large) in zip(*(calls(folder / size) for size in inputs.SIZES), strict=True):
        small()
        forget_older(keep=0)
        row(name, f"{ms(small):,.1f}", f"{ms(large):,.1f}")


if __name__ == "__main__":
    compileall.compile_dir(Path(formats.__file__).parents[1], quiet=1)  # as an install does
    parts: dict[str, Callable[[Path], None]] = {
        "launch": launches,
        "page": on_the_page,
        "command": on_the_command_line,
        "api": partial(in_one_process, "API", _calls),
        "notebook": partial(in_one_process, "In a notebook", _cells),
    }
    with tempfile.TemporaryDirectory() as scratch:
        inputs.write(Path(scratch))
        for part in sys.argv[1:] or parts:
            parts[part](Path(scratch))
            print()
