"""Processor time and peak memory of the hardest inputs, and of each feature at ten times its usual size.

Run: python -m benchmarks.bounds [hard | tenfold] [PART OF A NAME]. It needs Linux, and takes minutes.

Each case has a process of its own, capped at 4 GB and 60 s. Its time leaves out the start of Python, and its
memory does not. Commands run in that process too. A page is the scene that it shows, as JSON.
"""

import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import chdir
from dataclasses import replace
from functools import partial
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import Any
from zlib import crc32

from click.testing import CliRunner

from benchmarks.problems import problem
from benchmarks.report import row, titles
from gi_core import formats, linear
from gi_core.cli import app
from gi_core.commands.console import Exit
from gi_core.errors import InputError
from gi_core.formats.source import load
from gi_core.runs.description import Agglomerate, Debug, Description, Learn, Pieces, SampleInput, Songs
from gi_core.views.scenes import scene_of

MOST_BYTES, MOST_SECONDS = 4 << 30, 60
SEED = 78
BRACKETS = "S -> SS | aSb | λ"
DOUBLING = "\n".join([*(f"A{n} -> A{n + 1} A{n + 1}" for n in range(1, 30)), "A30 -> a"])
NULLABLE = "\n".join([*(f"A{n} -> A{n + 1} | a A{n + 1} | A{n + 1} b" for n in range(1, 1000)), "A1000 -> λ"])
RING = "\n".join([*(f"A{n} -> a A{(n + 1) % 1000} b" for n in range(1000)), "A999 -> λ"])

Case = Callable[[], object]


def tangle(size: int) -> str:
    """A random grammar in Chomsky's normal form, in which every string has countless derivations."""
    rng = Random(SEED)
    pairs = ([f"A{rng.randrange(size)} A{rng.randrange(size)}" for _ in range(5)] for _ in range(size))
    return "\n".join(f"A{n} -> {' | '.join(bodies)} | a | b" for n, bodies in enumerate(pairs))


def write_hard_inputs() -> None:
    import numpy as np
    import soundfile

    rng = Random(SEED)
    for name, count, length in ("long", 5000, 1000), ("many", 200_000, 20), ("over", 200_000, 30):
        strings = list(dict.fromkeys("".join(rng.choices("abc", k=length)) for _ in range(count)))
        Path(f"{name}.txt").write_text("".join(f"{rng.choice('+-')} {string}\n" for string in strings))
    Path("brackets.cfg").write_text(BRACKETS, encoding="utf-8")
    second, noise = np.sin(np.arange(48_000) / 17)[:, None] / 3, np.random.default_rng(SEED)
    for name in "song.wav", "song.mp3", "song.flac":
        with soundfile.SoundFile(name, "w", 48_000, 2) as sound:
            for _ in range(5 * 60):
                sound.write(second + noise.normal(0, 0.02, (48_000, 2)))


def write_usual_inputs() -> None:
    """Files named 1.* have the usual size, and those named 10.* ten times that."""
    import numpy as np
    import soundfile

    from gi_core.examples import bursts
    from gi_core.examples.menus import LANGUAGES
    from gi_core.examples.sequences import declaration

    rng, words, cases = Random(SEED), " ".join(map(declaration, LANGUAGES)).split(), bursts.as_cases().cases
    for times in 1, 10:
        Path(f"{times}.csv").write_bytes(formats.write_sample(problem(6, "abc", 200 * times, SEED)[1], "csv"))
        grammar = linear.Grammar(problem(6 * times, "abc", 10, SEED)[0].rules())
        Path(f"{times}.cfg").write_text(str(grammar), encoding="utf-8")
        Path(f"{times}.txt").write_text(" ".join(rng.choices(words, k=5000 * times)), encoding="utf-8")
        speech = np.concatenate([case.context for case in rng.choices(cases, k=100 * times)])
        soundfile.write(
            f"{times}.wav", np.resize(speech, 10 * times * bursts.SAMPLE_RATE), bursts.SAMPLE_RATE
        )
        for number, case in enumerate(rng.choices(cases, k=60 * times)):
            (folder := Path(str(times), case.label)).mkdir(parents=True, exist_ok=True)
            soundfile.write(folder / f"{number}.wav", case.signal, case.sample_rate)


def page(run: Description) -> None:
    scene_of(run).to_json()


def command(line: str) -> None:
    result = CliRunner().invoke(app, line.split())
    if result.exit_code == Exit.BAD_INPUT:
        raise InputError(result.stderr)
    if result.exit_code == Exit.CRASHED:
        raise RuntimeError(result.stderr)


def learning(name: str, learner: str) -> Learn:
    return Learn(SampleInput(file=load(name)), learner=learner)


