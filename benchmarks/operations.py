"""Each exact operation on random DL grammars of three sizes, against a rerun of a one-line Streamlit app.

Every call gets grammars that have nothing cached, so its time includes the DL form and the canonical form.
"""

import copy
import gc
from collections.abc import Callable
from itertools import islice
from math import log
from random import Random
from statistics import median
from time import perf_counter
from typing import NamedTuple

from benchmarks.baseline import rerun_ms
from benchmarks.report import row, titles
from gi_core import linear
from gi_core.linear import Grammar, Sample
from gi_core.linear.analysis.algorithm1 import rewritten
from gi_core.linear.analysis.characteristic import lacking, needs
from gi_core.linear.analysis.classes import classify
from gi_core.linear.analysis.sampling import random_sample
from gi_core.linear.grammar.rules import Rule
from gi_core.linear.grammar.table import Move, Table
from gi_core.linear.learners.algorithm2 import from_oracle
from gi_core.linear.learners.diagnosis import divergence, next_example

SIZES = SMALL, MEDIUM, LARGE = 5, 50, 200
SEEDS = range(9)
ALPHABET = "abc"


class Case(NamedTuple):
    grammar: Grammar
    changed: Grammar  # one rule has a longer suffix
    unrolled: Grammar  # the same language, Gen-DL but not DL
    sample: Sample  # a random one
    nearly: Sample  # the characteristic sample, less one string in ten


OPERATIONS: dict[str, Callable[[Case], object]] = {
    "`classify`": lambda case: classify(case.grammar),
    "Algorithm 1": lambda case: rewritten(case.unrolled),
    "`dl_table`": lambda case: case.unrolled.dl_table,
    "`canonical`": lambda case: linear.canonical(case.grammar),
    "`equivalent`": lambda case: linear.equivalent(case.grammar, case.unrolled),
    "`counterexample`": lambda case: linear.counterexample(case.grammar, case.changed),
    "`compare`": lambda case: linear.compare(case.grammar, case.changed),
    "`members`, the first 100": lambda case: list(islice(linear.members(case.grammar), 100)),
    "`random_sample`, 100 draws": lambda case: random_sample(case.grammar, 100, seed=0),
    "`from_oracle`": lambda case: list(from_oracle(case.grammar)),
    "`characteristic_sample`": lambda case: linear.characteristic_sample(case.grammar),
    "`needs`": lambda case: needs(case.grammar),
    "`lacking`, random sample": lambda case: lacking(case.sample, case.grammar),
    "`lacking`, 90% characteristic": lambda case: lacking(case.nearly, case.grammar),
    "`divergence`, random sample": lambda case: divergence(case.sample, case.grammar),
    "`divergence`, 90% characteristic": lambda case: divergence(case.nearly, case.grammar),
    "`next_example`, random sample": lambda case: next_example(case.sample, case.grammar),
    "`next_example`, 90% characteristic": lambda case: next_example(case.nearly, case.grammar),
}


def random_table(rng: Random, size: int) -> Table:
    """Three symbols in four have a rule, half the suffixes are empty, and every non-terminal is useful."""
    while True:
        drawn = range(rng.randint(size, 2 * size))
        moves = [
            {
                a: Move(rng.choice(drawn), tuple(rng.choices(ALPHABET, k=rng.choice([0, 0, 1, 2]))))
                for a in ALPHABET
                if rng.random() < 0.75
            }
            for _ in drawn
        ]
        table = Table(moves, frozenset(state for state in drawn if rng.random() < 0.4)).trimmed()
        if len(table.moves) == size:
            return table


def unrolled(grammar: Grammar) -> Grammar:
    """Each rule joined with those of its target, unless one of them is to λ."""
    rules = []
    for head, body in grammar.rules:
        inner = [rule.body for rule in grammar.rules if rule.head in body]
        bodies = [(body[0], *middle, *body[2:]) for middle in inner] if body and all(inner) else [body]
        rules += [Rule(head, joined) for joined in bodies]
    return Grammar(rules)


def random_case(size: int, seed: int) -> Case:
    rng = Random(seed)
    rules = random_table(rng, size).rules()
    grammar, chosen = Grammar(rules), rng.choice([rule for rule in rules if rule.body])
    changed = [Rule(rule.head, (*rule.body, "a")) if rule == chosen else rule for rule in rules]
    kept = [need for need in needs(grammar) if rng.random() < 0.9]
    nearly = Sample((n.word for n in kept if n.positive), (n.word for n in kept if not n.positive))
    return Case(grammar, Grammar(changed), unrolled(grammar), random_sample(grammar, 100, seed), nearly)


def milliseconds(operation: Callable[[Case], object], case: Case) -> float:
    fresh = Case(copy.copy(case.grammar), copy.copy(case.changed), copy.copy(case.unrolled), *case[3:])
    gc.collect()
    began = perf_counter()
    operation(fresh)
    return 1000 * (perf_counter() - began)


def main() -> None:
    rerun = rerun_ms()
    times: dict[tuple[str, int], list[float]] = {}
    for size in SIZES:
        for seed in SEEDS:
            case = random_case(size, seed)
            for name, operation in OPERATIONS.items():
                times.setdefault((name, size), []).append(milliseconds(operation, case))
    print(f"A rerun takes {rerun:.0f} ms. Medians of {len(SEEDS)} grammars, in ms, by non-terminals.\n")
    titles("Operation", *map(str, SIZES), "Growth", f"Reruns at {MEDIUM}", f"Slowest at {MEDIUM}")
    for name in OPERATIONS:
        small, medium, large = (median(times[name, size]) for size in SIZES)
        growth = log(large / medium, LARGE / MEDIUM)
        reruns = (f"{taken / rerun:.2f}×" for taken in (medium, max(times[name, MEDIUM])))
        row(name, f"{small:.2f}", f"{medium:.1f}", f"{large:.1f}", f"n^{growth:.1f}", *reruns)


if __name__ == "__main__":
    main()
