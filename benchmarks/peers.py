"""AALpy's learners of regular languages, each in a process of its own so that it can be stopped."""

import multiprocessing
import sys
import time
import warnings

from aalpy.learning_algs import run_EDSM, run_RPNI

from gi_core.linear import Sample
from gi_core.linear.grammar.words import Word, in_order
from gi_core.linear.learners.evaluation import balanced_accuracy

CAP = 120  # seconds


def run(name: str, training: Sample, test: Sample) -> tuple[float, float]:
    """Balanced accuracy and seconds of "RPNI" or "EDSM"."""
    sys.setrecursionlimit(100_000)
    warnings.filterwarnings("ignore", module="aalpy")
    data = [(word, word in training.positive) for word in in_order(training.positive | training.negative)]
    began = time.perf_counter()
    dfa = {"RPNI": run_RPNI, "EDSM": run_EDSM}[name](data, "dfa", print_info=False)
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
