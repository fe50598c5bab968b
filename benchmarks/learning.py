"""The search learner against Algorithm 2 and AALpy: accuracy, time, and growth with the sample.

python -m benchmarks.learning random | flipped | asking | small | growth
python -m benchmarks.learning regular DATA_FOLDER
"""

import sys
import time
import tracemalloc
from itertools import product
from random import Random
from statistics import median

from benchmarks import corpora, peers
from benchmarks.baseline import rerun_ms
from benchmarks.problems import SIZES, draw, problem, with_flips
from benchmarks.report import row, titles
from gi_core import linear
from gi_core.formats.samples.typed import read_typed
from gi_core.linear.grammar.words import spell
from gi_core.linear.learners.asking import ask
from gi_core.linear.learners.evaluation import balanced_accuracy
from gi_core.linear.learners.trust import exceptions

SEEDS = range(20)
SOLVED = 0.99
QUESTIONS = 500

SMALL = {
    "aⁿbⁿ": ("S -> aSb | λ", "λ,ab,aabb,aaabbb,aaaabbbb", "a,b,ba,aab,abb,abab,bbaa"),
    "aⁿb²ⁿ": ("S -> aSbb | abb", "abb,aabbbb,aaabbbbbb,aaaabbbbbbbb", "a,b,ab,aabb,abbb,aabbb,bba,abbabb"),
    "Even palindromes": ("S -> aSa | bSb | λ", "aa,bb,abba,baab,aaaa,abaaba,babbab,λ", "ab,ba,aab,abab"),
    "Nested tags": (
        "S -> '<b>' S '</b>' | '<i>' S '</i>' | 'x'",
        "x,<b> x </b>,<i> x </i>,<b> <i> x </i> </b>,<i> <b> x </b> </i>,<b> <b> x </b> </b>",
        "<b> x,x </i>,<b> x </i>,<b> <i> x </b> </i>,x x,</b> x <b>",
    ),
}


def timed(sample: linear.Sample, method: str = "search") -> tuple[linear.Grammar, float]:
    began = time.perf_counter()
    return linear.learn(sample, method), time.perf_counter() - began


def score(method: str, training: linear.Sample, test: linear.Sample) -> tuple[float, float]:
    if method == "RPNI":
        return peers.run(method, training, test)
    grammar, seconds = timed(training, method)
    return balanced_accuracy(grammar.accepts, test), seconds


def random_problems() -> None:
    titles("Non-terminals, alphabet, draws", "Search", "Algorithm 2", "AALpy RPNI")
    for size in SIZES:
        problems = [problem(*size, seed) for seed in SEEDS]
        cells = []
        for method in "search", "algorithm2", "RPNI":
            accuracies, seconds = zip(*(score(method, p.training, p.test) for p in problems), strict=True)
            cells.append(f"{sum(a >= SOLVED for a in accuracies)} ({median(seconds) * 1000:,.1f} ms)")
        row(", ".join(map(str, size)), *cells)


def flipped() -> None:
    titles(
        "Problem", "Labels flipped", "Solved", "Flips found", "False alarms", "Nothing set aside", "Seconds"
    )
    for size, share in product([SIZES[2], SIZES[4]], [0.02, 0]):
        runs = []
        for seed in SEEDS:
            _, training, test = problem(*size, seed)
            sample, wrong = with_flips(Random(seed), training, share)
            began = time.perf_counter()
            grammar = linear.learn(sample, tolerant=True)
            seconds, aside = time.perf_counter() - began, set(exceptions(grammar, sample))
            is_solved = balanced_accuracy(grammar.accepts, test) >= SOLVED
            runs.append((is_solved, len(aside & wrong), len(wrong), len(aside - wrong), not aside, seconds))
        solved, found, flips, false, clean, _ = map(sum, zip(*runs, strict=True))
        cells = solved, f"{found} of {flips}", false, clean, f"{median(run[-1] for run in runs):.2f}"
        row(", ".join(map(str, size)), f"{share:.0%}", *map(str, cells))


def asking() -> None:
    titles("Problem", "Solved without asking", "Solved", "Questions needed: median", "Most", "Seconds")
    for size in (3, "ab", 10), (6, "abc", 20):
        unasked, needed, times = 0, [], []
        for seed in SEEDS:
            target, training, test = problem(*size, seed)
            began = time.perf_counter()
            rounds = list(
                ask(linear.Sample(training.positive), linear.Grammar(target.rules()).accepts, QUESTIONS)
            )
            times.append(time.perf_counter() - began)
            are_solved = [balanced_accuracy(each.grammar.accepts, test) >= SOLVED for each in rounds]
            unasked += are_solved[0]
            if are_solved[-1]:
                needed.append(next(each.asked for n, each in enumerate(rounds) if all(are_solved[n:])))
        cells = unasked, len(needed), median(needed), max(needed), f"{median(times):.1f}"
        row(", ".join(map(str, size)), *map(str, cells))


def regular(folder: str) -> None:
    titles("Problem", "Search", "AALpy RPNI", "AALpy EDSM", "EDSM’s time ÷ ours")
    for name, split in corpora.load(folder).items():
        results = [score("search", *split), *(peers.run_capped(peer, *split) for peer in ("RPNI", "EDSM"))]
        cells = [f"{a:.3f} ({seconds:.2f} s)" if a else f"stopped at {seconds} s" for a, seconds in results]
        row(name, *cells, f"{'' if results[2][0] else 'over '}{results[2][1] / results[0][1]:.1f}×")


def small() -> None:
    rerun = rerun_ms()
    titles("Language", "Found", "ms", f"÷ a rerun of {rerun:.0f} ms")
    for name, (target, *strings) in SMALL.items():
        positive, negative = (text.replace(",", "\n") for text in strings)
        grammar, seconds = timed(read_typed(positive, negative).sample)
        found = linear.compare(grammar, linear.Grammar.parse(target))
        differences = ", ".join(map(spell, found.words))
        row(
            name,
            f"differs on {differences}" if differences else "exactly",
            f"{seconds * 1000:.1f}",
            f"{seconds * 1000 / rerun:.2f}",
        )


def growth() -> None:
    titles("Draws", "Symbols", "Seconds", "Peak MB")
    for draws in 1000, 3000, 10_000, 30_000:
        runs = []
        for seed in SEEDS[:3]:
            training = draw(Random(seed), problem(*SIZES[-1], seed).target, "abcd", draws)
            _, seconds = timed(training)
            tracemalloc.start()
            linear.learn(training)
            runs.append(
                (
                    sum(map(len, training.positive | training.negative)),
                    seconds,
                    tracemalloc.get_traced_memory()[1],
                )
            )
            tracemalloc.stop()
        symbols, seconds, peak = map(median, zip(*runs, strict=True))
        row(f"{draws:,}", f"{symbols:,}", f"{seconds:.2f}", f"{peak / 1e6:.0f}")


PARTS = {"random": random_problems, "flipped": flipped, "asking": asking, "small": small, "growth": growth}

if __name__ == "__main__":
    match sys.argv[1:]:
        case ["regular", folder]:
            regular(folder)
        case [part] if part in PARTS:
            PARTS[part]()
        case _:
            sys.exit(__doc__)
