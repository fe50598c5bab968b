"""RPNI, EDSM and L*, against slow versions that follow the definitions, and against brute force."""

import random
from itertools import product

import pytest

from gi_core import linear
from gi_core.errors import InputError
from gi_core.linear import Grammar, Sample
from gi_core.linear.analysis.regex import minimised
from gi_core.linear.grammar.table import Move, Table
from gi_core.linear.learners import limit
from gi_core.linear.learners.regular import lstar
from gi_core.linear.learners.regular.automaton import grammar_of
from gi_core.linear.learners.regular.lstar_steps import Ask

STRINGS = [word for n in range(8) for word in product("ab", repeat=n)]
ANBN = Grammar.parse("S -> aSb | ab")


def random_automaton(rng):
    size = rng.randint(1, 6)
    moves = [{a: Move(rng.randrange(size), ()) for a in "ab"} for _ in range(size)]
    return Table(moves, frozenset(state for state in range(size) if rng.random() < 0.5))


def joined(block, one, other):
    """The partition of the prefixes with two blocks made one, and then any that determinism demands."""
    block, waiting = dict(block), [(one, other)]
    while waiting:
        kept, gone = (block[prefix] for prefix in waiting.pop(0))
        if kept != gone:
            arrows = [{p[-1]: p for p in block if p and block[p[:-1]] == each} for each in (kept, gone)]
            waiting += [(arrows[0][a], arrows[1][a]) for a in "ab" if a in arrows[0] and a in arrows[1]]
            block = {prefix: kept if each == gone else each for prefix, each in block.items()}
    return block


def by_partitions(sample, method):
    """The strings that the quotient accepts. The score is the fall in the number of labelled blocks."""
    strings = sample.positive | sample.negative
    block, red = {word[:n]: word[:n] for word in strings for n in range(len(word) + 1)}, [()]
    while blue := {block[p] for p in block if p and block[p[:-1]] in red} - set(red):
        options = []
        for b in sorted(blue, key=lambda p: (len(p), p))[: 1 if method == "rpni" else None]:
            merged = [joined(block, r, b) for r in red]
            allowed = [
                m for m in merged if not {m[w] for w in sample.positive} & {m[w] for w in sample.negative}
            ]
            if not allowed:
                red.append(b)
                break
            options += allowed
        else:
            block = (
                options[0] if method == "rpni" else min(options, key=lambda m: len({m[w] for w in strings}))
            )
    arrows, accepted = {(block[p[:-1]], p[-1]): block[p] for p in block if p}, set()
    for word in STRINGS:
        state = ()
        for a in word:
            state = arrows.get((state, a))
        if state in {block[w] for w in sample.positive}:
            accepted.add(word)
    return accepted


@pytest.mark.parametrize("method", ["rpni", "edsm"])
def test_merging_gives_the_quotient_that_the_definition_does(method):
    rng = random.Random(0)
    for _ in range(60):
        target, strings = random_automaton(rng), rng.sample(STRINGS[:63], rng.randint(1, 14))
        sample = Sample(*([w for w in strings if target.accepts(w) == label] for label in (True, False)))
        accepted = set(filter(linear.learn(sample, method).accepts, STRINGS))
        assert accepted == by_partitions(sample, method)
        assert sample.positive <= accepted and not sample.negative & accepted


def test_lstar_finds_the_smallest_automaton_and_asks_nothing_twice():
    rng = random.Random(1)
    for _ in range(100):
        target = random_automaton(rng).trimmed()
        if (grammar := grammar_of(target)).rules:
            *steps, end = lstar.from_target(grammar)
            asked = [word for step in steps if isinstance(step, Ask) for word in step.answers]
            assert end.reason == "right" and len(asked) == len(set(asked))
            assert all(end.grammar.accepts(word) == target.accepts(word) for word in STRINGS)
            assert len(end.grammar.nonterminals) == len(minimised(target).moves)


def test_lstar_stops_where_no_automaton_is_right_and_refuses_a_sample():
    *_, end = lstar.from_target(ANBN)
    assert end.reason == "endless"
    with pytest.raises(InputError, match="teacher"):
        linear.learn(Sample(["a"]), "lstar")


def test_true_answers_teach_lstar_and_never_change_an_earlier_step():
    target, answers, before = Grammar.parse("S -> aS | bS | abb"), {}, []
    while True:
        *steps, end = lstar.from_answers("ab", answers)
        assert steps[: len(before)] == before
        before, word = steps, end.question
        if word is None and (word := linear.counterexample(end.grammar, target)) is None:
            break
        answers[word] = target.accepts(word)
    assert len(answers) < 30


def test_on_anbn_algorithm_2_settles_and_rpni_never_does():
    rounds = list(limit.on_a_target(ANBN, ["algorithm2", "rpni"], 20))
    for each in rounds[10:]:
        settled, restless = each.beliefs
        assert not settled.changed and linear.equivalent(settled.grammar, ANBN)
        assert restless.changed and not linear.equivalent(restless.grammar, ANBN)
    assert len(rounds[-1].sample) == 20


def test_a_learner_that_is_never_right_leaves_rounds_for_the_other():
    target = Grammar.parse("S -> aSa | bSb | c")
    *_, last = limit.on_a_target(target, ["rpni", "algorithm2"], 20)
    assert [linear.equivalent(each.grammar, target) for each in last.beliefs] == [False, True]


def test_on_a_regular_target_both_settle():
    target = Grammar.parse("S -> aS | bS | ab")
    *earlier, last = limit.on_a_target(target, ["edsm", "rpni"], 20)
    assert len(earlier) < 20 and all(linear.equivalent(each.grammar, target) for each in last.beliefs)
