"""Whatever the grammar or sample, a view gives a scene that claims nothing false."""

import random

from languages import all_strings, derive

from gi_core.linear import Grammar, NonTerminal, Rule, Sample, compare
from gi_core.linear.analysis.blame import run_tests, suggested_tests
from gi_core.linear.learners.algorithm2 import from_oracle, from_sample
from gi_core.views.linear import algorithm2, comparison, parse, tests
from gi_core.views.linear.problem import Problem
from gi_core.views.linear.strings import Speller

HEADS = [NonTerminal("S"), NonTerminal("A")]


def random_grammar(rng):
    bodies = [tuple(rng.choices([*"ababab", *HEADS], k=rng.randint(0, 3))) for _ in range(rng.randint(0, 5))]
    return Grammar(map(Rule, HEADS + rng.choices(HEADS, k=3), bodies))


def test_debugger_scenes():
    rng = random.Random(0)
    for _ in range(40):
        grammar, target = random_grammar(rng), random_grammar(rng)
        if "The same language" in comparison.scene(grammar, target, compare(grammar, target)).to_json():
            assert derive(grammar, 7) == derive(target, 7)
        outcomes = run_tests(grammar, suggested_tests(grammar, target))
        panels = {"Rules": tests.ranking(grammar, outcomes, {}, Speller(False))}
        for expected, parsed in outcomes[:3]:
            shown = parse.scene(grammar, parsed, expected, panels).to_json()
            assert ("which is wrong" in shown) == (grammar.accepts(parsed.word) != expected)


def test_learning_scenes_with_a_target():
    rng = random.Random(1)
    for _ in range(60):
        target = random_grammar(rng)
        positive = sorted(derive(target, 6))[: rng.randint(0, 8)]
        negative = [w for w in rng.sample(all_strings("ab", 4), 8) if not target.accepts(w)]
        problem = Problem(Sample(positive, negative), target=target)
        steps = list(from_sample(problem.sample))
        if "The same language" in algorithm2.scene(problem, steps).to_json():
            assert derive(steps[-1].grammar, 7) == derive(target, 7)
        assert set(algorithm2.made_at(problem, steps)) == set(steps[-1].grammar.rules)
        if target.dl_table:
            asked = algorithm2.scene(Problem(Sample(), target=target, oracle=True), list(from_oracle(target)))
            assert "canonical grammar" in asked.to_json()
