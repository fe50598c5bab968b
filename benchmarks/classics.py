"""RPNI, EDSM and L* against AALpy's: the languages that they learn, and the time that they take.

python -m benchmarks.classics languages
python -m benchmarks.classics speed DATA_FOLDER
"""

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from random import Random
from typing import Any
from unittest.mock import patch

from aalpy import AutomatonSUL, Dfa, DfaState, run_Lstar
from aalpy.learning_algs.deterministic_passive.rpni_helper_functions import RpniNode
from aalpy.learning_algs.general_passive import GsmAlgorithms
from aalpy.learning_algs.general_passive.GeneralizedStateMerging import Instrumentation
from aalpy.oracles import PerfectKnowledgeEqOracle

from benchmarks import corpora, peers
from benchmarks.report import row, titles
from gi_core import linear
from gi_core.linear import Grammar, Sample
from gi_core.linear.grammar.table import Move, StateRules, Table
from gi_core.linear.grammar.words import length_lex
from gi_core.linear.learners.evaluation import balanced_accuracy
from gi_core.linear.learners.regular import lstar
from gi_core.linear.learners.regular.automaton import grammar_of
from gi_core.linear.learners.regular.lstar_steps import End

PROBLEMS = 500
REPEATS = 7  # of RPNI, of which the fastest counts


def problems() -> Iterator[tuple[Table, Sample]]:
    """A complete automaton of 2 to 10 states over 2 or 3 symbols, and 10 to 200 of its short strings."""
    for seed in range(PROBLEMS):
        rng = Random(seed)
        size, alphabet = rng.randint(2, 10), rng.choice(["ab", "abc"])
        moves = [{a: Move(rng.randrange(size), ()) for a in alphabet} for _ in range(size)]
        target = Table(moves, frozenset({moves[0]["a"].target, *rng.sample(range(size), size // 3)}))
        strings = [word for length in range(8) for word in product(alphabet, repeat=length)]
        drawn = rng.sample(strings, rng.randint(10, 200))
        yield target, Sample(*([w for w in drawn if target.accepts(w) == label] for label in (True, False)))


def as_grammar(dfa: Any) -> Grammar:
    def row_of(state: Any) -> StateRules[Any]:
        return bool(state.is_accepting), {a: (to, ()) for a, to in state.transitions.items()}

    return grammar_of(Table.explore(dfa.initial_state, row_of))


def their_merging(name: str, sample: Sample) -> Any:
    return peers.learner(name)(peers.labelled(sample))


def in_our_order(name: str, sample: Sample) -> Any:
    """AALpy's learner, made to take blue states by their prefixes, and red ones as they turned red."""
    if name == "RPNI":
        with patch.object(RpniNode, "__lt__", lambda a, b: length_lex(a.prefix) < length_lex(b.prefix)):
            return their_merging(name, sample)
    ranks: dict[Any, int] = {}
    reds: dict[Any, int] = {}

    class Ranking(Instrumentation):  # type: ignore[misc]
        def pta_construction_done(self, root: Any) -> None:
            queue = [root]
            for node in queue:
                ranks[node] = len(ranks)
                queue += [child for a in sorted(node.transitions) for child in node.transitions[a].values()]

        def log_promote(self, node: Any) -> None:
            reds[node] = len(reds)

    ordered = partial(GsmAlgorithms.run_GSM, node_order=lambda node: reds.get(node, ranks[node]))
    with patch.object(
        GsmAlgorithms,
        "run_GSM",
        lambda *data, **options: ordered(*data, **options | {"instrumentation": Ranking()}),
    ):
        return their_merging(name, sample)


def their_lstar(target: Table) -> Any:
    states = [DfaState(f"q{n}", n in target.final) for n in range(len(target.moves))]
    for state, moves in zip(states, target.moves, strict=True):
        state.transitions = {a: states[to] for a, (to, _) in moves.items()}
    dfa, alphabet = Dfa(states[0], states), sorted(target.moves[0])
    system = AutomatonSUL(dfa)
    return run_Lstar(alphabet, system, PerfectKnowledgeEqOracle(alphabet, system, dfa), "dfa", print_level=0)


def languages() -> None:
    titles("Learner", "Problems", "Same language as AALpy’s", "With AALpy taking states in our order")
    for name in "RPNI", "EDSM":
        plain = ordered = 0
        for _, sample in problems():
            ours = linear.learn(sample, name.lower())
            plain += linear.equivalent(ours, as_grammar(their_merging(name, sample)))
            ordered += linear.equivalent(ours, as_grammar(in_our_order(name, sample)))
        row(name, PROBLEMS, plain, ordered)
    same = 0
    for target, _ in problems():
        *_, end = lstar.from_target(grammar_of(target))
        assert isinstance(end, End)
        same += linear.equivalent(end.grammar, as_grammar(their_lstar(target)))
    row("L*", PROBLEMS, same, "")


def fastest(learn: Callable[[], Any], repeats: int) -> tuple[Any, float]:
    seconds = []
    for _ in range(repeats):
        began = time.process_time()
        result = learn()
        seconds.append(time.process_time() - began)
    return result, min(seconds)


def speed(folder: str) -> None:
    titles("Problem", "Learner", "Ours", "AALpy", "Its time ÷ ours")
    for (problem, (training, test)), name in product(corpora.load(folder).items(), ("RPNI", "EDSM")):
        repeats = REPEATS if name == "RPNI" else 1
        grammar, ours = fastest(partial(linear.learn, training, name.lower()), repeats)
        dfa, theirs = fastest(partial(peers.learner(name), peers.labelled(training)), repeats)
        cells = [
            f"{balanced_accuracy(each.accepts, test):.3f} ({seconds:.3f} s)"
            for each, seconds in ((grammar, ours), (as_grammar(dfa), theirs))
        ]
        row(problem, name, *cells, f"{theirs / ours:.1f}×")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["languages"]:
            languages()
        case ["speed", folder]:
            speed(folder)
        case _:
            sys.exit(__doc__)
