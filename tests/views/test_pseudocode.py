"""The paper does not number the lines of its algorithms, so a step points to its lines by lighting them."""

import re

from gi_core.linear import Grammar, Sample
from gi_core.runs.learning import learning_of
from gi_core.runs.problems import Problem
from gi_core.views.linear import algorithm1, algorithm2
from gi_core.views.linear.strings import Speller
from gi_core.views.scene import text_of

WORD = Speller(spaced=False)


def parts(node):
    yield node
    if isinstance(node, dict | list | tuple):
        for part in node.values() if isinstance(node, dict) else node:
            yield from parts(part)


def lit(scene):
    """For each step, the first word of each lit line."""
    (listing,) = (p for p in parts(scene.picture) if isinstance(p, list) and ".pseudocode" in str(p[:1])[:14])
    assert not re.search(r"\blines? [\d*]", scene.to_json())
    assert not any(re.match(r"\s*\d", text_of(line["node"])) for line in listing[2:])
    return [
        [text_of(line["node"]).split()[0] for line in listing[2:] if step in line["classes"]["hot"]]
        for step in range(scene.steps)
    ]


def test_algorithm_2_lights_the_lines_that_it_runs():
    def run(*negative):
        return lit(algorithm2.scene(learning_of(Problem(Sample(["ab", "aabb"], negative))), WORD))

    start, take, new, reuse = ["Sp", "W"], ["xa", "W"], ["else:", "Sp", "W", "add"], ["if", "add"]
    assert run("") == [start, take, new, take, reuse, ["for", "add"], ["check"]]
    assert run() == [start, take, reuse, ["check"], ["if"]]


def test_algorithm_1_lights_the_lines_that_it_runs():
    steps = lit(algorithm1.scene(Grammar.parse("S -> abSc | c"), WORD))
    assert steps[0] == steps[-1] == ["while"]
    assert ["choose", "U", "T"] in steps and ["*"] in steps
