"""Whatever the grammar or sample, a view gives a scene that claims nothing false."""

import json
import os
import random
import subprocess
import sys
from collections import Counter

import pytest
from languages import all_strings, derive

from gi_core.linear import Grammar, NonTerminal, Rule
from gi_core.runs import debugging
from gi_core.runs.description import Debug, Learn, SampleInput
from gi_core.runs.learning import learning_of
from gi_core.runs.problems import problem_of
from gi_core.runs.work import Work
from gi_core.views.linear import algorithm2
from gi_core.views.linear.strings import Speller
from gi_core.views.scenes import scene_of

HEADS = [NonTerminal("S"), NonTerminal("A")]


def random_grammar(rng):
    bodies = [tuple(rng.choices([*"ababab", *HEADS], k=rng.randint(0, 3))) for _ in range(rng.randint(1, 5))]
    return Grammar(map(Rule, HEADS + rng.choices(HEADS, k=3), bodies))


def test_debugger_scenes():
    rng, verdicts = random.Random(0), Counter()
    for _ in range(40):
        grammar = random_grammar(rng)
        target = rng.choice([random_grammar(rng), Grammar(grammar.rules[:-1] or grammar.rules)])
        same = derive(grammar, 7) == derive(target, 7)
        shown = scene_of(Debug(str(grammar), str(target), view="compare")).to_json()
        verdicts[same] += 1
        assert ("The same language" in shown or "No difference" in shown) == same
        outcomes = debugging.outcomes_of(
            debugging.subject_of(Debug(str(grammar), str(target))), SampleInput(), 1
        )
        for _, parsed in outcomes[:3]:
            shown = scene_of(Debug(str(grammar), str(target), string="".join(parsed.word) or "λ")).to_json()
            assert ("which is wrong" in shown) == (
                grammar.accepts(parsed.word) != target.accepts(parsed.word)
            )
    assert min(verdicts[True], verdicts[False]) > 5


def test_learning_scenes_with_a_target():
    rng, verdicts = random.Random(1), Counter()
    for _ in range(60):
        target = random_grammar(rng)
        positive = ["".join(word) for word in sorted(derive(target, 6))[: rng.randint(0, 8)]]
        negative = [w for w in rng.sample(all_strings("ab", 4), 8) if not target.accepts(w)]
        sample = SampleInput(*("\n".join(w or "λ" for w in words) for words in (positive, negative)))
        learning = learning_of(problem_of(run := Learn(sample, str(target))))
        verdicts[same := derive(learning.grammar, 9) == derive(target, 9)] += 1
        assert ("Not the target" not in scene_of(run).to_json()) == same
        assert set(algorithm2.made_at(learning, Speller(False))) == set(learning.grammar.rules)
        if target.dl_table:
            assert "canonical grammar" in scene_of(Learn(target=str(target), source="oracle")).to_json()
    assert min(verdicts[True], verdicts[False]) > 5


RUNS = [
    Work().run("learn/ab-star"),
    Learn(SampleInput("ab\naabb\nλ"), learner="search"),
    *(
        Debug(
            "S -> abSc | A\nA -> aA | λ" if view != "algorithm1" else "S -> abS | c", "S -> aS | λ", view=view
        )
        for view in ("parse", "compare", "classes", "algorithm1")
    ),
    Debug("S -> aSb | λ", view="canonical"),
]


@pytest.mark.parametrize("run", RUNS, ids=lambda run: getattr(run, "view", run.kind))
def test_the_empty_string_is_written_as_the_course_writes_it(run):
    usual, other = (json.loads(scene_of(run, empty).to_json()) for empty in "λε")
    assert "λ" in str(usual) and str(other) == str(usual).replace("λ", "ε")


def test_a_users_own_lambda_stays():
    assert "ε" not in scene_of(Learn(SampleInput("λx\nλλx")), "ε").to_json()


EVERY_SCENE = """
import hashlib, sys
from dataclasses import replace
sys.modules["streamlit"] = None
from gi_core.runs.work import Work
from gi_core.views import scenes, standalone
work = Work()
names = "learn/tags", "learn/faulty", "debug/brackets", "study/grammars", "race/own"
runs = [work.run(name) for name in names]
runs += [replace(work.run("learn/too-few"), learner="search")]
runs += [replace(work.run("learn/anbn"), source="random")]
for view in "parse", "compare", "classes", "algorithm1", "canonical":
    runs.append(replace(work.run("debug/learn/faulty"), view=view))
for view in "climb", "symbols", "inside", "criteria", "results", "detect":
    runs.append(replace(work.run("agglomerate/own"), view=view, unknown_text="she sells shells"))
for run in runs:
    print(hashlib.sha256(standalone.html(scenes.scene_of(run), "")).hexdigest())
"""


def test_every_export_is_the_same_in_any_process_and_needs_no_streamlit():
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", EVERY_SCENE], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second and len(set(first.split())) == 18
