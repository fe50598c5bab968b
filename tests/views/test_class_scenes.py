"""The scenes of Algorithm 1 and of the class tests show what was really computed."""

import pytest

from gi_core.linear import Grammar
from gi_core.linear.analysis.algorithm1 import rewritten
from gi_core.linear.analysis.classes import classify
from gi_core.views.linear import algorithm1, hierarchy
from gi_core.views.linear.strings import Speller
from gi_core.views.scene import text_of

WORD = Speller(spaced=False)


def visible(node, step, selector):
    """The text of each element with this selector at a step, less any that is struck out."""
    match node:
        case {"kind": "frames"}:
            return visible([shown for start, shown in node["frames"] if start <= step][-1], step, selector)
        case {"kind": "timed", "start": start, "stop": stop, "classes": classes}:
            there = start <= step < (stop or step + 1) and step not in classes.get("gone", ())
            return visible(node["node"], step, selector) if there else []
        case {"kind": "chosen"}:
            return visible(node["nodes"][0], step, selector)
        case {"node": inner}:
            return visible(inner, step, selector)
        case [name, _, *children]:
            inside = [text for child in children for text in visible(child, step, selector)]
            return [text_of(node)] if name == selector else inside
    return []


@pytest.mark.parametrize(
    "text", ["S -> abSc | aaAbc | c\nA -> Ba\nB -> aBb | λ", "S -> Ab\nA -> Sa", "S -> aA | λ\nA -> Bb"]
)
def test_algorithm1_ends_on_the_dl_grammar(text):
    g = Grammar.parse(text)
    scene = algorithm1.scene(g, WORD)
    expected = [text_of(Speller.of(g.alphabet).written(rule)) for rule in rewritten(g).rules]
    assert sorted(visible(scene.picture, scene.steps - 1, "span.chip")) == sorted(expected)


@pytest.mark.parametrize("g", [Grammar.parse("S -> aSb | λ"), Grammar()])
def test_a_dl_grammar_gets_one_step(g):
    scene = algorithm1.scene(g, WORD)
    assert scene.steps == 1 and "DL already" in visible(scene.picture, 0, ".sentence")[0]


def test_a_long_rewriting_is_cut_and_says_so():
    scene = algorithm1.scene(Grammar.parse(f"S -> {'ab' * 100}S | λ"), WORD)
    notes = " ".join(visible(scene.picture, scene.steps - 1, ".heading"))
    assert scene.steps == algorithm1.MOST_STEPS + 2 and "are not shown" in notes
    assert len(visible(scene.picture, scene.steps - 1, "span.chip")) == algorithm1.MOST_RULES


@pytest.mark.parametrize("g", [*map(Grammar.parse, ["S -> aSb | ab", "S -> SS | a"]), Grammar()])
def test_each_class_test_shows_its_rules_beside_all_verdicts(g):
    scene, verdicts = hierarchy.scene(g, WORD), classify(g)
    assert scene.steps == len(verdicts)
    for step, found in enumerate(verdicts.values()):
        lines = visible(scene.picture, step, "button.line")
        assert ["✓" in line for line in lines] == [not other for other in verdicts.values()]
        rules = [text_of(Speller.of(g.alphabet).written(rule)) for rule in (found.rules if found else ())]
        assert visible(scene.picture, step, "span.chip") == rules