def hard_cases() -> dict[str, Case]:
    brackets, doubling = linear.Grammar.parse(BRACKETS), linear.Grammar.parse(DOUBLING)
    cases: dict[str, Case] = {
        "Brackets: `check`, 1,000 symbols": lambda: command(f"check brackets.cfg {'ab' * 500}"),
        "Brackets: `accepts`, 10,000 symbols": lambda: brackets.accepts("ab" * 5000),
        "Brackets: /debug, 500 symbols": lambda: page(Debug(BRACKETS, string="ab" * 250)),
        "Brackets: /debug, 1,000 symbols": lambda: page(Debug(BRACKETS, string="ab" * 500)),
        "Doubling: `members`": lambda: list(islice(linear.members(doubling), 1)),
        "Doubling: /debug, with a target": lambda: page(Debug(DOUBLING, BRACKETS)),
        "Doubling: /debug, classes": lambda: page(Debug(DOUBLING, view="classes")),
        "Doubling: `regex`": lambda: linear.regex(doubling),
        "Doubling, down to λ: /debug": lambda: page(Debug(f"{DOUBLING} | λ")),
        "Nullable chain: /debug, with a target": lambda: page(Debug(NULLABLE, BRACKETS)),
        "Tangle: /debug, 1,000 symbols": lambda: page(Debug(tangle(1000), string="ab" * 500)),
        "Tangle: /debug, with a target": lambda: page(Debug(tangle(1000), BRACKETS)),
        "Ring: /learn, characteristic sample": lambda: page(Learn(target=RING, source="characteristic")),
        "Ring: /learn, L\\*": lambda: page(Learn(target=RING, learner="lstar")),
        "Ring: /learn, learning curve": lambda: page(Learn(target=RING, curve=True)),
        "Asking an oracle with no rule": lambda: linear.learn(
            linear.Sample(["ab", "bab", "aabb"]), oracle=lambda word: crc32(word.encode()) % 2
        ),
        "200,000 × 30: /learn": lambda: page(learning("over.txt", "algorithm2")),
    }
    for size, name in ("5,000 × 1,000", "long.txt"), ("200,000 × 20", "many.txt"):
        for method in "algorithm2", "search", "rpni", "edsm":
            cases[f"{size}: `learn`, {method}"] = partial(command, f"learn {name} --method {method}")
        for method in "algorithm2", "search":
            cases[f"{size}: /learn, {method}"] = partial(lambda *run: page(learning(*run)), name, method)
    for name in "song.wav", "song.mp3", "song.flac":
        cases[f"Five minutes: /hml, {name}"] = partial(lambda name: page(Agglomerate(file=load(name))), name)
    cases["Five minutes: /hml, criteria"] = lambda: page(Agglomerate(file=load("song.wav"), view="criteria"))
    cases["Five minutes: /hml, detect"] = lambda: page(
        Agglomerate(file=load("song.wav"), view="detect", unknown_file=load("song.flac"))
    )
    cases["Five minutes: `agglomerate`"] = partial(command, "agglomerate song.wav")
    return cases


def usual_cases(times: int) -> dict[str, Case]:
    def grammar() -> str:
        return formats.read_text(f"{times}.cfg")

    def songs() -> Songs:
        from gi_core.runs.songs.repertoire import EXAMPLES

        takes = sorted(EXAMPLES["finch"].glob("*.ogg"))[:4] * times
        return Songs(files=tuple(replace(load(path), name=f"{n}.ogg") for n, path in enumerate(takes)))

    sample = f"{times}.csv"
    return {
        "/learn, Algorithm 2: 200 draws": lambda: page(learning(sample, "algorithm2")),
        "/learn, the search: 200 draws": lambda: page(learning(sample, "search")),
        "/learn, RPNI: 200 draws": lambda: page(learning(sample, "rpni")),
        "/learn, EDSM: 200 draws": lambda: page(learning(sample, "edsm")),
        "/learn, L\\*: 6 states": lambda: page(Learn(target=f"(a{{{6 * times}}}|b)*", learner="lstar")),
        "/learn, oracle: 6 non-terminals": lambda: page(Learn(target=grammar(), source="oracle")),
        "/debug, parse: 100 symbols": lambda: page(Debug(BRACKETS, string="aabb" * 25 * times)),
        "/debug, compare: 6 non-terminals": lambda: page(Debug(grammar(), BRACKETS, view="compare")),
        "/debug, classes: 6 non-terminals": lambda: page(Debug(grammar(), view="classes")),
        "/hml, text: 5,000 words": lambda: page(Agglomerate(file=load(f"{times}.txt"))),
        "/hml, sound: 10 seconds": lambda: page(Agglomerate(file=load(f"{times}.wav"))),
        "/hml, word pieces: 5,000 words": lambda: page(Pieces("the people", "", file=load(f"{times}.txt"))),
        "/hml, songs: 4 recordings": lambda: page(songs()),
        "`train`: 60 sounds": partial(command, f"train {times} --output {times}.json"),
        "`homework`: 30 students": partial(command, f"homework --students {30 * times} --seed 1 -o w{times}"),
    }


def measure(name: str, times: int) -> tuple[str, str, str]:
    """Seconds, megabytes, and how it ended. With `times` 0, the name is that of a hard case."""
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
    case = (usual_cases(times) if times else hard_cases())[name]
    began, ending = time.process_time(), "answered"
    try:
        case()
    except InputError:
        ending = "refused"
    except MemoryError:
        ending = "out of memory"
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000
    return f"{time.process_time() - began:.2f}", f"{megabytes:,}", ending


def apart(function: Callable[..., Any], *arguments: object) -> Any:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        try:
            return process.submit(function, *arguments).result()
        except BrokenExecutor:
            return f"over {MOST_SECONDS}", "", "stopped"


def hard(part: str) -> None:
    apart(write_hard_inputs)
    titles("Input: feature", "Seconds", "Peak MB", "Result")
    for name in hard_cases():
        if part in name:
            row(name, *apart(measure, name, 0))


def tenfold(part: str) -> None:
    apart(write_usual_inputs)
    titles("Feature: its usual size", "Seconds", "Peak MB", "Seconds at 10×", "Peak MB at 10×")
    for name in usual_cases(1):
        if part in name:
            results = [apart(measure, name, times) for times in (1, 10)]
            row(name, *(cell for each in results for cell in each if cell != "answered"))


if __name__ == "__main__":
    tables = {"hard": hard, "tenfold": tenfold}
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        for table in sys.argv[1:2] or tables:
            tables[table]("".join(sys.argv[2:]))
            print()
