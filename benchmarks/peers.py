"""AALpy's learners of regular languages, each in a process of its own so that it can be stopped."""

import multiprocessing
import sys
import time
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

from aalpy.learning_algs import run_EDSM, run_RPNI

from gi_core.linear import Sample
from gi_core.linear.grammar.words import Word, in_order
from gi_core.linear.learners.evaluation import balanced_accuracy

CAP = 120  # seconds


def learner(name: str) -> Callable[[list[tuple[Word, bool]]], Any]:
    """From labelled strings to a `Dfa`, by "RPNI" or "EDSM"."""
    sys.setrecursionlimit(100_000)
    warnings.filterwarnings("ignore", module="aalpy")
    return partial({"RPNI": run_RPNI, "EDSM": run_EDSM}[name], automaton_type="dfa", print_info=False)


def labelled(sample: Sample) -> list[tuple[Word, bool]]:
    return [(word, word in sample.positive) for word in in_order(sample.positive | sample.negative)]


def run(name: str, training: Sample, test: Sample) -> tuple[float, float]:
    """Balanced accuracy and seconds."""
    learn, data = learner(name), labelled(training)
    began = time.perf_counter()
    dfa = learn(data)
    seconds = time.perf_counter() - began

    def accepts(word: Word) -> bool:
        state = dfa.initial_state
        for symbol in word:
            if (state := state.transitions.get(symbol)) is None:
                return False
        return bool(state.is_accepting)

    return balanced_accuracy(accepts, test), seconds


def run_capped(name: str, training: Sample, test: Sample) -> tuple[float | None, float]:
    with multiprocessing.Pool(1) as pool:
        try:
            return pool.apply_async(run, (name, training, test)).get(CAP)
        except multiprocessing.TimeoutError:
            return None, CAP
