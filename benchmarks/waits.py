"""Every feature through each interface: the page, the command line and the API. Takes about two minutes."""

import compileall
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks import baseline, inputs, page_waits
from benchmarks.harness import APP, browser, plain_app
from benchmarks.report import row, titles
from gi_core import formats, hml, linear
from gi_core.formats.models import write_model

COMMANDS = (
    "learn {}.csv",
    "check {0}.cfg --sample {0}.csv",
    "compare {0}.cfg {0}.cfg",
    "agglomerate {}.txt",
    "agglomerate {}.wav",
    "train {0} --output {0}.json",
    "evaluate {0}.json {0}",
    "apply {0}.json {0}/k/0.wav",
)


def ms(call: Callable[[], object]) -> float:
    began = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - began)


def on_the_page(folder: Path) -> None:
    (script := folder / "one_line.py").write_text(baseline.APP)
    starts = {
        "Launch a one-line app": (plain_app(script), '[data-testid="stText"]', ""),
        "Launch, to the home page": (APP, ".home", ""),
        "Launch, to /learn": (APP, "[data-player]", "learn"),
        "Launch, to /hml": (APP, "[data-player]", "hml"),
    }
    rerun = baseline.rerun_ms()
    titles("On the page", "ms", "÷ the one-line app")
    with browser() as chromium:
        rounds = [[page_waits.launch_ms(chromium, *start) for start in starts.values()] for _ in range(3)]
        launches = [median(times) for times in zip(*rounds, strict=True)]
        for name, taken in zip(starts, launches, strict=True):
            row(name, f"{taken:,.0f}", f"{taken / launches[0]:.2f}×")
        row("Rerun a one-line app", f"{rerun:.0f}", "1.0×")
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


def in_the_api(folder: Path) -> None:
    titles("API, once its libraries are loaded", "Small, ms", "Large, ms")
    for (name, small), (_, large) in zip(*(_calls(folder / size) for size in inputs.SIZES), strict=True):
        small()
        row(name, f"{ms(small):,.1f}", f"{ms(large):,.1f}")


if __name__ == "__main__":
    compileall.compile_dir(Path(formats.__file__).parents[1], quiet=1)  # as an install does
    parts = {"page": on_the_page, "command": on_the_command_line, "api": in_the_api}
    with tempfile.TemporaryDirectory() as scratch:
        inputs.write(Path(scratch))
        for part in sys.argv[1:] or parts:
            parts[part](Path(scratch))
            print()
