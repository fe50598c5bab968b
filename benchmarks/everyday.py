"""The search against rexpy on everyday strings, from positives alone.

python -m benchmarks.everyday tuning | held-out SEED... [--family NAME]

A problem is solved if 95% of fresh members are accepted and 95% of near misses rejected. The search's time
includes reading the lines as a page does.
"""

import argparse
import re
import time
from collections.abc import Callable, Mapping, Sequence
from statistics import median
from typing import NamedTuple

from tdda import rexpy

from benchmarks.baseline import rerun_ms
from benchmarks.families import TUNING, Family, Task
from benchmarks.held_out import HELD_OUT
from benchmarks.report import row, titles
from gi_core import linear
from gi_core.formats.samples.readings import UnclearError
from gi_core.formats.samples.typed import Reader, read_typed

FAMILIES = {"tuning": TUNING, "held-out": HELD_OUT}
DRAWS = 30, 300
DOZEN = 12

Accepts = Callable[[str], bool]


class Attempt(NamedTuple):
    solved: bool
    ms: float


def by_search(lines: list[str]) -> Accepts:
    try:
        strings = read_typed("\n".join(lines), "")
    except UnclearError:  # a question in place of a grammar solves nothing
        return lambda text: False
    grammar = linear.learn(strings.sample)
    reader = Reader.of(grammar, asked=strings.reader.reading)
    return lambda text: grammar.accepts(reader.read(text))


def by_rexpy(lines: list[str]) -> Accepts:
    patterns = rexpy.extract(lines)
    return lambda text: any(re.fullmatch(pattern, text) for pattern in patterns)


def attempt(learner: Callable[[list[str]], Accepts], task: Task) -> Attempt:
    began = time.perf_counter()
    accepts = learner(task.lines)
    ms = 1000 * (time.perf_counter() - began)
    return Attempt(task.is_solved_by(accepts), ms)


def cells(columns: Sequence[list[Attempt]], rerun: float) -> list[str]:
    """The search on a dozen strings, and then the search and rexpy at each of `DRAWS`."""
    dozen, *others = [(sum(a.solved for a in each), median(a.ms for a in each)) for each in columns]
    texts = [f"{dozen[1]:,.0f} ms, {dozen[1] / rerun:.1f} reruns"]
    for (solved, ms), (peer_solved, peer_ms) in zip(others[::2], others[1::2], strict=True):
        texts += [f"{solved} ({ms:,.0f} ms, {ms / rerun:.1f} reruns)", f"{peer_solved} ({peer_ms:,.0f} ms)"]
    return texts


def report(families: Mapping[str, Family], seeds: Sequence[int]) -> None:
    rerun = rerun_ms()
    print(f"Problems solved of {len(seeds)}, with the median time. A rerun takes {rerun:.0f} ms.\n")
    titles("Family", f"Search, {DOZEN}", *(f"{who}, {n}" for n in DRAWS for who in ("Search", "rexpy")))
    runs = [(by_search, DOZEN), *((learner, draws) for draws in DRAWS for learner in (by_search, by_rexpy))]
    totals: list[list[Attempt]] = [[] for _ in runs]
    for name, family in families.items():
        columns = [[attempt(learner, family.task(draws, seed)) for seed in seeds] for learner, draws in runs]
        row(name, *cells(columns, rerun))
        totals = [total + column for total, column in zip(totals, columns, strict=True)]
    row(f"All, of {len(totals[0])}", *cells(totals, rerun))
    ours, theirs = (sum(a.solved for column in totals[first::2] for a in column) for first in (1, 2))
    print(f"\nOf {len(DRAWS) * len(totals[0])} problems, the search solves {ours} and rexpy {theirs}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", choices=FAMILIES)
    parser.add_argument("seeds", type=int, nargs="+")
    parser.add_argument("--family", help="Only the one of this name.")
    asked = parser.parse_args()
    chosen = FAMILIES[asked.families]
    if asked.family and asked.family not in chosen:
        parser.error(f"Choose a family from: {', '.join(chosen)}.")
    report({asked.family: chosen[asked.family]} if asked.family else chosen, asked.seeds)
